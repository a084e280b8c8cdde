//! Making a stem by taking the root apart: templates, ablaut, infixes, reduplication, tone, length.

use smallvec::SmallVec;

use crate::cost::{self, Cost};
use crate::sound_set::Morph;
use crate::{Inventory, Side, Sound};

/// A pattern reaches no further into a root than its third vowel.
pub(crate) const MOST_CHUNKS: usize = 6;

/// A recipe for a stem. It sees the root as *chunks*, counted from one end: a cluster of consonants,
/// which may be empty, then one vowel, then a cluster again, and so on. A template sees radicals
/// instead, as in *k t b*: each letter is a cluster, with no vowel between.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StemPattern {
    /// The end from which chunks are counted, and from which the pieces run.
    pub side: Side,
    /// What the stem is made of.
    pub pieces: SmallVec<[Piece; 8]>,
    /// How many chunks it takes off the root.
    pub width: usize,
    /// Whether it is a template.
    pub takes_radicals: bool,
    /// Whether it takes only the first consonant of its last chunk, as in *kal-kaldiŋ*.
    pub splits_cluster: bool,
}

/// A part of a [`StemPattern`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Piece {
    /// A chunk of the root. The odd ones are vowels.
    Chunk(usize),
    /// A sound of the pattern's own.
    Sound(Sound),
    /// What is left of the root.
    Rest,
}

/// Where each chunk of `root` starts, and where the last one ends.
pub(crate) fn chunks(
    inventory: &Inventory,
    root: &[Sound],
    as_radicals: bool,
) -> SmallVec<[usize; 16]> {
    if as_radicals {
        return (0..2 * root.len()).map(|chunk| chunk.div_ceil(2)).collect();
    }
    let vowels = (0..root.len()).filter(|&at| inventory.vowels().contains(root[at]));
    [0].into_iter().chain(vowels.flat_map(|at| [at, at + 1])).chain([root.len()]).collect()
}

/// `sounds` as they are met from `side`.
pub(crate) fn seen_from(side: Side, sounds: &[Sound]) -> Morph {
    let mut sounds = Morph::from_slice(sounds);
    if side == Side::Right {
        sounds.reverse();
    }
    sounds
}

impl StemPattern {
    /// The stem, unless the root is too short.
    pub(crate) fn apply(&self, inventory: &Inventory, root: &[Sound]) -> Option<Morph> {
        let root = seen_from(self.side, root);
        let starts = self.starts(inventory, &root)?;
        let (taken, rest) = root.split_at(starts[self.width]);
        if taken.iter().any(|sound| sound.is_boundary()) {
            return None;
        }
        let mut stem = Morph::new();
        for piece in &self.pieces {
            match *piece {
                Piece::Chunk(chunk) => {
                    stem.extend_from_slice(&root[starts[chunk]..starts[chunk + 1]])
                }
                Piece::Sound(sound) => stem.push(sound),
                Piece::Rest => stem.extend_from_slice(rest),
            }
        }
        Some(seen_from(self.side, &stem))
    }

    /// The length of each chunk that it takes off `root`, unless that is too short.
    pub fn shape(&self, inventory: &Inventory, root: &str) -> Option<Vec<usize>> {
        let starts = self.starts(inventory, &seen_from(self.side, &inventory.read(root)))?;
        Some(starts.windows(2).map(|ends| ends[1] - ends[0]).collect())
    }

    /// Where each chunk that it takes off `root` starts, and where the rest does.
    fn starts(&self, inventory: &Inventory, root: &[Sound]) -> Option<SmallVec<[usize; 16]>> {
        let starts = chunks(inventory, root, self.takes_radicals);
        let mut starts = SmallVec::<[usize; 16]>::from_slice(starts.get(..=self.width)?);
        if let [.., cluster, rest] = &mut starts[..]
            && self.splits_cluster
        {
            *rest = (*cluster + 1).min(*rest);
        }
        Some(starts)
    }

    pub(crate) fn repeats_syllable(&self) -> bool {
        (1..self.width).any(|chunk| self.repeats(chunk - 1) && self.repeats(chunk))
    }

    /// Whether it writes `chunk` more than once.
    pub(crate) fn repeats(&self, chunk: usize) -> bool {
        self.pieces.iter().filter(|&&it| it == Piece::Chunk(chunk)).count() > 1
    }

    /// Its description length.
    pub fn cost(&self) -> Cost {
        cost::LINE + (self.width + self.pieces.len()) as Cost * cost::SYMBOL
    }
}
