//! `datr induce`, with and without `--extend`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use datr_commands::{Inputs, Level, Loader, WithMessages, extend, induce};
use datr_eval::Theory;
use datr_induce::{Criteria, Criterion, Induced, Options, Progress, Stage};
use indicatif::{ProgressBar, ProgressStyle};

use crate::arguments::{EncodingArgs, TableArgs};
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::output::Output;
use crate::{output, terminal};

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
    let loader = args.encoding.loader();
    let inputs = loader.inputs(&args.inputs, args.table.options())?;
    match &args.extend {
        Some(old) => run_extend(old, inputs, &loader, &args),
        None => run_afresh(inputs, &loader, &args),
    }
}

fn run_afresh(inputs: Inputs, loader: &Loader, args: &Args) -> Result<Outcome, Failure> {
    let output = Output::new(args.output.as_deref(), loader)?;
    induce::check_output(output.file())?;
    let WithMessages { value: induced, messages } = induce_with_progress_bar(inputs, args)?;
    let outcome = match args.output.as_deref() {
        // `--encoding` is that of the inputs; an induced theory is always UTF-8.
        Some(file) if args.check => compare(file, &induced.text, EncodingArgs::default())?,
        _ => output.write_all(&induced.text).map(|()| Outcome::Done)?,
    };
    if args.explain {
        induced.derivations.iter().for_each(|steps| terminal::say(format_args!("{steps}\n")));
    }
    terminal::tell(&messages);
    Ok(outcome)
}

fn run_extend(
    path: &Path,
    inputs: Inputs,
    loader: &Loader,
    args: &Args,
) -> Result<Outcome, Failure> {
    let (source, original) = loader.source_to_rewrite(path)?;
    let old = loader.compile(source)?;
    let output = Output::new(args.output.as_deref(), loader)?;
    induce::check_output(output.file())?;
    if output.file().is_some_and(|file| would_lose_loaded_files(&old, path, file)) {
        let name = loader.name(path);
        return Err(Failure::Usage(format!(
            "{name} loads other files, so the output must go in its folder"
        )));
    }
    let WithMessages { value: text, messages } =
        extend::run(&old, inputs, extend::Options { predict: args.predict }, loader)?;
    let outcome = match args.output.as_deref() {
        Some(file) if args.check => compare(file, &text, args.encoding)?,
        _ => output.write_all(original.encode(&text)?).map(|()| Outcome::Done)?,
    };
    terminal::tell(&messages);
    Ok(outcome)
}

/// Whether `theory`, read from `path`, would not find the files that it loads from `output`.
fn would_lose_loaded_files(theory: &Theory, path: &Path, output: &Path) -> bool {
    let folder = |file: &Path| Path::new(".").join(file).parent()?.canonicalize().ok();
    theory.sources().iter().count() > 1 && folder(output) != folder(path)
}

fn induce_with_progress_bar(inputs: Inputs, args: &Args) -> Result<WithMessages<Induced>, Failure> {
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
    let induced = induce::run(inputs, &options);
    bar.finish_and_clear();
    Ok(induced?)
}

/// Prints how the file at `path` differs from `text`.
fn compare(path: &Path, text: &str, encoding: EncodingArgs) -> Result<Outcome, Failure> {
    let loader = encoding.loader();
    let name = loader.name(path);
    let stored = path.exists().then(|| loader.source(path)).transpose()?;
    let stored = stored.as_ref().map_or("", |source| source.text());
    // Git on Windows checks the same file out with other line ends.
    let [stored, text] = [stored, text].map(|text| text.replace("\r\n", "\n"));
    if stored == text {
        return Ok(Outcome::Done);
    }
    let diff =
        similar::TextDiff::configure().timeout(Duration::from_secs(5)).diff_lines(&stored, &text);
    let induced = format!("{name} (induced)");
    output::to_stdout(|out| Ok(diff.unified_diff().header(&name, &induced).to_writer(out)?))?;
    terminal::headed(
        Level::Error,
        format_args!("{name} is out of date; run the same command without --check"),
    );
    Ok(Outcome::FoundFault)
}

fn after_help() -> String {
    let names = Criterion::ALL.map(|(name, _)| name);
    let criteria = names.chunks(6).map(|names| names.join(", ")).collect::<Vec<_>>().join(",\n  ");
    format!(
        "Criteria:\n  {criteria}\n\nExamples:\n  datr induce nouns.csv -o nouns.dtr\n  \
         datr induce new.csv --extend nouns.dtr -o nouns.dtr"
    )
}
