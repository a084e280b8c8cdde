//! Each command of the `datr` toolchain as a function that does no input or output.
//!
//! A front end supplies [`Files`], and a [`Loader`] reads theories and tables from them. A command
//! takes those with its options. It returns its result [`WithMessages`], or writes a long one to
//! the caller's sink. All that is said to the user is a [`Message`] or an [`Error`], so every front
//! end says the same.
//!
//! ```
//! use std::collections::HashMap;
//!
//! use datr_commands::{Encoding, Loader, induce};
//!
//! let nouns = "lemma,sg,pl\ncat,cat,cats\ndog,dog,dogs\nox,ox,oxen\n";
//! let files = HashMap::from([("nouns.csv".into(), nouns.into())]);
//! let loader = Loader::new(&files, Encoding::default());
//!
//! let inputs = loader.inputs(&["nouns.csv"], Default::default())?;
//! let induced = induce::run(inputs, &Default::default())?;
//! assert!(induced.value.text.contains("Ox:"));
//! assert!(induced.messages[0].to_string().contains("3 lexemes"));
//! # Ok::<(), datr_commands::Error>(())
//! ```

pub mod audit;
pub mod check;
pub mod describe;
pub mod diff;
pub mod dump;
pub mod extend;
pub mod fmt;
pub mod gloss;
pub mod graph;
pub mod induce;
pub mod inflect;
pub mod learn;
pub mod lookup;
pub mod query;

mod answers;
mod cache;
mod error;
mod files;
mod finder;
mod level;
mod lines;
mod message;
mod remarks;
mod shown;
mod wording;

pub use answers::{AnswerFormat, Replies};
pub use error::Error;
pub use files::{Encoding, Files, Inputs, Loader, Original, Sorted};
pub use finder::Finder;
pub use level::Level;
pub use message::{Message, WithMessages};
pub use shown::show_only;
pub use wording::count;
