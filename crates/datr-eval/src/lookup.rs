//! From a word form back to its nodes and paths.

use compact_str::CompactString;
use datr_syntax::nfc;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::atoms::Interner;
use crate::{Atom, AtomPath, Faults, NodeId, Theory};

/// For each form, the shown nodes and paths whose value spells it or has it as a variant.
#[derive(Debug)]
pub struct ReverseIndex {
    forms: Interner,
    /// Where the analyses of each form start, and after the last form where they end.
    starts: Vec<u32>,
    analyses: Vec<(NodeId, u32)>,
    paths: IndexSet<AtomPath, FxBuildHasher>,
    answer_count: usize,
    faults: Faults,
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
        let bounds = |form: u32| {
            self.starts[form as usize] as usize..self.starts[form as usize + 1] as usize
        };
        let analyses = &self.analyses[self.forms.find(form).map_or(0..0, bounds)];
        analyses.iter().map(|&(node, path)| (node, self.paths[path as usize].as_slice()))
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
            let (mut found, mut answer_count, mut form) = (Vec::new(), 0, String::new());
            for &node in nodes {
                evaluator.for_each_answer(node, |answer| {
                    answer_count += 1;
                    let mut add = |value: crate::Atoms| {
                        form.clear();
                        value.write_joined(&mut form);
                        if is_wanted(&form) {
                            found.push((
                                CompactString::new(&form),
                                node,
                                AtomPath::from_slice(answer.path.ids()),
                            ));
                        }
                    };
                    let Ok(value) = answer.value else { return };
                    value.variants().for_each(&mut add);
                    if value.variants().nth(1).is_some() {
                        add(value);
                    }
                });
            }
            (found, answer_count)
        });
        let (mut forms, mut paths) = (Interner::default(), IndexSet::default());
        let (mut entries, mut answer_count) = (Vec::new(), 0);
        for (found, count) in batches {
            answer_count += count;
            entries.extend(found.into_iter().map(|(form, node, path)| {
                (forms.intern(form), (node, paths.insert_full(path).0 as u32))
            }));
        }
        // Forms are numbered as first met, so the entries are nearly in order already.
        entries.sort_by_key(|&(form, _)| form);
        entries.dedup();
        let mut starts = vec![0];
        for group in entries.chunk_by(|a, b| a.0 == b.0) {
            starts.push(starts[starts.len() - 1] + group.len() as u32);
        }
        let analyses = entries.into_iter().map(|(_, analysis)| analysis).collect();
        Self { forms, starts, analyses, paths, answer_count, faults }
    }
}
