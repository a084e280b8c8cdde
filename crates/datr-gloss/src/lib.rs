//! Analysing words and running text with a DATR theory, and interlinear glosses by the Leipzig rules.
//!
//! An [`Analyser`] knows the forms that a theory shows, and guesses at others. It cuts a form into
//! morphs where its derivation joins them, so it needs no convention of naming.
//!
//! ```
//! use datr_eval::{ReverseIndex, Theory};
//! use datr_gloss::{Analyser, Format, Options};
//!
//! let theory = Theory::from_text(
//!     r#"NOUN: <$number $case> == "<root>" <number $number> <case $case>
//!            <number> == <number pl> == ler <case> == <case loc> == de.
//!        Ev: <> == NOUN <root> == ev <gloss> == house.
//!        #vars $number: sg pl. #vars $case: nom loc. #show <$number $case>. #hide NOUN."#,
//! )?;
//! let analyser = Analyser::new(&theory, ReverseIndex::new(&theory));
//! let mut text = Vec::new();
//! analyser.gloss("Evlerde", Options::default()).write(Format::Text, &mut text)?;
//! assert_eq!(text, b"Evlerde\nev-ler-de\nhouse-PL-LOC\nev\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyser;
mod cells;
mod coverage;
mod formats;
mod forms;
mod glossed;
mod guesses;
mod lemmas;
mod morphs;
mod readings;
mod text;

pub use analyser::Analyser;
pub use coverage::Coverage;
pub use formats::Format;
pub use glossed::{Glossed, Options, Sentence, Token};
pub use guesses::{Guess, Guesser};
pub use morphs::Morph;
pub use readings::{Reading, Status, Word};
