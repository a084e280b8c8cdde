//! The command line: one module for each subcommand.

mod audit;
mod check;
mod completions;
mod describe;
mod diff;
mod dump;
mod fmt;
mod gloss;
mod graph;
mod induce;
mod inflect;
mod learn;
mod lookup;
mod lsp;
mod query;

use std::ffi::OsString;
use std::io::ErrorKind;

use clap::{CommandFactory, Parser, Subcommand};

use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::terminal;

/// Runs the `datr` command on `arguments`, the program's name first, and gives its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command,
        Err(error) => {
            let _ = error.print();
            return if error.use_stderr() { 2 } else { 0 };
        }
    };
    match command.run() {
        Ok(Outcome::Done) => 0,
        Ok(Outcome::FoundFault) => 1,
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => 0,
        Err(failure) => {
            terminal::report_failure(failure);
            2
        }
    }
}

/// Query DATR lexicons, induce them from tables of forms, and inflect unseen words.
#[derive(Parser)]
#[command(name = "datr", bin_name = "datr", version)]
#[command(
    after_help = "Example:\n  datr induce nouns.csv -o nouns.dtr\n  datr query nouns.dtr Rosa"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Query(query::Args),
    Dump(dump::Args),
    Lookup(lookup::Args),
    Check(check::Args),
    Fmt(fmt::Args),
    Induce(induce::Args),
    Diff(diff::Args),
    Graph(graph::Args),
    Learn(learn::Args),
    Inflect(inflect::Args),
    Gloss(gloss::Args),
    Audit(audit::Args),
    Describe(describe::Args),
    Lsp(lsp::Args),
    Completions(completions::Args),
}

impl Command {
    fn run(self) -> Result<Outcome, Failure> {
        match self {
            Self::Query(args) => query::run(args),
            Self::Dump(args) => dump::run(args),
            Self::Lookup(args) => lookup::run(args),
            Self::Check(args) => check::run(args),
            Self::Fmt(args) => fmt::run(args),
            Self::Induce(args) => induce::run(args),
            Self::Diff(args) => diff::run(args),
            Self::Graph(args) => graph::run(args),
            Self::Learn(args) => learn::run(args),
            Self::Inflect(args) => inflect::run(args),
            Self::Gloss(args) => gloss::run(args),
            Self::Audit(args) => audit::run(args),
            Self::Describe(args) => describe::run(args),
            Self::Lsp(args) => lsp::run(args),
            Self::Completions(args) => completions::run(args, Cli::command()),
        }
    }
}
