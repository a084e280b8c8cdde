//! Vowels and consonants, told apart by how they alternate, and the contexts built on them.

use rustc_hash::FxHashMap;

use crate::alphabet::{Alphabet, Kind, Unit, Word};

/// The most units of a word that a context holds.
pub(super) const DEPTH: usize = 8;

/// Which units are vowels.
#[derive(Debug, Default)]
pub(super) struct Vowels(Vec<bool>);

/// Four ways of looking at a word. Each packs [`DEPTH`] units, the first to be compared in the top
/// byte, so that sorting brings like words together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contexts {
    pub(super) suffix: u64,
    pub(super) prefix: u64,
    /// The vowels alone, from the back.
    pub(super) vowels: u64,
    /// Which units are vowels, from the back.
    pub(super) shape: u64,
}

impl Vowels {
    /// Sukhotin's algorithm: the unit that most often stands beside consonants is a vowel, and so
    /// on until none stands beside more consonants than vowels.
    pub(super) fn find<'a>(words: impl Iterator<Item = &'a [Unit]>, alphabet: &Alphabet) -> Self {
        let mut neighbours = vec![FxHashMap::<Unit, i64>::default(); alphabet.len()];
        for word in words {
            let sounds = word.iter().filter(|&&unit| alphabet.kind(unit) != Kind::Accent);
            for (&a, &b) in sounds.clone().zip(sounds.skip(1)) {
                if a != b && alphabet.kind(a) != Kind::Gap && alphabet.kind(b) != Kind::Gap {
                    *neighbours[a as usize].entry(b).or_default() += 1;
                    *neighbours[b as usize].entry(a).or_default() += 1;
                }
            }
        }
        let mut sums: Vec<i64> = neighbours.iter().map(|row| row.values().sum()).collect();
        let mut vowels = vec![false; alphabet.len()];
        // Only a script without vowel letters could go on for longer.
        for _ in 0..64 {
            let consonants = (0..sums.len()).filter(|&unit| !vowels[unit] && sums[unit] > 0);
            let Some(vowel) = consonants.max_by_key(|&unit| sums[unit]) else { break };
            vowels[vowel] = true;
            for (&other, count) in &neighbours[vowel] {
                sums[other as usize] -= 2 * count;
            }
        }
        Self(vowels)
    }

    pub(super) fn has(&self, unit: Unit) -> bool {
        self.0.get(unit as usize) == Some(&true)
    }

    /// The vowels of `word`, each folded together with its accent.
    pub(super) fn tier(&self, word: &[Unit], alphabet: &Alphabet) -> Word {
        (0..word.len()).filter_map(|at| self.vowel_at(word, at, alphabet)).collect()
    }

    fn vowel_at(&self, word: &[Unit], at: usize, alphabet: &Alphabet) -> Option<Unit> {
        let accent = || word.get(at + 1).filter(|&&next| alphabet.kind(next) == Kind::Accent);
        self.has(word[at]).then(|| word[at] + accent().map_or(0, |accent| 1031 * accent))
    }

    pub(super) fn contexts(&self, word: &[Unit], alphabet: &Alphabet) -> Contexts {
        let is_accent = |at: usize| alphabet.kind(word[at]) == Kind::Accent;
        let sounds = (0..word.len()).rev().filter(|&at| !is_accent(at));
        let shape = |at: usize| match alphabet.kind(word[at]) {
            Kind::Gap => 2,
            Kind::Letter | Kind::Accent | Kind::Sign => Unit::from(self.has(word[at])),
        };
        Contexts {
            suffix: suffix(word),
            prefix: prefix(word),
            vowels: pack(sounds.clone().filter_map(|at| self.vowel_at(word, at, alphabet))),
            shape: pack(sounds.map(shape)),
        }
    }
}

pub(super) fn suffix(word: &[Unit]) -> u64 {
    pack(word.iter().rev().copied())
}

pub(super) fn prefix(word: &[Unit]) -> u64 {
    pack(word.iter().copied())
}

/// How many units two contexts share before they differ.
pub(super) fn depth(a: u64, b: u64) -> usize {
    (a ^ b).leading_zeros() as usize / 8
}

fn pack(units: impl Iterator<Item = Unit>) -> u64 {
    let bytes = units.map(|unit| u64::from(unit % 255 + 1));
    bytes.zip((0..DEPTH).rev()).fold(0, |packed, (byte, place)| packed | byte << (8 * place))
}
