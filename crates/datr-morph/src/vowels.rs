//! Vowels and consonants, told apart by how they alternate.

use rustc_hash::FxHashMap;

use crate::{Alphabet, Kind, Unit};

/// Which units are vowels.
#[derive(Debug, Default)]
pub struct Vowels(Vec<bool>);

impl Vowels {
    /// Sukhotin's algorithm: the unit that most often stands beside consonants is a vowel, and so
    /// on until none stands beside more consonants than vowels.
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

    /// Whether `unit` is a vowel.
    #[inline]
    pub fn has(&self, unit: Unit) -> bool {
        self.0.get(unit as usize) == Some(&true)
    }
}
