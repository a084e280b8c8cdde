//! `datr describe`.

use std::path::PathBuf;

use clap::builder::{PossibleValue, TypedValueParser};
use datr_commands::describe;
use datr_commands::describe::{Format, Language, Options};

use crate::arguments::{EncodingArgs, ShowArgs, TableArgs, one_of};
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::output::Output;
use crate::terminal;

/// Write a sketch grammar: classes, rules, syncretisms, principal parts and entropies
#[derive(clap::Args)]
#[command(after_help = "Examples:
  datr describe theories/latin-nouns.dtr
  datr describe nouns.csv -o sketch.tex
  datr describe nouns.dtr -o entropies.csv")]
#[command(mut_arg("show", |show| {
    show.help("Paths to describe in place of the theory's #show, such as '<mor past>'")
}))]
pub(super) struct Args {
    /// The theory, or a table to induce it from, or - for standard input
    theory: PathBuf,
    /// Write to FILE, in the format of its extension: .md, .html, .tex, or .csv for the entropies
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Format of the output [default: by the extension of FILE, or else markdown]
    #[arg(long, value_parser = format())]
    format: Option<Format>,
    /// Cut no list short, and compute the entropies over every lexeme
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    show: ShowArgs,
    #[command(flatten)]
    encoding: EncodingArgs,
    #[command(flatten)]
    table: TableArgs,
}

pub(super) fn run(args: Args) -> Result<Outcome, Failure> {
    // An induction can be long, so a name that will not do is refused first.
    let format = Format::for_output(args.output.as_deref(), args.format)?;
    let loader = args.encoding.loader();
    let theory = args.show.theory_or_table(&loader, &args.theory, &args.table)?;
    let output = Output::new(args.output.as_deref(), &loader)?;
    let sketch = describe::run(&theory, Options { format, all: args.all })?;
    output.write_all(&sketch.value)?;
    terminal::tell(&sketch.messages);
    Ok(Outcome::Done)
}

fn format() -> impl TypedValueParser<Value = Format> {
    one_of([
        (PossibleValue::new("markdown").alias("md"), Format::Document(Language::Markdown)),
        (PossibleValue::new("html"), Format::Document(Language::Html)),
        (PossibleValue::new("latex").alias("tex"), Format::Document(Language::Latex)),
        (PossibleValue::new("csv").help("Only the entropies"), Format::Entropies),
    ])
}
