//! `datr describe`.

use super::Outcome;
use crate::failure::Failure;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Result<Outcome, Failure> {
    Ok(Outcome::Done)
}
