//! The nodes that a node inherits from.

use datr_eval::{NodeId, Theory};
use rustc_hash::FxHashSet;

/// The [`parent`] of `node`, its parent in turn, and so on, each once.
pub(crate) fn ancestors(theory: &Theory, node: NodeId) -> impl Iterator<Item = NodeId> {
    let mut seen = FxHashSet::default();
    std::iter::successors(parent(theory, node), |&it| parent(theory, it))
        .take_while(move |&it| seen.insert(it))
}

/// The other node that `node` inherits its shortest path from, as by `<>` or `<mor>`.
pub(crate) fn parent(theory: &Theory, node: NodeId) -> Option<NodeId> {
    let links = theory.definitions(node).filter_map(|it| Some((it.left().len(), it.parent()?)));
    let links = links.filter(|&(_, other)| other != node && theory.definitions(other).len() > 0);
    links.min_by_key(|&(length, _)| length).map(|(_, parent)| parent)
}
