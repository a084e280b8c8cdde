//! Vowels and consonants, told apart by their letters, or else by how they alternate.

use rustc_hash::FxHashMap;

use crate::{Alphabet, Kind, Unit};

/// Only a script without vowel letters could seem to have more vowels.
const MOST_GUESSED: usize = 64;

/// Which units are vowels.
#[derive(Debug, Default)]
pub struct Vowels(Vec<bool>);

impl Vowels {
    /// Sukhotin's algorithm, for the units whose spelling does not tell: the one that most often
    /// stands beside consonants is a vowel, and so on until none stands beside more of those than vowels.
    pub fn find<'a>(words: impl Iterator<Item = &'a [Unit]>, alphabet: &Alphabet) -> Self {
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
        let sounds = || (0..alphabet.len()).zip((0..).map(|unit| alphabet.articulation(unit)));
        let mut known = sounds().filter(|(_, it)| it.is_vowel).map(|(unit, _)| unit);
        let mut open = Vec::from_iter(sounds().filter(|(_, it)| !it.is_consonant).map(|it| it.0));
        let mut guesses = 0..MOST_GUESSED;
        loop {
            open.retain(|&unit| !vowels[unit] && sums[unit] > 0);
            let guess = || guesses.next().and(open.iter().copied().max_by_key(|&unit| sums[unit]));
            let Some(vowel) = known.next().or_else(guess) else { break };
            vowels[vowel] = true;
            for (&other, count) in &neighbours[vowel] {
                sums[other as usize] -= 2 * count;
            }
        }
        Self(vowels)
    }

    /// Whether `unit` is a vowel.
    #[inline]
    pub fn has(&self, unit: Unit) -> bool {
        self.0.get(unit as usize) == Some(&true)
    }
}
