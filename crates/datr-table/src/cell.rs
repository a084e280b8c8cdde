//! The cells of a paradigm.

use compact_str::CompactString;

/// The position of a cell in [`Table::cells`](crate::Table::cells).
pub type CellId = u32;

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
