//! Learners of morphological rules that inflect unseen words.
//!
//! A [`Learner`] is Whitehill's (1980): from pairs such as *church, churches* it makes a short list
//! of rules that people can read, and undoes its own over-generalisations. An [`Inflector`] takes
//! the same rules as far as they go: from any table of examples it guesses whole paradigms.
//!
//! ```
//! use datr_learn::Inflector;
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

mod inflector;
mod rule;
mod whitehill;
mod wording;

#[cfg(feature = "fit")]
pub use inflector::fitting::{Trial, Weights};
pub use inflector::{Explanation, Guess, Inflector, Known, Mark, Score, Subject, UnknownTag};
pub use whitehill::{Learner, Response, RuleList};
