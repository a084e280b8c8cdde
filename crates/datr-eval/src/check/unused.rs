//! Equations that no query reaches.

use std::sync::atomic::{AtomicBool, Ordering};

use datr_syntax::Diagnostic;

use crate::code::{Address, RuleId};
use crate::machine::{MAX_STEPS, Observer};
use crate::{Atom, Evaluator, NoValue, NodeId, Theory};

/// Enough steps to go once round any loop that a person wrote.
const RUNAWAY_STEPS: usize = 1_000;

/// For each address, whether an equation that starts there has matched.
struct Coverage<'a>(&'a [AtomicBool]);

impl Observer for Coverage<'_> {
    fn matched(&mut self, entry: Address) {
        self.0[entry.index()].store(true, Ordering::Relaxed);
    }
}

impl Theory {
    /// A warning for each equation, or whole node, that no shown query, goal or in-file query uses.
    pub fn unused(&self) -> Vec<Diagnostic> {
        let is_used: Vec<_> = self.program.code.iter().map(|_| AtomicBool::new(false)).collect();
        let nodes = self.shown_nodes();
        let batches = self.in_batches(&nodes, |evaluator, nodes| {
            for &node in nodes {
                for path in evaluator.shown_paths(node).iter().chain(self.shown.condition_paths()) {
                    evaluator.cover(node, path, &is_used);
                }
                self.lemma.into_iter().for_each(|lemma| evaluator.cover(node, &[lemma], &is_used));
            }
        });
        batches.for_each(drop);
        let mut evaluator = self.evaluator();
        self.queries().for_each(|(node, path)| evaluator.cover(node, path, &is_used));
        for &goal in &self.goals {
            for path in self.goal_paths(goal).into_iter().flatten() {
                evaluator.cover(self.program.rule(goal).node, &path, &is_used);
            }
        }

        let contradictory: rustc_hash::FxHashSet<_> =
            self.tries.contradictions.iter().flatten().collect();
        let is_unused = |rule: &&RuleId| {
            !is_used[self.program.rule(**rule).entry.index()].load(Ordering::Relaxed)
                && !contradictory.contains(rule)
        };
        let warn = |what: String, location| {
            Diagnostic::warning("unused", format!("no shown query reaches {what}"))
                .label(location, "")
        };
        let mut found = Vec::new();
        for &node in &self.defined {
            let unused: Vec<_> = self.rules_of(node).iter().filter(is_unused).collect();
            if unused.len() == self.rules_of(node).len() {
                found.extend(
                    self.node_location(node)
                        .map(|at| warn(format!("`{}`", self.node_name(node)), at)),
                );
            } else {
                found.extend(unused.iter().map(|&&rule| {
                    warn(self.describe_left(rule), self.program.rule(rule).location)
                }));
            }
        }
        found
    }
}

impl Evaluator<'_> {
    fn cover(&mut self, node: NodeId, path: &[Atom], is_used: &[AtomicBool]) {
        if self.faults.ended_survey() {
            return;
        }
        let reason = self.evaluate(node, path).err();
        reason.into_iter().for_each(|reason| self.note(reason));
        let ran_away = matches!(reason, Some(NoValue::Loop | NoValue::Limit(_)));
        self.run_observed(if ran_away { RUNAWAY_STEPS } else { MAX_STEPS }, &mut Coverage(is_used));
    }
}
