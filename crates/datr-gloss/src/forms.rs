//! Every form of every lexeme, which guessing learns from.

use std::ops::Range;

use datr_eval::{Answer, Atom, AtomPath, Evaluator, Faults, NodeId, Theory};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::cells::{Cells, Content};

/// The forms in the order of the dump, each variant on its own.
#[derive(Debug, Default)]
pub(crate) struct Forms {
    text: String,
    entries: Vec<Entry>,
    paths: IndexSet<AtomPath, FxBuildHasher>,
}

#[derive(Debug)]
struct Entry {
    text: Range<usize>,
    lexeme: NodeId,
    /// A place in `paths`, and once the cells are known, the number of one.
    cell: u32,
}

impl Forms {
    pub(crate) fn of(theory: &Theory, lexemes: &[NodeId]) -> Self {
        let paths = theory.declared_paths().iter().cloned().collect();
        let mut all = Self { paths, ..Self::default() };
        for batch in theory.survey(lexemes, &mut Faults::default(), Self::of_batch) {
            let places = Vec::from_iter(batch.paths.iter().map(|path| all.place(path)));
            let offset = all.text.len();
            all.text += &batch.text;
            all.entries.extend(batch.entries.into_iter().map(|Entry { text, lexeme, cell }| {
                Entry {
                    text: offset + text.start..offset + text.end,
                    lexeme,
                    cell: places[cell as usize],
                }
            }));
        }
        all
    }

    /// Each path, with the number of forms that it has.
    pub(crate) fn counts(&self) -> impl Iterator<Item = (&AtomPath, usize)> {
        let mut counts = vec![0; self.paths.len()];
        self.entries.iter().for_each(|entry| counts[entry.cell as usize] += 1);
        self.paths.iter().zip(counts)
    }

    /// Drops empty forms and the values of attributes, and numbers the rest by `cells`.
    pub(crate) fn keep_those_of(&mut self, cells: &Cells) {
        let number =
            |path: AtomPath| cells.number(&path).filter(|&it| cells[it].holds == Content::Forms);
        let numbers = Vec::from_iter(self.paths.drain(..).map(number));
        self.entries.retain_mut(|entry| {
            let number = numbers[entry.cell as usize].filter(|_| !entry.text.is_empty());
            number.map(|number| entry.cell = number as u32).is_some()
        });
    }

    /// Each form with its lexeme and cell.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, NodeId, usize)> {
        self.entries.iter().map(|it| (&self.text[it.text.clone()], it.lexeme, it.cell as usize))
    }

    fn of_batch(evaluator: &mut Evaluator, lexemes: &[NodeId]) -> Self {
        let mut batch = Self::default();
        for &lexeme in lexemes {
            evaluator.for_each_answer(lexeme, |answer| batch.add(lexeme, answer));
        }
        batch
    }

    fn add(&mut self, lexeme: NodeId, answer: Answer) {
        let (cell, first) = (self.place(answer.path.ids()), self.entries.len());
        for variant in answer.value.into_iter().flat_map(|value| value.variants()) {
            let start = self.text.len();
            variant.write_joined(&mut self.text);
            let is_same = |other: &Entry| self.text[other.text.clone()] == self.text[start..];
            if !self.entries[first..].iter().any(is_same) {
                self.entries.push(Entry { text: start..self.text.len(), lexeme, cell });
            }
        }
    }

    fn place(&mut self, path: &[Atom]) -> u32 {
        self.paths.get_index_of(path).unwrap_or_else(|| self.paths.insert_full(path.into()).0)
            as u32
    }
}
