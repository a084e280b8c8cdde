//! `datr audit`: the forms of a table that are probably mistakes.

use std::path::PathBuf;

use clap::builder::{PossibleValue, TypedValueParser};
use datr_commands::audit::{Depth, Format};
use datr_commands::{WithMessages, audit};

use crate::arguments::{EncodingArgs, TableArgs, one_of};
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::output::Output;
use crate::terminal;

/// List the forms of a table that are probably mistakes, the most doubtful first
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  datr audit nouns.csv\n  datr audit nouns.csv --format json")]
pub(super) struct Args {
    /// Tables of any kind, or a theory, whose shown answers are judged
    #[arg(required = true, value_name = "TABLE")]
    inputs: Vec<PathBuf>,
    /// Also list the forms that are more likely right than wrong, as JSON always does
    #[arg(long)]
    all: bool,
    /// How to print what is found [default: text]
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
    let loader = args.encoding.loader();
    let inputs = loader.inputs(&args.inputs, args.table.options())?;
    let output = Output::new(args.output.as_deref(), &loader)?;
    let format = Format::for_output(output.file(), args.format)?;
    let depth = if args.all { Depth::All } else { format.usual_depth() };
    let WithMessages { value: findings, messages } = audit::run(inputs, depth, &loader)?;
    output.write(|out| Ok(format.write(&findings, out)?))?;
    terminal::tell(&messages);
    // A suspect may be a true irregularity, which nobody could mend, so it is no fault.
    Ok(Outcome::Done)
}

fn format() -> impl TypedValueParser<Value = Format> {
    one_of([
        (PossibleValue::new("text").help("With reasons, for people"), Format::Text),
        (PossibleValue::new("json").help("One object a line"), Format::Json),
    ])
}
