//! Segmentation: from whole forms to facts about prefixes, stems and endings.
//!
//! This is the abstracting rule for paths. Each form becomes `"<prefix>" "<stem>" "<ending>"`, and
//! the three are facts of their own, which the search can then let classes inherit separately.

mod alternations;
mod anchors;
mod cuts;
mod fit;
mod grades;
mod identities;
mod paradigms;
mod shapes;
mod tag_order;
mod tiers;

use std::cmp::Reverse;
use std::sync::Arc;

use compact_str::CompactString;

use crate::Error;
use crate::analysis::{Analysis, Fact, Reach, Symbol};
use crate::units::Unit;

/// Different paradigms times cells, in one part of speech. The search holds about 400 bytes for each.
const MAX_SIZE: usize = 10_000_000;

/// A position in [`Inventory::cells`].
pub(crate) type Slot = u32;

/// The paradigms of one part of speech.
pub(crate) struct Inventory {
    /// The paths of the cells that hold forms, in the order in which to write them.
    pub(crate) cells: Vec<Vec<CompactString>>,
    /// The paths of the cells that are never cut.
    pub(crate) attributes: Vec<Vec<CompactString>>,
    /// The path that gives the lemma, if lexemes have one.
    pub(crate) lemma: Option<CompactString>,
    /// How many first atoms of each cell's path say nothing about the cell, as `<n>` or `<mor>`.
    pub(crate) heading: usize,
    /// Whether the rest of each path is a set of tags, whose order is ours to choose.
    pub(crate) tags_may_move: bool,
    /// What holds of a cell that a lexeme does not fill.
    pub(crate) unfilled: Fact,
    pub(crate) reach: Reach,
    /// Every atom in any path of the input, sorted. Paths of our own must avoid them.
    pub(crate) taken: Arc<[CompactString]>,
    pub(crate) lexemes: Vec<Lexeme>,
}

#[derive(Debug, Default)]
pub(crate) struct Lexeme {
    pub(crate) object: u32,
    /// The lemma and then all forms, end to end.
    units: Vec<Unit>,
    lemma_end: u32,
    /// The cell of each form, and where the form ends. A cell may have several.
    forms: Vec<(Slot, u32)>,
    /// By position in [`Inventory::attributes`].
    pub(crate) attributes: Vec<(usize, Vec<Symbol>)>,
}

impl Lexeme {
    pub(crate) fn new(object: u32, lemma: impl IntoIterator<Item = Unit>) -> Self {
        let units: Vec<Unit> = lemma.into_iter().collect();
        Self { object, lemma_end: units.len() as u32, units, ..Self::default() }
    }

    /// Forms must be added in the order of their cells.
    pub(crate) fn add_form(&mut self, slot: Slot, form: impl IntoIterator<Item = Unit>) {
        self.units.extend(form);
        self.forms.push((slot, self.units.len() as u32));
    }

    fn lemma(&self) -> Option<&[Unit]> {
        (self.lemma_end > 0).then(|| &self.units[..self.lemma_end as usize])
    }

    /// The cells whose only form is the lemma.
    fn citation_cells(&self) -> impl Iterator<Item = Slot> {
        let slot_at = |index: usize| self.forms.get(index).map(|form| form.0);
        let alone = move |index: usize| {
            slot_at(index + 1) != slot_at(index) && slot_at(index.wrapping_sub(1)) != slot_at(index)
        };
        let forms = self.forms().enumerate();
        let cited =
            forms.filter(move |(index, (_, form))| self.lemma() == Some(form) && alone(*index));
        cited.map(|(_, (slot, _))| slot)
    }

    fn forms(&self) -> impl Iterator<Item = (Slot, &[Unit])> {
        let starts = std::iter::once(self.lemma_end).chain(self.forms.iter().map(|form| form.1));
        let forms = self.forms.iter().zip(starts);
        forms.map(|(&(slot, end), start)| (slot, &self.units[start as usize..end as usize]))
    }
}

pub(crate) fn segment(inventory: &Inventory) -> Result<Analysis, Error> {
    let mut citations = vec![0; inventory.cells.len()];
    let cited = inventory.lexemes.iter().flat_map(Lexeme::citation_cells);
    cited.for_each(|slot| citations[slot as usize] += 1);
    let usual = (0..).zip(citations).filter(|(_, count)| 4 * count > inventory.lexemes.len());
    // Nearly equal counts are ties, or one defective lexeme would decide between two cells.
    let citation = usual
        .min_by_key(|&(_, count)| Reverse(5 * count / (inventory.lexemes.len() + 1)))
        .map(|(slot, _)| slot);

    let shapes = shapes::shapes(&inventory.lexemes);
    let cells = inventory.cells.len();
    let cuts = cuts::cuts(&shapes, cells);
    let (stems, zones) = grades::grade(&shapes, &cuts, citation);
    let tiers = tiers::Tiers::new(inventory, &shapes, &cuts, &stems);

    let mut analysis = Analysis::new(tiers.paths(inventory, &inventory.cells), inventory.reach);
    analysis.roots.paths = tiers::root_paths(inventory, &zones);
    analysis.roots.rare = grades::rare(&zones);
    let builder = paradigms::Builder::new(inventory, &tiers, &zones, citation);
    for ((shape, cuts), stems) in shapes.iter().zip(&cuts).zip(&stems) {
        builder.add_shape(&mut analysis, shape, cuts, stems);
        if analysis.paradigms.len() * cells > MAX_SIZE {
            return Err(Error::TooLarge { cells, limit: MAX_SIZE / cells });
        }
    }
    identities::state_identities(&mut analysis, &tiers, cells);
    analysis.sort();
    if inventory.tags_may_move {
        tag_order::reorder(&mut analysis, inventory, &tiers);
    }
    alternations::share_alternations(&mut analysis);
    Ok(analysis)
}
