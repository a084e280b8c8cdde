//! The syllables of a word that languages write twice.

use std::ops::Range;

use smallvec::SmallVec;

use crate::{Alphabet, LONGEST_SEARCHED, Unit, Word};

/// A part that is counted in letters has at most so many.
const MOST_UNITS: usize = 6;

/// The longest infix that may stand in a copy.
const LONGEST_INFIX: usize = 3;

/// What is repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Reduplicant {
    /// Up to and with this many vowels, as in *susulat*.
    FirstSyllables(usize),
    /// The first syllable, closed by the next consonant, as in *batbato*.
    HeavySyllable,
    LastSyllables(usize),
    /// From the last vowel on, as in *talupup*.
    Rhyme,
    /// The syllable before the last, as in *savavali*.
    Penult,
    /// So many units, for a script whose vowels are not known.
    First(usize),
    Last(usize),
}

impl Reduplicant {
    /// Those that `form` has twice, and `word` only once.
    pub(crate) fn all(word: &[Unit], form: &[Unit], alphabet: &Alphabet) -> SmallVec<[Self; 2]> {
        if !(word.len() + 1..=LONGEST_SEARCHED).contains(&form.len()) {
            return SmallVec::new();
        }
        let has_vowel = word.iter().any(|&it| alphabet.articulation(it).is_vowel);
        let by_syllables = (1..=2)
            .flat_map(|count| [Self::FirstSyllables(count), Self::LastSyllables(count)])
            .chain([Self::HeavySyllable, Self::Rhyme, Self::Penult]);
        let by_units = (2..=MOST_UNITS).flat_map(|count| [Self::First(count), Self::Last(count)]);
        let kinds = by_syllables.filter(|_| has_vowel).chain(by_units.filter(|_| !has_vowel));
        let is_shown = |kind: &Self| {
            let Some(span) = kind.span(word, alphabet) else { return false };
            let (part, starts_word) = (&word[span.clone()], span.start == 0);
            (part.len() > 1 || starts_word)
                && repeats(form, part, starts_word, alphabet)
                && !repeats(word, part, starts_word, alphabet)
        };
        kinds.filter(is_shown).collect()
    }

    /// `word` with this part twice, if it has one.
    pub(crate) fn double(self, word: &[Unit], alphabet: &Alphabet) -> Option<Word> {
        let span = self.span(word, alphabet)?;
        Some([&word[..span.end], &word[span.start..]].concat())
    }

    /// Such as `the first syllable`.
    pub(crate) fn name(self) -> String {
        match self {
            Self::FirstSyllables(1) => "the first syllable".into(),
            Self::LastSyllables(1) => "the last syllable".into(),
            Self::FirstSyllables(count) => format!("the first {count} syllables"),
            Self::LastSyllables(count) => format!("the last {count} syllables"),
            Self::HeavySyllable => "the first syllable and a consonant".into(),
            Self::Rhyme => "the last vowel and what follows".into(),
            Self::Penult => "the last syllable but one".into(),
            Self::First(count) => format!("the first {count} letters"),
            Self::Last(count) => format!("the last {count} letters"),
        }
    }

    fn span(self, word: &[Unit], alphabet: &Alphabet) -> Option<Range<usize>> {
        let is_vowel = |at: usize| alphabet.articulation(word[at]).is_vowel;
        let vowels = || (0..word.len()).filter(|&at| is_vowel(at));
        let is_letter = |at: &usize| !alphabet.is_mark(word[*at]);
        let after = |at: usize| (at + 1..word.len()).find(is_letter).unwrap_or(word.len());
        let onset =
            |vowel: usize| (0..vowel).rfind(is_letter).filter(|&it| !is_vowel(it)).unwrap_or(vowel);
        let span = match self {
            Self::FirstSyllables(count) => 0..after(vowels().nth(count - 1)?),
            Self::HeavySyllable => {
                let end = after(vowels().next()?);
                0..if end < word.len() && !is_vowel(end) { after(end) } else { end }
            }
            Self::LastSyllables(count) => onset(vowels().nth_back(count - 1)?)..word.len(),
            Self::Rhyme => vowels().next_back()?..word.len(),
            Self::Penult => vowels().nth_back(1).map(|vowel| onset(vowel)..after(vowel))?,
            Self::First(count) => (count <= word.len()).then_some(0..count)?,
            Self::Last(count) => word.len().checked_sub(count)?..word.len(),
        };
        let may_cut = |at: usize| at == word.len() || is_letter(&at);
        Some(span).filter(|it| !it.is_empty() && may_cut(it.start) && may_cut(it.end))
    }
}

/// Whether `text` has `part` twice in a row. If it `takes_infix`, one may follow the first consonant.
fn repeats(text: &[Unit], part: &[Unit], takes_infix: bool, alphabet: &Alphabet) -> bool {
    let has_onset = takes_infix && part.len() > 1 && !alphabet.articulation(part[0]).is_vowel;
    let follows_copy = |at: usize| {
        let Some(before) = text[..at].strip_suffix(&part[1..]) else { return false };
        let room = 1 + usize::from(has_onset) * LONGEST_INFIX;
        before.iter().rev().take(room).any(|&it| it == part[0])
    };
    (part.len()..text.len())
        .any(|at| text[at] == part[0] && text[at..].starts_with(part) && follows_copy(at))
}
