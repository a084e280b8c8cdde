//! Where a query stopped, and the words for it.

use datr_syntax::{Diagnostic, Location, TokenKind, closest_name, nfc, tokens};

use crate::code::{Address, Op, RuleId};
use crate::machine::{Builtin, Stop};
use crate::no_value::NoValue;
use crate::theory::UNDEF;
use crate::variables::{Term, VariableId};
use crate::{Evaluator, Theory};

impl Evaluator<'_> {
    /// One line on why the last query had no value: `no equation of VERB matches <mor future>`.
    pub fn reason(&self) -> Option<String> {
        let Some(Stop { reason, local, address }) = self.stop else {
            let answer = self.answer();
            return answer.value.is_err().then(|| format!("there is no node `{}`", answer.node));
        };
        let theory = self.theory();
        let node = theory.node_name(local.node);
        let path = || self.machine.describe_path(local.path);
        Some(match reason {
            NoValue::NoMatch => format!("no equation of `{node}` matches <{}>", path()),
            NoValue::UndefinedNode if node == UNDEF => {
                format!("it is left undefined with `{UNDEF}`")
            }
            NoValue::UndefinedNode => format!("the node `{node}` is not defined"),
            NoValue::BadArguments => format!("the library node `{node}` has none for <{}>", path()),
            NoValue::Contradiction => {
                let places = self
                    .contradiction(address)?
                    .map(|rule| theory.sources.describe(theory.program.rule(rule).location));
                format!("the equations at {} and {} contradict each other", places[0], places[1])
            }
            NoValue::UnboundVariable => {
                format!("`{}` is not bound", theory.variables.name(self.unbound_variable(address)?))
            }
            NoValue::SideEffect => format!("`{node}` has side effects, and is not offered"),
            NoValue::Loop | NoValue::Limit(_) => reason.to_string(),
        })
    }

    /// Why the last query had no value, with the equations concerned and hints.
    pub fn diagnose(&self) -> Option<Diagnostic> {
        let theory = self.theory();
        let answer = self.answer();
        let query = self.describe_query();
        let error =
            Diagnostic::error("no-value", format!("{query} has no value: {}", self.reason()?));
        let Some(stop) = self.stop else {
            return Some(Diagnostic {
                hints: theory.hint_on_undefined(answer.node).into_iter().collect(),
                ..error
            });
        };
        let node = theory.node_name(stop.local.node);
        let last_rule = theory.program.rule_at(stop.address);
        let at_last_rule = |error: Diagnostic, label: String| match last_rule {
            Some(rule) => error.label(theory.program.rule(rule).location, label),
            None => error,
        };
        let leads_to = || format!("this leads to {}", self.machine.describe(stop.local));
        Some(match stop.reason {
            NoValue::NoMatch => {
                let mut error = at_last_rule(error, leads_to());
                if let Some(location) = theory.node_location(stop.local.node) {
                    error = error.label(location, "no left side here starts the path");
                }
                error.hints.extend(self.hint_on_path());
                error
            }
            NoValue::UndefinedNode => {
                let hints = theory
                    .hint_on_undefined(node)
                    .into_iter()
                    .chain(hint_on_capital(node))
                    .collect();
                Diagnostic { hints, ..at_last_rule(error, leads_to()) }
            }
            NoValue::BadArguments | NoValue::SideEffect => at_last_rule(error, leads_to()),
            NoValue::Contradiction => {
                theory.label_contradiction(error, self.contradiction(stop.address)?)
            }
            NoValue::UnboundVariable => {
                at_last_rule(error, "the variable is not on the left side".into())
            }
            NoValue::Loop => self.label_loop(error, stop),
            NoValue::Limit(_) => at_last_rule(error, "it stopped here".into())
                .hint("`datr query --explain` shows the first steps"),
        })
    }

    fn label_loop(&self, mut error: Diagnostic, stop: Stop) -> Diagnostic {
        let program = &self.theory().program;
        let links = &self.watchdog.links;
        for rule in links.iter().filter_map(|link| program.rule_at(link.entry)) {
            let location = program.rule(rule).location;
            if error.labels.iter().all(|label| label.location != location) {
                error = error.label(location, "");
            }
        }
        let mut chain: Vec<_> =
            links.iter().map(|link| self.machine.describe(link.local)).collect();
        if self.watchdog.is_abridged() {
            chain.push("…".into());
        }
        chain.push(self.machine.describe(stop.local));
        error.hint(format!("{}, and so on for ever", chain.join(" -> ")))
    }

    fn contradiction(&self, address: Address) -> Option<[RuleId; 2]> {
        let theory = self.theory();
        let Op::Contradiction(index) = theory.program.code[address.index()] else { return None };
        Some(theory.tries.contradictions[index as usize])
    }

    fn unbound_variable(&self, address: Address) -> Option<VariableId> {
        let Op::Unbound(variable) = self.theory().program.code[address.index()] else {
            return None;
        };
        Some(variable)
    }

    /// Points out a goal that was meant as a definition, or a misspelt atom in the query.
    fn hint_on_path(&self) -> Option<String> {
        let theory = self.theory();
        let local = self.stop?.local;
        let states_path = |&&goal: &&RuleId| {
            let path = self.machine.paths.iter(local.path).map(Term::Atom);
            let rule = theory.program.rule(goal);
            [Some(local.node), self.node].contains(&Some(rule.node))
                && theory.program.left(goal).iter().copied().eq(path)
        };
        if let Some(&goal) = theory.goals.iter().find(states_path) {
            let place = theory.sources.describe(theory.program.rule(goal).location);
            return Some(format!("the `=` at {place} only states a goal; a definition takes `==`"));
        }
        let unknown = self.answer().path.iter().find(|text| theory.atom(text).is_none())?;
        let attributes = theory.program.terms.iter().filter_map(|term| term.atom());
        let attributes: rustc_hash::FxHashSet<_> = attributes.collect();
        let close =
            closest_name(unknown, attributes.into_iter().map(|atom| theory.atom_text(atom)))?;
        Some(format!("the theory never mentions `{unknown}`; did you mean `{close}`?"))
    }
}

