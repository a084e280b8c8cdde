//! The cells of a paradigm, by number.

use crate::id::id;

id! {
    /// A position among the cells of a corpus.
    Cell
}

/// The inflected cells in which a lexeme has a form, sorted.
pub(crate) type Inventory = Vec<Cell>;
