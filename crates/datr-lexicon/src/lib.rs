//! A DATR theory seen as a table: which node is a lexeme, and which path is a cell.
//!
//! DATR itself knows neither. Every command that sets a theory beside a table, or beside a typed
//! lemma and cell, asks a [`Lexicon`], so that they cannot disagree.
//!
//! ```
//! use datr_eval::Theory;
//! use datr_lexicon::Lexicon;
//! use datr_table::Table;
//!
//! let theory = Theory::from_text(
//!     r#"NOUN: <sg> == "<root>" <pl> == "<root>" s.
//!        Ice_cream: <> == NOUN <root> == 'ice cream'.
//!        #show <sg> <pl>. #hide NOUN."#,
//! )?;
//! let table = Table::parse("lemma,sg,pl\nice cream,ice cream,ice creams\n")?;
//! assert!(Lexicon::new(&theory).check(&table).mismatches.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attributes;
mod cells;
mod check;
mod columns;
mod contents;
mod correspondence;
mod customary;
mod diff;
mod examples;
mod facts;
mod homonyms;
mod lemmas;
mod lexicon;
mod names;
mod paradigm;
mod parts_of_speech;
mod roles;
mod table;

pub use cells::{CellPath, Tags};
pub use columns::SharedPath;
pub use contents::Contents;
pub use correspondence::{Correspondence, Identity};
pub use customary::Customary;
pub use diff::{Change, Diff, Move, NodeDiff, Presence, diff};
pub use examples::oddness;
pub use lemmas::{citation_form, is_named_after};
pub use lexicon::Lexicon;
pub use names::{Names, UNDEFINED_NODE, name_part};
pub use paradigm::{add_answer, paradigm};
pub use roles::Roles;
