//! The lemmas of a theory's lexemes.

use compact_str::CompactString;
use datr_eval::{NodeId, Theory};
use datr_lexicon::citation_form;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

#[derive(Debug)]
pub(crate) struct Lemmas {
    /// That of each lexeme, in order.
    pub(crate) in_order: Vec<CompactString>,
    nodes: FxHashMap<CompactString, SmallVec<[NodeId; 2]>>,
}

impl Lemmas {
    pub(crate) fn new(theory: &Theory, lexemes: &[NodeId]) -> Self {
        let batches = theory.in_batches(lexemes, |evaluator, nodes| {
            Vec::from_iter(nodes.iter().map(|&node| citation_form(evaluator, node).into()))
        });
        let mut lemmas =
            Self { in_order: batches.flatten().collect(), nodes: FxHashMap::default() };
        for (lemma, &node) in lemmas.in_order.iter().zip(lexemes) {
            lemmas.nodes.entry(lemma.clone()).or_default().push(node);
        }
        lemmas
    }

    /// The lexemes that have `lemma`.
    pub(crate) fn nodes(&self, lemma: &str) -> &[NodeId] {
        self.nodes.get(lemma).map_or(&[], |nodes| nodes)
    }
}
