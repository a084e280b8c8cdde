//! A lexeme's forms, laid out as in a grammar.

mod grid;
mod layout;
mod sheet;
mod workbook;

use std::fmt;

use compact_str::CompactString;

pub use self::grid::Grid;
use self::grid::printable;
use self::layout::Cell;
pub use self::workbook::{WorkbookError, workbook};
pub(crate) use self::workbook::{new_workbook, text_format};

/// Stands between the variants of a cell.
pub(crate) const VARIANTS: &str = " / ";

/// The forms of one lexeme. It displays as its title and its grids, aligned for any script.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paradigm {
    /// The lemma.
    pub title: String,
    cells: Vec<Cell>,
}

impl Paradigm {
    /// A paradigm with no cells yet.
    pub fn new(title: String) -> Self {
        Self { title, cells: Vec::new() }
    }

    /// Adds a cell with its variants, or with none if the form does not exist.
    pub fn add(&mut self, tags: Vec<CompactString>, variants: &[String]) {
        let forms =
            if variants.is_empty() { Grid::DASH.to_owned() } else { variants.join(VARIANTS) };
        self.cells.push(Cell { tags, forms });
    }

    /// Whether it has no cells.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The cells that fit no grid as a list, if there are any, and then the grid, if there is one.
    pub fn grids(&self) -> Vec<Grid> {
        layout::arrange(&self.cells, |tags| tags.join(" "))
    }
}

impl fmt::Display for Paradigm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{}", printable(&self.title))?;
        self.grids().iter().try_for_each(|grid| grid.fmt(formatter))
    }
}
