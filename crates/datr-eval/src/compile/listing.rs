//! What `#show`, `#showif`, `#hide` and `#query` have said, before variables are expanded.

use datr_syntax::Location;

use crate::variables::Term;
use crate::{AtomPath, NodeId};

/// A path whose variables cannot be expanded until every `#vars` has been read.
pub(super) type Pattern = (Vec<Term>, Location);

/// What `#show`, `#showif`, `#hide` and `#query` have said.
#[derive(Default)]
pub(super) struct Listing {
    pub(super) groups: Vec<PendingGroup>,
    pub(super) hidden: Vec<(NodeId, Location)>,
    pub(super) queries: Vec<(NodeId, Pattern)>,
}

pub(super) struct PendingGroup {
    pub(super) condition: Option<(Pattern, AtomPath)>,
    pub(super) patterns: Vec<Pattern>,
}
