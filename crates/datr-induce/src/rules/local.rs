//! The local-path and node-path rules: a repeated right side becomes a reference to where it
//! first stands.
//!
//! They leave the number of sentences as it is, so they come last. A reference names a whole path
//! that no other continues, which no extension can lead astray.

use rustc_hash::FxHashMap;

use crate::search::hypothesis::{Hypothesis, Node, NodeId, Right};
use crate::search::problem::Problem;
use crate::search::side::{SideId, UNDEFINED};
use crate::search::trie::BranchId;

/// Turns `<a> == x  <b> == x` into `<a> == x  <b> == <a>`, in every node.
pub(crate) fn refer_to_paths(problem: &Problem, hypothesis: &mut Hypothesis) {
    for node in &mut hypothesis.nodes {
        let mut first = FxHashMap::default();
        for (index, side, leaf) in targets(problem, node) {
            if let Some(&earlier) = first.get(&side) {
                node.sentences[index].right = Right::Path(earlier);
            } else if let Some(leaf) = leaf {
                first.insert(side, leaf);
            }
        }
    }
}

/// Turns a right side that a higher class states into a reference to that class and path.
pub(crate) fn refer_to_node_paths(problem: &Problem, hypothesis: &mut Hypothesis) {
    let mut first = FxHashMap::<SideId, (NodeId, BranchId)>::default();
    let paradigms = 0..problem.paradigm_count() as NodeId;
    for id in hypothesis.top_down(problem).into_iter().chain(paradigms.clone()) {
        let node = &mut hypothesis.nodes[id as usize];
        for (index, side, leaf) in targets(problem, node) {
            // `<>` is left alone, or the class would pass for the node's parent.
            let is_default = problem.trie[node.sentences[index].left].depth == 0;
            match (first.get(&side), leaf) {
                (Some(&(class, at)), _) if class != id && !is_default => {
                    node.sentences[index].right = Right::NodePath(class, at);
                }
                (None, Some(leaf)) if !paradigms.contains(&id) => {
                    first.insert(side, (id, leaf));
                }
                _ => {}
            }
        }
    }
}

/// The sentences whose value doesn't depend on the extension, each with a leaf that it governs.
fn targets(problem: &Problem, node: &Node) -> Vec<(usize, SideId, Option<BranchId>)> {
    let mut leaves = vec![None; node.sentences.len()];
    for (path, governor) in (0..).zip(node.governors(&problem.trie)) {
        let branch = problem.trie.branch_of(path);
        if let Some(index) = governor.filter(|_| problem.trie.is_leaf(branch)) {
            leaves[index as usize].get_or_insert(branch);
        }
    }
    let target = |(index, leaf): (usize, Option<BranchId>)| {
        let Right::Side(side) = node.sentences[index].right else { return None };
        let is_plain = side != UNDEFINED && !problem.sides[side as usize].is_parallel();
        is_plain.then_some((index, side, leaf))
    };
    leaves.into_iter().enumerate().filter_map(target).collect()
}
