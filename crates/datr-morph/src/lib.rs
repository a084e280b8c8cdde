//! What the learners of morphology have in common. Nothing here knows DATR, or any one language.

mod alphabet;
pub mod cost;
mod edits;
mod fingerprint;
mod inventory;
mod learning;
mod marks;
mod natural_classes;
mod notation;
mod phonetics;
mod phonology;
mod rewrite;
mod sampling;
mod segments;
mod sound_rule;
mod sound_set;
mod stem_pattern;
mod stems;
mod stretches;
mod transducer;
mod underlying;
mod vowels;

pub use alphabet::{Alphabet, Kind, Unit, Units, Word, common_prefix, common_suffix};
pub use fingerprint::Fingerprint;
pub use inventory::Inventory;
pub use learning::{Analyser, Analysis, Learner, Lexeme, Proposal};
pub use phonology::{Phonology, Underlying};
pub use rewrite::{Change, Rule, literal};
pub use sampling::spread;
pub use sound_rule::{AFTER, BEFORE, Output, Place, Side, SoundChange, SoundRule, Trigger};
pub use sound_set::{Sound, SoundSet};
pub use stem_pattern::{Piece, StemPattern};
pub use stems::{Cuts, shared_root, stem_within};
pub use stretches::{Alignment, Kept, LONGEST_SEARCHED, Replaced};
pub use underlying::RootSearch;
pub use vowels::Vowels;
