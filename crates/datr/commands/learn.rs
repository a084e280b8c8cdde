//! `datr learn`: Whitehill's self-correcting rules.

mod dialogue;

use std::io::Write;
use std::path::{Path, PathBuf};

use datr_learn::{Learner, RuleList};
use datr_table::{Options, read_pairs};

use super::Outcome;
use crate::input::{EncodingArgs, display_name};
use crate::table_files::{TableArgs, table_inputs};
use crate::terminal::{self, count};
use crate::{Encoding, Failure, output};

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
    /// How to print the rules
    #[arg(long, value_enum, default_value_t = Format::Rules)]
    format: Format,
    /// Write to this file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArgs,
    #[command(flatten)]
    table: TableArgs,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Format {
    /// One a line, in the order tried
    Rules,
    /// A DATR theory in which `Word:<h o u s e>` gives the answer
    Dtr,
}

pub(super) fn run(args: Args) -> Result<Outcome, Failure> {
    let (path, options) = (args.pairs.as_path(), args.table.options());
    if let Some(output) = &args.output {
        output::refuse_input(output, &[path])?;
    }
    let is_new = args.ask && matches!(path.try_exists(), Ok(false));
    let mut learner =
        if is_new { Learner::default() } else { load(path, &options, args.encoding.encoding)? };
    if args.ask {
        dialogue::hold(&mut learner, path, &options, args.encoding.encoding)?;
    } else if learner.is_empty() {
        let name = display_name(path);
        return Err(Failure::Usage(format!("{name} has no pairs; `--ask` lets you type some")));
    }
    let rules = learner.rules();
    output::write(args.output.as_deref(), &[path], |out| {
        match args.format {
            _ if !args.words.is_empty() => return answer(&rules, &args.words, out),
            _ if args.evidence => write!(out, "{}", rules.evidence())?,
            Format::Rules => write!(out, "{rules}")?,
            Format::Dtr => write!(out, "{}", rules.theory())?,
        }
        out.flush()?;
        let (rules, examples) =
            (count(rules.rules().len(), "rule"), count(learner.len(), "example"));
        terminal::say(format_args!("{rules} from {examples}"));
        Ok(Outcome::Done)
    })
}

fn load(path: &Path, options: &Options, encoding: Encoding) -> Result<Learner, Failure> {
    let mut learner = Learner::default();
    for input in table_inputs(path, encoding)? {
        for pair in read_pairs(&input, options)? {
            if let Some(earlier) = learner.teach(&pair.word, &pair.form) {
                let place = format!("{}:{}", display_name(path), pair.line);
                terminal::note(format_args!(
                    "{place}: {}",
                    replaced(&pair.word, &earlier, &pair.form)
                ));
            }
        }
    }
    Ok(learner)
}

fn replaced(word: &str, earlier: &str, later: &str) -> String {
    format!("{word} is given as {earlier} and later as {later}; the later form is used")
}

fn answer(rules: &RuleList, words: &[String], out: &mut dyn Write) -> Result<Outcome, Failure> {
    let mut outcome = Outcome::Done;
    for word in words {
        if let Some(response) = rules.respond(word) {
            writeln!(out, "{word}\t{}\t{}", response.form, response.rule)?;
        } else {
            writeln!(out, "{word}\t\t")?;
            out.flush()?;
            terminal::error(format_args!("no rule matches {word}"));
            outcome = Outcome::FoundFault;
        }
    }
    Ok(outcome)
}
