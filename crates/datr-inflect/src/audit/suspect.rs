//! A form that may be a mistake, and the words for why.

use std::fmt;

use datr_table::{CellId, Place};
use unicode_script::UnicodeScript;

use super::Slip;

/// A form that may be a mistake.
#[derive(Clone, Debug, PartialEq)]
pub struct Suspect {
    /// Its lexeme's position in the table.
    pub lexeme: usize,
    /// Its lexeme's lemma.
    pub lemma: String,
    /// Its cell, unless it is the lemma itself.
    pub cell: Option<CellId>,
    /// The cell as UniMorph writes it, or `lemma`.
    pub tags: String,
    /// Where the table has it.
    pub place: Place,
    /// What the table has.
    pub form: String,
    /// What the rest of the table suggests.
    pub expected: String,
    /// The probability of a mistake, in a table that has one in a hundred forms.
    pub confidence: f32,
    /// What seems to have gone wrong.
    pub reason: Reason,
    /// The best of the grounds for the form expected.
    pub analogy: Option<Analogy>,
    /// The further forms of the lexeme that the same mishap has spoilt, as in a shifted row.
    pub others: Vec<Suspect>,
}

/// What seems to have gone wrong with a form. Cells are given by their tags.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It is one slip of the finger from the form expected.
    Typo(Slip),
    /// It is the form of this other cell.
    OtherCell(String),
    /// It has changed places with the form of this cell.
    Swapped(String),
    /// Three or more forms of its lexeme are out of place. It belongs in this cell, if in any.
    Shifted(Option<String>),
    /// It belongs to the lexeme with this lemma.
    OtherLexeme(String),
    /// Its first letter stands for the second, which looks the same in another script.
    LookAlike(char, char),
    /// It is none of those, but no other lexeme is like it.
    Unexpected,
}

/// Another lexeme has two forms that differ as `source` and the form expected do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analogy {
    /// The lemma, or another form, of the suspect's lexeme.
    pub source: String,
    /// The same cell of the other lexeme, and then its form in the suspect's cell.
    pub model: (String, String),
    /// How many of the lexemes consulted give the form expected from `source`.
    pub supporters: usize,
    /// How many give the suspect.
    pub opponents: usize,
}

impl Suspect {
    /// Whether it is more likely a mistake than not.
    pub fn is_likely(&self) -> bool {
        self.confidence >= 0.5
    }

    /// The reason and the analogy, in words.
    pub fn why(&self) -> String {
        let Some(Analogy { source, model: (from, to), supporters, opponents }) = &self.analogy
        else {
            return self.reason.to_string();
        };
        let (reason, expected) = (&self.reason, &self.expected);
        format!(
            "{reason}; {source} -> {expected} is like {from} -> {to} \
             ({supporters} for, {opponents} against)"
        )
    }
}

impl Reason {
    /// Whether one such mishap can spoil many forms of a lexeme.
    pub(super) fn spoils_many(&self) -> bool {
        match self {
            Self::Typo(_) | Self::OtherCell(_) | Self::Unexpected => false,
            Self::Swapped(_) | Self::Shifted(_) | Self::OtherLexeme(_) | Self::LookAlike(..) => {
                true
            }
        }
    }

    /// A name for programs to go by.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Typo(_) => "typo",
            Self::OtherCell(_) => "other-cell",
            Self::Swapped(_) => "swapped",
            Self::Shifted(_) => "shifted",
            Self::OtherLexeme(_) => "other-lexeme",
            Self::LookAlike(..) => "look-alike",
            Self::Unexpected => "unexpected",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |letter: char| {
            format!("{} `{letter}` (U+{:04X})", letter.script().full_name(), u32::from(letter))
        };
        match self {
            Self::Typo(slip) => slip.fmt(f),
            Self::OtherCell(cell) => write!(f, "it is the same as {cell}"),
            Self::Swapped(cell) => write!(f, "it looks swapped with {cell}"),
            Self::Shifted(None) => f.write_str("the forms of this word look shifted"),
            Self::Shifted(Some(cell)) => {
                write!(f, "the forms of this word look shifted, and this one belongs in {cell}")
            }
            Self::OtherLexeme(lemma) => {
                write!(f, "it is the form for {lemma}, so rows may be swapped or shifted")
            }
            Self::LookAlike(found, meant) => {
                write!(f, "it has {} for {}", letter(*found), letter(*meant))
            }
            Self::Unexpected => f.write_str("it does not fit the rest of the table"),
        }
    }
}
