//! The one shape that every kind of table is read into.

use compact_str::CompactString;

use crate::Spelling;

/// Lexemes by cells. All text is in NFC.
///
/// Cells and lexemes are sorted by their content, so the order of rows and files leaves no trace
/// except in each [`Place`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// Every cell that some row or column names.
    pub cells: Vec<Cell>,
    /// Every lexeme, by lemma and then part of speech.
    pub lexemes: Vec<Lexeme>,
    /// How forms are written.
    pub spelling: Spelling,
    /// Every cell once, as people expect them: in the order of a wide table's columns or of a
    /// Paralex package's cells, and otherwise in the order that grammars use.
    pub display_order: Vec<CellId>,
    /// The names of the files and sheets read, which [`Place::input`] indexes.
    pub inputs: Vec<String>,
}

impl Table {
    /// The cell with these lower-case tags, in any order.
    pub fn find_cell(&self, tags: &[impl AsRef<str>]) -> Option<CellId> {
        let wanted = sorted(tags);
        let index = self.cells.binary_search_by(|cell| sorted(&cell.tags).cmp(&wanted)).ok()?;
        Some(index as CellId)
    }

    /// A place as `file:line`.
    pub fn describe(&self, place: Place) -> String {
        let input = self.inputs.get(place.input as usize).map_or("", String::as_str);
        format!("{input}:{}", place.line)
    }
}

fn sorted(tags: &[impl AsRef<str>]) -> Vec<&str> {
    let mut tags: Vec<&str> = tags.iter().map(AsRef::as_ref).collect();
    tags.sort_unstable();
    tags
}

/// The position of a cell in [`Table::cells`].
pub type CellId = u32;

/// A slot of the paradigm. Two cells of a table never have the same multiset of tags.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The tags in lower case, the part of speech among them, in the order that the input has them.
    pub tags: Vec<CompactString>,
    /// What the cell holds.
    pub role: Role,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Inflected forms.
    Form,
    /// Something else, such as a gender or a gloss, which is never cut up or inflected.
    Attribute,
}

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
    /// The input's position in [`Table::inputs`].
    pub input: u32,
    /// The line or spreadsheet row, from 1.
    pub line: u32,
}
