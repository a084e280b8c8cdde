//! What is to be added, in the theory's own terms: its nodes and its paths.

mod cell;
mod cells;
mod read;
mod rows;

use compact_str::CompactString;
use datr_eval::Evaluator;

pub(crate) use self::cell::Cell;
pub(crate) use self::cells::{Cells, consulted_paths};
pub use self::read::New;
use crate::Notice;
use crate::notation::{Notation, Outcome, Value, Values};

/// What a new lexeme has in the cells of which nothing is said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gaps {
    Defaults,
    Empty,
    Predicted,
}

pub(crate) struct Request {
    pub(crate) notation: Notation,
    pub(crate) gaps: Gaps,
    pub(crate) cells: Cells,
    /// What is said of nodes that the theory has.
    pub(crate) known: Vec<Entry>,
    pub(crate) newcomers: Vec<Entry>,
    /// A notice of each newcomer that has the lemma of an old lexeme.
    pub(crate) homonyms: Vec<Notice>,
}

/// What is said of one node.
pub(crate) struct Entry {
    pub(crate) node: CompactString,
    pub(crate) lemma: CompactString,
    pub(crate) part_of_speech: Option<CompactString>,
    /// A cell's value, or that it has none.
    pub(crate) facts: Vec<(Cell, Option<Value>)>,
    /// The cells that the table leaves empty.
    pub(crate) unknown: Vec<Cell>,
}

impl Request {
    /// Whether the theory of `evaluator` gives the fact for `node`.
    pub(crate) fn holds(
        &self,
        evaluator: &mut Evaluator,
        node: &str,
        (cell, value): &(Cell, Option<Value>),
    ) -> bool {
        match self.notation.read(evaluator.query(node, &self.cells.paths[*cell])) {
            Outcome::Value(mut found) => {
                found.dedup();
                Some(&found) == value.as_ref()
            }
            Outcome::Nothing => value.is_none(),
            Outcome::Fault => false,
        }
    }
}

impl Entry {
    /// The cells that are given a value.
    pub(crate) fn values(&self) -> impl Iterator<Item = (Cell, &Value)> {
        self.facts.iter().filter_map(|(cell, value)| Some((*cell, value.as_ref()?)))
    }
}
