//! `datr query`.

mod completion;
mod prompt;
mod stream;

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use datr_eval::{Derivation, Evaluator, Report, Theory};
use datr_syntax::{Query, Source, parse_query, write_node};
use serde_json::json;

use super::Outcome;
use crate::answers::{Format, Printer};
use crate::input::EncodingArgs;
use crate::{Failure, lines, load_theory, output, terminal, theory_files};

/// Answer queries, given as arguments, on standard input or at a prompt
#[derive(clap::Args)]
#[command(after_help = "Examples:
  datr query theories/verbs.dtr 'Love:<mor past>'
  datr query theories/verbs.dtr Come mor past participle --explain")]
pub(super) struct Args {
    /// The theory's file, or - for standard input
    theory: PathBuf,
    /// 'Love:<mor past>', or Love mor past, or Love alone for all its shown paths
    #[arg(value_name = "QUERY")]
    queries: Vec<String>,
    /// How to print answers
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Show how each answer is derived
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    input: EncodingArgs,
}

/// How answers are to be printed.
#[derive(Clone, Copy)]
struct Style {
    format: Format,
    explain: bool,
}

pub(super) fn run(args: Args) -> Result<Outcome, Failure> {
    let style = Style { format: args.format, explain: args.explain };
    let is_streaming = args.queries.is_empty() || args.queries == ["-"];
    if is_streaming {
        lines::require_free_stdin(&args.theory, "queries")?;
    }
    let theory = load_theory(&args.theory, args.input.encoding)?;
    if !is_streaming {
        let texts = separate_queries(&theory, args.queries);
        let queries: Vec<_> = texts.iter().map(|text| parse(text)).collect::<Result<_, _>>()?;
        answer_all(&theory, &queries, style)
    } else if args.queries.is_empty() && std::io::stdin().is_terminal() {
        prompt::run(theory, &args.theory, args.input.encoding, style)
    } else {
        stream::run(&theory, style)
    }
}

/// Tells the words of one query, `Love mor past`, from several queries.
fn separate_queries(theory: &Theory, words: Vec<String>) -> Vec<String> {
    let is_query = |word: &String| word.contains(':') && word.contains('<');
    let is_node = |word: &String| theory.node(word).is_some() && theory.atom(word).is_none();
    if is_query(&words[0]) && words[0].contains('>')
        || words[1..].iter().all(|word| is_query(word) || is_node(word))
    {
        words
    } else {
        vec![words.join(" ")]
    }
}

fn parse(text: &str) -> Result<Query<'_>, Failure> {
    let report =
        |error| Report { sources: Source::new("query", text).into(), diagnostics: vec![error] };
    parse_query(text).map_err(report)?.ok_or_else(|| Failure::Usage("the query is empty".into()))
}

/// Answers a few queries, and says in full why any has no value.
fn answer_all(theory: &Theory, queries: &[Query], style: Style) -> Result<Outcome, Failure> {
    let mut asker = Asker::new(theory, style);
    let mut outcome = Outcome::Done;
    output::to_stdout(|out| {
        for query in queries {
            if !asker.ask(query) {
                outcome = Outcome::FoundFault;
                asker.flush(out)?;
                asker.report_failure(query);
            }
            let faults = asker.evaluator.take_faults();
            if faults.count > 0 {
                asker.flush(out)?;
                theory_files::report_faults(theory, &faults)?;
            }
        }
        asker.flush(out)
    })?;
    Ok(outcome)
}

/// Asks queries and prints their answers.
struct Asker<'t> {
    evaluator: Evaluator<'t>,
    printer: Printer,
    style: Style,
    /// Answers together with their derivations, which come before all that `printer` holds.
    explained: String,
}

impl<'t> Asker<'t> {
    fn new(theory: &'t Theory, style: Style) -> Self {
        Self {
            evaluator: theory.evaluator(),
            printer: Printer::new(style.format),
            style,
            explained: String::new(),
        }
    }

    /// Says whether the query had a value.
    #[inline]
    fn ask(&mut self, query: &Query) -> bool {
        let Some(path) = &query.path else { return self.ask_shown(&query.node) };
        if self.printer.needs_lemma() {
            match self.evaluator.theory().node(&query.node) {
                Some(node) => self.printer.start_node(&mut self.evaluator, node),
                None => return self.evaluator.query(&query.node, path).is_ok(),
            }
        }
        let has_value = self.evaluator.query(&query.node, path).is_ok();
        self.print_answer();
        has_value
    }

    fn ask_shown(&mut self, name: &str) -> bool {
        let mut count = 0;
        match self.evaluator.theory().node(name) {
            Some(node) if self.style.explain => {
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
        if !self.style.explain {
            return;
        }
        let (answer, derivation) = (self.printer.take(), self.evaluator.explain());
        self.explained +=
            &match answer.strip_suffix("}\n").filter(|_| self.style.format == Format::Json) {
                Some(fields) => format!(
                    "{fields},\"steps\":{}}}\n",
                    steps_as_json(&derivation, self.evaluator.theory())
                ),
                None => format!("{answer}\n{derivation}\n"),
            };
    }

    /// One line on why `query`, the last one asked, had no value.
    fn complaint(&self, query: &Query) -> String {
        let answer = self.evaluator.answer();
        match self.evaluator.theory().node(&query.node) {
            _ if query.path.is_some() => {
                format!(
                    "{}: {}",
                    answer.to_string().trim_start_matches("% "),
                    self.evaluator.reason().unwrap_or_default()
                )
            }
            Some(_) => format!("`{}` has no value for any shown path", query.node),
            None => format!("there is no node `{}`", query.node),
        }
    }

    fn report_failure(&self, query: &Query) {
        let theory = self.evaluator.theory();
        if query.path.is_some() {
            terminal::diagnostics(theory.sources(), self.evaluator.diagnose().as_slice());
        } else if let Err(failure) = theory_files::find_node(theory, &query.node) {
            terminal::report_failure(&failure);
        } else {
            terminal::error(self.complaint(query));
        }
    }

    fn take_text(&mut self) -> String {
        let text = self.printer.take();
        if self.explained.is_empty() { text } else { std::mem::take(&mut self.explained) + &text }
    }

    fn flush(&mut self, out: &mut dyn Write) -> Result<(), Failure> {
        out.write_all(self.take_text().as_bytes())?;
        Ok(out.flush()?)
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
