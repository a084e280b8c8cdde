//! The cells of a paradigm.

use compact_str::CompactString;

/// The position of a cell in [`Table::cells`](crate::Table::cells).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellId(u32);

impl CellId {
    /// The cell at this position.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// Its position.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The first `count` cells, in order.
    #[inline]
    pub fn below(
        count: usize,
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..count).map(Self::new)
    }
}

/// A slot of the paradigm. Two cells of a table have the same tags in another order or letter
/// case only where that tells their forms apart, as in `1sg 2sg` and `2sg 1sg`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The tags, the part of speech among them, in the order that the input has them. They are in
    /// lower case, but for those whose case tells cells apart.
    pub tags: Vec<CompactString>,
    /// What the cell holds.
    pub role: Role,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Inflected forms.
    Form,
    /// Something else, such as a gender or a gloss, which is never cut up or inflected.
    Attribute,
}
