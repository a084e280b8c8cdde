//! A word on its way through the rules, with where each of its sounds came from.

use smallvec::SmallVec;

use crate::Sound;
use crate::sound_set::Morph;

/// The three parts of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Part {
    Prefix,
    Stem,
    Suffix,
}

/// A prefix, a stem and a suffix.
pub(crate) type Morphs = [Morph; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Segment {
    pub(crate) sound: Sound,
    /// Odd for the sounds of the underlying form, and one less for any inserted before them.
    pub(crate) origin: u16,
    /// A boundary belongs to the part that it ends.
    pub(crate) part: Part,
}

pub(crate) type Segments = SmallVec<[Segment; 28]>;

impl Segment {
    pub(crate) fn inserted_before(self, sound: Sound) -> Self {
        Self { sound, origin: self.origin & !1, ..self }
    }
}

/// The underlying form, with its edges and boundaries.
#[inline]
pub(crate) fn join([prefix, stem, suffix]: [&[Sound]; 3]) -> Segments {
    let edge = Segment { sound: Sound::EDGE, origin: 1, part: Part::Prefix };
    let mut word = Segments::from_elem(edge, prefix.len() + stem.len() + suffix.len() + 4);
    let mut places = word.iter_mut().enumerate();
    let mut add = |sounds: &[Sound], part: Part| {
        sounds.iter().zip(places.by_ref()).for_each(|(&sound, (index, place))| {
            *place = Segment { sound, origin: (2 * index + 1) as u16, part }
        });
    };
    add(&[Sound::EDGE], Part::Prefix);
    add(prefix, Part::Prefix);
    add(&[Sound::PREFIX_BOUNDARY], Part::Prefix);
    add(stem, Part::Stem);
    add(&[Sound::SUFFIX_BOUNDARY], Part::Stem);
    add(suffix, Part::Suffix);
    add(&[Sound::EDGE], Part::Suffix);
    word
}
