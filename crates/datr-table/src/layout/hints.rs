//! What guides the search for a layout, besides the table itself.

use crate::{Kind, Options, Table};

/// What is known from outside the input.
#[derive(Clone, Copy)]
pub(crate) struct Hints<'a> {
    pub(crate) options: &'a Options,
    /// A table that has the cells which this one may leave empty.
    pub(crate) examples: Option<&'a Table>,
}

impl Hints<'_> {
    pub(super) fn allow(self, kinds: &[Kind]) -> bool {
        self.options.kind.is_none_or(|given| kinds.contains(&given))
    }

    pub(super) fn demand(self, kind: Kind) -> bool {
        self.options.kind == Some(kind)
    }
}
