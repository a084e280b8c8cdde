//! Sounds by number, and sets of them.

/// A letter or a mark by its place in an [`Inventory`](crate::Inventory), or a boundary.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sound(pub(crate) u32);

/// A stem or an affix.
pub(crate) type Morph = smallvec::SmallVec<[Sound; 16]>;

impl Sound {
    /// Either end of a word.
    pub const EDGE: Self = Self(0);
    /// Between the prefixes and the stem.
    pub const PREFIX_BOUNDARY: Self = Self(1);
    /// Between the stem and the suffixes.
    pub const SUFFIX_BOUNDARY: Self = Self(2);
    pub(crate) const FIRST_LETTER: u32 = 3;
    /// What lies beyond an edge.
    pub(crate) const NONE: Self = Self(Self::RARE.0 - 1);
    /// The first of the letters that have no place of their own in a set.
    pub(crate) const RARE: Self = Self(SoundSet::SIZE as u32 - 1);

    /// Whether it is an edge or a boundary, and no letter.
    #[inline]
    pub fn is_boundary(self) -> bool {
        self.0 < Self::FIRST_LETTER
    }

    /// Its place in a set. All rare letters have the last.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.min(Self::RARE.0) as usize
    }
}

/// A set of sounds. It holds all rare and unseen letters, or none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoundSet(u128);

impl SoundSet {
    pub(crate) const SIZE: usize = u128::BITS as usize;
    /// No restriction.
    pub const ALL: Self = Self(u128::MAX);
    /// The edge and the two boundaries.
    pub const BOUNDARIES: Self = Self((1 << Sound::FIRST_LETTER) - 1);

    pub(crate) const RARE: Self = Self(1 << Sound::RARE.0);

    /// Whether it holds the rare and unseen letters, so that only the others can be listed.
    pub fn is_open(self) -> bool {
        self.contains(Sound::RARE)
    }

    /// Whether `sound` is a member.
    #[inline]
    pub fn contains(self, sound: Sound) -> bool {
        // To shift all 128 bits takes a call on WebAssembly.
        let half = if sound.index() < 64 { self.0 as u64 } else { (self.0 >> 64) as u64 };
        half >> (sound.index() % 64) & 1 == 1
    }

    /// The members, in order.
    pub fn iter(self) -> impl Iterator<Item = Sound> + Clone {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| Sound(rest.trailing_zeros()))
    }

    /// The number of members.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no members.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members of either.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The members that `other` lacks.
    #[must_use]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The members of both.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl From<Sound> for SoundSet {
    #[inline]
    fn from(sound: Sound) -> Self {
        Self(u128::from(sound < Sound::NONE) << sound.index())
    }
}

impl FromIterator<Sound> for SoundSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Sound>>(sounds: I) -> Self {
        sounds.into_iter().fold(Self::default(), |set, sound| set.union(sound.into()))
    }
}
