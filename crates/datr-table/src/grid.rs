//! Rows of fields, whether they come from text or from a sheet.

use std::ops::Range;

use compact_str::CompactString;
use rustc_hash::FxHashSet;

use crate::dialect::Dialect;
use crate::text::{nfc, trim};
use crate::{Error, Problem};

/// How many rows are looked at for what any row would show, such as the separator.
pub(crate) const SAMPLE: usize = 200;

/// One file or sheet, without its blank rows.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) name: String,
    pub(crate) origin: Origin,
    /// The cells of a sheet that a spreadsheet program has made into something other than text.
    pub(crate) non_text: Vec<NonText>,
    fields: Vec<CompactString>,
    /// Each row's line, and where its fields end.
    rows: Vec<(u32, usize)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Text(Dialect),
    /// The sheet of this name.
    Sheet(String),
    Memory,
}

/// Where a field is. Lines count from 1 and columns from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position {
    pub(crate) line: u32,
    pub(crate) column: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct NonText {
    pub(crate) position: Position,
    pub(crate) what: &'static str,
}

/// A row that is not blank, its fields trimmed and in NFC.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row<'a> {
    pub(crate) line: u32,
    pub(crate) fields: &'a [CompactString],
}

impl Grid {
    pub(crate) fn new(name: &str, origin: Origin) -> Self {
        let name = name.into();
        Self { name, origin, non_text: Vec::new(), fields: Vec::new(), rows: Vec::new() }
    }

    pub(crate) fn of_rows(name: &str, origin: Origin, rows: &[Vec<String>]) -> Self {
        let mut grid = Self::new(name, origin);
        for (line, row) in (1..).zip(rows) {
            grid.push(line, row.iter().map(String::as_str));
        }
        grid
    }

    /// Adds a row, unless it is blank or a rule such as `---`.
    pub(crate) fn push<'a>(&mut self, line: u32, fields: impl Iterator<Item = &'a str>) {
        let start = self.fields.len();
        self.fields.extend(fields.map(|field| nfc(trim(field))));
        let is_rule = |field: &str| field.len() > 2 && field.bytes().all(|b| b"-=:`".contains(&b));
        if self.fields[start..].iter().all(|field| field.is_empty() || is_rule(field)) {
            self.fields.truncate(start);
        } else {
            self.rows.push((line, self.fields.len()));
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn row(&self, index: usize) -> Row<'_> {
        Row { line: self.rows[index].0, fields: &self.fields[self.span(index)] }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        (0..self.len()).map(|index| self.row(index))
    }

    /// The first rows.
    pub(crate) fn head(&self) -> Vec<Row<'_>> {
        self.rows().take(SAMPLE).collect()
    }

    /// Takes out the rows that `is_unwanted`, and gives their lines.
    pub(crate) fn remove_rows(&mut self, is_unwanted: impl Fn(Row<'_>) -> bool) -> Vec<u32> {
        let lines: Vec<u32> = self.rows().filter(|&row| is_unwanted(row)).map(|r| r.line).collect();
        let (mut start, mut length) = (0, 0);
        let fields = &mut self.fields;
        if !lines.is_empty() {
            self.rows.retain_mut(|(line, end)| {
                let (span, is_kept) = (start..*end, lines.binary_search(line).is_err());
                start = span.end;
                for field in span.filter(|_| is_kept) {
                    fields.swap(length, field);
                    length += 1;
                }
                *end = length;
                is_kept
            });
        }
        lines
    }

    /// Writes out a field that the row leaves to be understood from the row above.
    pub(crate) fn copy_from_above(&mut self, index: usize, column: usize) {
        let above = self.row(index - 1).field(column).into();
        let span = self.span(index);
        if let Some(field) = self.fields[span].get_mut(column) {
            *field = above;
        }
    }

    /// Fails on the first cell that should hold a word but is not text.
    pub(crate) fn require_text(&self, holds_word: impl Fn(Position) -> bool) -> Result<(), Error> {
        let at_fault = self.non_text.iter().find(|cell| holds_word(cell.position));
        at_fault.map_or(Ok(()), |&NonText { position, what }| {
            Err(Problem::NotText { cell: position.address(), what }.at(&self.name, position.line))
        })
    }

    fn span(&self, index: usize) -> Range<usize> {
        index.checked_sub(1).map_or(0, |above| self.rows[above].1)..self.rows[index].1
    }
}

impl Position {
    /// As spreadsheets write it: `C3`.
    pub(crate) fn address(self) -> String {
        rust_xlsxwriter::utility::row_col_to_cell(self.line - 1, self.column as u16)
    }
}

impl<'a> Row<'a> {
    pub(crate) fn field(self, column: usize) -> &'a str {
        self.fields.get(column).map_or("", CompactString::as_str)
    }

    pub(crate) fn at(self, column: usize) -> Position {
        Position { line: self.line, column }
    }

    pub(crate) fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        self.fields.iter().map(CompactString::as_str).filter(|field| !field.is_empty())
    }

    /// The number of fields up to the last that is not empty.
    pub(crate) fn width(self) -> usize {
        self.fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)
    }

    /// The number of empty fields that the row starts with.
    pub(crate) fn indent(self) -> usize {
        self.fields.iter().take_while(|field| field.is_empty()).count()
    }

    /// The fields up to the last that is not empty.
    pub(crate) fn trimmed(self) -> &'a [CompactString] {
        &self.fields[..self.width()]
    }

    /// The row without the fields before `column`.
    pub(crate) fn from(self, column: usize) -> Self {
        Self { fields: self.fields.get(column..).unwrap_or_default(), ..self }
    }

    /// The row without the fields from `column` on.
    pub(crate) fn before(self, column: usize) -> Self {
        Self { fields: &self.fields[..column.min(self.fields.len())], ..self }
    }

    /// Whether only one field is filled, as in a title.
    pub(crate) fn is_lone(self) -> bool {
        self.filled().nth(1).is_none()
    }

    pub(crate) fn has_repeats(self) -> bool {
        let mut seen = FxHashSet::default();
        !self.filled().all(|field| seen.insert(field))
    }

    /// The row as a message quotes it.
    pub(crate) fn text(self) -> String {
        self.filled().collect::<Vec<_>>().join(" ")
    }
}

/// The empty columns that spreadsheets often leave on the left.
pub(crate) fn margin(rows: &[Row<'_>]) -> usize {
    rows.iter().map(|row| row.indent()).min().unwrap_or(0)
}

/// The median width of the rows that are no titles.
pub(crate) fn usual_width(rows: &[Row<'_>]) -> usize {
    let mut widths: Vec<_> = rows.iter().filter(|r| !r.is_lone()).map(|r| r.width()).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(0)
}

/// At most [`SAMPLE`] items, evenly spread, as the neighbours in a sorted list are all alike.
pub(crate) fn spread<T>(items: &[T]) -> impl Iterator<Item = &T> + Clone {
    items.iter().step_by(items.len().div_ceil(SAMPLE).max(1))
}
