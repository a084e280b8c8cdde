//! Telling a lexeme that changed class from a class that changed name.

use datr_eval::{NodeId, Theory};
use rustc_hash::{FxHashMap, FxHashSet};

use super::counterparts::Counterparts;

/// A node whose `<>` leads to another class than before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// The node's name.
    pub node: String,
    /// Its class in the old theory.
    pub from: String,
    /// Its class in the new one.
    pub to: String,
}

/// A class counts as renamed if it and a new class each share more members with the other than with
/// any third, and either the old name has gone or the member in question answers as before.
pub(super) fn find(
    [old, new]: [&Theory; 2],
    nodes: &[Counterparts],
    changed: &FxHashSet<&str>,
) -> Vec<Move> {
    let classes = |&(name, [a, b]): &Counterparts| {
        Some((name.to_owned(), old.class_of(a?)?, new.class_of(b?)?))
    };
    let members: Vec<_> = nodes.iter().filter_map(classes).collect();
    let mut shared = FxHashMap::<_, usize>::default();
    members.iter().for_each(|&(_, from, to)| *shared.entry((from, to)).or_default() += 1);

    let keeps_name = |from, to| old.node_name(from) == new.node_name(to);
    let mut heir_of = FxHashMap::<NodeId, _>::default();
    let mut source_of = FxHashMap::<NodeId, _>::default();
    for (&(from, to), &count) in &shared {
        let rank = (count, keeps_name(from, to), from, to);
        heir_of.entry(from).and_modify(|best| *best = rank.max(*best)).or_insert(rank);
        source_of.entry(to).and_modify(|best| *best = rank.max(*best)).or_insert(rank);
    }

    let moved = |(node, from, to): (String, NodeId, NodeId)| {
        let is_renamed = heir_of[&from] == source_of[&to]
            && (new.node(old.node_name(from)).is_none() || !changed.contains(node.as_str()));
        let (is_same, from, to) = (keeps_name(from, to), old.node_name(from), new.node_name(to));
        (!is_same && !is_renamed).then(|| Move { node, from: from.to_owned(), to: to.to_owned() })
    };
    members.into_iter().filter_map(moved).collect()
}
