//! Asking every shown query, on all cores.

use rayon::prelude::*;

use crate::faults::Faults;
use crate::template::Outcome;
use crate::{Answer, Atoms, Evaluator, NoValue, NodeId, Theory};

/// About how many queries one thread takes at a time.
const QUERIES_PER_BATCH: usize = 16_384;

impl Theory {
    /// Runs `work` on batches of `items` on all cores, and yields the results in order. Batches are
    /// sized for asking each item the shown paths, and only a few results are held at a time.
    pub fn in_batches<'t, I: Sync, T: Send + 't>(
        &'t self,
        items: &'t [I],
        work: impl Fn(&mut Evaluator<'t>, &'t [I]) -> T + Sync + 't,
    ) -> impl Iterator<Item = T> + 't {
        let batch = QUERIES_PER_BATCH.div_ceil(self.declared_paths().len().max(8));
        // A small job would spend longer on starting threads than on its work.
        let at_once = if items.len() <= batch { 1 } else { 8 * rayon::current_num_threads() };
        items.chunks(batch * at_once).flat_map(move |items| -> Vec<T> {
            let run = |items| work(&mut self.evaluator(), items);
            if at_once == 1 { vec![run(items)] } else { items.par_chunks(batch).map(run).collect() }
        })
    }

    /// Like [`in_batches`](Self::in_batches), for work that calls
    /// [`Evaluator::for_each_answer`]: adds the faults met to `faults`, and stops if they
    /// [end the survey](Faults::ended_survey).
    pub fn survey<'t, I: Sync, T: Send + 't>(
        &'t self,
        items: &'t [I],
        faults: &'t mut Faults,
        work: impl Fn(&mut Evaluator<'t>, &'t [I]) -> T + Sync + 't,
    ) -> impl Iterator<Item = T> + 't {
        let mut batches = self.in_batches(items, move |evaluator, items| {
            (work(evaluator, items), evaluator.take_faults())
        });
        std::iter::from_fn(move || {
            let (result, met) = if faults.ended_survey() { None } else { batches.next() }?;
            faults.merge(met);
            Some(result)
        })
    }
}

impl Evaluator<'_> {
    /// Visits the answer to each shown path that has a value at `node`, and notes any faults.
    #[inline]
    pub fn for_each_answer(&mut self, node: NodeId, mut visit: impl FnMut(Answer)) {
        let theory = self.theory();
        if !theory.shown.is_uniform() {
            for path in self.shown_paths(node).iter() {
                self.prepare(node, path);
                if let Some(cell) = theory.shown.find(path) {
                    self.prepare_shown(node, cell);
                }
                self.visit_answer(&mut visit);
            }
            return;
        }
        for cell in self.filler.cells(&mut self.machine, node) {
            self.prepare_shown(node, cell);
            self.visit_answer(&mut visit);
        }
    }

    /// Runs the last query as part of a survey, and visits its answer if it has a value.
    #[inline]
    fn visit_answer(&mut self, visit: &mut impl FnMut(Answer)) {
        let has_value = !self.faults.ended_survey()
            && match self.run_template() {
                Outcome::Value => true,
                Outcome::NoValue => false,
                Outcome::Unknown => self.survey_by_machine().is_some(),
            };
        if has_value {
            visit(self.answer());
        }
    }

    /// The value that the machine gives the last query, unless the survey has ended.
    pub(crate) fn survey_by_machine(&mut self) -> Option<Atoms<'_>> {
        if self.faults.ended_survey() {
            return None;
        }
        if let Err(reason) = self.run_machine() {
            self.note(reason);
        }
        self.answer().value.ok()
    }

    /// Like [`for_each_answer`](Self::for_each_answer), for `paths` in place of those shown.
    pub fn for_each_answer_at<'p>(
        &mut self,
        node: NodeId,
        paths: impl IntoIterator<Item = &'p Vec<&'p str>>,
        mut visit: impl FnMut(Answer),
    ) {
        let name = self.theory().node_name(node);
        for path in paths {
            if self.faults.ended_survey() {
                return;
            }
            match self.query(name, path) {
                Ok(_) => visit(self.answer()),
                Err(reason) => self.note(reason),
            }
        }
    }

    /// The faults that [`for_each_answer`](Self::for_each_answer) has met since the last call.
    pub fn take_faults(&mut self) -> Faults {
        std::mem::take(&mut self.faults)
    }

    #[inline]
    pub(crate) fn note(&mut self, reason: NoValue) {
        /// Describing a fault costs more than finding it, and after this many they only repeat.
        const MOST_DESCRIBED: usize = 100;
        if !reason.is_fault() {
            return;
        }
        self.faults.count += 1;
        self.faults.runaways += usize::from(matches!(reason, NoValue::Limit(_)));
        if self.faults.count <= MOST_DESCRIBED
            && let Some(diagnostic) = self.diagnose()
        {
            self.faults.add_example((reason, diagnostic));
        }
    }
}
