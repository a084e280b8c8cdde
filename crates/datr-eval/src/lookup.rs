//! From a word form back to its nodes and paths.

use compact_str::CompactString;
use datr_syntax::nfc;
use rustc_hash::FxHashSet;

use crate::atoms::Interner;
use crate::code::slice;
use crate::{Answer, Atom, Evaluator, Faults, NodeId, Theory};

/// For each form, the shown nodes and paths whose value spells it or has it as a variant.
#[derive(Debug)]
pub struct ReverseIndex {
    forms: Interner,
    /// Where the entries of each form start, and after the last form where they end.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// The path and then the value of each entry.
    atoms: Vec<Atom>,
    answer_count: usize,
    faults: Faults,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    node: NodeId,
    start: usize,
    path_length: u32,
    value_length: u32,
}

/// A node and a path that give a form. [`Evaluator::answer_of`] spells it out.
#[derive(Clone, Copy, Debug)]
pub struct Analysis<'a> {
    /// The node.
    pub node: NodeId,
    /// The shown path.
    pub path: &'a [Atom],
    value: &'a [Atom],
}

impl ReverseIndex {
    /// Indexes every form of the theory's dump.
    pub fn new(theory: &Theory) -> Self {
        Self::build(theory, |_| true)
    }

    /// Indexes only `forms`, which saves time and memory when they are all that will be asked.
    pub fn of_forms(theory: &Theory, forms: &[String]) -> Self {
        let wanted: FxHashSet<_> = forms.iter().map(|form| nfc(form)).collect();
        Self::build(theory, |form| wanted.contains(form))
    }

    /// The nodes and paths that give `form`, in the order of the dump.
    #[inline]
    pub fn find(&self, form: &str) -> impl ExactSizeIterator<Item = (NodeId, &[Atom])> + use<'_> {
        self.analyses(form).map(|analysis| (analysis.node, analysis.path))
    }

    /// Like [`find`](Self::find), with what it takes to give the values without evaluating them.
    #[inline]
    pub fn analyses(&self, form: &str) -> impl ExactSizeIterator<Item = Analysis<'_>> + use<'_> {
        let bounds = |form: u32| self.starts[form as usize]..self.starts[form as usize + 1];
        slice(&self.entries, &self.forms.find(form).map_or(0..0, bounds)).iter().map(|entry| {
            let (path, rest) = self.atoms[entry.start..].split_at(entry.path_length as usize);
            Analysis { node: entry.node, path, value: &rest[..entry.value_length as usize] }
        })
    }

    /// Every form, in the order of the dump.
    pub fn forms(&self) -> impl Iterator<Item = &str> {
        self.forms.iter()
    }

    /// How many shown queries had a value. If none had, finding nothing says nothing.
    pub fn answer_count(&self) -> usize {
        self.answer_count
    }

    /// The shown queries that are missing from the index through a fault of the theory.
    pub fn faults(&self) -> &Faults {
        &self.faults
    }

    fn build(theory: &Theory, is_wanted: impl Fn(&str) -> bool + Sync) -> Self {
        let (nodes, mut faults) = (theory.shown_nodes(), Faults::default());
        let batches = theory.survey(&nodes, &mut faults, |evaluator, nodes| {
            Batch::new(evaluator, nodes, &is_wanted)
        });
        let (mut forms, mut atoms) = (Interner::default(), Vec::new());
        let (mut entries, mut answer_count) = (Vec::new(), 0);
        for batch in batches {
            answer_count += batch.answer_count;
            let offset = atoms.len();
            atoms.extend(batch.atoms);
            entries.extend(batch.found.into_iter().map(|(form, entry)| {
                (forms.intern(form), Entry { start: entry.start + offset, ..entry })
            }));
        }
        // Forms are numbered as first met, so the entries are nearly in order already.
        entries.sort_by_key(|&(form, _)| form);
        entries.dedup();
        let mut starts = vec![0];
        for group in entries.chunk_by(|a, b| a.0 == b.0) {
            starts.push(starts[starts.len() - 1] + group.len() as u32);
        }
        let entries = entries.into_iter().map(|(_, entry)| entry).collect();
        Self { forms, starts, entries, atoms, answer_count, faults }
    }
}

impl Evaluator<'_> {
    /// The answer that an index of this evaluator's theory found.
    #[inline]
    pub fn answer_of<'a>(&'a mut self, analysis: Analysis<'a>) -> Answer<'a> {
        let Analysis { node, path, value } = analysis;
        // An atom that a library node made up has no text outside its own query.
        if value.iter().any(|atom| atom.0 >= self.theory().atoms.len()) {
            let _ = self.evaluate(node, path);
            return self.answer();
        }
        let vocabulary = &self.machine.vocabulary;
        Answer {
            node: self.theory().node_name(node),
            path: vocabulary.view(path),
            value: Ok(vocabulary.view(value)),
        }
    }
}

/// The share of an index that some of the nodes give.
#[derive(Default)]
struct Batch {
    found: Vec<(CompactString, Entry)>,
    atoms: Vec<Atom>,
    answer_count: usize,
}

impl Batch {
    fn new(evaluator: &mut Evaluator, nodes: &[NodeId], is_wanted: impl Fn(&str) -> bool) -> Self {
        let (mut batch, mut form) = (Self::default(), String::new());
        for &node in nodes {
            evaluator.for_each_answer(node, |Answer { path, value, .. }| {
                let Ok(value) = value else { return };
                let (path_length, value_length) =
                    (path.ids().len() as u32, value.ids().len() as u32);
                let entry = Entry { node, start: batch.atoms.len(), path_length, value_length };
                let found_before = batch.found.len();
                for spelling in value.variants().chain(value.variants().nth(1).map(|_| value)) {
                    form.clear();
                    spelling.write_joined(&mut form);
                    if is_wanted(&form) {
                        batch.found.push((CompactString::new(&form), entry));
                    }
                }
                if batch.found.len() > found_before {
                    batch.atoms.extend(path.ids().iter().chain(value.ids()));
                }
                batch.answer_count += 1;
            });
        }
        batch
    }
}
