//! `datr dump`.

use std::path::PathBuf;

use datr_commands::{AnswerFormat, Finder, dump};

use crate::arguments::{EncodingArgs, ShowArgs, answer_format};
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::output::Output;
use crate::terminal;

/// Print every shown path at every node that is not hidden
#[derive(clap::Args)]
#[command(after_help = "Examples:
  datr dump theories/verbs.dtr
  datr dump theories/russian-nouns.dtr Kniga --format table
  datr dump theories/russian-nouns.dtr -o nouns.xlsx
  datr dump theories/russian-nouns.dtr Kniga Mesto -o paradigms.tex")]
pub(super) struct Args {
    /// The theory's file, or - for standard input
    theory: PathBuf,
    /// Only these nodes, hidden or not, by name or by lemma
    #[arg(value_name = "NODE")]
    nodes: Vec<String>,
    /// How to print answers [default: by the extension of FILE, or else dtr]
    #[arg(long, value_parser = answer_format())]
    format: Option<AnswerFormat>,
    /// Write to FILE, in the format of its extension: .dtr, .csv, .tsv, .xlsx, .json, .jsonl, or
    /// for print .tex, .html or .md
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    show: ShowArgs,
    #[command(flatten)]
    input: EncodingArgs,
}

pub(super) fn run(mut args: Args) -> Result<Outcome, Failure> {
    args.nodes.extend(args.show.take_others());
    let loader = args.input.loader();
    let theory = args.show.theory(&loader, &args.theory)?;
    let output = Output::new(args.output.as_deref(), &loader)?;
    let format = dump::Format::for_output(output.file(), args.format)?;
    let finder = Finder::new(&theory);
    terminal::tell(&output.write(|out| Ok(dump::run(&finder, &args.nodes, format, out)?))?);
    Ok(Outcome::Done)
}
