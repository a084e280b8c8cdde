//! The letters of one language, with how alike they are and the natural classes that they form.
//!
//! A letter here is a code point of text in NFC, so aspiration, length and a mark that has no
//! precomposed form are sounds of their own.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use unicode_normalization::char::is_combining_mark;

use crate::cost::{self, Cost};
use crate::natural_classes::{self, NaturalClass};
use crate::phonetics::Features;
use crate::sound_set::Morph;
use crate::{Alphabet, Pointing, Sound, SoundSet, Units, Vowels};

/// What stands for the edge and the two boundaries: the first of each that the language lacks.
const SYMBOLS: [&str; 3] = ["#§¶⌗", "^~¬⌃", "+&±⊕"];

/// Letters that a new word may well bring, if the language has others of their script.
const BASIC_LETTERS: [&str; 2] = ["abdefghiklmnoprstuvz", "абвгдежзиклмнопрстуфхцчш"];

/// What it takes to insert or delete a sound, where replacing it by a near one takes as much.
pub(crate) const GAP: u8 = 4;

/// The letters of a language.
#[derive(Debug)]
pub struct Inventory {
    /// The symbols for boundaries, and then the letters in order.
    letters: Vec<char>,
    /// The sound of each code point up to the last of the letters.
    sounds: Vec<u8>,
    features: Vec<Features>,
    distances: Vec<u8>,
    vowels: SoundSet,
    /// What might be a mark.
    pub(crate) marks: SoundSet,
    pub(crate) attested: SoundSet,
    pub(crate) classes: Vec<NaturalClass>,
    pointing: Vec<Pointing>,
}

impl Inventory {
    /// The commonest letters of `words`.
    pub fn of(words: &[&str]) -> Self {
        let mut counts = BTreeMap::<char, usize>::new();
        words
            .iter()
            .flat_map(|word| word.chars())
            .for_each(|it| *counts.entry(it).or_default() += 1);
        let free = |symbols: &str| symbols.chars().find(|it| !counts.contains_key(it));
        let symbols = SYMBOLS.map(|it| free(it).or(it.chars().next()).unwrap_or_default());
        for basic in BASIC_LETTERS {
            if 4 * basic.chars().filter(|it| counts.contains_key(it)).count()
                > basic.chars().count()
            {
                basic.chars().for_each(|letter| _ = counts.entry(letter).or_default());
            }
        }
        let mut common: Vec<char> =
            counts.keys().copied().filter(|it| !symbols.contains(it)).collect();
        common.sort_by_key(|letter| Reverse(counts[letter]));
        common.truncate((Sound::NONE.0 - Sound::FIRST_LETTER) as usize);
        common.sort_unstable();

        let mut alphabet = Alphabet::new(Units::LettersAndMarks);
        let units: Vec<_> = words.iter().map(|word| alphabet.read(&word.to_lowercase())).collect();
        let alternating = Vowels::find(units.iter().map(Vec::as_slice), &alphabet);
        let mut features = vec![Features::default(); symbols.len()];
        features.extend(common.iter().map(|&letter| {
            let units = alphabet.read(&letter.to_lowercase().to_string());
            Features::of(letter, alternating.has(units[0]))
        }));
        let letters = [&symbols[..], &common].concat();
        let among = |is_member: &dyn Fn(&char) -> bool| {
            (0..)
                .map(Sound)
                .zip(&letters)
                .filter(|(_, it)| is_member(it))
                .map(|it| it.0)
                .collect::<SoundSet>()
        };
        let mut sounds = vec![u8::MAX; letters.iter().max().map_or(0, |&last| last as usize + 1)];
        letters.iter().zip(0..).for_each(|(&letter, sound)| sounds[letter as usize] = sound);
        Self {
            distances: distances(&features),
            vowels: natural_classes::having(&features, Features::VOWEL),
            marks: among(&|&it| is_combining_mark(it)).union(SoundSet::RARE),
            attested: among(&|it| counts.get(it).is_some_and(|&count| count > 0)),
            classes: natural_classes::all(&features),
            pointing: Pointing::of(|it| counts.contains_key(&it)),
            letters,
            sounds,
            features,
        }
    }

    /// The sound that `letter` stands for.
    #[inline]
    pub fn sound(&self, letter: char) -> Sound {
        let common = self.sounds.get(letter as usize).filter(|&&it| it != u8::MAX);
        Sound(common.map_or(Sound::RARE.0 + u32::from(letter), |&it| it.into()))
    }

