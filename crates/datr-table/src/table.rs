//! The one shape that every kind of table is read into.

use compact_str::CompactString;

use crate::tags::{self, Tags};
use crate::{Cell, CellId, Cuts, Lexeme, Place, Spelling};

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
        let all = || (0..).map(CellId::new).zip(&self.cells);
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
