//! A table arranged so that the lexemes and cells most like a given one are quick to find.

use std::sync::OnceLock;

use datr_morph::spread;
use datr_table::{CellId, Entry, Lexeme, Role, Table};
use rustc_hash::FxHashSet;

use super::{Reason, Suspect};
use crate::contrasts::Contrasts;
use crate::rank::Rank;
use crate::tags::Tags;

/// A form's models are this many lexemes that end most like its own, and this many from all over.
const NEAR_MODELS: usize = 140;
const FAR_MODELS: usize = 60;

/// How many of the cells nearest to one are listed.
const NEAR_CELLS: usize = 64;

pub(super) struct Index<'a> {
    pub(super) table: &'a Table,
    /// For each rank, the lexeme's position in the table.
    positions: Vec<usize>,
    /// For each cell, the lexemes that have a form in it, in order.
    holders: Vec<Vec<Rank>>,
    /// The cells of attributes that sort lexemes into a few kinds, as a gender does and a gloss not.
    pub(super) classifiers: Vec<CellId>,
    /// The cells with forms in the order that people expect, and each cell's position there.
    row: Vec<CellId>,
    columns: Vec<usize>,
    /// For each cell, the endings of some of its forms.
    endings: Vec<OnceLock<Vec<(Rank, &'a str)>>>,
    contrasts: Contrasts,
    tags: Vec<Tags>,
    near_cells: Vec<OnceLock<Vec<CellId>>>,
}

impl<'a> Index<'a> {
    pub(super) fn new(table: &'a Table) -> Self {
        let mut positions: Vec<usize> = (0..table.lexemes.len()).collect();
        positions.sort_by_cached_key(|&at| Vec::from_iter(table.lexemes[at].lemma.bytes().rev()));
        let contrasts = Contrasts::new(&[table]);
        let mut holders = vec![Vec::new(); table.cells.len()];
        for (rank, &position) in (0..).map(Rank).zip(&positions) {
            for (entry, _) in forms(table, &table.lexemes[position]) {
                let holders = &mut holders[entry.cell.index()];
                holders.extend((holders.last() != Some(&rank)).then_some(rank));
            }
        }
        let tags = table.cells.iter().map(|cell| contrasts.tags(&cell.tags)).collect();
        let (mut row, mut columns) = (table.display_order.clone(), vec![0; table.cells.len()]);
        row.retain(|&cell| !holders[cell.index()].is_empty());
        row.iter().enumerate().for_each(|(column, &cell)| columns[cell.index()] = column);
        let endings = vec![OnceLock::new(); table.cells.len()];
        let near_cells = vec![OnceLock::new(); table.cells.len()];
        Self {
            table,
            positions,
            holders,
            classifiers: classifiers(table),
            row,
            columns,
            endings,
            contrasts,
            tags,
            near_cells,
        }
    }

    pub(super) fn ranks(&self) -> impl Iterator<Item = Rank> + use<> {
        (0..self.positions.len()).map(Rank::new)
    }

