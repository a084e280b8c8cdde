//! From a word form back to its nodes and paths.
//!
//! The index holds values as atoms, and making it joins none into a form: it adds up the
//! [`Signature`]s of their morphs. A look-up spells only the values that have the form's signature.

mod batch;
mod signature;

use self::batch::{Batch, Entry, NONE};
use self::signature::Signature;
use crate::code::slice;
use crate::shown::ShownPath;
use crate::{Answer, Atom, Atoms, Faults, NodeId, Theory};

/// So many that a list seldom has the entries of two forms.
const HEADS_PER_ENTRY: usize = 3;

/// For each form, the shown nodes and paths whose value spells it or has it as a variant.
#[derive(Debug)]
pub struct ReverseIndex {
    all: Batch,
    /// For each value of the top bits of a key, the first entry that has it.
    heads: Vec<u32>,
    faults: Faults,
}

/// The nodes and answers that give one form, in the order of the dump.
#[derive(Clone, Debug)]
pub struct Analyses<'a> {
    index: &'a ReverseIndex,
    theory: &'a Theory,
    form: &'a str,
    key: u32,
    next: u32,
    /// The entry being read, with those of its places that are still to come.
    current: Option<(&'a Entry, u32)>,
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
        let mut heads = vec![NONE; HEADS_PER_ENTRY * all.entries.len() + 1];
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
        self.prefetch(theory, &each);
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

    /// Follows all the lists of entries a step at a time, and reads what they point to.
    fn prefetch(&self, theory: &Theory, each: &[Analyses]) {
        /// Few lists are longer.
        const STEPS: usize = 2;
        let mut reached = Vec::from_iter(each.iter().map(|analyses| analyses.next));
        let mut met = Vec::with_capacity(STEPS * each.len());
        for _ in 0..STEPS {
            reached.retain(|&number| number != NONE);
            met.extend(reached.iter_mut().map(|number| {
                let entry = &self.all.entries[*number as usize];
                *number = entry.next;
                (entry.node, entry.value.start as usize)
            }));
        }
        let first_atoms = met.iter().filter_map(|&(_, start)| self.all.values.get(start).copied());
        self.atoms(theory, &Vec::from_iter(first_atoms)).prefetch();
        theory.prefetch_names(met.iter().map(|&(node, _)| node));
    }

    #[inline]
    fn unstarted<'a>(&'a self, theory: &'a Theory, form: &'a str) -> Analyses<'a> {
        let key = Signature::of(form).key();
        Analyses { index: self, theory, form, key, next: NONE, current: None }
    }

    #[inline]
    fn atoms<'a>(&'a self, theory: &'a Theory, atoms: &'a [Atom]) -> Atoms<'a> {
        Atoms::new(atoms, theory, &self.all.words)
    }
}

impl<'a> Analyses<'a> {
    #[inline]
    fn start(&mut self) {
        self.next = self.index.heads[head(self.key, &self.index.heads)];
    }

    /// The next entry whose value does spell the form.
    #[inline]
    fn next_entry(&mut self) -> Option<&'a Entry> {
        loop {
            let entry = self.index.all.entries.get(self.next as usize)?;
            self.next = entry.next;
            let spells = |value: Atoms| value.spells_as_is(self.form) || value.has_form(self.form);
            if entry.key == self.key && spells(self.value(entry)) {
                return Some(entry);
            }
        }
    }

    #[inline]
    fn value(&self, entry: &Entry) -> Atoms<'a> {
        self.index.atoms(self.theory, slice(&self.index.all.values, &entry.value))
    }
}

impl<'a> Iterator for Analyses<'a> {
    type Item = (NodeId, Answer<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let Self { index, theory, .. } = *self;
        let current = self.current.filter(|&(_, places)| places != 0);
        let (entry, places) = current.or_else(|| self.next_entry().map(|it| (it, it.places)))?;
        self.current = Some((entry, places & (places - 1)));
        let place = (entry.path + places.trailing_zeros()) as usize;
        let cell = index.all.left_sides.is_empty().then(|| ShownPath::new(place));
        let path =
            cell.map_or_else(|| &index.all.left_sides[place], |_| &theory.declared_paths()[place]);
        let answer = Answer {
            node: theory.node_name(entry.node),
            path: index.atoms(theory, path),
            value: Ok(self.value(entry)),
            written_path: cell.map(|cell| theory.written_path(cell)),
        };
        Some((entry.node, answer))
    }
}

#[inline]
fn head(key: u32, heads: &[u32]) -> usize {
    ((u64::from(key) * heads.len() as u64) >> u32::BITS) as usize
}
