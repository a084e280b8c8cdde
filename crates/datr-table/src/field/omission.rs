//! Why a line of another tool's output is left out.

use std::fmt;

/// Why something is no part of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Omission {
    NoLemma,
    NoForm,
    Typo,
    Foreign,
    Pattern,
    Joined,
    NoWord,
    FormOfAnother,
    Unrecognised,
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoLemma => "a word without a lemma",
            Self::NoForm => "a word without a form",
            Self::Typo => "a misspelt word without a `CorrectForm`",
            Self::Foreign => "a foreign word",
            Self::Pattern => "a regular expression",
            Self::Joined => "an analysis of several joined words",
            Self::NoWord => "an entry for an affix, a phrase, a character or a misspelling",
            Self::FormOfAnother => "an entry that is only a form of another word",
            Self::Unrecognised => "a form whose tags wiktextract did not recognise",
        })
    }
}
