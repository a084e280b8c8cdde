//! `datr induce`: a theory from facts or tables.

mod extend;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use datr_induce::{Criteria, Criterion, Induced, Options, Progress, Stage};
use indicatif::{ProgressBar, ProgressStyle};

use super::Outcome;
use crate::data_files::{Data, load_data};
use crate::input::{EncodingArgs, display_name};
use crate::table_files::{TableArgs, report_summary};
use crate::terminal::{self, count};
use crate::{Encoding, Failure, output};

/// Induce a small, exact theory from facts or from tables of forms
#[derive(clap::Args)]
#[command(after_help = after_help())]
pub(super) struct Args {
    /// Facts in DATR notation, or tables: UniMorph, Paralex, CSV, TSV, xlsx, ods or pairs
    #[arg(required = true, value_name = "FACTS")]
    inputs: Vec<PathBuf>,
    /// Write the theory to this file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write nothing; exit 1 with a diff if OUT is out of date
    #[arg(long, requires = "output")]
    check: bool,
    /// Add to this theory, whose text stays as it is; OUT may be the same file
    #[arg(long, value_name = "OLD", conflicts_with_all = ["explain", "criteria", "select", "beam"])]
    extend: Option<PathBuf>,
    /// Give a table's unknown cells their likeliest form, rather than no value
    #[arg(long)]
    predict: bool,
    /// List the steps of the winning derivation on standard error
    #[arg(long)]
    explain: bool,
    /// What makes a hypothesis promising: smallest, barg, or a list of criteria
    #[arg(long, value_name = "LIST", default_value = "smallest", help_heading = "Search")]
    criteria: Criteria,
    /// What makes a theory the result [default: as --criteria]
    #[arg(long, value_name = "LIST", help_heading = "Search")]
    select: Option<Criteria>,
    /// How many hypotheses to keep at each step [default: 4 for a small input, else 1]
    #[arg(long, value_name = "N", help_heading = "Search")]
    beam: Option<NonZeroUsize>,
    #[command(flatten)]
    encoding: EncodingArgs,
    #[command(flatten)]
    table: TableArgs,
}

pub(super) fn run(args: Args) -> Result<Outcome, Failure> {
    if let Some(output) = &args.output {
        output::refuse_input(output, &args.inputs)?;
    }
    let input = load_data(&args.inputs, &args.table.options(), args.encoding.encoding)?;
    if let Data::Table(table, _) = &input {
        output::refuse_table(args.output.as_deref(), table)?;
    }
    if let Some(old) = &args.extend {
        return extend::run(old, &input, &args);
    }
    let induced = induce(&input, &args)?;
    let outcome = match args.output.as_deref() {
        Some(output) if args.check => compare(output, &induced.text, Encoding::default())?,
        _ => write(induced.text.as_bytes(), &args)?,
    };
    summarise(&input, &induced, &args);
    Ok(outcome)
}

fn write(theory: &[u8], args: &Args) -> Result<Outcome, Failure> {
    output::write(args.output.as_deref(), &args.inputs, |out| Ok(out.write_all(theory)?))?;
    Ok(Outcome::Done)
}

fn induce(input: &Data, args: &Args) -> Result<Induced, Failure> {
    let style = ProgressStyle::with_template("{spinner} [{bar:25}] {msg} ({elapsed})");
    let style = style.map_err(Failure::library)?.progress_chars("=> ");
    let bar = ProgressBar::new(Stage::COUNT).with_style(style);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    let shown = bar.clone();
    let options = Options {
        criteria: args.criteria.clone(),
        select: args.select.clone(),
        beam: args.beam,
        predict: args.predict,
        progress: Progress::new(move |stage| {
            shown.set_position(stage as u64);
            shown.set_message(stage.to_string());
        }),
    };
    let induced = match input {
        Data::Facts(facts) => datr_induce::induce_facts(facts, &options),
        Data::Table(table, _) => datr_induce::induce_table(table, &options),
    };
    bar.finish_and_clear();
    Ok(induced?)
}

/// Prints how the file at `path` differs from `text`.
fn compare(path: &Path, text: &str, encoding: Encoding) -> Result<Outcome, Failure> {
    let name = display_name(path);
    let stored = match path.exists() {
        true => crate::input::read_text(path, encoding)?,
        false => String::new(),
    };
    // Git on Windows checks the same file out with other line ends.
    let [stored, text] = [&stored, text].map(|text| text.replace("\r\n", "\n"));
    if stored == text {
        return Ok(Outcome::Done);
    }
    let diff =
        similar::TextDiff::configure().timeout(Duration::from_secs(5)).diff_lines(&stored, &text);
    let induced = format!("{name} (induced)");
    output::to_stdout(|out| Ok(diff.unified_diff().header(&name, &induced).to_writer(out)?))?;
    terminal::error(format_args!("{name} is out of date; run the same command without --check"));
    Ok(Outcome::FoundFault)
}

fn summarise(input: &Data, induced: &Induced, args: &Args) {
    if args.explain {
        induced
            .derivations
            .iter()
            .for_each(|derivation| terminal::say(format_args!("{derivation}\n")));
    }
    let facts = match input {
        Data::Facts(facts) => facts.count(),
        Data::Table(table, summary) => {
            report_summary(summary);
            let entries = table.lexemes.iter().flat_map(|lexeme| &lexeme.entries);
            entries.filter(|entry| entry.value.form().is_some()).count()
        }
    };
    terminal::say(format_args!(
        "{}, {}, {}, depth {}{}",
        count(facts, "fact"),
        count(induced.sentences, "sentence"),
        count_classes(induced.classes),
        induced.depth,
        count_predicted(induced.predicted)
    ));
    if let Data::Table(_, summary) = input
        && summary.is_sparse()
        && !args.predict
    {
        terminal::note("many cells are unknown and get no value; --predict would fill them");
    }
}

fn count_classes(number: usize) -> String {
    format!("{number} {}", if number == 1 { "class" } else { "classes" })
}

/// The last item of a summary, if anything was predicted.
fn count_predicted(forms: usize) -> String {
    if forms == 0 { String::new() } else { format!(", {} predicted", count(forms, "form")) }
}

fn after_help() -> String {
    let names = Criterion::ALL.map(|(name, _)| name);
    let criteria = names.chunks(6).map(|names| names.join(", ")).collect::<Vec<_>>().join(",\n  ");
    format!(
        "Criteria:\n  {criteria}\n\nExamples:\n  datr induce nouns.csv -o nouns.dtr\n  \
         datr induce new.csv --extend nouns.dtr -o nouns.dtr"
    )
}
