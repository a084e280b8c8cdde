//! Taking marks off their letters, and putting them back.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{compose, decompose_canonical, is_combining_mark};

use crate::phonetics::Features;
use crate::sound_set::Morph;
use crate::{Inventory, Sound};

/// The marks that `letter` has, or is.
pub fn marks_of(letter: char) -> impl Iterator<Item = char> {
    letter.nfd().filter(|&it| is_combining_mark(it))
}

/// `letter` without those of its marks that are `dropped`.
pub fn without_marks(letter: char, dropped: impl Fn(char) -> bool) -> String {
    letter.nfd().filter(|&it| !(is_combining_mark(it) && dropped(it))).nfc().collect()
}

impl Inventory {
    pub(crate) fn is_mark(&self, sound: Sound) -> bool {
        self.marks.contains(sound) && is_combining_mark(self.letter(sound))
    }

    /// The one letter for `letter` with `mark`, if there is one.
    #[inline]
    pub(crate) fn compose(&self, letter: Sound, mark: Sound) -> Option<Sound> {
        self.marks
            .contains(mark)
            .then(|| Some(self.sound(compose(self.letter(letter), self.letter(mark))?)))?
    }

    pub(crate) fn decomposed(&self, sounds: &[Sound]) -> Morph {
        let mut parts = Morph::new();
        sounds.iter().for_each(|&it| {
            decompose_canonical(self.letter(it), |part| parts.push(self.sound(part)))
        });
        parts
    }

    pub(crate) fn composed(&self, sounds: &[Sound]) -> Morph {
        let mut letters = Morph::new();
        for &sound in sounds {
            match letters.last_mut().and_then(|last| Some((self.compose(*last, sound)?, last))) {
                Some((composed, last)) => *last = composed,
                None => letters.push(sound),
            }
        }
        letters
    }

    /// `sounds` without the marks of tone, stress and length.
    pub(crate) fn toneless(&self, sounds: &[Sound]) -> Morph {
        let prosody = Features::named(&["accented", "long"]);
        let mut parts = self.decomposed(sounds);
        parts.retain(|&mut it| {
            !(self.is_mark(it) && Features::of(self.letter(it), false).meets(prosody))
        });
        self.composed(&parts)
    }

    /// Whether `sound` is a mark that only modifies its letter, unlike a vowel sign.
    pub(crate) fn is_accent(&self, sound: Sound) -> bool {
        self.is_mark(sound) && !self.letter(sound).is_alphabetic()
    }
}
