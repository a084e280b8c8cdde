//! Inflecting words that were never seen: from any table of examples, an [`Inflector`] guesses
//! whole paradigms.
//!
//! ```
//! use datr_inflect::Inflector;
//! use datr_table::Table;
//!
//! let examples = Table::parse(
//!     "lemma,gen.sg,acc.pl\n\
//!      rosa,rosae,rosās\nporta,portae,portās\nservus,servī,servōs\nannus,annī,annōs\n",
//! )?;
//! let inflector = Inflector::new(&examples);
//! let guesses = inflector.subject("hortus", &[]).inflect(&["acc", "pl"]);
//! assert_eq!(guesses[0].form, "hortōs");
//! # Ok::<(), datr_table::Error>(())
//! ```
//!
//! For one cell of one lexeme, `evidence` collects candidate forms from rules, analogies and
//! transducers; `features` describes the support for each; and `network` weighs it.

pub mod audit;
pub mod guess;

mod analogy;
mod case;
mod casing;
mod cells;
mod confidence;
mod contrasts;
mod corpus;
mod evidence;
mod explanation;
mod exponence;
mod features;
#[cfg(feature = "fit")]
mod fitting;
mod inflector;
mod letters;
mod network;
mod numbers;
mod paradigm;
mod phonotactics;
mod pool;
mod precedents;
mod principal_parts;
mod rank;
mod route;
mod routes;
mod score;
mod separation;
mod sounds;
mod subject;
mod syncretism;
mod tags;
mod target;
#[cfg(test)]
mod tests;
mod transducer;
mod written;

pub use cells::UnknownTag;
pub use confidence::{Guess, per_cent};
pub use explanation::Explanation;
#[cfg(feature = "fit")]
pub use fitting::{Trial, Weights};
pub use inflector::Inflector;
pub use score::{Mark, Score};
pub use subject::{Known, Subject};
