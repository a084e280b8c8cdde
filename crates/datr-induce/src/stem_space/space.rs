//! The zones of a paradigm, and how their stems fall back on each other.

use super::fallbacks::Fallbacks;
use crate::classes::Alternant;

#[derive(Clone, Default)]
pub(crate) struct StemSpace {
    /// The zone of each cell that has slots. With none, each class has alternants of its own.
    pub(crate) of_cell: Vec<Alternant>,
    /// How many zones there are. They have the first alternants.
    pub(crate) zones: usize,
    pub(crate) fallbacks: Fallbacks,
}
