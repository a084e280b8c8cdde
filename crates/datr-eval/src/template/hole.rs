//! What a lexeme states itself.
//!
//! `<stem> == "<root>"` hands a cell's tags on to the root, which mostly ignores them. So that all
//! cells share a hole, its path is cut where no left side could tell.

use rustc_hash::FxHashSet;

use super::MOST_STEPS;
use crate::machine::{Context, Interception, Machine, Observer, PathId};
use crate::theory::{Body, Theory};
use crate::{Atom, AtomPath, NodeId};

/// The left sides of several atoms and no variable.
#[derive(Debug)]
pub(super) struct LongLeftSides(FxHashSet<AtomPath>);

impl LongLeftSides {
    pub(super) fn of(theory: &Theory) -> Self {
        let left_sides = theory.rules_by_node.iter().map(|&rule| theory.program.left(rule));
        let long = left_sides.filter(|left| left.len() > 1);
        Self(long.filter_map(|left| left.iter().map(|term| term.atom()).collect()).collect())
    }

    /// The shortest start of `path` that matches the same equation at each node without variables.
    pub(super) fn cut<'p>(&self, path: &'p [Atom]) -> &'p [Atom] {
        let mut starts = (1..=path.len()).rev().map(|length| &path[..length]);
        starts.find(|start| start.len() == 1 || self.0.contains(*start)).unwrap_or(path)
    }
}

/// The value of a [cut](LongLeftSides::cut) path at `lexeme`, if it is sure to be that of the whole.
#[inline]
pub(super) fn value<'m>(
    machine: &'m mut Machine,
    lexeme: NodeId,
    path: &[Atom],
) -> Option<&'m [Atom]> {
    machine.run(lexeme, path, MOST_STEPS, &mut SamePath(None)).ok()?;
    Some(&machine.values)
}

/// Allows only look-ups of the path first asked, at nodes without variables.
struct SamePath(Option<PathId>);

impl Observer for SamePath {
    const SEES_EVERY_LOOKUP: bool = false;

    #[inline]
    fn intercept(&mut self, machine: &Machine, context: &mut Context) -> Interception {
        let body = &machine.vocabulary.theory.bodies[context.local.node.index()];
        let is_same = *self.0.get_or_insert(context.local.path) == context.local.path;
        if is_same && matches!(body, Body::Literal { .. }) {
            Interception::None
        } else {
            Interception::GiveUp
        }
    }
}
