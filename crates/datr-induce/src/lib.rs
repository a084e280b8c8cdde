//! Induction of small, exact DATR theories from facts and inflection tables, after Petra Barg's
//! *Automatic Inference of DATR Theories*.
//!
//! [`induce_facts`] and [`induce_table`] run the same search. Each reads its theory back and checks
//! it against the whole input before returning it.
//!
//! ```
//! use datr_induce::{Options, induce_table};
//! use datr_table::{Input, read};
//!
//! let nouns = Input::text("nouns.csv", "lemma,sg,pl\ncat,cat,cats\ndog,dog,dogs\nox,ox,oxen\n");
//! let (table, _) = read(&[nouns], &Default::default())?;
//! let induced = induce_table(&table, &Options::default())?;
//!
//! assert_eq!(induced.classes, 1);
//! assert!(induced.text.contains("<ending pl> == s"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod allomorphy;
mod classes;
mod corpus;
pub mod cost;
mod criteria;
mod derivation;
mod description;
mod entries;
mod error;
mod facts;
mod features;
mod grammar;
mod headwords;
mod id;
mod induced;
mod morphs;
mod notation;
mod options;
mod particles;
mod progress;
mod search;
mod slots;
mod sounds;
mod stem_space;
mod table;
mod tally;
mod write;

pub use criteria::{Criteria, Criterion, UnknownCriterion};
pub use derivation::{Derivation, Rule, Step};
pub use error::Error;
pub use facts::{Facts, induce_facts};
pub use induced::Induced;
pub use notation::{END_OF_ATOM, Notation};
pub use options::Options;
pub use progress::{Progress, Stage};
pub use table::induce_table;
pub use write::list_predicted;
