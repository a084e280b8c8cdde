//! Atoms and a node that stand for what is not known yet, so that the machine can run without it.

use crate::machine::{Builtin, Function};
use crate::theory::Theory;
use crate::trie::Body;
use crate::{Atom, NodeId};

/// Any member of the class whose template is being made.
pub(super) const ANY_MEMBER: NodeId = NodeId::LAST;

/// An atom that stands for any number of atoms.
pub(super) fn placeholder(number: usize) -> Atom {
    Atom(Atom::STRANGER.0 + 1 + number as u32)
}

/// The number of the placeholder that `atom` is.
#[inline]
pub(super) fn number_of(atom: Atom) -> Option<usize> {
    atom.0.checked_sub(Atom::STRANGER.0 + 1).map(|number| number as usize)
}

/// What looking up a node and a path depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dependence {
    /// Nothing that is unknown, so the machine can go on.
    None,
    /// What the path's first placeholder stands for.
    OnPlaceholder,
    /// The query or the global context, as with the library's `GlobalNode`.
    OnContext,
}

#[inline]
pub(super) fn dependence(theory: &Theory, node: NodeId, path: &[Atom]) -> Dependence {
    let known = path.iter().position(|&atom| number_of(atom).is_some()).map(|at| &path[..at]);
    let reads_placeholder = match &theory.bodies[node.index()] {
        Body::Undefined | Body::Builtin(Builtin::Pure(Function::Idem)) => false,
        Body::Builtin(Builtin::Pure(_) | Builtin::First | Builtin::Length) => known.is_some(),
        Body::Builtin(_) => return Dependence::OnContext,
        Body::Literal { root, .. } => known.is_some_and(|known| theory.tries.extends(root, known)),
        Body::WithVariables(_) => known.is_some_and(|known| {
            theory.rules_of(node).iter().any(|&rule| theory.patterns().may_extend(rule, known))
        }),
    };
    if reads_placeholder { Dependence::OnPlaceholder } else { Dependence::None }
}
