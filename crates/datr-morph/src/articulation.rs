//! How a letter usually sounds, in the terms that harmony and assimilation go by.

use crate::phonetics::Features;

/// The marks that make a vowel a front one, as in *ö* and *ő*.
const UMLAUTS: [char; 2] = ['\u{308}', '\u{30b}'];

/// Codes that are equal for letters that agree in each respect, and 0 where nothing is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Articulation {
    /// Whether it is a vowel.
    pub is_vowel: bool,
    /// Whether it is a consonant. A letter may be known as neither.
    pub is_consonant: bool,
    /// Whether it is a consonant such as *w*, which may also write a vowel.
    pub is_glide: bool,
    /// Voiceless, voiced or sonorant.
    pub voicing: u8,
    /// That of a consonant, or the height of a vowel.
    pub manner: u8,
    /// That of a consonant.
    pub place: u8,
    /// Front or back. A mark may have it too, and then gives it to its vowel.
    pub backness: u8,
    /// Whether it is a rounded vowel.
    pub is_round: bool,
}

impl Articulation {
    /// That of this vowel under `accent`.
    pub fn with_accent(self, accent: Self) -> Self {
        Self { backness: if accent.backness > 0 { accent.backness } else { self.backness }, ..self }
    }

    pub(crate) fn of(letter: char) -> Self {
        let features = match letter {
            _ if UMLAUTS.contains(&letter) => Features::named(&["front"]),
            _ if letter.is_alphabetic() => Features::usual(letter),
            _ => return Self::default(),
        };
        Self {
            is_vowel: features.meets(Features::VOWEL),
            is_consonant: features.meets(Features::CONSONANT),
            is_glide: features.meets(Features::named(&["glide"])),
            voicing: features.among(&["voiceless", "voiced", "sonorant"]),
            manner: features
                .among(&["stop", "sibilant", "nasal", "liquid", "glide", "high", "low"]),
            place: features.among(&["labial", "dental", "palatal", "velar"]),
            backness: features.among(&["front", "back"]),
            is_round: features.meets(Features::named(&["round"])),
        }
    }
}
