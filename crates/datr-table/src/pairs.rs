//! Pairs as a sequence of examples, for a learner to whom their order matters.

use compact_str::CompactString;

use crate::grid::Row;
use crate::layout::{Columns, Hints, Shape};
use crate::part::Part;
use crate::reader::parts_of;
use crate::readers::long::require_fields;
use crate::{Error, Input, Kind, Options, Problem, sheets, text};

/// A word and its form, in NFC.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    /// The first column.
    pub word: CompactString,
    /// The second column.
    pub form: CompactString,
    /// The line or spreadsheet row, from 1.
    pub line: u32,
}

/// The rows of a two-column table in the order written, repeats included. There may be none.
pub fn read_pairs(input: &Input, options: &Options) -> Result<Vec<Pair>, Error> {
    let Part { grid, layout, .. } = match only_part(input, Hints { options, examples: None }) {
        Err(Error { problem: Problem::Empty, .. }) => return Ok(Vec::new()),
        part => part?,
    };
    let columns = match layout.shape {
        Shape::Long(columns) if layout.kind == Kind::Pairs => columns,
        // A header such as `singular, plural` makes a wide table of what are still pairs.
        Shape::Wide(columns) if columns.width == 2 => Columns::pairs(None, 0),
        Shape::Wide(_)
        | Shape::Long(_)
        | Shape::Paralex(_)
        | Shape::Blocks(_)
        | Shape::Field(_) => {
            return Err(Problem::NotPairs(layout.kind).within(&grid.name));
        }
    };
    grid.require_text(|position| position.column < columns.width)?;
    let pair = |row: Row<'_>| {
        require_fields(row, columns.width, &columns)?;
        let [word, form] = [2, 1].map(|from_end| row.field(columns.width - from_end));
        if text::marker(form).is_some() {
            return Err(Problem::NoForm);
        }
        Ok(Pair { word: text::lemma(word)?, form: text::word(form)?, line: row.line })
    };
    grid.rows().map(|row| pair(row).map_err(|problem| problem.at(&grid.name, row.line))).collect()
}

/// The one part of an input that must not have more.
fn only_part<'a>(input: &'a Input, hints: Hints<'_>) -> Result<Part<'a>, Error> {
    let parts = parts_of(input, hints, &mut Vec::new())?;
    <[Part<'_>; 1]>::try_from(parts)
        .map(|[part]| part)
        .map_err(|parts| sheets::choose_one(input, &parts))
}
