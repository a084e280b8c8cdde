//! `datr gloss`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, TypedValueParser};
use datr_commands::gloss::{Format, Options};
use datr_commands::{gloss, lookup};
use datr_syntax::Source;

use crate::arguments::{EncodingArgs, ShowArgs, TableArgs, one_of};
use crate::disk::is_dash;
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::output::Output;
use crate::terminal;
use crate::terminal::told;

/// Gloss running text by the Leipzig rules
#[derive(clap::Args)]
#[command(after_help = "Examples:
  datr gloss theories/swahili-verbs.dtr 'Ninasoma, hukula.'
  datr gloss nouns.csv story.txt -o story.tex")]
pub(super) struct Args {
    /// The theory's file, or a table to induce it from
    theory: PathBuf,
    /// A file of plain text or CoNLL-U, or the text itself [default: standard input]
    text: Vec<String>,
    /// How to write the glosses [default: by the extension of FILE, or else text]
    #[arg(long, value_parser = format())]
    format: Option<Format>,
    /// Leave the words that the theory lacks without an analysis
    #[arg(long)]
    no_guess: bool,
    /// Write to FILE, in the format of its extension: .txt, .tex, .html, .jsonl or .conllu
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    show: ShowArgs,
    #[command(flatten)]
    input: EncodingArgs,
    #[command(flatten)]
    table: TableArgs,
}

pub(super) fn run(mut args: Args) -> Result<Outcome, Failure> {
    args.text.extend(args.show.take_others());
    let loader = args.input.loader();
    let format = gloss::format_for_output(args.output.as_deref(), args.format)?;
    let theory = args.show.theory_or_table(&loader, &args.theory, &args.table)?;
    let text = match &args.text[..] {
        [] => loader.source(Path::new("-"))?,
        [name] if names_file(Path::new(name)) => loader.prose(Path::new(name))?,
        words => Source::new("<text>", words.join(" ")),
    };
    let output = Output::new(args.output.as_deref(), &loader)?;
    let analyser = told(lookup::analyser(&theory)?);
    let options = Options { guess: !args.no_guess };
    terminal::tell(&output.write(|out| Ok(gloss::run(&analyser, &text, (format, options), out)?))?);
    Ok(Outcome::Done)
}

/// A mistyped name must be an error, and not be glossed.
fn names_file(path: &Path) -> bool {
    let is_extension = |it: &str| !it.is_empty() && it.bytes().all(|it| it.is_ascii_alphanumeric());
    let has_folder = path.components().nth(1).is_some() && !path.to_string_lossy().contains(' ');
    is_dash(path)
        || path.is_file()
        || has_folder
        || path.extension().and_then(|it| it.to_str()).is_some_and(is_extension)
}

fn format() -> impl TypedValueParser<Value = Format> {
    let named = |name, help| PossibleValue::new(name).help(help);
    one_of([
        (named("text", "Words, morphs, glosses and lemmas, aligned"), Format::Text),
        (named("latex", "A document of gb4e examples").alias("gb4e"), Format::Gb4e),
        (named("expex", "The same for expex"), Format::Expex),
        (named("html", "A page"), Format::Html),
        (named("json", "One object a line for each token"), Format::Json),
        (named("conllu", "CoNLL-U, with MSeg and MGloss"), Format::Conllu),
    ])
}
