//! The files and sheets of the inputs, each with its layout.

use crate::delimited::{self, may_be_quoted};
use crate::dialect::Dialect;
use crate::field::Format;
use crate::grid::{Grid, Origin};
use crate::input::Content;
use crate::layout::{Hints, Layout, Shape};
use crate::{Error, Input, Kind, Notice, Options, Spelling, workbook};

/// A file or sheet whose layout is known.
#[derive(Debug)]
pub(crate) struct Part<'a> {
    pub(crate) grid: Grid,
    pub(crate) layout: Layout,
    pub(crate) input: &'a Input,
}

impl<'a> Part<'a> {
    pub(crate) fn of(mut grid: Grid, input: &'a Input, hints: Hints<'_>) -> Result<Self, Error> {
        let mut layout = Layout::find(&mut grid, &input.catalogue, hints);
        // Between tabs, `"` is a letter in UniMorph, but spreadsheet programs quote with it.
        let is_plain =
            |it: &Layout| matches!(it.kind, Kind::UniMorph | Kind::FormFirst | Kind::Pairs);
        if let (Content::Text(text), Origin::Text(Dialect { separator: '\t', quotes: false })) =
            (&input.content, &grid.origin)
            && !layout.as_ref().is_ok_and(is_plain)
            && may_be_quoted(text)
        {
            grid = delimited::cut(Dialect::QUOTED_TABS, &input.name, text)?;
            layout = Layout::find(&mut grid, &input.catalogue, hints);
        }
        Ok(Self { grid, layout: layout?, input })
    }

    pub(crate) fn spelling(&self) -> Spelling {
        match &self.layout.shape {
            Shape::Paralex(columns) => columns.spelling,
            Shape::Field(Format::Cldf(spelling)) => *spelling,
            Shape::Wide(_) | Shape::Long(_) | Shape::Blocks(_) | Shape::Field(_) => {
                Spelling::Letters
            }
        }
    }
}

pub(crate) fn grids(
    input: &Input,
    options: &Options,
    notices: &mut Vec<Notice>,
) -> Result<Vec<Grid>, Error> {
    let name = &input.name;
    match &input.content {
        Content::Text(text) => Ok(vec![delimited::cut(delimited::dialect_of(text), name, text)?]),
        Content::Rows(rows) => Ok(vec![Grid::of_rows(name, Origin::Memory, rows)]),
        Content::Workbook(bytes) => {
            workbook::sheets(name, bytes, options.sheet.as_deref(), notices)
        }
    }
}
