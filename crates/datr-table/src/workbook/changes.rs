//! The changes to be made to a workbook's cells.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::Position;

/// For each sheet's name, the new text of some of its cells, in order.
pub(crate) type Changes<'a> = FxHashMap<&'a str, Vec<(Position, String)>>;

/// Those of the changed cells that are to be shaded, each with its sheet's name.
pub(crate) type Shaded<'a> = FxHashSet<(&'a str, Position)>;

/// The pale yellow of a shaded cell, as red, green and blue.
pub(super) const SHADE: u32 = 0xff_eb_9c;
