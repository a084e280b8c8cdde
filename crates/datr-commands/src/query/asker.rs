//! Asking queries, and writing their answers and derivations.

use datr_eval::{Derivation, Evaluator, Faults, NodeId, Report, ShownPath, Theory};
use datr_syntax::{Query, write_node};
use serde_json::json;

use crate::answers::Printer;
use crate::shown::fault_warnings;
use crate::{AnswerFormat, Error, Finder, Message, Replies};

/// Asks queries and writes their answers. Each thread has its own.
pub(super) struct Asker<'f, 't> {
    finder: &'f Finder<'t>,
    pub(super) evaluator: Evaluator<'t>,
    pub(super) printer: Printer,
    options: Options,
    /// Answers together with their derivations, which come before all that `printer` holds.
    explained: String,
}

impl<'f, 't> Asker<'f, 't> {
    pub(super) fn new(finder: &'f Finder<'t>, options: Options) -> Self {
        Self {
            finder,
            evaluator: finder.theory().evaluator(),
            printer: Printer::new(finder.theory(), options.format),
            options,
            explained: String::new(),
        }
    }

    /// Says whether the query had a value.
    #[inline]
    pub(super) fn ask(&mut self, query: &Query) -> bool {
        let Some(path) = &query.path else { return self.ask_shown(&query.node) };
        if self.printer.needs_lemma() {
            let Some(node) = self.evaluator.theory().node(&query.node) else {
                return self.evaluator.query(&query.node, path).is_ok();
            };
            self.printer.start_node(&mut self.evaluator, node);
        }
        let has_value = self.evaluator.query(&query.node, path).is_ok();
        self.print_answer();
        has_value
    }

    /// Says whether the query had a value, and prints nothing if not.
    #[inline]
    pub(super) fn ask_if_valued(&mut self, node: NodeId, path: ShownPath) -> bool {
        self.printer.start_node(&mut self.evaluator, node);
        let has_value = self.evaluator.evaluate_shown(node, path).is_ok();
        if has_value {
            self.print_answer();
        }
        has_value
    }

    fn ask_shown(&mut self, name: &str) -> bool {
        let mut count = 0;
        match self.evaluator.theory().node(name) {
            Some(node) if self.options.explain => {
                for path in self.evaluator.shown_paths(node).iter() {
                    self.printer.start_node(&mut self.evaluator, node);
                    if self.evaluator.evaluate(node, path).is_ok() {
                        self.print_answer();
                        count += 1;
                    }
                }
            }
            Some(node) => count = self.printer.shown_answers(&mut self.evaluator, node),
            None => {}
        }
        if count == 0 {
            let mut written = String::new();
            write_node(&mut written, name);
            self.printer.no_answer("node", &written, "has no value");
        }
        count > 0
    }

    #[inline]
    fn print_answer(&mut self) {
        self.printer.answer(self.evaluator.answer());
        if !self.options.explain {
            return;
        }
        let (answer, derivation) = (self.printer.take(), self.evaluator.explain());
        self.explained +=
            &match answer.strip_suffix("}\n").filter(|_| self.options.format == AnswerFormat::Json)
            {
                Some(fields) => format!(
                    "{fields},\"steps\":{}}}\n",
                    steps_as_json(&derivation, self.evaluator.theory())
                ),
                None => format!("{answer}\n{derivation}\n"),
            };
    }

    /// One line on why `query`, the last one asked, had no value.
    pub(super) fn complaint(&self, query: &Query) -> String {
        if query.path.is_none() {
            return match self.finder.theory().node(&query.node) {
                Some(_) => Message::NothingShownAt { node: query.node.to_string() }.to_string(),
                None => {
                    Error::NoSuchNode { name: query.node.to_string(), closest: None }.to_string()
                }
            };
        }
        let (answer, reason) =
            (self.evaluator.answer(), self.evaluator.reason().unwrap_or_default());
        let query = answer.to_string();
        let (query, hint) =
            (query.trim_start_matches("% "), self.finder.hint_on_path(&self.evaluator));
        match hint {
            Some(hint) => [query, ": ", &reason, "; ", &hint].concat(),
            None => [query, ": ", &reason].concat(),
        }
    }

    /// The full account of why `query`, the last one asked, had no value.
    pub(super) fn failure(&self, query: &Query) -> Message {
        if query.path.is_some() {
            let diagnostics = Vec::from_iter(self.finder.diagnose(&self.evaluator));
            let sources = self.finder.theory().sources().clone();
            return Message::Diagnostics(Report { sources, diagnostics });
        }
        match self.finder.nodes(&query.node) {
            Ok(_) => Message::NothingShownAt { node: query.node.to_string() },
            Err(error) => Message::Failed(error),
        }
    }

    /// All that has been written since the last call, with `messages` and warnings of `faults`.
    pub(super) fn take_replies(
        &mut self,
        unanswered: usize,
        messages: Vec<Message>,
        faults: &Faults,
    ) -> Replies {
        let mut text = self.printer.take();
        if !self.explained.is_empty() {
            text = std::mem::take(&mut self.explained) + &text;
        }
        let mut replies = Replies { text, messages, unanswered, fatal: None };
        match fault_warnings(self.finder.theory(), faults) {
            Ok(warnings) => replies.messages.extend(warnings),
            Err(error) => replies.fatal = Some(error),
        }
        replies
    }
}

fn steps_as_json(derivation: &Derivation, theory: &Theory) -> serde_json::Value {
    let steps = derivation.steps.iter().map(|step| {
        json!({
            "depth": step.depth,
            "rule": step.rule.to_string(),
            "local": step.local,
            "global": step.global,
            "equation": step.definition.map(|definition| definition.to_equation().to_string()),
            "place": step.definition.map(|definition| theory.sources().describe(definition.location())),
            "value": step.value,
        })
    });
    steps.collect()
}

/// How answers are written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The format of each.
    pub format: AnswerFormat,
    /// Whether its derivation follows it.
    pub explain: bool,
}
