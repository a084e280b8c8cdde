//! `datr describe`.

use anyhow::Result;

use crate::bench::Bench;
use crate::page::Text;

pub(super) fn write(_: &Bench, _: &mut Text) -> Result<()> {
    Ok(())
}
