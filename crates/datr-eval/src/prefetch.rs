//! Bringing what many queries will need into the processor's cache.
//!
//! A query at a random node of a large theory waits for memory five or six times in a row. Here
//! each of those reads is made for all the nodes before the next, so that the waits overlap.

use std::hint::black_box;

use crate::code::{Address, Op};
use crate::trie::Body;
use crate::{Atoms, NodeId, Theory};

impl Theory {
    /// The [node](Self::node) of each name, made ready for a query. With a large theory, a hundred
    /// names at a time are quicker than one by one.
    pub fn nodes_named(&self, names: &[&str]) -> Vec<Option<NodeId>> {
        let likely = self.node_names.likely(names);
        let nodes = || likely.iter().flatten().map(|&number| NodeId::new(number));
        self.prefetch_names(nodes());
        self.prefetch_roots(nodes());
        let confirm = |(number, &name): (&Option<u32>, &&str)| {
            let is_right = |&node: &NodeId| self.node_name(node) == name && self.is_defined(node);
            number.map(NodeId::new).filter(is_right).or_else(|| self.node(name))
        };
        likely.iter().zip(names).map(confirm).collect()
    }

    /// Reads the way to the first atom of each node's commonest attribute.
    fn prefetch_roots(&self, nodes: impl Iterator<Item = NodeId>) {
        let root = |node: NodeId| match &self.bodies[node.index()] {
            Body::Literal { root, .. } => Some(root),
            Body::Undefined | Body::WithVariables(_) | Body::Builtin(_) => None,
        };
        let roots = Vec::from_iter(nodes.filter_map(root));
        let entries = Vec::from_iter(roots.iter().filter_map(|root| self.tries.first_entry(root)));
        let first_atom = |entry: &Address| match self.program.code.get(entry.index()) {
            Some(&Op::Atom(atom)) => Some(atom),
            _ => None,
        };
        let atoms = Vec::from_iter(entries.iter().filter_map(first_atom));
        Atoms::new(&atoms, self, &Default::default()).prefetch();
    }

    pub(crate) fn prefetch_names(&self, nodes: impl Iterator<Item = NodeId>) {
        read(nodes.map(|node| self.node_name(node)));
    }
}

impl Atoms<'_> {
    pub(crate) fn prefetch(self) {
        read(self.iter());
    }
}

/// Taking a text out of a longer one checks the bytes at its ends, which is read enough.
fn read<'a>(texts: impl Iterator<Item = &'a str>) {
    black_box(texts.map(str::len).sum::<usize>());
}
