//! Cells as multisets of tags.

use datr_table::Dimension;
use smallvec::SmallVec;

use crate::numbers::{hash_text, mix};

/// The sum of the hashes of a cell's tags.
///
/// Sums make analogies between cells a matter of arithmetic: `a` is to `b` as `c` is to the cell
/// whose key is `c + b - a`.
pub(crate) type Key = u64;

/// The tags that dictionaries cite words in, as UniMorph and Leipzig abbreviate them.
const CITED: [&str; 13] =
    ["n", "propn", "adj", "v", "nom", "abs", "sg", "indf", "ndef", "masc", "nfin", "inf", "pos"];

/// The tags of a cell, in no order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tags {
    pub(crate) key: Key,
    /// Sorted.
    pub(crate) properties: SmallVec<[Property; 8]>,
}

/// A morphosyntactic property. A compound tag has several, each of which may have its own
/// exponent: `IN+ABL` shares one with `ON+ABL`, and `PSS1P` one with `PSS2P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Property {
    pub(crate) hash: u64,
    pub(crate) dimension: Option<Dimension>,
    /// Whether a citation form is likely to have it.
    pub(crate) is_cited: bool,
}

impl Tags {
    /// The cell with these tags. Each comes with its place, if that tells cells apart.
    pub(crate) fn new<'a>(tags: impl IntoIterator<Item = (&'a str, Option<u64>)>) -> Self {
        let (mut key, mut properties) = (0u64, SmallVec::new());
        for (tag, place) in tags {
            let placed = |hash| place.map_or(hash, |place| mix(hash, place));
            key = key.wrapping_add(placed(hash_text(tag)));
            for part in tag.split(['+', '/', ':']) {
                let (dimension, is_cited) = (Dimension::of(part), CITED.contains(&part));
                let property = |hash| Property { hash: placed(hash), dimension, is_cited };
                properties.extend(person_and_number(part).map(property));
            }
        }
        properties.sort_unstable();
        Self { key, properties }
    }

    pub(crate) fn hashes(&self) -> impl Iterator<Item = u64> + Clone {
        self.properties.iter().map(|property| property.hash)
    }

    /// Like the key, but a sum over properties, so that more cells stand in proportion.
    pub(crate) fn sum(&self) -> u64 {
        self.hashes().fold(0, u64::wrapping_add)
    }

    /// The properties that `other` lacks.
    pub(crate) fn without<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Property> + Clone {
        self.properties.iter().copied().filter(|ours| other.hashes().all(|hash| hash != ours.hash))
    }

    /// The properties that only one of the two cells has.
    pub(crate) fn differences<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = Property> + Clone {
        self.without(other).chain(other.without(self))
    }

    pub(crate) fn parts_of_speech(&self) -> impl Iterator<Item = &Property> {
        self.properties.iter().filter(|it| it.dimension == Some(Dimension::PartOfSpeech))
    }

    /// Whether the two cells have a part of speech in common, or one of them names none.
    pub(crate) fn shares_part_of_speech(&self, other: &Self) -> bool {
        [self, other].iter().any(|tags| tags.parts_of_speech().next().is_none())
            || self.parts_of_speech().any(|part| other.properties.contains(part))
    }

    /// How many properties only one of the two cells has.
    pub(crate) fn distance(&self, other: &Self) -> usize {
        let (ours, theirs) = (&self.properties[..], &other.properties[..]);
        let (mut i, mut j, mut shared) = (0, 0, 0);
        while let (Some(a), Some(b)) = (ours.get(i), theirs.get(j)) {
            shared += usize::from(a.hash == b.hash);
            i += usize::from(a.hash <= b.hash);
            j += usize::from(b.hash <= a.hash);
        }
        ours.len() + theirs.len() - 2 * shared
    }
}

/// The hashes of the person and of the number in a tag such as `pss1p`, or else that of the tag.
fn person_and_number(tag: &str) -> impl Iterator<Item = u64> {
    let digit = tag.rfind(|letter: char| letter.is_ascii_digit()).filter(|at| at + 1 < tag.len());
    let person = digit.map_or(tag, |at| &tag[..=at]);
    let number = digit.map(|at| mix(hash_text(&tag[..at]), hash_text(&tag[at + 1..])));
    [hash_text(person)].into_iter().chain(number)
}
