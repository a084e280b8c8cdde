//! `datr diff`.

use std::path::PathBuf;

use datr_commands::{WithMessages, diff};

use crate::arguments::{EncodingArgs, ShowArgs};
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::{output, terminal};

/// List the answers that differ between two theories
#[derive(clap::Args)]
#[command(after_help = "Example:\n  git show HEAD:nouns.dtr | datr diff - nouns.dtr")]
pub(super) struct Args {
    /// The earlier theory, or - for standard input
    old: PathBuf,
    /// The later theory
    new: PathBuf,
    #[command(flatten)]
    show: ShowArgs,
    #[command(flatten)]
    input: EncodingArgs,
}

pub(super) fn run(args: Args) -> Result<Outcome, Failure> {
    let loader = args.input.loader();
    let load = |path| args.show.theory(&loader, path);
    let (old, new) = rayon::join(|| load(&args.old), || load(&args.new));
    let WithMessages { value: differences, messages } = diff::run(&old?, &new?)?;
    output::to_stdout(|out| Ok(diff::write(&differences, out)?))?;
    terminal::tell(&messages);
    Ok(if differences.nodes.is_empty() { Outcome::Done } else { Outcome::FoundFault })
}
