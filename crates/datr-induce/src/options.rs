//! How to search.

use std::num::NonZeroUsize;

use crate::{Criteria, Progress};

/// Settings of the search. The default aims at the smallest readable theory.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// What makes a hypothesis promising.
    pub criteria: Criteria,
    /// What makes a theory the result. Unset, it follows `criteria`.
    pub select: Option<Criteria>,
    /// How many hypotheses are kept at each step. Unset, it is 4 for a small input and else 1.
    pub beam: Option<NonZeroUsize>,
    /// Whether a table's unknown cells get a form, rather than no value.
    pub predict: bool,
    /// Who to tell how far the work has come.
    pub progress: Progress,
}

impl Options {
    pub(crate) fn selection(&self) -> &Criteria {
        self.select.as_ref().unwrap_or(&self.criteria)
    }
}
