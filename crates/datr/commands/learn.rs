//! `datr learn`: Whitehill's self-correcting rules.

mod dialogue;

use std::path::PathBuf;

use clap::builder::{PossibleValue, TypedValueParser};
use datr_commands::learn::Format;
use datr_commands::{Error, learn};

use self::dialogue::PairsFile;
use crate::arguments::{EncodingArgs, TableArgs, one_of};
use crate::failure::Failure;
use crate::outcome::{Outcome, print_replies};
use crate::output::Output;
use crate::terminal;

/// Learn rules such as `*ch -> *ches` from pairs of words and forms
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  datr learn plurals.tsv\n  datr learn plurals.tsv house bunch")]
pub(super) struct Args {
    /// A table of two columns: word and form
    #[arg(value_name = "PAIRS")]
    pairs: PathBuf,
    /// Print the answer for each of these words, rather than the rules
    #[arg(value_name = "WORD", conflicts_with_all = ["evidence", "format"])]
    words: Vec<String>,
    /// Print the evidence tree, with blocked rules in parentheses
    #[arg(long, conflicts_with = "format")]
    evidence: bool,
    /// Guess at the words that you type, and add each to PAIRS as you confirm or correct it
    #[arg(long)]
    ask: bool,
    /// How to print the rules [default: dtr for a .dtr file, or else rules]
    #[arg(long, value_parser = format())]
    format: Option<Format>,
    /// Write to this file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArgs,
    #[command(flatten)]
    table: TableArgs,
}

pub(super) fn run(args: Args) -> Result<Outcome, Failure> {
    let (path, options, loader) =
        (args.pairs.as_path(), args.table.options(), args.encoding.loader());
    let file =
        args.ask.then(|| PairsFile::open(path, &options, args.encoding.encoding)).transpose()?;
    let pairs = loader.inputs(&[path], options.clone())?;
    let output = Output::new(args.output.as_deref(), &loader)?;
    if !args.words.is_empty() {
        learn::check_output_of_rows(output.file())?;
    }
    let format = Format::for_output(
        output.file(),
        args.format.or(args.evidence.then_some(Format::Evidence)),
    )?;
    let mut learner = terminal::told(learn::run(&pairs)?);
    if let Some(file) = file {
        dialogue::hold(&mut learner, file)?;
    } else if learner.is_empty() {
        return Err(Error::NoPairs { file: loader.name(path) }.into());
    }
    if !args.words.is_empty() {
        return output
            .write(|out| print_replies([learn::apply(&learner.rules(), &args.words)], out));
    }
    let described = learn::describe(&learner, format);
    output.write_all(&described.value)?;
    terminal::tell(&described.messages);
    Ok(Outcome::Done)
}

fn format() -> impl TypedValueParser<Value = Format> {
    let theory = "A DATR theory in which `Word:<h o u s e>` gives the answer";
    one_of([
        (PossibleValue::new("rules").help("One a line, in the order tried"), Format::Rules),
        (PossibleValue::new("dtr").help(theory), Format::Dtr),
    ])
}
