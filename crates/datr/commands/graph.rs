//! `datr graph`.

use std::path::PathBuf;

use clap::builder::{PossibleValue, TypedValueParser};
use datr_commands::graph;
use datr_commands::graph::{Format, Options};

use crate::arguments::{EncodingArgs, one_of};
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::output::Output;
use crate::terminal;

/// Draw a theory's hierarchy, or write a page on which to explore it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  datr graph nouns.dtr -o nouns.svg
  datr graph nouns.dtr --node Rosa --format mermaid
  datr graph nouns.dtr -o report.html")]
pub(super) struct Args {
    /// The theory, or - for standard input
    theory: PathBuf,
    /// Write to OUT, in the format of its extension: .dot, .mmd, .svg or .html
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Format of the output [default: by the extension of OUT, or else dot]
    #[arg(long, value_parser = format())]
    format: Option<Format>,
    /// Draw only this class or lexeme, with its ancestors and heirs
    #[arg(long)]
    node: Option<String>,
    /// Draw at most N classes, and count the smaller ones in their ancestors' boxes
    #[arg(long, value_name = "N", default_value_t = Options::default().most_classes)]
    classes: usize,
    /// Draw every class
    #[arg(long, conflicts_with = "classes")]
    all: bool,
    #[command(flatten)]
    input: EncodingArgs,
}

pub(super) fn run(args: Args) -> Result<Outcome, Failure> {
    let loader = args.input.loader();
    let theory = loader.theory(&args.theory)?;
    let output = Output::new(args.output.as_deref(), &loader)?;
    let options = Options {
        format: Format::for_output(output.file(), args.format)?,
        node: args.node,
        most_classes: if args.all { usize::MAX } else { args.classes },
    };
    let picture = graph::run(&theory, &options)?;
    output.write_all(&picture.value)?;
    terminal::tell(&picture.messages);
    Ok(Outcome::Done)
}

fn format() -> impl TypedValueParser<Value = Format> {
    one_of([
        (PossibleValue::new("dot").alias("gv"), Format::Dot),
        (PossibleValue::new("mermaid").alias("mmd"), Format::Mermaid),
        (PossibleValue::new("svg"), Format::Svg),
        (PossibleValue::new("html").alias("htm"), Format::Html),
    ])
}
