//! `datr lookup`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use datr_commands::{AnswerFormat, lookup};

use crate::arguments::{EncodingArgs, ShowArgs, TableArgs, answer_format};
use crate::failure::Failure;
use crate::outcome::{Outcome, print_replies};
use crate::{lines, output, terminal};

/// Find the nodes and paths that give a word form
#[derive(clap::Args)]
#[command(after_help = "Examples:
  datr lookup theories/verbs.dtr came
  datr lookup fixtures/latin-nouns.csv --guess fābulārum")]
pub(super) struct Args {
    /// The theory's file, or - for standard input; with --guess, it may be a table
    theory: PathBuf,
    /// The forms to look up [default: one a line from standard input]
    #[arg(value_name = "FORM")]
    forms: Vec<String>,
    /// Guess the lemma, class and cell of a form that the theory lacks
    #[arg(long)]
    guess: bool,
    /// How many guesses a form gets at most
    #[arg(long, value_name = "N", default_value_t = lookup::USUAL_GUESSES, requires = "guess")]
    top: NonZeroUsize,
    /// How to print answers
    #[arg(long, value_parser = answer_format(), default_value = "dtr")]
    format: AnswerFormat,
    #[command(flatten)]
    show: ShowArgs,
    #[command(flatten)]
    input: EncodingArgs,
    #[command(flatten)]
    table: TableArgs,
}

pub(super) fn run(mut args: Args) -> Result<Outcome, Failure> {
    args.forms.extend(args.show.take_others());
    let is_streaming = args.forms.is_empty() || args.forms == ["-"];
    if is_streaming {
        lines::require_free_stdin(&args.theory, "forms")?;
    }
    let loader = args.input.loader();
    let theory = match args.guess {
        true => args.show.theory_or_table(&loader, &args.theory, &args.table)?,
        false => args.show.theory(&loader, &args.theory)?,
    };
    if !is_streaming {
        let replies = match args.guess {
            true => lookup::run_guessing(&theory, &args.forms, args.format, args.top)?,
            false => lookup::run(&theory, &args.forms, args.format)?,
        };
        return output::to_stdout(|out| print_replies([replies], out));
    }
    let (analyser, index);
    let stream = if args.guess {
        analyser = terminal::told(lookup::analyser(&theory)?);
        lookup::Stream::guessing(&analyser, args.format, args.top)?
    } else {
        index = terminal::told(lookup::index(&theory)?);
        lookup::Stream::new(&theory, &index, args.format)
    };
    lines::answer_each(|block| stream.answer(block.text))
}
