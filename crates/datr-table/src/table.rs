//! The one shape that every kind of table is read into.

use compact_str::CompactString;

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

/// A line of one of the inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The input's position among those read, from 0.
    pub input: u32,
    /// The line or spreadsheet row, from 1.
    pub line: u32,
}

/// How forms are written, and so where they may be cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spelling {
    /// Ordinary text, whose units are graphemes.
    #[default]
    Letters,
    /// Phonemes with spaces between them.
    Phonemes,
}
