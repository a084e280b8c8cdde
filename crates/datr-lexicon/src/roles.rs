//! Telling a theory's lexemes from its classes.

use datr_eval::{NodeId, Theory};
use rustc_hash::FxHashSet;

use crate::customary::Customary;

/// The part that each node of a theory plays. A node may be both lexeme and class.
#[derive(Debug)]
pub struct Roles {
    /// The nodes that stand for words, in the order written.
    pub lexemes: Vec<NodeId>,
    /// The nodes that others inherit from, or could.
    pub classes: Vec<NodeId>,
    /// The left sides that most lexemes state for themselves, such as `<root>`.
    pub customary: Customary,
    /// The nodes that equations name but that are not defined.
    pub undefined: Vec<NodeId>,
    /// The library's nodes that equations name.
    pub library: Vec<NodeId>,
}

impl Roles {
    pub(crate) fn of(theory: &Theory) -> Self {
        let (mut is_named, mut undefined) = (vec![false; theory.node_count()], Vec::new());
        let mut library = Vec::new();
        for definition in theory.nodes().iter().flat_map(|&node| theory.definitions(node)) {
            for named in definition.named_nodes().filter(|&named| named != definition.node()) {
                let was_named = std::mem::replace(&mut is_named[named.index()], true);
                if !was_named && theory.definitions(named).len() == 0 {
                    if theory.is_defined(named) { &mut library } else { &mut undefined }
                        .push(named);
                }
            }
        }
        // A class that has no members yet is a leaf too, but cannot answer its own left sides.
        let mut evaluator = theory.evaluator();
        let mut stands_alone = |node: NodeId| {
            let mut own = theory.definitions(node).filter(|it| !it.is_default()).peekable();
            own.peek().is_none()
                || own.any(|it| evaluator.query(theory.node_name(node), it.left()).is_ok())
        };
        let mut leaves = theory.shown_nodes();
        leaves.retain(|&node| !is_named[node.index()] && stands_alone(node));
        let leaf_set: FxHashSet<NodeId> = leaves.iter().copied().collect();
        let is_leaf = |node: NodeId| leaf_set.contains(&node);
        let customary = Customary::among(theory, &leaves);
        let is_lexical = |node| theory.definitions(node).any(|it| customary.has_left_of(it));
        let is_lexeme =
            |&node: &NodeId| is_leaf(node) || !theory.is_hidden(node) && is_lexical(node);
        let is_word =
            |node: NodeId| is_lexical(node) || theory.class_of(node).is_some_and(is_lexical);
        let is_class = |&node: &NodeId| !is_leaf(node) || !customary.is_empty() && !is_word(node);
        let lexemes = theory.nodes().iter().copied().filter(is_lexeme).collect();
        let classes = theory.nodes().iter().copied().filter(is_class).collect();
        Self { lexemes, classes, customary, undefined, library }
    }
}
