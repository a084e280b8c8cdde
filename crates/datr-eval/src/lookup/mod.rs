//! From a word form back to its nodes and paths.
//!
//! The index holds values as atoms, and making it joins none into a form: it adds up the
//! [`Signature`]s of their morphs. A look-up spells only the values that have the form's signature.

mod batch;
mod signature;

use std::borrow::Cow;

use datr_syntax::nfc;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use self::batch::Batch;
use self::signature::Signature;
use crate::shown::ShownPath;
use crate::{Answer, Atom, AtomPath, Atoms, Faults, NodeId, Theory};

/// For each form, the shown nodes and paths whose value spells it or has it as a variant.
#[derive(Debug)]
pub struct ReverseIndex {
    all: Batch,
    /// For each value of the top bits of a key, the first entry that has it.
    heads: Vec<u32>,
    faults: Faults,
}

type LeftSides = IndexSet<AtomPath, FxBuildHasher>;

#[derive(Clone, Copy, Debug)]
struct Entry {
    key: u32,
    node: NodeId,
    /// A place among the declared paths, or else among the left sides.
    path: u32,
    /// Where the value starts. It ends where the next one does.
    value: u32,
    /// The next entry with the same head.
    next: u32,
}

/// Ends a list of entries.
const NONE: u32 = u32::MAX;

/// The nodes and answers that give one form, in the order of the dump.
#[derive(Clone, Debug)]
pub struct Analyses<'a> {
    index: &'a ReverseIndex,
    theory: &'a Theory,
    form: Cow<'a, str>,
    key: u32,
    next: u32,
    /// The last value that spelt the form. Syncretic cells repeat it.
    confirmed: Option<&'a [Atom]>,
}

impl ReverseIndex {
    /// Indexes every form of the theory's dump.
    pub fn new(theory: &Theory) -> Self {
        let (nodes, mut faults, mut all) =
            (theory.shown_nodes(), Faults::default(), Batch::default());
        let signatures = Vec::from_iter(theory.atoms.iter().map(Signature::of));
        let batches = theory.survey(&nodes, &mut faults, |evaluator, nodes| {
            (nodes.len(), Batch::new(evaluator, nodes, &signatures))
        });
        for (node_count, batch) in batches {
            if all.entries.is_empty() {
                // The rest are likely to be like it, and growing by steps would double the memory.
                let scale = 2 * nodes.len() / node_count;
                let _ = all.entries.try_reserve(scale * batch.entries.len());
                let _ = all.values.try_reserve(scale * batch.values.len());
            }
            all.append(theory, batch);
        }
        let mut heads = vec![NONE; all.entries.len() + 1];
        for (number, entry) in all.entries.iter_mut().enumerate().rev() {
            let head = head(entry.key, &heads);
            entry.next = std::mem::replace(&mut heads[head], number as u32);
        }
        Self { all, heads, faults }
    }

    /// What gives `form`. `theory` must be the one that was indexed.
    #[inline]
    pub fn analyses<'a>(&'a self, theory: &'a Theory, form: &'a str) -> Analyses<'a> {
        let mut analyses = self.unstarted(theory, form);
        analyses.start();
        analyses
    }

    /// The [`analyses`](Self::analyses) of each form. With a large index, a hundred forms at a time
    /// are several times quicker than one by one, as the waits for memory overlap.
    pub fn analyses_of_each<'a>(
        &'a self,
        theory: &'a Theory,
        forms: &[&'a str],
    ) -> Vec<Analyses<'a>> {
        let mut each = Vec::from_iter(forms.iter().map(|form| self.unstarted(theory, form)));
        each.iter_mut().for_each(Analyses::start);
        let entries = || each.iter().filter_map(|analyses| self.entry(analyses.next));
        theory.prefetch_names(entries().map(|entry| entry.node));
        let first_atoms = entries().filter_map(|entry| self.all.values.get(entry.value as usize));
        self.atoms(theory, &Vec::from_iter(first_atoms.copied())).prefetch();
        each
    }

    /// How many shown queries had a value. If none had, finding nothing says nothing.
    pub fn answer_count(&self) -> usize {
        self.all.answer_count
    }

    /// The shown queries that are missing from the index through a fault of the theory.
    pub fn faults(&self) -> &Faults {
        &self.faults
    }

    #[inline]
    fn unstarted<'a>(&'a self, theory: &'a Theory, form: &'a str) -> Analyses<'a> {
        let key = Signature::of(form).key();
        Analyses { index: self, theory, form: nfc(form), key, next: NONE, confirmed: None }
    }

    #[inline]
    fn entry(&self, number: u32) -> Option<&Entry> {
        self.all.entries.get(number as usize)
    }

    #[inline]
    fn atoms<'a>(&'a self, theory: &'a Theory, atoms: &'a [Atom]) -> Atoms<'a> {
        Atoms::new(atoms, theory, &self.all.words)
    }

    /// The value of the entry with this number.
    #[inline]
    fn value(&self, number: u32) -> &[Atom] {
        let entries = &self.all.entries[number as usize..];
        let start = entries[0].value;
        let later =
            entries.iter().find(|it| (it.node, it.path) != (entries[0].node, entries[0].path));
        &self.all.values
            [start as usize..later.map_or(self.all.values.len(), |it| it.value as usize)]
    }
}

impl Analyses<'_> {
    #[inline]
    fn start(&mut self) {
        self.next = self.index.heads[head(self.key, &self.index.heads)];
    }
}

impl<'a> Iterator for Analyses<'a> {
    type Item = (NodeId, Answer<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let Self { index, theory, .. } = *self;
        loop {
            let number = self.next;
            let &Entry { key, node, path, next, .. } = index.entry(number)?;
            self.next = next;
            if key != self.key {
                continue;
            }
            let value = index.atoms(theory, index.value(number));
            let spells = |atoms: Atoms| atoms.spells(&self.form);
            let is_confirmed = self.confirmed.is_some_and(|it| it.iter().eq(value.ids()));
            if !is_confirmed && !value.variants().any(spells) && !spells(value) {
                continue;
            }
            self.confirmed = Some(value.ids());
            let cell = index.all.left_sides.is_empty().then(|| ShownPath::new(path as usize));
            let path = match cell {
                Some(cell) => &theory.declared_paths()[cell.index()],
                None => &index.all.left_sides[path as usize],
            };
            let answer = Answer {
                node: theory.node_name(node),
                path: index.atoms(theory, path),
                value: Ok(value),
                written_path: cell.map(|cell| theory.written_path(cell)),
            };
            return Some((node, answer));
        }
    }
}

#[inline]
fn head(key: u32, heads: &[u32]) -> usize {
    ((u64::from(key) * heads.len() as u64) >> u32::BITS) as usize
}
