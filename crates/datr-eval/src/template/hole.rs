//! What a lexeme states itself.

use super::paradigm::{MOST_ATOMS, MOST_STEPS};
use crate::machine::{Context, Interception, Machine, Observer, PathId};
use crate::trie::Body;
use crate::{Atom, NodeId};

/// The value of a cut path at `lexeme`, if it is sure to be that of the whole.
#[inline]
pub(super) fn value<'m>(
    machine: &'m mut Machine,
    lexeme: NodeId,
    path: &[Atom],
) -> Option<&'m [Atom]> {
    machine.run(lexeme, path, MOST_STEPS, &mut SamePath(None)).ok()?;
    Some(&machine.values[..]).filter(|value| value.len() <= MOST_ATOMS)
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
