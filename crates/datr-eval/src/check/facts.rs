//! Checking facts in DATR notation: a theory's own goals, and files of facts.

use std::fmt;

use datr_syntax::{Descriptor, Diagnostic, EquationKind, FileId, ItemKind, Parser, Source};

use crate::code::{RuleId, fixed_path};
use crate::theory::pair_text;
use crate::{AtomPath, Evaluator, Report, Theory};

/// How many paths the variables of one goal may stand for.
const MOST_GOAL_PATHS: usize = 100_000;

/// How many failed goals get the hints that take a search of the theory.
const MOST_HINTS: usize = 20;

/// How a theory fares against facts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// The number of facts checked.
    pub facts: usize,
    /// Those that the theory does not give, in the order of their lines.
    pub mismatches: Vec<Mismatch>,
}

/// A fact that a theory does not give. It displays on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The file that states the fact.
    pub file: String,
    /// Its line there.
    pub line: usize,
    /// What was asked: `Node:<path>`.
    pub query: String,
    /// The value stated, or `None` for a form stated not to exist.
    pub expected: Option<String>,
    /// The theory's value, or why it has none.
    pub actual: Result<String, String>,
}

impl Mismatch {
    /// Barg's terms: `inconsistent` if the theory gives another value, `incomplete` if none.
    pub fn kind(&self) -> &'static str {
        if self.actual.is_ok() { "inconsistent" } else { "incomplete" }
    }

    /// What was expected, beside what the theory gives.
    pub fn message(&self) -> String {
        let expected = match &self.expected {
            Some(expected) => format!("should be `{expected}`"),
            None => "should have no value".to_owned(),
        };
        match &self.actual {
            Ok(actual) => format!("{} {expected}, but is `{actual}`", self.query),
            Err(reason) => format!("{} {expected}, but has no value: {reason}", self.query),
        }
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}: {}: {}", self.file, self.line, self.kind(), self.message())
    }
}

impl Theory {
    /// Checks each fact in `source`, which is read with the theory's `#atom` and `#node` in force.
    /// Fails if it does not parse, or holds anything but facts and directives.
    pub fn check_facts(&self, source: Source) -> Result<Verdict, Report> {
        let file = FileId::default();
        let mut parser = Parser::new(file, source.text());
        *parser.declarations() = self.declarations.clone();
        let mut evaluator = self.evaluator();
        let (mut verdict, mut errors) = (Verdict::default(), Vec::new());
        for item in parser.by_ref() {
            let ItemKind::Sentence(sentence) = item.kind else { continue };
            for fact in sentence.equations {
                if fact.kind != EquationKind::Fact
                    || atoms(&fact.left.descriptors).count() < fact.left.descriptors.len()
                {
                    let error = Diagnostic::error(
                        "not-a-fact",
                        "expected a fact, such as `Node:<a b> = c.`",
                    );
                    errors
                        .push(error.label(file.at(fact.span), "a fact has `=`, and no variables"));
                    errors.truncate(1);
                    continue;
                }
                verdict.facts += 1;
                let value = evaluator.query(&sentence.node.text, atoms(&fact.left.descriptors));
                if !value.is_ok_and(|value| value.iter().eq(atoms(&fact.right))) {
                    let expected: Vec<_> = fact.right.iter().map(Descriptor::to_string).collect();
                    verdict.mismatches.push(Mismatch {
                        file: source.name().to_owned(),
                        line: source.line_at(fact.span.start),
                        query: evaluator.describe_query(),
                        expected: Some(expected.join(" ")),
                        actual: evaluator
                            .answer()
                            .value
                            .map(|value| value.abridged())
                            .map_err(|_| evaluator.reason().unwrap_or_default()),
                    });
                }
            }
        }
        errors.extend(parser.finish().into_iter().filter(Diagnostic::is_error));
        if errors.is_empty() {
            Ok(verdict)
        } else {
            Err(Report { sources: source.into(), diagnostics: errors })
        }
    }

    /// The paths that a goal speaks of, or `None` if its variables stand for too many.
    pub(super) fn goal_paths(&self, goal: RuleId) -> Option<Vec<AtomPath>> {
        self.variables.expand(self.program.left(goal), MOST_GOAL_PATHS)
    }

    pub(super) fn failed_goals(&self) -> Vec<Diagnostic> {
        let mut evaluator = self.evaluator();
        let mut failed = Vec::new();
        for &goal in &self.goals {
            let Some(mut error) = self.failed_goal(goal, &mut evaluator) else { continue };
            if failed.len() < MOST_HINTS
                && error.code == "failed-goal"
                && let Some(cause) = evaluator.diagnose()
            {
                error.hints = cause.hints;
            }
            failed.push(error);
        }
        failed
    }

    fn failed_goal(&self, goal: RuleId, evaluator: &mut Evaluator) -> Option<Diagnostic> {
        let rule = self.program.rule(goal);
        let error = |message: String, label: String| {
            Diagnostic::error("failed-goal", message).label(rule.location, label)
        };
        let Some(paths) = self.goal_paths(goal) else {
            let message = format!("this goal stands for more than {MOST_GOAL_PATHS} paths");
            let label = "give each of its variables a range with `#vars`";
            return Some(Diagnostic::error("limit", message).label(rule.location, label));
        };
        let expected = fixed_path(self.program.right(goal), &[])?;
        paths.iter().find(|path| {
            !evaluator.evaluate(rule.node, path).is_ok_and(|value| value.ids() == &*expected)
        })?;
        let query = evaluator.describe_query();
        Some(match evaluator.answer().value {
            Ok(value) => {
                let expected = evaluator.machine.vocabulary.view(&expected).abridged();
                let message = format!("inconsistent goal: {query} should be `{expected}`");
                error(message, format!("the theory gives `{}`", value.abridged()))
            }
            Err(_) => error(format!("incomplete goal: {query} has no value"), evaluator.reason()?),
        })
    }
}

impl Evaluator<'_> {
    /// The last query as `Node:<path>`.
    pub fn describe_query(&self) -> String {
        let answer = self.answer();
        pair_text(answer.node, &answer.path.abridged())
    }
}

fn atoms(descriptors: &[Descriptor]) -> impl Iterator<Item = &str> {
    descriptors.iter().filter_map(Descriptor::as_atom)
}
