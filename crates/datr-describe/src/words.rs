//! The lexemes of one part of speech, with their forms.

use std::ops::Index;

use compact_str::CompactString;
use datr_eval::{AtomPath, NodeId};
use smallvec::SmallVec;

/// A position in [`Words::cells`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellId(pub(crate) usize);

/// A position in [`Words::lexemes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LexemeId(pub(crate) usize);

/// Lexemes that inflect for the same cells.
#[derive(Clone, Debug, Default)]
pub struct Words {
    /// The part of speech, such as `n` or `verb`, if the theory gives it.
    pub part_of_speech: Option<String>,
    /// In the order that the theory shows them.
    pub cells: Vec<Cell>,
    /// The best examples first. The order in which they are written does not count.
    pub lexemes: Vec<Lexeme>,
}

/// A cell of the paradigm.
#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// Its path, less what all the paths start with.
    pub tags: Vec<CompactString>,
    pub(crate) path: AtomPath,
}

/// A word with its paradigm.
#[derive(Clone, Debug)]
pub struct Lexeme {
    /// Its node.
    pub node: NodeId,
    /// Its citation form.
    pub lemma: String,
    /// The cells that it fills, in order.
    pub forms: Vec<Form>,
    /// The shown paths that hold no forms, such as `gender`, with their values.
    pub(crate) attributes: Vec<(CompactString, CompactString)>,
}

/// What fills a cell.
#[derive(Clone, Debug)]
pub struct Form {
    /// The cell.
    pub cell: CellId,
    /// At least one.
    pub variants: SmallVec<[CompactString; 1]>,
}

impl CellId {
    pub(crate) fn index(self) -> usize {
        self.0
    }
}

impl Words {
    /// The id of each cell, in order.
    pub fn cell_ids(&self) -> impl Iterator<Item = CellId> {
        (0..self.cells.len()).map(CellId)
    }

    /// The id of each lexeme, in order.
    pub fn lexeme_ids(&self) -> impl Iterator<Item = LexemeId> {
        (0..self.lexemes.len()).map(LexemeId)
    }
}

impl Index<CellId> for Words {
    type Output = Cell;

    fn index(&self, cell: CellId) -> &Cell {
        &self.cells[cell.0]
    }
}

impl Index<LexemeId> for Words {
    type Output = Lexeme;

    fn index(&self, lexeme: LexemeId) -> &Lexeme {
        &self.lexemes[lexeme.0]
    }
}

impl Cell {
    /// Its tags, with spaces between them.
    pub fn name(&self) -> String {
        self.tags.join(" ")
    }
}

impl Lexeme {
    /// The variants in `cell`, which are none if the lexeme lacks it.
    pub fn variants(&self, cell: CellId) -> &[CompactString] {
        let found = self.forms.binary_search_by_key(&cell, |form| form.cell);
        found.map_or(&[], |index| &self.forms[index].variants)
    }

    /// The first variant in `cell`.
    pub fn form(&self, cell: CellId) -> Option<&str> {
        self.variants(cell).first().map(CompactString::as_str)
    }
}

#[cfg(test)]
impl Words {
    /// A lexeme for each row, in which an empty form is a gap.
    pub(crate) fn of_rows(rows: &[Vec<impl AsRef<str>>]) -> Self {
        let node = datr_eval::Theory::from_text("A: <> == a.").unwrap().nodes()[0];
        let lexeme = |row: &Vec<_>| {
            let texts =
                row.iter().map(AsRef::<str>::as_ref).enumerate().filter(|it| !it.1.is_empty());
            let forms = texts
                .map(|(cell, text)| Form { cell: CellId(cell), variants: [text.into()].into() });
            Lexeme { node, lemma: String::new(), forms: forms.collect(), attributes: Vec::new() }
        };
        let cells = vec![Cell::default(); rows[0].len()];
        Self { part_of_speech: None, cells, lexemes: rows.iter().map(lexeme).collect() }
    }
}
