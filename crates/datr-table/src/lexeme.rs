//! A lexeme, and what the inputs say of each of its cells.

use compact_str::CompactString;

use crate::CellId;

/// A word with its paradigm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lexeme {
    /// The lemma as written. Homonyms share it.
    pub lemma: CompactString,
    /// The part of speech in lower case, if the input gives one.
    pub part_of_speech: Option<CompactString>,
    /// Sorted by cell and then value, without repeats. Several forms in one cell are variants.
    pub entries: Vec<Entry>,
}

impl Lexeme {
    /// What is said of one cell.
    pub fn entries_of(&self, cell: CellId) -> &[Entry] {
        let rest = &self.entries[self.entries.partition_point(|entry| entry.cell < cell)..];
        &rest[..rest.partition_point(|entry| entry.cell == cell)]
    }

    /// The variants in one cell.
    pub fn forms(&self, cell: CellId) -> impl Iterator<Item = &str> {
        self.entries_of(cell).iter().filter_map(|entry| entry.value.form())
    }
}

/// What one row, or one field of a wide row, says of a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The cell spoken of.
    pub cell: CellId,
    /// What it holds.
    pub value: Value,
    /// Where the input says so.
    pub place: Place,
}

/// The content of a cell. Only forms share a cell with each other.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    /// A form or an attribute, never empty.
    Form(CompactString),
    /// The form is known not to exist.
    Defective,
    /// The row or field is there but empty.
    Unknown,
}

impl Value {
    /// The form, if there is one.
    pub fn form(&self) -> Option<&str> {
        match self {
            Self::Form(form) => Some(form),
            Self::Defective | Self::Unknown => None,
        }
    }
}

/// A line of one of the inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The input's position in [`Table::inputs`](crate::Table::inputs).
    pub input: u32,
    /// The line or spreadsheet row, from 1.
    pub line: u32,
}
