//! The cells of a paradigm, by number.

/// A position among the cells of a corpus.
pub(crate) type Cell = usize;

/// The inflected cells in which a lexeme has a form, sorted.
pub(crate) type Inventory = Vec<Cell>;