    pub(super) fn lexeme(&self, lexeme: Rank) -> &'a Lexeme {
        &self.table.lexemes[self.positions[lexeme.index()]]
    }

    /// The forms of `lexeme` by cell, without its attributes.
    pub(super) fn forms(
        &self,
        lexeme: Rank,
    ) -> impl Iterator<Item = (&'a Entry, &'a str)> + use<'a> {
        forms(self.table, self.lexeme(lexeme))
    }

    /// The other lexemes by which the form of `lexeme` in `cell` is assessed.
    pub(super) fn models(&self, lexeme: Rank, cell: CellId) -> Vec<Rank> {
        let holders = &self.holders[cell.index()];
        let middle = holders.partition_point(|&holder| holder < lexeme);
        let mut models = holders[around(middle, NEAR_MODELS, holders.len())].to_vec();
        let far =
            if holders.len() <= NEAR_MODELS + FAR_MODELS { holders.len() } else { FAR_MODELS };
        models.extend(spread(holders, far));
        models.retain(|&model| model != lexeme);
        models.sort_unstable();
        models.dedup();
        models
    }

    /// The other cells whose tags are most like those of `cell`, the nearest first.
    pub(super) fn cells_near(&self, cell: CellId) -> &[CellId] {
        self.near_cells[cell.index()].get_or_init(|| {
            let mut cells: Vec<_> =
                CellId::below(self.tags.len()).filter(|&it| it != cell).collect();
            let tags = |cell: CellId| &self.tags[cell.index()];
            cells.sort_by_cached_key(|&other| tags(other).distance(tags(cell)));
            cells[..cells.len().min(NEAR_CELLS)].to_vec()
        })
    }

    /// The position of `cell` in a row that has all the cells with forms.
    pub(super) fn column(&self, cell: CellId) -> usize {
        self.columns[cell.index()]
    }

    pub(super) fn cell_at(&self, column: usize) -> Option<CellId> {
        self.row.get(column).copied()
    }

    /// The share of the forms in `cell` that end as `form` does, leaving out those of `lexeme`.
    pub(super) fn share_ending_like(&self, cell: CellId, form: &str, lexeme: Rank) -> f32 {
        let endings = self.endings[cell.index()].get_or_init(|| {
            let holders = spread(&self.holders[cell.index()], NEAR_MODELS + FAR_MODELS);
            holders
                .filter_map(|&it| Some((it, ending(self.lexeme(it).forms(cell).next()?))))
                .collect()
        });
        let wanted = ending(form);
        endings.iter().filter(|it| it.0 != lexeme && it.1 == wanted).count() as f32
            / endings.len() as f32
    }

    pub(super) fn cell_name(&self, cell: CellId) -> String {
        self.contrasts.cell_name(&self.table.cells[cell.index()].tags)
    }

    /// The form of `entry` as a suspect, with no analogy.
    pub(super) fn suspect(
        &self,
        (lexeme, entry): (Rank, &Entry),
        expected: String,
        confidence: f32,
        reason: Reason,
    ) -> Suspect {
        Suspect {
            lexeme: self.positions[lexeme.index()],
            lemma: self.lexeme(lexeme).lemma.to_string(),
            cell: Some(entry.cell),
            tags: self.cell_name(entry.cell),
            place: entry.place,
            form: entry.value.form().unwrap_or_default().to_owned(),
            expected,
            confidence: confidence.min(0.9999),
            reason,
            analogy: None,
            others: Vec::new(),
        }
    }
}

/// The last two characters of `word`.
pub(super) fn ending(word: &str) -> &str {
    &word[word.char_indices().nth_back(1).map_or(0, |(at, _)| at)..]
}

fn classifiers(table: &Table) -> Vec<CellId> {
    let is_classifier = |&cell: &CellId| {
        let values = || table.lexemes.iter().filter_map(|lexeme| lexeme.forms(cell).next());
        table.cells[cell.index()].role == Role::Attribute
            && 3 * FxHashSet::from_iter(values()).len() <= values().count()
    };
    CellId::below(table.cells.len()).filter(is_classifier).collect()
}

fn forms<'a>(table: &'a Table, lexeme: &'a Lexeme) -> impl Iterator<Item = (&'a Entry, &'a str)> {
    let entries = lexeme.entries.iter();
    let inflected = entries.filter(|entry| table.cells[entry.cell.index()].role == Role::Form);
    inflected.filter_map(|entry| Some((entry, entry.value.form()?)))
}

/// The `width` positions of `0..len` that are nearest to `middle`, or all if there are fewer.
pub(super) fn around(middle: usize, width: usize, len: usize) -> std::ops::Range<usize> {
    let start = middle.saturating_sub(width / 2).min(len.saturating_sub(width));
    start..len.min(start + width)
}
