//! The lemma and cell of a form never seen.
//!
//! Each example gives a rule that leads back from its form to its lemma. A rule that fits a new form
//! proposes a lemma. By Bayes' theorem, that is as likely as the lemma's shape is, times the share
//! of the lemmas ending like it that have the rule in that cell.
//!
//! ```
//! use datr_inflect::guess::{Lemmatiser, Paradigm};
//!
//! let paradigm = |lemma, plural| Paradigm {
//!     lemma,
//!     part_of_speech: None,
//!     class: 0,
//!     forms: vec![(0, lemma), (1, plural)],
//! };
//! let examples = [paradigm("city", "cities"), paradigm("pony", "ponies"), paradigm("cat", "cats")];
//! let lemmatiser = Lemmatiser::new(&examples, Default::default());
//! let best = &lemmatiser.guesser().guess("bodies", 1).likeliest[0];
//! assert_eq!((best.lemma.as_str(), best.cell), ("body", 1));
//! ```

mod category;
mod lemmatiser;
mod rhymes;
mod rule;
mod search;
mod shapes;

pub use self::lemmatiser::{Lemmatiser, Paradigm};
pub use self::search::{Analyses, Analysis, Guesser};
pub use crate::case::Pairing;

#[cfg(test)]
mod tests;
