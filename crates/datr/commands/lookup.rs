//! `datr lookup`.

use std::io::Write;
use std::path::PathBuf;

use datr_eval::{ReverseIndex, Theory};

use super::Outcome;
use crate::answers::{Format, Printer};
use crate::input::EncodingArgs;
use crate::memo::Memo;
use crate::theory_files::{self, ShowArgs};
use crate::{Failure, lines, output, terminal};

/// Find the nodes and paths that give a word form
#[derive(clap::Args)]
#[command(after_help = "Example:\n  datr lookup theories/verbs.dtr came")]
pub(super) struct Args {
    /// The theory's file, or - for standard input
    theory: PathBuf,
    /// The forms to look up [default: one a line from standard input]
    #[arg(value_name = "FORM")]
    forms: Vec<String>,
    /// How to print answers
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    show: ShowArgs,
    #[command(flatten)]
    input: EncodingArgs,
}

/// The analyses of some forms.
struct Found {
    text: String,
    /// For standard error: a line for each form that has none.
    complaints: String,
}

pub(super) fn run(mut args: Args) -> Result<Outcome, Failure> {
    args.forms.extend(args.show.take_others());
    let is_streaming = args.forms.is_empty() || args.forms == ["-"];
    if is_streaming {
        lines::require_free_stdin(&args.theory, "forms")?;
    }
    let theory = args.show.load(&args.theory, args.input.encoding)?;
    if !is_streaming {
        return look_up_all(&theory, &args.forms, args.format);
    }
    let index = vetted(&theory, ReverseIndex::new(&theory))?;
    let (memo, mut outcome) = (Memo::default(), Outcome::Done);
    lines::answer_each(
        |block| {
            let forms = block.text.lines().filter(|line| !line.trim_ascii().is_empty());
            look_up(&theory, &index, forms.collect(), args.format, &memo)
        },
        |out, found| found.write(out, &mut outcome),
    )?;
    Ok(outcome)
}

pub(super) fn look_up_all(
    theory: &Theory,
    forms: &[String],
    format: Format,
) -> Result<Outcome, Failure> {
    let index = vetted(theory, ReverseIndex::of_forms(theory, forms))?;
    let found = look_up(
        theory,
        &index,
        forms.iter().map(String::as_str).collect(),
        format,
        &Memo::default(),
    );
    let mut outcome = Outcome::Done;
    output::to_stdout(|out| found.write(out, &mut outcome))?;
    Ok(outcome)
}

/// Refuses an index from which "not found" would mean nothing.
fn vetted(theory: &Theory, index: ReverseIndex) -> Result<ReverseIndex, Failure> {
    theory_files::note_default_paths(theory);
    theory_files::report_faults(theory, index.faults())?;
    if index.answer_count() == 0 {
        return Err(Failure::Usage(
            "no shown path has a value, so there is nothing to search; try --show".into(),
        ));
    }
    Ok(index)
}

fn look_up(
    theory: &Theory,
    index: &ReverseIndex,
    forms: Vec<&str>,
    format: Format,
    memo: &Memo,
) -> Found {
    let (mut evaluator, mut printer, mut complaints) =
        (theory.evaluator(), Printer::new(format), String::new());
    let mut known = memo.recall(&forms);
    printer.reserve(2 * known.size());
    for (number, line) in forms.into_iter().enumerate() {
        if let Some(reply) = known.reply(number) {
            printer.repeat(reply);
            continue;
        }
        let (mut form, position) = (line, printer.position());
        let mut analyses = index.analyses(form);
        if analyses.len() == 0 {
            // Spaces round a form are seldom part of it.
            form = form.trim();
            analyses = index.analyses(form);
        }
        if analyses.len() == 0 {
            printer.no_answer("form", &form.replace(['\n', '\r'], " "), "not found");
            complaints.extend(["no shown node and path gives `", form, "`\n"]);
            continue;
        }
        printer.start_form(form);
        for analysis in analyses {
            printer.start_node(&mut evaluator, analysis.node);
            printer.answer(evaluator.answer_of(analysis));
        }
        printer
            .reply_since(position)
            .into_iter()
            .for_each(|reply| known.learn(number, line, reply));
    }
    known.keep();
    Found { text: printer.take(), complaints }
}

impl Found {
    fn write(self, out: &mut dyn Write, outcome: &mut Outcome) -> Result<(), Failure> {
        out.write_all(self.text.as_bytes())?;
        if !self.complaints.is_empty() {
            *outcome = Outcome::FoundFault;
            out.flush()?;
            terminal::say(self.complaints.trim_end());
        }
        Ok(())
    }
}
