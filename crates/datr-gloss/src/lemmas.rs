//! The lemmas of a theory's lexemes.

use compact_str::CompactString;
use datr_eval::{NodeId, Theory};
use datr_lexicon::citation_form;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

#[derive(Debug)]
pub(crate) struct Lemmas {
    by_node: Vec<CompactString>,
    nodes: FxHashMap<CompactString, SmallVec<[NodeId; 2]>>,
}

impl Lemmas {
    pub(crate) fn new(theory: &Theory, lexemes: &[NodeId]) -> Self {
        let batches = theory.in_batches(lexemes, |evaluator, nodes| {
            Vec::from_iter(nodes.iter().map(|&node| citation_form(evaluator, node).into()))
        });
        let by_node = vec![CompactString::default(); theory.node_count()];
        let mut lemmas = Self { by_node, nodes: FxHashMap::default() };
        for (lemma, &node) in batches.flatten().zip(lexemes) {
            lemmas.nodes.entry(CompactString::clone(&lemma)).or_default().push(node);
            lemmas.by_node[node.index()] = lemma;
        }
        lemmas
    }

    /// The lemma of a lexeme.
    pub(crate) fn of(&self, node: NodeId) -> &str {
        &self.by_node[node.index()]
    }

    /// The lexemes that have `lemma`.
    pub(crate) fn nodes(&self, lemma: &str) -> &[NodeId] {
        self.nodes.get(lemma).map_or(&[], |nodes| nodes)
    }
}
