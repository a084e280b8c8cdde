//! What `induce` says of its work.

use std::fmt;

use crate::wording::{count, predicted};

/// The sizes of an induction's input and result.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub(crate) facts: usize,
    pub(crate) sentences: usize,
    pub(crate) classes: usize,
    pub(crate) depth: usize,
    pub(crate) predicted: usize,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}, {}, {}, depth {}{}",
            count(self.facts, "fact"),
            count(self.sentences, "sentence"),
            count(self.classes, "class"),
            self.depth,
            predicted(self.predicted)
        )
    }
}