/// Points out that `name`, read as a node, may have been meant as a value.
pub(crate) fn hint_on_capital(name: &str) -> Option<String> {
    (name != UNDEF && Builtin::named(name).is_none())
        .then(|| format!("a capital makes `{name}` a node; for an atom write `'{name}'`"))
}

impl Theory {
    /// What the author may have meant by a name that no node has.
    pub(crate) fn hint_on_undefined(&self, name: &str) -> Option<String> {
        if name == UNDEF {
            None
        } else if Builtin::named(name).is_some_and(|builtin| builtin != Builtin::Impure) {
            Some(format!("`{name}` is a library node; add `#uses {name}.`"))
        } else {
            self.closest_node(name).map(|close| format!("did you mean `{close}`?"))
        }
    }

    pub(crate) fn label_contradiction(
        &self,
        error: Diagnostic,
        [first, second]: [RuleId; 2],
    ) -> Diagnostic {
        error
            .label(self.program.rule(second).location, "defined again here, differently")
            .label(self.program.rule(first).location, "first defined here")
    }

    /// Where an equation names `name`. Compiled code keeps no spans, so the text is searched.
    pub(crate) fn locate(&self, rule: RuleId, name: &str) -> Location {
        let mut location = self.program.rule(rule).location;
        let text = self.sources.text(location);
        let mut names = tokens(text).filter(|token| token.kind == TokenKind::Name);
        if let Some(token) = names.find(|token| nfc(&text[token.span.range()]) == name) {
            location.span.end = location.span.start + token.span.end;
            location.span.start += token.span.start;
        }
        location
    }
}
