//! What the editor asks as the theory changes.

use datr_commands::{Error, Message, WithMessages, check, diff};
use datr_eval::NodeId;
use datr_syntax::{FileId, Location, Source};
use serde_json::{Value, json};

use crate::Workbench;
use crate::disagreements::{Disagreements, MOST_LISTED, disagreement};
use crate::reply::{Outcome, diagnostic, written};

impl Workbench {
    pub(crate) fn check(&mut self) -> Outcome {
        let WithMessages { value: findings, mut messages } = self.findings()?;
        let sources = self.compiled().with_errors().sources();
        let (diagnostics, more) = Message::abridge(&findings.diagnostics);
        messages.extend(more);
        let mut value = json!({
            "diagnostics": Value::from_iter(diagnostics.iter().map(|it| diagnostic(it, sources))),
            "disagreements": Value::from_iter(findings.mismatches.iter().take(MOST_LISTED).map(disagreement)),
            "total": findings.mismatches.len(),
        });
        self.disagreements = Disagreements::new(findings.mismatches);
        value["nodes"] = self.disagreements.0.keys().map(String::as_str).collect();
        Ok(WithMessages { value: value.to_string().into(), messages })
    }

    pub(crate) fn check_report(&self) -> Outcome {
        let WithMessages { value: findings, messages } = self.findings()?;
        let sources = self.compiled().with_errors().sources();
        written(|out| findings.write_json(sources, out).map(|()| messages).map_err(Error::from))
    }

    /// Data that cannot be read must not keep the theory's own faults from being shown.
    fn findings(&self) -> Result<WithMessages<check::Findings>, Error> {
        let run = |data| check::run(self.compiled().with_errors(), data, Default::default());
        self.data().and_then(run).or_else(|error| {
            let mut alone = run(Default::default())?;
            alone.messages.extend(error.into_messages());
            Ok(alone)
        })
    }

    pub(crate) fn diff(&self, old: String) -> Outcome {
        let old = self.loader().compile(Source::new(self.compiled().source().name(), old))?;
        let WithMessages { value, messages } = diff::run(&old, self.compiled().theory()?)?;
        written(|out| diff::write(&value, out).map(|()| messages).map_err(Error::from))
    }

    /// Where a node's name or one of its equations stands, if that is in the editor's text.
    pub(crate) fn locate(&self, node: &str, equation: Option<usize>) -> Value {
        let (theory, source) = (self.compiled().with_errors(), self.compiled().source());
        let location = theory.node(node).and_then(|node| match equation {
            Some(position) => theory.definitions(node).nth(position).map(|it| it.location()),
            None => theory.node_location(node),
        });
        json!(location.filter(is_in_editor).map(|Location { span, .. }| {
            let [start, end] = [span.start, span.end].map(|offset| source.position(offset));
            json!({ "line": start.line, "column": start.column, "end_line": end.line, "end_column": end.column })
        }))
    }

    /// The node whose name or equation stands on `line`.
    pub(crate) fn node_at(&self, line: usize) -> Option<&str> {
        let theory = self.compiled().with_errors();
        let line = self.compiled().source().line_span(line)?;
        let is_on_line = |&node: &NodeId| {
            let equations = theory.definitions(node).map(|equation| equation.location());
            let mut places = equations.chain(theory.node_location(node)).filter(is_in_editor);
            places.any(|it| it.span.start <= line.end && line.start < it.span.end)
        };
        theory.nodes().iter().copied().find(is_on_line).map(|node| theory.node_name(node))
    }
}

fn is_in_editor(location: &Location) -> bool {
    location.file == FileId::default()
}
