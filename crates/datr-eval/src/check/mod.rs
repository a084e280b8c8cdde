//! Finding the faults of a theory, alone or against facts.

mod ambiguity;
mod cycles;
mod facts;
mod unused;

use datr_syntax::{Diagnostic, Location};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub use self::facts::{Mismatch, Verdict};
use crate::code::{Op, RuleId};
use crate::diagnosis::hint_on_capital;
use crate::faults::share_a_place;
use crate::theory::{UNDEF, pair_text};
use crate::{Definition, Faults, NoValue, NodeId, Theory};

/// How many places a warning about many nodes points at.
const MOST_LABELS: usize = 5;

/// Looking for a close name reads every node, so only this many undefined nodes get that hint.
const MOST_CLOSE_NAMES: usize = 20;

impl Theory {
    /// Every error and warning about the theory, in the order of their places.
    ///
    /// If the text has errors, nothing is evaluated: the missing parts would only cause more.
    pub fn check(&self) -> Vec<Diagnostic> {
        let mut found = self.diagnostics.clone();
        found.extend(self.contradictions());
        found.extend(self.unbound_variables());
        if !self.diagnostics.iter().any(|diagnostic| diagnostic.code == "load") {
            found.extend(self.undefined_nodes());
            found.extend(self.undefined_hidden_nodes());
        }
        if !self.diagnostics.iter().any(Diagnostic::is_error) {
            found.extend(ambiguity::find(self));
            found.extend(self.failed_goals());
            let cycles = cycles::find(self);
            found.extend(self.failing_shown_queries(&cycles));
            found.extend(cycles);
        }
        found.sort_by_key(Diagnostic::location);
        found
    }

    /// The number of goals, the equations with `=` that [`check`](Self::check) verifies.
    pub fn goal_count(&self) -> usize {
        self.goals.len()
    }

    fn contradictions(&self) -> impl Iterator<Item = Diagnostic> {
        self.tries.contradictions.iter().map(|&rules| {
            let message = format!("{} has two different definitions", self.describe_left(rules[0]));
            self.label_contradiction(Diagnostic::error("contradiction", message), rules)
        })
    }

    fn unbound_variables(&self) -> impl Iterator<Item = Diagnostic> {
        self.rules_by_node.iter().filter_map(|&rule| {
            let unbound = |&op| if let Op::Unbound(variable) = op { Some(variable) } else { None };
            let name = self.variables.name(self.program.right(rule).iter().find_map(unbound)?);
            let error = Diagnostic::error("unbound-variable", format!("`{name}` is not bound"));
            Some(error.label(self.locate(rule, name), "it must also stand on the left side"))
        })
    }

    /// One warning for each node, however often it is named.
    fn undefined_nodes(&self) -> impl Iterator<Item = Diagnostic> {
        let mut mentions = IndexMap::<NodeId, (Location, usize), FxBuildHasher>::default();
        for &rule in &self.rules_by_node {
            for node in self.program.calls(rule).filter_map(|call| call.node) {
                if self.is_missing(node) {
                    let first = || (self.locate(rule, self.node_name(node)), 0);
                    mentions.entry(node).or_insert_with(first).1 += 1;
                }
            }
        }
        for &(node, _, location) in
            self.shown.queries.iter().filter(|query| self.is_missing(query.0))
        {
            mentions.entry(node).or_insert((location, 0)).1 += 1;
        }
        mentions.into_iter().enumerate().map(|(index, (node, (location, count)))| {
            let name = self.node_name(node);
            let label = if count > 1 {
                format!("named here, and {count} times in all")
            } else {
                String::new()
            };
            let close = (index < MOST_CLOSE_NAMES).then(|| self.hint_on_undefined(name)).flatten();
            let warning =
                Diagnostic::warning("undefined-node", format!("the node `{name}` is not defined"));
            Diagnostic {
                hints: close.into_iter().chain(hint_on_capital(name)).collect(),
                ..warning.label(location, label)
            }
        })
    }

    fn undefined_hidden_nodes(&self) -> Option<Diagnostic> {
        let missing: Vec<_> =
            self.shown.hidden.iter().filter(|(node, _)| self.is_missing(*node)).collect();
        let message = match missing.as_slice() {
            [] => return None,
            [(node, _)] => {
                format!("`#hide` names `{}`, which is not defined", self.node_name(*node))
            }
            _ => format!("`#hide` names {} nodes that are not defined", missing.len()),
        };
        let warning = Diagnostic::warning("undefined-node", message);
        Some(missing.iter().take(MOST_LABELS).fold(warning, |warning, &&(node, location)| {
            warning
                .label(location, self.hint_on_undefined(self.node_name(node)).unwrap_or_default())
        }))
    }

    /// Shown queries that run away, other than by `cycles`, and shown nodes with no answer at all.
    fn failing_shown_queries(&self, cycles: &[Diagnostic]) -> Vec<Diagnostic> {
        if self.declared_paths().is_empty() {
            return Vec::new();
        }
        let (nodes, mut faults) = (self.shown_nodes(), Faults::default());
        let silent = self.survey(&nodes, &mut faults, |evaluator, nodes| {
            let is_silent = |&node: &NodeId| {
                let (mut has_answer, faults) = (false, evaluator.faults.count);
                evaluator.for_each_answer(node, |_| has_answer = true);
                let is_excused = evaluator.faults.count > faults || evaluator.faults.ended_survey();
                !(has_answer
                    || is_excused
                    || evaluator.shown_paths(node).is_empty()
                    || self.lemma.is_some_and(|lemma| evaluator.evaluate(node, &[lemma]).is_ok()))
            };
            nodes.iter().copied().filter(is_silent).collect::<Vec<_>>()
        });
        let silent: Vec<_> = silent.flatten().collect();
        let is_news = |(reason, fault): &(NoValue, Diagnostic)| {
            !matches!(reason, NoValue::Contradiction | NoValue::UnboundVariable)
                && !cycles.iter().any(|cycle| share_a_place(cycle, fault))
        };
        let faults = faults.examples.into_iter().filter(is_news).map(|(_, fault)| fault);
        faults.chain(self.silent_nodes(&silent)).collect()
    }

    fn silent_nodes(&self, nodes: &[NodeId]) -> Option<Diagnostic> {
        let subject = match nodes {
            [] => return None,
            [node] => format!("`{}` is shown, but has", self.node_name(*node)),
            _ => format!("{} nodes are shown, but have", nodes.len()),
        };
        let mut warning =
            Diagnostic::warning("no-answers", format!("{subject} no value for any shown path"));
        let mut evaluator = self.evaluator();
        for &node in nodes.iter().take(MOST_LABELS) {
            let path = evaluator.shown_paths(node).first()?.clone();
            let _ = evaluator.evaluate(node, &path);
            warning = warning.label(self.node_location(node)?, evaluator.reason()?);
        }
        Some(warning.hint("a class that only others inherit from belongs under `#hide`"))
    }

    fn is_missing(&self, node: NodeId) -> bool {
        !self.is_defined(node) && self.node_name(node) != UNDEF
    }

    /// `Node:<left side>`.
    fn describe_left(&self, rule: RuleId) -> String {
        let definition = Definition { theory: self, rule };
        let left = definition.to_equation().left.to_string();
        pair_text(self.node_name(definition.node()), &left[1..left.len() - 1])
    }
}
