//! The paths for which a node does not rely on its parent.

use crate::search::hypothesis::{Node, Right};
use crate::search::need::Need;
use crate::search::prices::SENTENCE;
use crate::search::problem::Problem;
use crate::search::trie::ROOT;

/// A path that a node states, or inherits from elsewhere than its parent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exception {
    pub(crate) path: usize,
    /// Its share of the cost of the sentence that covers it.
    pub(crate) share: i64,
}

/// The exceptions of `node` that a class could take over, by path.
pub(crate) fn exceptions(problem: &Problem, node: &Node, needs: &[Need]) -> Vec<Exception> {
    let mut covered = vec![0; node.sentences.len()];
    let mut found = Vec::new();
    for (path, governor) in node.governors(&problem.trie).into_iter().enumerate() {
        let Some(index) = governor.map(|index| index as usize) else { continue };
        let sentence = node.sentences[index];
        let inherited = sentence.left == ROOT && matches!(sentence.right, Right::Node(_));
        if !inherited && !needs[path].is_free() && !problem.shareable(needs[path]).is_empty() {
            covered[index] += 1;
            found.push((path, index));
        }
    }
    let share = |index: usize| (SENTENCE + covered[index] - 1) / covered[index];
    found.into_iter().map(|(path, index)| Exception { path, share: share(index) }).collect()
}
