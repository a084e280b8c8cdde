//! `datr query`.

mod completion;
mod prompt;

use std::io::IsTerminal;
use std::path::PathBuf;

use datr_commands::{AnswerFormat, Finder, query};

use crate::arguments::{EncodingArgs, answer_format};
use crate::disk::STDIN;
use crate::failure::Failure;
use crate::outcome::{Outcome, print_replies};
use crate::{lines, output};

/// Answer queries, given as arguments, on standard input or at a prompt
#[derive(clap::Args)]
#[command(after_help = "Examples:
  datr query theories/verbs.dtr 'Love:<mor past>'
  datr query theories/verbs.dtr Come mor past participle --explain
  datr query theories/russian-nouns.dtr рыба gen.pl")]
pub(super) struct Args {
    /// The theory's file, or - for standard input
    theory: PathBuf,
    /// 'Love:<mor past>', or a node or lemma with a cell's tags, or alone for all its shown paths
    #[arg(value_name = "QUERY")]
    queries: Vec<String>,
    /// How to print answers
    #[arg(long, value_parser = answer_format(), default_value = "dtr")]
    format: AnswerFormat,
    /// Show how each answer is derived
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    input: EncodingArgs,
}

pub(super) fn run(args: Args) -> Result<Outcome, Failure> {
    let options = query::Options { format: args.format, explain: args.explain };
    let is_streaming = args.queries.is_empty() || args.queries == ["-"];
    if is_streaming {
        lines::require_free_stdin(&args.theory, "queries")?;
    }
    if args.queries.is_empty() && std::io::stdin().is_terminal() {
        return prompt::run(&args.theory, args.input, options);
    }
    let theory = args.input.loader().theory(&args.theory)?;
    let (outcome, replies) = if is_streaming {
        let stream = query::Stream::new(&theory, STDIN.into(), options);
        let outcome = lines::answer_each(|block| stream.answer(block.first_line, block.text))?;
        (outcome, stream.finish()?)
    } else {
        (Outcome::Done, query::run(&Finder::new(&theory), &args.queries, options)?)
    };
    Ok(outcome.max(output::to_stdout(|out| print_replies(replies, out))?))
}
