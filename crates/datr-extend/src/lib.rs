//! Adds new lexemes and facts to an existing DATR theory, induced or written by hand.
//!
//! The theory's text stays as it is and grows by a few sentences. Nothing here knows how a theory
//! is organised: its own lexemes serve as models, and the evaluator judges every proposal.
//!
//! ```
//! use datr_eval::Theory;
//! use datr_table::{Input, Options, read};
//!
//! let old = Theory::from_text(
//!     r#"NOUN: <sg> == "<root>" <pl> == "<root>" s.
//!        Cat: <> == NOUN <root> == cat.
//!        #show <sg> <pl>."#,
//! )?;
//! let new = Input::text("new.csv", "lemma,sg,pl\ndog,dog,dogs\n");
//! let (table, _) = read(&[new], &Options::default())?;
//!
//! let mut no_files = |_: &_, _: &str| Err("nothing is loaded".into());
//! let extended = datr_extend::extend(&old, datr_extend::New::Table(&table), &mut no_files)?;
//! assert!(extended.text.contains("Dog:\n    <> == NOUN\n    <root> == dog.\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod closed;
mod correct;
mod defaults;
mod error;
mod extend;
mod extended;
mod notation;
mod place;
mod request;
mod text;

pub use error::Error;
pub use extend::extend;
pub use extended::{Extended, Notice};
pub use request::New;
