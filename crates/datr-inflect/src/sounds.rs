//! The contexts of a word in which examples vote.

use datr_morph::{Alphabet, Articulation, Kind, Unit, Word};

/// The most units of a word that a context holds.
pub(crate) const DEPTH: usize = 8;

/// Which units are vowels.
#[derive(Debug, Default)]
pub(crate) struct Vowels(datr_morph::Vowels);

/// Five ways of looking at a word. Each packs [`DEPTH`] units, the first to be compared in the top
/// byte, so that sorting brings like words together.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contexts {
    pub(crate) suffix: u64,
    pub(crate) prefix: u64,
    /// The vowels alone, from the back.
    pub(crate) vowels: u64,
    /// Which units are vowels, from the back.
    pub(crate) shape: u64,
    /// What a suffix may agree with: the quality of the last vowel, and the kind of the last sound.
    pub(crate) sounds: u64,
}

impl Vowels {
    pub(crate) fn find<'a>(words: impl Iterator<Item = &'a [Unit]>, alphabet: &Alphabet) -> Self {
        Self(datr_morph::Vowels::find(words, alphabet))
    }

    pub(crate) fn has(&self, unit: Unit) -> bool {
        self.0.has(unit)
    }

    /// The vowels of `word`, each folded together with its accent.
    pub(crate) fn tier(&self, word: &[Unit], alphabet: &Alphabet) -> Word {
        (0..word.len()).filter_map(|at| self.vowel_at(word, at, alphabet)).collect()
    }

    fn vowel_at(&self, word: &[Unit], at: usize, alphabet: &Alphabet) -> Option<Unit> {
        let accent = || word.get(at + 1).filter(|&&next| alphabet.kind(next) == Kind::Accent);
        self.has(word[at]).then(|| word[at] + accent().map_or(0, |accent| 1031 * accent))
    }

    pub(crate) fn contexts(&self, word: &[Unit], alphabet: &Alphabet) -> Contexts {
        let is_accent = |at: usize| alphabet.kind(word[at]) == Kind::Accent;
        let sounds = (0..word.len()).rev().filter(|&at| !is_accent(at));
        let shape = |at: usize| match alphabet.kind(word[at]) {
            Kind::Gap => 2,
            Kind::Letter | Kind::Accent | Kind::Sign => Unit::from(self.has(word[at])),
        };
        let last =
            sounds.clone().next().map(|at| alphabet.articulation(word[at])).unwrap_or_default();
        let vowel = sounds.clone().find(|&at| self.has(word[at]));
        let vowel = vowel.map(|at| quality(&word[at..], alphabet)).unwrap_or_default();
        let classes = [
            vowel.backness,
            last.is_vowel.into(),
            last.voicing,
            vowel.is_round.into(),
            last.manner,
        ];
        Contexts {
            sounds: pack(classes.map(Unit::from).into_iter().chain(word.iter().rev().copied())),
            suffix: suffix(word),
            prefix: prefix(word),
            vowels: pack(sounds.clone().filter_map(|at| self.vowel_at(word, at, alphabet))),
            shape: pack(sounds.map(shape)),
        }
    }
}

/// How the vowel that `rest` starts with sounds, with any umlaut.
fn quality(rest: &[Unit], alphabet: &Alphabet) -> Articulation {
    let vowel = alphabet.articulation(rest[0]);
    let accent = rest.get(1).filter(|&&it| alphabet.kind(it) == Kind::Accent);
    accent.map_or(vowel, |&it| vowel.with_accent(alphabet.articulation(it)))
}

pub(crate) fn suffix(word: &[Unit]) -> u64 {
    pack(word.iter().rev().copied())
}

pub(crate) fn prefix(word: &[Unit]) -> u64 {
    pack(word.iter().copied())
}

/// How many units two contexts share before they differ.
pub(crate) fn depth(a: u64, b: u64) -> usize {
    (a ^ b).leading_zeros() as usize / 8
}

fn pack(units: impl Iterator<Item = Unit>) -> u64 {
    let bytes = units.map(|unit| u64::from(unit % 255 + 1));
    bytes.zip((0..DEPTH).rev()).fold(0, |packed, (byte, place)| packed | byte << (8 * place))
}
