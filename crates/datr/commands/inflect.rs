//! `datr inflect`: the forms of words never seen.

use std::io::IsTerminal;
use std::path::PathBuf;

use datr_commands::inflect;
use datr_commands::inflect::{Guesser, Marks, Request, RowFormat};
use datr_inflect::Inflector;
use datr_table::Table;

use crate::arguments::{EncodingArgs, TableArgs};
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::output::Output;
use crate::terminal;
use crate::terminal::told;

/// Guess the forms of unseen words from examples
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("job").required(true).args(["words", "fill", "test"]),
    override_usage = "datr inflect [OPTIONS] <EXAMPLES> <WORD...|--fill <TABLE>|--test <TABLE>>",
    after_help = "Examples:\n  datr inflect nouns.csv hortus\n  datr inflect nouns.csv --fill new.csv -o filled.csv"
)]
pub(super) struct Args {
    /// A table of any kind, or a theory, whose shown answers are the examples
    #[arg(value_name = "EXAMPLES")]
    examples: PathBuf,
    /// Lemmas whose paradigms to print, as rows of lemma, form and tags
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// Print TABLE with each empty form filled in; its other forms count as examples
    #[arg(long, value_name = "TABLE")]
    fill: Option<PathBuf>,
    /// Guess the forms of TABLE, and print the accuracy and the commonest errors
    #[arg(long, value_name = "TABLE")]
    test: Option<PathBuf>,
    /// Follow each guess with its confidence, rule, examples and runners-up
    #[arg(long, conflicts_with = "test")]
    explain: bool,
    /// Mark unsure guesses in the output, with rows of comment [default on a terminal]
    #[arg(long, conflicts_with = "test")]
    mark: bool,
    /// Give only this cell of each WORD, such as gen.pl or 'N;GEN;PL'; may be repeated
    #[arg(long = "cell", value_name = "TAGS", conflicts_with_all = ["fill", "test", "pos"])]
    cells: Vec<String>,
    /// The part of speech of the WORDs, such as N [default: told from their spelling]
    #[arg(long, value_name = "TAG", conflicts_with_all = ["fill", "test"])]
    pos: Option<String>,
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
    let read = |path: &PathBuf| loader.inputs(&[path], args.table.options());
    let examples = inflect::examples(read(&args.examples)?, &loader)?;
    let gapped = args.fill.as_ref().map(read).transpose()?;
    let answers = args.test.as_ref().map(read).transpose()?;
    let output = Output::new(args.output.as_deref(), &loader)?;
    if args.explain || answers.is_some() {
        inflect::check_output_of_report(output.file())?;
    }
    let examples = told(examples);
    match (gapped, answers) {
        (Some(gapped), _) if args.explain => {
            let rows = told(inflect::explain_gaps(&examples, &gapped)?);
            output.write(|out| Ok(RowFormat::UniMorph.write(&rows, Marks::Noted, out)?))?;
        }
        (Some(gapped), _) => {
            let filled = inflect::fill(&examples, &gapped, output.file(), args.marks(&output))?;
            output.write_all(filled.value)?;
            terminal::tell(&filled.messages);
        }
        (None, Some(answers)) => {
            output.write_all(told(inflect::test(&examples, answers)?).to_string())?;
        }
        (None, None) => write_paradigms(&examples, &args, &output)?,
    }
    Ok(Outcome::Done)
}

fn write_paradigms(examples: &Table, args: &Args, output: &Output) -> Result<(), Failure> {
    let format = RowFormat::for_output(output.file())?;
    let inflector = Inflector::new(examples);
    let request = Request {
        cells: args.cells.clone(),
        known: Vec::new(),
        part_of_speech: args.pos.clone(),
        explain: args.explain,
    };
    let guesser = told(Guesser::new(&inflector, &request)?);
    let (marks, mut rows) = (args.marks(output), Vec::new());
    for word in &args.words {
        rows.append(&mut told(guesser.paradigm(word)?));
    }
    output.write(|out| Ok(format.write(&rows, marks, out)?))?;
    terminal::tell(marks.note(&rows).filter(|_| !args.explain).as_slice());
    Ok(())
}

impl Args {
    /// A pipe or a file may be read by a program that expects nothing but the forms.
    fn marks(&self, output: &Output) -> Marks {
        let is_read_by_eye = output.file().is_none() && std::io::stdout().is_terminal();
        if (self.mark || is_read_by_eye) && !self.explain { Marks::Written } else { Marks::Noted }
    }
}
