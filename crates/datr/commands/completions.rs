//! `datr completions`.

use clap_complete::{Generator, Shell};

use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::output;

/// Print a script that lets a shell complete datr's commands and options
#[derive(clap::Args)]
#[command(after_help = "Example:\n  datr completions fish > ~/.config/fish/completions/datr.fish")]
pub(super) struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub(super) fn run(args: Args, mut command: clap::Command) -> Result<Outcome, Failure> {
    command.build();
    // Some generators panic on a closed pipe, which memory cannot be.
    let mut script = Vec::new();
    args.shell.generate(&command, &mut script);
    output::to_stdout(|out| Ok(out.write_all(&script)?))?;
    Ok(Outcome::Done)
}
