//! What the learners of morphology have in common. Nothing here knows DATR, or any one language.

mod alphabet;
mod rewrite;
mod stretches;
mod vowels;

pub use alphabet::{Alphabet, Kind, Unit, Units, Word, common_prefix, common_suffix};
pub use rewrite::{Change, Rule, literal};
pub use stretches::{Alignment, Kept, LONGEST_SEARCHED, Replaced};
pub use vowels::Vowels;
