//! `datr inflect`.

use super::Outcome;
use crate::Failure;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Result<Outcome, Failure> {
    Err(Failure::Usage("`datr inflect` is not built yet".into()))
}
