//! The slips of the finger that make one word into another.

use std::fmt;

use datr_morph::{common_prefix, common_suffix};
use datr_table::Spelling;
use unicode_normalization::char::is_combining_mark;

/// One slip in typing a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slip {
    /// This letter is left out.
    Dropped(String),
    /// This letter is one too many.
    Added(String),
    /// The first letter is typed for the second.
    Changed(String, String),
    /// These two letters are in the wrong order.
    Transposed(String),
}

impl Slip {
    /// The slip that makes `meant` into `typed`, if one does. It may touch a character, or a whole
    /// letter or phoneme.
    pub(super) fn between(meant: &str, typed: &str, spelling: Spelling) -> Option<Self> {
        let units = |word| spelling.units(word).map(|it| trimmed(it, spelling)).collect::<Vec<_>>();
        let characters = |word| str::split_inclusive(word, |_| true).collect::<Vec<_>>();
        Self::among(&units(meant), &units(typed))
            .or_else(|| Self::among(&characters(meant), &characters(typed)))
    }

    fn among(meant: &[&str], typed: &[&str]) -> Option<Self> {
        match differences(meant, typed) {
            (&[lost], []) => Some(Self::Dropped(lost.into())),
            ([], &[extra]) => Some(Self::Added(extra.into())),
            (&[meant], &[typed]) => Some(Self::Changed(typed.into(), meant.into())),
            (&[a, b], &[c, d]) if (a, b) == (d, c) => Some(Self::Transposed([c, d].concat())),
            _ => None,
        }
    }
}

fn trimmed(unit: &str, spelling: Spelling) -> &str {
    if spelling == Spelling::Phonemes { unit.trim_start() } else { unit }
}

/// What is left of two words without the start and the end that they share.
pub(super) fn differences<'a, T: PartialEq>(a: &'a [T], b: &'a [T]) -> (&'a [T], &'a [T]) {
    let front = common_prefix(a, b);
    let back = common_suffix(&a[front..], &b[front..]);
    (&a[front..a.len() - back], &b[front..b.len() - back])
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str| match text.chars().next() {
            Some(mark) if is_combining_mark(mark) => format!("`◌{text}`"),
            // What cannot be seen, such as a soft hyphen or a no-break space, goes by its number.
            Some(unseen) if !unseen.is_ascii() && unseen.escape_debug().len() > 1 => {
                format!("U+{:04X}", u32::from(unseen))
            }
            _ => format!("`{text}`"),
        };
        match self {
            Self::Dropped(lost) => write!(f, "it lacks {}", quoted(lost)),
            Self::Added(extra) => write!(f, "it has an extra {}", quoted(extra)),
            Self::Changed(typed, meant) => {
                write!(f, "it has {} for {}", quoted(typed), quoted(meant))
            }
            Self::Transposed(pair) => write!(f, "it has {} the wrong way round", quoted(pair)),
        }
    }
}
