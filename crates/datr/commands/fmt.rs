//! `datr fmt`.

use std::path::{Path, PathBuf};

use datr_commands::{count, fmt};

use crate::arguments::EncodingArgs;
use crate::disk::is_dash;
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::output::Output;
use crate::{output, terminal};

/// Rewrite theories in the standard layout, keeping every comment
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  datr fmt nouns.dtr\n  datr fmt --check theories/*.dtr")]
pub(super) struct Args {
    /// The files to format in place; - formats standard input to standard output
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Change nothing; name the files that are not formatted, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    input: EncodingArgs,
}

/// One bad file does not stop the others.
pub(super) fn run(args: Args) -> Result<Outcome, Failure> {
    let (mut outcome, mut failed) = (Outcome::Done, 0);
    for path in &args.files {
        match format_file(path, &args) {
            Ok(Outcome::Done) => {}
            Ok(Outcome::FoundFault) => outcome = Outcome::FoundFault,
            Err(failure @ Failure::Output(_)) => return Err(failure),
            Err(failure) => {
                terminal::report_failure(failure);
                failed += 1;
            }
        }
    }
    if failed > 0 {
        return Err(Failure::Usage(format!("{} left unformatted", count(failed, "file"))));
    }
    Ok(outcome)
}

fn format_file(path: &Path, args: &Args) -> Result<Outcome, Failure> {
    let loader = args.input.loader();
    let (source, original) = loader.source_to_rewrite(path)?;
    let (name, text, formatted) = (source.name(), source.text(), fmt::run(&source)?);
    if args.check {
        if formatted == text {
            return Ok(Outcome::Done);
        }
        output::to_stdout(|out| Ok(writeln!(out, "{name} is not formatted")?))?;
        return Ok(Outcome::FoundFault);
    }
    if is_dash(path) {
        output::to_stdout(|out| Ok(out.write_all(formatted.as_bytes())?))?;
    } else if formatted != text {
        Output::new(Some(path), &loader)?.write_all(original.encode(&formatted)?)?;
    }
    Ok(Outcome::Done)
}
