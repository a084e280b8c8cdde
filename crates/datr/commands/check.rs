//! `datr check`.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use datr_commands::check::Findings;
use datr_commands::{WithMessages, check};
use datr_syntax::Sources;

use crate::arguments::{EncodingArgs, TableArgs};
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::{output, terminal};

/// Find faults in a theory, and check it against its goals, facts and tables
#[derive(clap::Args)]
#[command(after_help = "Examples:
  datr check theories/verbs.dtr
  datr check fixtures/german-nouns.fig5.dtr fixtures/german-nouns.dtr")]
pub(super) struct Args {
    /// The theory's file, or - for standard input
    theory: PathBuf,
    /// Files of facts, or tables, that the theory must give
    facts: Vec<PathBuf>,
    /// Also list the equations that no shown query reaches
    #[arg(long)]
    unused: bool,
    /// How to print what is found
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    input: EncodingArgs,
    #[command(flatten)]
    table: TableArgs,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum Format {
    /// With source lines, for people
    #[default]
    Text,
    /// One object a line
    Json,
}

pub(super) fn run(args: Args) -> Result<Outcome, Failure> {
    let loader = args.input.loader();
    let theory = loader.theory_with_errors(&args.theory)?;
    let facts = loader.inputs(&args.facts, args.table.options())?;
    let WithMessages { value: findings, messages } =
        check::run(&theory, facts, check::Options { unused: args.unused })?;
    let written = match args.format {
        Format::Text => write_text(&findings, theory.sources()),
        Format::Json => output::to_stdout(|out| Ok(findings.write_json(theory.sources(), out)?)),
    };
    match written {
        Ok(()) => terminal::tell(&messages),
        // The verdict must survive `| head`.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => {}
        Err(failure) => return Err(failure),
    }
    Ok(if findings.has_fault() { Outcome::FoundFault } else { Outcome::Done })
}

fn write_text(findings: &Findings, sources: &Sources) -> Result<(), Failure> {
    let WithMessages { value: diagnostics, messages } = findings.first_diagnostics();
    let mut styled = anstream::stdout().lock();
    for diagnostic in diagnostics {
        styled.write_all(format!("{}\n\n", diagnostic.render_styled(sources)).as_bytes())?;
    }
    terminal::tell(&messages);
    output::to_stdout(|out| {
        Ok(findings.mismatches.iter().try_for_each(|mismatch| writeln!(out, "{mismatch}"))?)
    })
}
