//! Giving up a class that only says where its members' other stems go.
//!
//! A word without those stems uses its root, so the parent can say the same for all its members.

use super::Entry;
use crate::classes::Alternant;
use crate::grammar::{Grammar, NodeId, Right, Sentence};
use crate::slots::{Position, Template};

/// Moves the sentences of each such class to its parent, where that changes no other word.
pub(super) fn hoist<'a>(grammar: &mut Grammar<'a>, template: &Template, entries: &mut [Entry<'a>]) {
    let slot = template.at(Position::Stem).next();
    for class in NodeId::below(grammar.nodes.len()) {
        let (node, paths) = (&grammar.nodes[class], &grammar.paths);
        let is_about_stems =
            |it: &Sentence| slot.is_some() && paths.tier(&it.left) == slot && it.left.len() > 1;
        let chooses_stem = |it: &Sentence| {
            is_about_stems(it) && matches!(it.right, Right::Stem(_) | Right::Parent)
        };
        let Some(parent) = node.parent.filter(|_| node.sentences.iter().all(chooses_stem)) else {
            continue;
        };
        let stem_paths = paths.under(&Vec::from_iter(slot.map(|it| paths.slot_atom(it))));
        let has_one_stem = stem_paths
            .iter()
            .all(|path| *grammar.answer(Some(parent), path) == Right::Stem(Alternant::ROOT));
        if !has_one_stem || grammar.nodes[parent].sentences.iter().any(is_about_stems) {
            continue;
        }
        let is_under = heirs(grammar, parent);
        let stands_in_the_way = |entry: &Entry| {
            let has_stems = entry.stems.iter().any(|it| it.others().next().is_some());
            entry.node.lenders().any(|it| it == class)
                || has_stems
                    && entry.node.parent != Some(class)
                    && entry.node.donors().any(|it| is_under[it])
        };
        let is_named = grammar.nodes.iter().any(|it| it.donors().any(|it| it == class));
        if is_named
            || entries.iter().all(|it| it.node.parent != Some(class))
            || entries.iter().any(stands_in_the_way)
        {
            continue;
        }
        let moved = std::mem::take(&mut grammar.nodes[class].sentences).into_iter();
        let sentences = &mut grammar.nodes[parent].sentences;
        sentences.extend(moved.map(|it| {
            if it.right == Right::Parent {
                Sentence { right: Right::Stem(Alternant::ROOT), ..it }
            } else {
                it
            }
        }));
        sentences.sort_unstable();
        entries
            .iter_mut()
            .filter(|it| it.node.parent == Some(class))
            .for_each(|it| it.node.parent = Some(parent));
    }
}

/// For each node, whether it is `ancestor` or takes anything from that, however indirectly.
fn heirs(grammar: &Grammar, ancestor: NodeId) -> Vec<bool> {
    let mut is_heir = Vec::with_capacity(grammar.nodes.len());
    for (id, node) in NodeId::enumerate(&grammar.nodes) {
        is_heir.push(id == ancestor || node.donors().any(|donor| is_heir[donor]));
    }
    is_heir
}
