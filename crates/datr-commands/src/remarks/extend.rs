//! What `extend` says of its work.

use std::fmt;

use crate::wording::{count, predicted};

/// What an extension added.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub(crate) lexemes: usize,
    pub(crate) classes: usize,
    pub(crate) sentences: usize,
    pub(crate) skipped: usize,
    pub(crate) predicted: usize,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "added {}, {}, {}; {} already given{}",
            count(self.lexemes, "lexeme"),
            count(self.classes, "class"),
            count(self.sentences, "sentence"),
            count(self.skipped, "fact"),
            predicted(self.predicted)
        )
    }
}
