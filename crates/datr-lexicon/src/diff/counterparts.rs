//! Pairing the nodes of two theories by name.

use datr_eval::{NodeId, Theory};

/// A name, and its node in each theory that shows it.
pub(super) type Counterparts<'t> = (&'t str, [Option<NodeId>; 2]);

pub(super) fn counterparts(theories: [&Theory; 2]) -> Vec<Counterparts<'_>> {
    let mut nodes = Vec::new();
    for (side, theory) in theories.into_iter().enumerate() {
        let other = theories[1 - side];
        let is_class = unhidden_classes(theory);
        for node in theory.shown_nodes() {
            let name = theory.node_name(node);
            let twin = other.node(name).filter(|&twin| !other.is_hidden(twin));
            let is_listed = side == 1 && twin.is_some();
            // A class that has been renamed is no lexeme that went or came.
            let is_lone_class = twin.is_none() && is_class[node.index()];
            if !is_listed && !is_lone_class {
                nodes.push((name, if side == 0 { [Some(node), twin] } else { [twin, Some(node)] }));
            }
        }
    }
    nodes
}

/// For each node, whether another inherits from it in a theory that has no `#hide` to say so.
fn unhidden_classes(theory: &Theory) -> Vec<bool> {
    let mut is_class = vec![false; theory.node_count()];
    for &node in theory.nodes().iter().filter(|_| !theory.hides_nodes()) {
        let named = theory.definitions(node).flat_map(|definition| definition.named_nodes());
        named.filter(|&named| named != node).for_each(|named| is_class[named.index()] = true);
    }
    is_class
}
