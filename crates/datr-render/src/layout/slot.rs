//! The unit that is ordered and placed.

use super::extent::Extent;

/// Room in one layer for a box, a label or a passing edge.
#[derive(Debug, Default)]
pub(super) struct Slot {
    pub(super) layer: usize,
    pub(super) size: Extent,
    pub(super) across: f64,
    /// Whether some edge starts, ends or passes here. Other slots stay out of the layers.
    pub(super) is_used: bool,
    /// The linked slots in the layers before and after, each with the strength of its pull.
    pub(super) before: Vec<(usize, f64)>,
    pub(super) after: Vec<(usize, f64)>,
}
