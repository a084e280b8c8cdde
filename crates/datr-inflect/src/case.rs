//! Putting words into a letter case, and taking them out of it.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Where a word has its capitals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Case {
    /// Nowhere.
    #[default]
    Lower,
    /// At the start of one of its words, as in *Hund* and *des Hundes*.
    Title,
    /// Everywhere, and it has two or more.
    Upper,
    /// Anywhere else, as in *CDs* and *hÉireann*, so that they cannot be put back by rule.
    Mixed,
}

/// Which small letter goes with which capital.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pairing {
    /// Unicode's default.
    #[default]
    Common,
    /// *I* goes with *ı*, and *İ* with *i*.
    Turkic,
}

impl Case {
    pub(crate) fn of(text: &str) -> Self {
        let is_initial =
            |word: &str| word.chars().find(|c| c.is_alphabetic()).is_some_and(char::is_uppercase);
        match text.chars().filter(|c| c.is_uppercase()).count() {
            0 => Self::Lower,
            1 if text.split(' ').any(is_initial) => Self::Title,
            2.. if !text.chars().any(is_small) => Self::Upper,
            _ => Self::Mixed,
        }
    }

    /// Whether `text` could be in this case. A word of one capital is in two.
    pub(crate) fn fits(self, text: &str) -> bool {
        self == Self::of(text) || self == Self::Upper && !text.chars().any(is_small)
    }
}

impl Pairing {
    /// The pairing that the letters of `text` call for.
    pub fn of(text: &str) -> Self {
        if text.contains(['ı', 'İ']) { Self::Turkic } else { Self::Common }
    }

    /// `text` in small letters.
    pub fn lower(self, text: &str) -> Cow<'_, str> {
        match self {
            _ if !text.contains(char::is_uppercase) => text.into(),
            Self::Common => text.to_lowercase().into(),
            Self::Turkic => text.replace('I', "ı").replace('İ', "i").to_lowercase().into(),
        }
    }

    /// `form`, which is in lower case, in `case`. Its `lemma` shows which word takes a capital.
    pub(crate) fn raise(self, form: &str, case: Case, lemma: &str) -> String {
        let capitals = match case {
            Case::Lower | Case::Mixed => return form.to_owned(),
            Case::Title => {
                let start = self.head_of(form, lemma);
                let initial = form[start..].char_indices().find(|(_, c)| c.is_alphabetic());
                initial.map_or(0..0, |(at, c)| start + at..start + at + c.len_utf8())
            }
            Case::Upper => 0..form.len(),
        };
        let mut raised = form[..capitals.start].to_owned();
        for letter in form[capitals.clone()].chars() {
            match letter {
                'i' if self == Self::Turkic => raised.push('İ'),
                'ß' => raised.push_str(lemma.matches(['ß', 'ẞ']).next().unwrap_or("SS")),
                _ => raised.extend(letter.to_uppercase()),
            }
        }
        raised.chars().chain(form[capitals.end..].chars()).nfc().collect()
    }

    /// Where the word of `form` starts that is most like the capitalised word of `lemma`.
    fn head_of(self, form: &str, lemma: &str) -> usize {
        let head = lemma.split(' ').find(|word| word.contains(char::is_uppercase));
        let head: Vec<char> = self.lower(head.unwrap_or(lemma)).chars().take(16).collect();
        let likeness = |word: &str| {
            let letters: Vec<char> = word.chars().collect();
            head.windows(2).filter(|&pair| letters.windows(2).any(|other| other == pair)).count()
        };
        let starts = form.rmatch_indices(' ').map(|(at, _)| at + 1).chain([0]);
        let words = starts.zip(form.rsplit(' '));
        words.max_by_key(|(_, word)| likeness(word)).map_or(0, |(start, _)| start)
    }
}

/// Whether a capital follows a small letter, as in *devaH* and *nGaeilge*.
pub(crate) fn has_inner_capital(text: &str) -> bool {
    text.chars().zip(text.chars().skip(1)).any(|(a, b)| b.is_uppercase() && is_small(a))
}

/// *ß* does not count, as words in capitals often keep it.
fn is_small(letter: char) -> bool {
    letter.is_lowercase() && letter != 'ß'
}
