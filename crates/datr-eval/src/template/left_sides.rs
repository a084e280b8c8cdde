//! Cutting the path of a hole where no left side could tell.
//!
//! `<stem> == "<root>"` hands a cell's tags on to the root, which mostly ignores them. Without them,
//! all cells share a hole.

use rustc_hash::FxHashSet;

use crate::variables::Term;
use crate::{Atom, AtomPath};

/// The left sides of several atoms and no variable.
#[derive(Debug)]
pub(crate) struct LongLeftSides(FxHashSet<AtomPath>);

impl LongLeftSides {
    pub(super) fn among<'t>(left_sides: impl Iterator<Item = &'t [Term]>) -> Self {
        let long = left_sides.filter(|left| left.len() > 1);
        Self(long.filter_map(|left| left.iter().map(|term| term.atom()).collect()).collect())
    }

    /// The shortest start of `path` that matches the same equation at each node without variables.
    pub(super) fn cut<'p>(&self, path: &'p [Atom]) -> &'p [Atom] {
        let mut starts = (1..=path.len()).rev().map(|length| &path[..length]);
        starts.find(|start| start.len() == 1 || self.0.contains(*start)).unwrap_or(path)
    }
}
