//! Finding a row's node among many of one lemma, without trying them all.

use std::hash::BuildHasher;

use datr_eval::{Evaluator, NodeId};
use datr_table::{CellId, Lexeme};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::CellPath;

/// A hash of a cell and one of its forms.
type Mark = u64;

/// The nodes of one lemma, by what they have in the cells of a table.
pub(crate) struct Homonyms {
    /// The positions of the nodes that have each form.
    by_form: FxHashMap<Mark, Vec<usize>>,
    /// The same for whole paradigms, whose mark is the sum of their forms'.
    by_paradigm: FxHashMap<Mark, Vec<usize>>,
    all: Vec<usize>,
}

impl Homonyms {
    pub(crate) fn new(
        evaluator: &mut Evaluator,
        nodes: impl ExactSizeIterator<Item = NodeId>,
        paths: &[CellPath],
    ) -> Self {
        let all = (0..nodes.len()).collect();
        let mut index =
            Self { by_form: FxHashMap::default(), by_paradigm: FxHashMap::default(), all };
        for (position, node) in nodes.enumerate() {
            let mut paradigm: Mark = 0;
            for (cell, path) in (0..).map(CellId::new).zip(paths) {
                for form in path.ask(evaluator, node).into_iter().flat_map(|value| value.forms()) {
                    index.by_form.entry(mark(cell, &form)).or_default().push(position);
                    paradigm = paradigm.wrapping_add(mark(cell, &form));
                }
            }
            index.by_paradigm.entry(paradigm).or_default().push(position);
        }
        index
    }

    /// The positions of the nodes worth trying, the likeliest first. Any node that gives all of
    /// `lexeme` is among them.
    pub(crate) fn shortlist(&self, lexeme: &Lexeme) -> impl Iterator<Item = usize> {
        let marks = || lexeme.entries.iter().filter_map(|it| Some(mark(it.cell, it.value.form()?)));
        let twins = self.by_paradigm.get(&marks().fold(0, Mark::wrapping_add));
        let rarest = marks().filter_map(|mark| self.by_form.get(&mark)).min_by_key(|it| it.len());
        twins.into_iter().flatten().chain(rarest.unwrap_or(&self.all)).copied()
    }

    /// Whether each form of `lexeme` is some node's, as it must be if one node is to give them all.
    pub(crate) fn have_all_forms(&self, lexeme: &Lexeme) -> bool {
        let mut forms = lexeme.entries.iter().filter_map(|it| Some((it.cell, it.value.form()?)));
        forms.all(|(cell, form)| self.by_form.contains_key(&mark(cell, form)))
    }
}

fn mark(cell: CellId, form: &str) -> Mark {
    FxBuildHasher.hash_one((cell, form))
}