    /// How `sound` is written.
    #[inline]
    pub fn letter(&self, sound: Sound) -> char {
        let rare = || char::from_u32(sound.0.checked_sub(Sound::RARE.0)?);
        self.letters.get(sound.0 as usize).copied().or_else(rare).unwrap_or_default()
    }

    pub(crate) fn read(&self, text: &str) -> Morph {
        text.chars().map(|letter| self.sound(letter)).collect()
    }

    pub(crate) fn write(&self, sounds: &[Sound]) -> String {
        sounds.iter().map(|&sound| self.letter(sound)).collect()
    }

    /// The marks that must change places before a pattern or a rule reads them.
    #[inline]
    pub fn pointing(&self) -> &[Pointing] {
        &self.pointing
    }

    /// All the letters.
    pub fn all(&self) -> SoundSet {
        (Sound::FIRST_LETTER..self.letters.len() as u32).map(Sound).collect()
    }

    /// The vowels.
    #[inline]
    pub fn vowels(&self) -> SoundSet {
        self.vowels
    }

    /// All that is no vowel and no boundary, seen or unseen.
    pub fn nonvowels(&self) -> SoundSet {
        self.all().without(self.vowels).union(SoundSet::RARE)
    }

    pub(crate) fn features(&self, sound: Sound) -> Features {
        self.features.get(sound.0 as usize).copied().unwrap_or_default()
    }

    pub(crate) fn having(&self, feature: &str) -> SoundSet {
        self.with_feature(Features::named(&[feature]))
    }

    pub(crate) fn with_feature(&self, feature: Features) -> SoundSet {
        natural_classes::having(&self.features, feature)
    }

    /// What it takes to replace one sound by another.
    #[inline]
    pub(crate) fn distance(&self, a: Sound, b: Sound) -> u8 {
        if a == b { 0 } else { self.distances[a.index() * SoundSet::SIZE + b.index()] }
    }

    /// The name of `set`, if it is a natural class.
    pub fn name(&self, set: SoundSet) -> Option<&str> {
        let class = self.classes.iter().find(|class| class.members == set && set.len() > 1)?;
        Some(&class.name)
    }

    /// The class from which `letters` are most cheaply listed, at `listing` each.
    pub(crate) fn nearest_class(&self, letters: SoundSet, listing: Cost) -> &NaturalClass {
        let possible = self.classes.iter().filter(|it| it.members.is_open() == letters.is_open());
        possible.min_by_key(|class| class.cost_of(letters, listing)).unwrap_or(&self.classes[0])
    }

    /// The set that is simplest to state of those that have all of `members` and none of `others`. Of
    /// equals, it is the narrowest.
    pub(crate) fn simplest_set(&self, members: SoundSet, others: SoundSet) -> SoundSet {
        let set = |class: &NaturalClass| class.members.union(members).without(others);
        let simplest = self.classes.iter().rev().min_by_key(|it| it.cost_of(set(it), cost::LISTED));
        simplest.map_or(members, set)
    }

    /// What it costs to ask for a member of `set`.
    pub(crate) fn cost(&self, set: SoundSet) -> Cost {
        if set == SoundSet::ALL {
            0
        } else {
            cost::SYMBOL + self.cost_of_members(set, cost::LISTED)
        }
    }

    /// What it costs to say which sounds are in `set`, at `listing` for each that no class gives.
    pub(crate) fn cost_of_members(&self, set: SoundSet, listing: Cost) -> Cost {
        let letters = set.without(SoundSet::BOUNDARIES);
        let boundaries = (set.len() - letters.len()) as Cost * cost::SYMBOL;
        boundaries + self.nearest_class(letters, listing).cost_of(letters, listing)
    }
}

/// A vowel and a consonant are never taken for each other, but for a high vowel and a glide.
fn distances(features: &[Features]) -> Vec<u8> {
    let (high, glide) = (Features::named(&["high"]), Features::named(&["glide", "labial"]));
    let distance = |a: Features, b: Features| {
        if !a.difference(b).meets(Features::VOWEL) {
            GAP + (a.difference(b).count() / 2).min(3) as u8
        } else if a.with(b).meets(high) && a.with(b).meets(glide) {
            2 * GAP - 1
        } else {
            2 * GAP + 1
        }
    };
    let of = |index: usize| features.get(index).copied().unwrap_or(Features::CONSONANT);
    let pairs = (0..SoundSet::SIZE).flat_map(|a| (0..SoundSet::SIZE).map(move |b| (a, b)));
    pairs.map(|(a, b)| distance(of(a), of(b))).collect()
}
