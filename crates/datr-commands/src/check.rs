//! A theory's faults, and the facts that it does not give.

use std::io;
use std::io::Write;

use datr_eval::{Mismatch, Theory, Verdict};
use datr_lexicon::Lexicon;
use datr_syntax::{Diagnostic, Sources};
use serde_json::json;

pub use crate::remarks::check::Summary;
use crate::{Error, Inputs, Message, WithMessages};

/// More diagnostics than this mean that the file is not DATR at all.
const MOST_RENDERED: usize = 1_000;

/// What to look for besides faults.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether to list the equations that no shown query reaches.
    pub unused: bool,
}

/// What a check found.
#[derive(Debug)]
pub struct Findings {
    /// What is wrong with the theory itself.
    pub diagnostics: Vec<Diagnostic>,
    /// The facts that it does not give.
    pub mismatches: Vec<Mismatch>,
}

/// Checks `theory`, which may have errors in its text, by itself and against `facts`.
pub fn run(
    theory: &Theory,
    facts: Inputs,
    options: Options,
) -> Result<WithMessages<Findings>, Error> {
    let (mut diagnostics, mut messages, mut verdicts) = (theory.check(), Vec::new(), Vec::new());
    // Against a theory that was only partly read, every fact might fail.
    if !theory.diagnostics().iter().any(Diagnostic::is_error) {
        if options.unused {
            diagnostics.extend(theory.unused());
        }
        verdicts = judge(theory, facts)?.add_to(&mut messages);
    }
    let facts = verdicts.iter().map(|verdict| verdict.facts).reduce(|a, b| a + b);
    let mismatches: Vec<_> = verdicts.into_iter().flat_map(|verdict| verdict.mismatches).collect();
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let inconsistent = mismatches.iter().filter(|mismatch| mismatch.actual.is_ok()).count();
    let summary = Summary {
        errors,
        warnings: diagnostics.len() - errors,
        goals_met: if errors == 0 { theory.goal_count() } else { 0 },
        facts,
        inconsistent,
        incomplete: mismatches.len() - inconsistent,
    };
    if summary != Summary::default() {
        messages.push(Message::Checked(summary));
    }
    Ok(WithMessages { value: Findings { diagnostics, mismatches }, messages })
}

/// A verdict for each file of facts, and one for all the tables together.
fn judge(theory: &Theory, mut inputs: Inputs) -> Result<WithMessages<Vec<Verdict>>, Error> {
    let (mut verdicts, mut messages) = (Vec::new(), Vec::new());
    for source in inputs.datr.drain(..) {
        let file = source.name().to_owned();
        let verdict = theory.check_facts(source)?;
        if verdict.facts == 0 {
            return Err(Error::NoFacts { file });
        }
        verdicts.push(verdict);
    }
    if !inputs.tables.is_empty() {
        let (table, summary) = inputs.into_table()?;
        messages = Message::of_table(&summary);
        verdicts.push(Lexicon::new(theory).check(&table));
    }
    Ok(WithMessages { value: verdicts, messages })
}

impl Findings {
    /// Whether there is anything worse than a warning.
    pub fn has_fault(&self) -> bool {
        !self.mismatches.is_empty() || self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// As many of the diagnostics as a person could read.
    pub fn first_diagnostics(&self) -> WithMessages<&[Diagnostic]> {
        let shown = self.diagnostics.len().min(MOST_RENDERED);
        let cut =
            (shown < self.diagnostics.len()).then_some(Message::FirstDiagnosticsOnly { shown });
        WithMessages { value: &self.diagnostics[..shown], messages: Vec::from_iter(cut) }
    }

    /// Writes an object a line. `sources` are those of the theory that was checked.
    pub fn write_json(&self, sources: &Sources, out: &mut dyn Write) -> io::Result<()> {
        for diagnostic in &self.diagnostics {
            writeln!(out, "{}", diagnostic.to_json(sources))?;
        }
        for mismatch in &self.mismatches {
            let object = json!({
                "severity": "error",
                "code": mismatch.kind(),
                "message": mismatch.message(),
                "labels": [{ "file": mismatch.file, "line": mismatch.line }],
                "hints": [],
                "query": mismatch.query,
                "expected": mismatch.expected,
                "actual": mismatch.actual.as_ref().ok(),
            });
            writeln!(out, "{object}")?;
        }
        Ok(())
    }
}
