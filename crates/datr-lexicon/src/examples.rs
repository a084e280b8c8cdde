//! Which lexemes make good examples.

use datr_eval::{NodeId, Theory};

/// A key that is least for the best example of a class: one that has no exceptions, and is a
/// short, plain word but no abbreviation.
pub fn oddness(theory: &Theory, node: NodeId, lemma: &str) -> impl Ord + use<> {
    let is_plain =
        lemma.chars().all(char::is_alphabetic) && !lemma.chars().skip(1).any(char::is_uppercase);
    (theory.definitions(node).len(), !is_plain, lemma.chars().count().abs_diff(5))
}
