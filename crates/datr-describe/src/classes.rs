//! The inflection classes, as the theory has them.

use std::cmp::Reverse;

use datr_eval::{NodeId, Theory};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use crate::inheritance::{ancestors, parent};
use crate::{Entries, LexemeId, Words};

/// A node that lexemes inherit from.
#[derive(Clone, Debug)]
pub struct Class {
    /// Its node. The lexemes that inherit from none make a class without one.
    pub node: Option<NodeId>,
    /// The node that it inherits from in turn.
    pub parent: Option<NodeId>,
    /// Its lexemes, not counting those of its subclasses. The first is its model: the regular one
    /// that fills the most cells.
    pub members: Vec<LexemeId>,
}

/// The classes of `words`, the largest first.
pub(crate) fn of(
    theory: &Theory,
    words: &Words,
    is_lexeme: &[bool],
    entries: &Entries,
) -> Vec<Class> {
    let mut members = IndexMap::<Option<NodeId>, Vec<LexemeId>>::new();
    for (id, lexeme) in words.lexeme_ids().zip(&words.lexemes) {
        // A word that inflects like another word is in that word's class.
        let class = ancestors(theory, lexeme.node).find(|it| !is_lexeme[it.index()]);
        members.entry(class).or_default().push(id);
    }
    let irregular: FxHashSet<LexemeId> = entries.irregular.iter().map(|it| it.lexeme).collect();
    let class = |(node, mut members): (Option<NodeId>, Vec<LexemeId>)| {
        members.sort_by_key(|id| (irregular.contains(id), Reverse(words[*id].forms.len())));
        Class { node, parent: node.and_then(|node| parent(theory, node)), members }
    };
    let mut classes: Vec<Class> = members.into_iter().map(class).collect();
    classes.sort_by_key(|class| Reverse(class.members.len()));
    classes
}

/// For each node, whether it is a lexeme of one of `parts`.
pub(crate) fn lexeme_flags(theory: &Theory, parts: &[Words]) -> Vec<bool> {
    let mut flags = vec![false; theory.node_count()];
    parts.iter().flat_map(|part| &part.lexemes).for_each(|it| flags[it.node.index()] = true);
    flags
}
