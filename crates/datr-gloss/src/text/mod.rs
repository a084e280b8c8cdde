//! From running text to the forms to look up.

mod grouping;
mod phrases;
mod sentences;
pub(crate) mod spellings;
mod tokens;

use std::borrow::Cow;

pub(crate) use self::phrases::Phrases;
pub(crate) use self::sentences::{Opening, is_stop, sentences};
pub(crate) use self::spellings::Orthography;
pub(crate) use self::tokens::tokens;

/// A form as a text has it. Each is analysed once, however often it stands there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spelt<'a> {
    /// With one space between its words.
    pub(crate) text: Cow<'a, str>,
    /// How many tokens it is.
    pub(crate) words: usize,
    /// Whether it has a capital, and stands where any word would.
    pub(crate) is_opening: bool,
    pub(crate) apart: Apart,
}

/// Whether the words of a form may each be a form of their own, as in *kaufe ein Buch*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Apart {
    Never,
    Perhaps,
    Probably,
}

impl<'a> Spelt<'a> {
    /// One word inside a sentence.
    pub(crate) fn word(text: &'a str) -> Self {
        Self { text: text.into(), words: 1, is_opening: false, apart: Apart::Never }
    }
}

/// Whether a token is no punctuation.
pub(crate) fn is_word(token: &str) -> bool {
    token.contains(char::is_alphanumeric)
}
