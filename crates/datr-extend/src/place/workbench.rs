//! Trying out lexemes on an overlay of the theory.

use std::sync::{Mutex, PoisonError};

use datr_eval::{Evaluator, Limit, NoValue, NodeId, Overlay, Theory};
use datr_lexicon::{Lexicon, UNDEFINED_NODE};
use datr_syntax::{Equation, Path};
use indexmap::IndexSet;

use crate::notation::{Outcome, Tags, Values};
use crate::request::{Cell, Request};
use crate::text::Outline;

/// Lays drafts over the nodes that they can reach, which takes microseconds.
pub(super) struct Workbench<'a> {
    pub(super) theory: &'a Theory,
    pub(super) request: &'a Request,
    /// Whether the theory takes atoms apart into letters, as one with sound rules does.
    pub(super) explodes: bool,
    reachable: IndexSet<NodeId>,
    /// The overlays that no trial is using.
    spare: Mutex<Vec<Overlay>>,
}

/// Some drafts, compiled.
pub(super) struct Trials<'b> {
    bench: &'b Workbench<'b>,
    /// It goes back to the bench in the end.
    overlay: Option<Overlay>,
    drafts: Vec<NodeId>,
}

/// One of the [`Trials`], to be asked.
pub(super) struct Trial<'a> {
    evaluator: Evaluator<'a>,
    node: NodeId,
    request: &'a Request,
    /// Each query that runs away takes a second, so after one the rest are not asked.
    ran_away: bool,
}

impl<'a> Workbench<'a> {
    pub(super) fn new(
        lexicon: &Lexicon<'a>,
        outline: &Outline,
        request: &'a Request,
        bases: &[Option<NodeId>],
    ) -> Self {
        let theory = lexicon.theory();
        // A library node such as `Local` can reach a node by way of an atom.
        let has_library = outline.library().any(|name| name != UNDEFINED_NODE);
        let is_atom =
            |node: &&NodeId| has_library && theory.atom(theory.node_name(**node)).is_some();
        let reachable: IndexSet<NodeId> = lexicon
            .roles()
            .classes
            .iter()
            .chain(theory.nodes().iter().filter(is_atom))
            .chain(bases.iter().flatten())
            .copied()
            .collect();
        let explodes = outline.library().any(|name| name == "Explode");
        Self { theory, request, explodes, reachable, spare: Mutex::default() }
    }

    pub(super) fn compile(&self, drafts: &[impl AsRef<[Equation]>]) -> Trials<'_> {
        let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut overlay =
            spare.unwrap_or_else(|| Overlay::new(self.theory, self.reachable.iter().copied()));
        let drafts = drafts.iter().map(|equations| overlay.add(equations.as_ref())).collect();
        Trials { bench: self, overlay: Some(overlay), drafts }
    }

    /// `equations` without those that make no difference to their `outcomes`. The class and the
    /// `root` stay.
    pub(super) fn prune(
        &self,
        mut equations: Vec<Equation>,
        outcomes: &[Outcome],
        root: Option<&Path>,
    ) -> Vec<Equation> {
        loop {
            let doubtful = equations
                .iter()
                .filter(|it| !it.left.descriptors.is_empty() && root != Some(&it.left));
            let without = |gone| equations.iter().filter(|&it| it != gone).cloned().collect();
            let mut drafts: Vec<Vec<Equation>> = doubtful.map(without).collect();
            let trials = self.compile(&drafts);
            let is_same = |&index: &usize| {
                let mut trial = trials.get(index);
                Cell::below(outcomes.len())
                    .zip(outcomes)
                    .all(|(cell, outcome)| trial.ask(cell) == *outcome)
            };
            let Some(index) = (0..drafts.len()).find(is_same) else { return equations };
            equations = drafts.swap_remove(index);
        }
    }
}

impl Trials<'_> {
    pub(super) fn get(&self, index: usize) -> Trial<'_> {
        let theory = self.overlay.as_ref().map_or(self.bench.theory, Overlay::theory);
        Trial {
            evaluator: theory.evaluator(),
            node: self.drafts[index],
            request: self.bench.request,
            ran_away: false,
        }
    }
}

impl Drop for Trials<'_> {
    fn drop(&mut self) {
        self.overlay.iter_mut().for_each(Overlay::clear);
        self.bench.spare.lock().unwrap_or_else(PoisonError::into_inner).extend(self.overlay.take());
    }
}

impl Trial<'_> {
    pub(super) fn ask(&mut self, cell: Cell) -> Outcome {
        self.ask_path(&self.request.cells.paths[cell])
    }

    pub(super) fn ask_path(&mut self, path: &Tags) -> Outcome {
        if self.ran_away {
            return Outcome::Fault;
        }
        let answer = self.evaluator.query(self.evaluator.theory().node_name(self.node), path);
        self.ran_away = answer.is_err_and(|reason| {
            matches!(reason, NoValue::Limit(Limit::Steps | Limit::Depth | Limit::Atoms))
        });
        self.request.notation.read(answer)
    }

    /// The outcome in every cell.
    pub(super) fn paradigm(&mut self) -> Vec<Outcome> {
        Cell::below(self.request.cells.paths.len()).map(|cell| self.ask(cell)).collect()
    }

    /// The paths at which the lexeme itself is asked on the way to its answer in `cell`, that cell's
    /// first. An equation of its own can change the answer at these and nowhere else.
    pub(super) fn consulted(&mut self, cell: Cell) -> Vec<Tags> {
        let mut paths = vec![self.request.cells.paths[cell].clone()];
        if self.ask(cell) != Outcome::Fault {
            let steps = self.evaluator.explain().steps.into_iter().skip(1);
            paths.extend(steps.filter(|step| step.node == self.node).map(|step| step.path));
        }
        paths
    }
}
