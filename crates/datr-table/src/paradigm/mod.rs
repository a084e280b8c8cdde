//! A lexeme's forms, laid out as in a grammar.

mod layout;
mod workbook;

use std::fmt;

use compact_str::CompactString;
use unicode_width::UnicodeWidthStr;

pub use self::workbook::{WorkbookError, workbook};
pub(crate) use self::workbook::{new_workbook, text_format};

const GUTTER: &str = "  ";

/// Stands between the variants of a cell.
pub(crate) const VARIANTS: &str = " / ";

/// The forms of one lexeme. It displays as its title and its grids, aligned for any script.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paradigm {
    /// The lemma.
    pub title: String,
    cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Cell {
    tags: Vec<CompactString>,
    forms: String,
}

/// Rows of text, all of one length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The headings of the columns; empty for a plain list of paths and forms.
    pub header: Vec<String>,
    /// How many fields at the start of each row are labels. A label like the one above is blank.
    pub labels: usize,
    /// The rows below the header.
    pub rows: Vec<Vec<String>>,
}

impl Grid {
    /// Stands for a cell that has no value.
    pub const DASH: &str = "—";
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

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_header = !self.header.is_empty();
        let rows = has_header.then_some(&self.header).into_iter().chain(&self.rows);
        let rows: Vec<Vec<_>> =
            rows.map(|row| row.iter().map(|field| printable(field)).collect()).collect();
        let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(widest).collect();
        let mut line = String::new();
        for (index, row) in rows.iter().enumerate() {
            line.clear();
            for (field, width) in row.iter().zip(&widths) {
                line.extend([GUTTER, field]);
                line.extend(std::iter::repeat_n(' ', width - field.width()));
            }
            writeln!(formatter, "{}", line.trim_end())?;
            if index == 0 && has_header {
                let length = widths.iter().sum::<usize>() + GUTTER.len() * (widths.len() - 1);
                writeln!(formatter, "{GUTTER}{}", "─".repeat(length))?;
            }
        }
        Ok(())
    }
}

/// `text` on one line. Right-to-left text gets a left-to-right mark after it, without which a
/// terminal would run neighbouring columns together in reverse order.
fn printable(text: &str) -> std::borrow::Cow<'_, str> {
    let is_right_to_left =
        |c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
    if !text.contains(|c: char| c.is_control() || is_right_to_left(c)) {
        return text.into();
    }
    let mark = if text.contains(is_right_to_left) { "\u{200e}" } else { "" };
    (text.replace(char::is_control, " ") + mark).into()
}
