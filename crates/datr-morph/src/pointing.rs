//! The order of the marks in vowelled Arabic and pointed Hebrew.
//!
//! Unicode puts a vowel sign before a shadda, a dagesh or the dot of a shin. Those belong to the
//! consonant, and stay with it when the vowel changes, so words are analysed with them first.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// The marks of one script that change places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointing {
    /// The vowel signs.
    pub vowels: &'static str,
    /// The marks of a consonant.
    pub dots: &'static str,
}

const ARABIC: Pointing =
    Pointing { vowels: "\u{64b}\u{64c}\u{64d}\u{64e}\u{64f}\u{650}", dots: "\u{651}" };

const HEBREW: Pointing = Pointing {
    vowels: "\u{5b0}\u{5b1}\u{5b2}\u{5b3}\u{5b4}\u{5b5}\u{5b6}\u{5b7}\u{5b8}\u{5b9}\u{5ba}\u{5bb}\u{5c7}",
    dots: "\u{5bc}\u{5c1}\u{5c2}",
};

/// `text`, which is in NFC, with each vowel sign after the dots that directly follow it.
pub fn dots_first(text: &str) -> Cow<'_, str> {
    if !has_dot_after_vowel(text) {
        return text.into();
    }
    let mut letters = Vec::from_iter(text.chars());
    for at in 1..letters.len() {
        if changes_places(letters[at - 1], letters[at]) {
            letters.swap(at - 1, at);
        }
    }
    String::from_iter(letters).into()
}

/// Whether `text` comes back as it is from NFC and [`dots_first`], however it is cut up.
pub fn is_in_order(text: &str) -> bool {
    text.is_ascii()
        || !has_dot_after_vowel(text) && dots_first(&String::from_iter(text.nfc())) == text
}

fn has_dot_after_vowel(text: &str) -> bool {
    !text.is_ascii() && text.chars().zip(text.chars().skip(1)).any(|(a, b)| changes_places(a, b))
}

fn changes_places(vowel: char, dot: char) -> bool {
    let in_script = |it: &Pointing| it.dots.contains(dot) && it.vowels.contains(vowel);
    ('\u{5bc}'..='\u{651}').contains(&dot) && [ARABIC, HEBREW].iter().any(in_script)
}

impl Pointing {
    /// Those of the scripts whose dots are among `letters`.
    pub(crate) fn of(letters: impl Fn(char) -> bool) -> Vec<Self> {
        [ARABIC, HEBREW].into_iter().filter(|it| it.dots.chars().any(&letters)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_doubled_consonant_is_the_same_before_any_vowel() {
        let forms = ["حُبٌّ", "حُبًّا"].map(|it| String::from_iter(it.nfc()));
        assert!(!is_in_order(&forms[0]));
        for form in forms.iter().map(|it| dots_first(it)) {
            assert!(form.starts_with("حُبّ") && is_in_order(&form));
        }
    }
}
