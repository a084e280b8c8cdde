//! The nodes in which an attribute chooses among forms, such as `BY_ANIMACY`.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::{CompactString, format_compact};
use datr_lexicon::{Names, name_part};

use crate::classes::Condition;
use crate::corpus::{Cell, Corpus};
use crate::description::Description;
use crate::grammar::{PathId, Paths, Right};

pub(super) struct ConditionNode {
    pub(super) name: CompactString,
    /// The paths that ask it.
    pub(super) asking: BTreeSet<PathId>,
    /// What stands for the value of a word that has none, if that chooses a form too.
    pub(super) blank: Option<CompactString>,
}

/// The node for each attribute on which any form depends.
pub(super) fn nodes(description: &Description, names: &mut Names) -> BTreeMap<Cell, ConditionNode> {
    let Description { corpus, classes, grammar, .. } = description;
    let mut nodes = BTreeMap::new();
    for sentence in description.used_nodes().flat_map(|node| &grammar.nodes[node].sentences) {
        let Right::Conditional(path) = sentence.right else { continue };
        let Condition { attribute, ref outcomes } =
            classes.conditions[&grammar.paths.place(path).1];
        let name = name_part(corpus.features.text(corpus.cells[attribute][0])).to_uppercase();
        let new = || ConditionNode {
            name: names.claim([format_compact!("BY_{name}")]),
            asking: BTreeSet::new(),
            blank: None,
        };
        let node = nodes.entry(attribute).or_insert_with(new);
        node.asking.insert(path);
        if outcomes.contains_key("") {
            node.blank.get_or_insert_with(|| unused_value(corpus, attribute));
        }
    }
    nodes
}

fn unused_value(corpus: &Corpus, attribute: Cell) -> CompactString {
    let mut value = CompactString::from("unmarked");
    while corpus.lexemes.iter().any(|lexeme| lexeme.attribute(attribute) == Some(&value)) {
        value.push('_');
    }
    value
}

impl ConditionNode {
    /// How many atoms of a path the node need not be told: the slot, if only one asks it.
    pub(super) fn untold(&self, paths: &Paths) -> usize {
        let slot = |path: Option<&PathId>| path.map(|&path| paths.place(path).0);
        usize::from(slot(self.asking.first()) == slot(self.asking.last()))
    }
}
