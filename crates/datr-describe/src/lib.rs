//! What a reference grammar says of a DATR theory: classes, syncretisms, principal parts and entropies.
//!
//! [`sketch()`] gives the facts as data, and words none of them. Classes, slots, sound rules and
//! irregular words are read from the theory. Syncretisms, principal parts and entropies depend only
//! on its forms. It does not matter whether the theory was induced.
//!
//! ```
//! use datr_describe::{Options, sketch};
//! use datr_eval::{Faults, Theory};
//!
//! let theory = Theory::from_text(
//!     r#"NOUN: <sg> == "<root>" <pl> == "<root>" s.
//!        Cat: <> == NOUN <root> == cat.
//!        Ox: <> == NOUN <root> == ox <pl> == oxen.
//!        #show <sg> <pl>. #hide NOUN."#,
//! )?;
//! let nouns = &sketch(&theory, Options::default(), &mut Faults::default())[0];
//! let irregular = &nouns.entries.irregular[0];
//! assert_eq!(nouns.words[irregular.lexeme].lemma, "ox");
//! assert_eq!(irregular.departures[0].regular.as_deref(), Some("oxs"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod classes;
mod entries;
mod entropy;
mod inheritance;
mod principal_parts;
mod printed;
mod sketch;
mod slots;
mod sound_rules;
mod survey;
mod syncretism;
mod words;

pub use classes::Class;
pub use entries::{Alternation, Departure, Entries, Irregular, Property};
pub use entropy::{Entropies, Entropy};
pub use principal_parts::PrincipalParts;
pub use sketch::{Options, PartOfSpeech, sketch};
pub use slots::{Condition, Exponent, Slot};
pub use sound_rules::{Rules, SoundRule, StemPattern};
pub use syncretism::{Syncretism, Syncretisms};
pub use words::{Cell, CellId, Form, Lexeme, LexemeId, Words};
