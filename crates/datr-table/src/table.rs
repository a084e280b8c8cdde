//! The one shape that every kind of table is read into.

use compact_str::CompactString;

use crate::tags::{self, Tags};
use crate::{Cuts, Spelling};

/// The attribute that says how many tokens of a lexeme a treebank has.
pub const FREQUENCY: &str = "frequency";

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
    /// Where the input cuts its forms into morphs, if [`Options::morphs`](crate::Options) is set.
    pub cuts: Cuts,
    /// Whether forms were gathered from running text, where most cells never occur.
    pub is_from_text: bool,
    /// Every cell once, as people expect them: in the order of a wide table's columns or of a
    /// Paralex package's cells, and otherwise in the order that grammars use.
    pub display_order: Vec<CellId>,
    /// The names of the files and sheets read, which [`Place::input`] indexes.
    pub inputs: Vec<String>,
}

impl Table {
    /// The cell with these tags. Their order and letter case count only where several cells would
    /// fit without them.
    ///
    /// ```
    /// # use datr_table::{Table, parse_cell};
    /// let table = Table::parse("lexeme,cell,orth_form\na,gen.du,x\na,du.gen,y\na,gen.sg,z\n")?;
    /// let form = |name| table.lexemes[0].forms(table.find_cell(&parse_cell(name).ok()?)?).next();
    /// assert_eq!([form("Sg Gen"), form("GEN;DU"), form("du_gen")], ["z", "x", "y"].map(Some));
    /// # Ok::<(), datr_table::Error>(())
    /// ```
    pub fn find_cell(&self, tags: &[impl AsRef<str>]) -> Option<CellId> {
        let wanted: Tags = tags.iter().map(|tag| tag.as_ref().into()).collect();
        let all = || (0..).zip(&self.cells);
        if let Some((id, _)) = all().find(|(_, cell)| cell.tags == wanted) {
            return Some(id);
        }
        let fitting = |key: fn(&[CompactString]) -> Tags| -> Vec<(CellId, &Cell)> {
            let wanted = key(&wanted);
            all().filter(|(_, cell)| key(&cell.tags) == wanted).collect()
        };
        let mut fits = fitting(tags::bag);
        if fits.is_empty() {
            // A Paralex id such as `nom_sg` is one tag, which is typed as two.
            fits = fitting(|tags| tags::bag(&tags::of_header(&tags.join(" "))));
        }
        let in_case = |cell: &Cell| wanted.iter().filter(|tag| cell.tags.contains(tag)).count();
        let closeness =
            |cell: &Cell| (tags::folded(&cell.tags) == tags::folded(&wanted), in_case(cell));
        let best = fits.iter().map(|(_, cell)| closeness(cell)).max()?;
        fits.retain(|(_, cell)| closeness(cell) == best);
        if let [(id, _)] = fits[..] { Some(id) } else { None }
    }

    /// A place as `file:line`.
    pub fn describe(&self, place: Place) -> String {
        let input = self.inputs.get(place.input as usize).map_or("", String::as_str);
        format!("{input}:{}", place.line)
    }
}

/// The position of a cell in [`Table::cells`].
pub type CellId = u32;

/// A slot of the paradigm. Two cells of a table have the same tags in another order or letter
/// case only where that tells their forms apart, as in `1sg 2sg` and `2sg 1sg`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The tags, the part of speech among them, in the order that the input has them. They are in
    /// lower case, but for those whose case tells cells apart.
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
