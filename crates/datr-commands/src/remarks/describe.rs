//! What `describe` says of its work.

use std::fmt;

use crate::Level;

/// What `describe` has to say besides its result.
#[derive(Debug)]
pub enum Remark {
    /// Some lists were cut short.
    Abridged,
    /// There are too many cells to compare each with each.
    CellsLeftOut,
}

impl Remark {
    pub(crate) fn level(&self) -> Level {
        match self {
            Self::Abridged | Self::CellsLeftOut => Level::Note,
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Abridged => {
                f.write_str("long lists are cut short or sampled; `--all` gives them whole")
            }
            Self::CellsLeftOut => {
                write!(f, "at most {MOST_CSV_CELLS} cells are compared; `--show` chooses which")
            }
        }
    }
}

/// The pairs of so many cells take some minutes, and those of ten times as many would take hours.
pub(crate) const MOST_CSV_CELLS: usize = 300;
