//! Making a request of facts or of a table.

use datr_eval::LEMMA;
use datr_induce::Facts;
use datr_lexicon::Lexicon;
use datr_syntax::Path;
use datr_table::Table;
use smallvec::smallvec;

use super::{Cell, Cells, Entry, Gaps, Request, rows};
use crate::Error;
use crate::notation::{Notation, tags};

/// What a theory is extended with.
#[derive(Clone, Copy, Debug)]
pub enum New<'a> {
    /// Facts. A new node's class also answers the paths that they leave out.
    Facts(&'a Facts),
    /// A table. A new lexeme has no value in a cell that the table does not fill.
    Table(&'a Table),
    /// A table whose unknown cells get what a new lexeme's class gives them.
    TableToPredict(&'a Table),
}

impl Request {
    pub(crate) fn new(lexicon: &Lexicon, conditions: &[Path], new: New) -> Result<Self, Error> {
        let mut request = match new {
            New::Facts(facts) => Self::of_facts(lexicon, facts),
            New::Table(table) => rows::request(lexicon, table, Gaps::Empty)?,
            New::TableToPredict(table) => rows::request(lexicon, table, Gaps::Predicted)?,
        };
        let cells = &mut request.cells;
        cells.conditions.extend(
            conditions.iter().filter_map(tags).map(|it| Cell::new(cells.paths.insert_full(it).0)),
        );
        request.cells.fresh = request.fresh_cells(lexicon);
        // That a form does not exist needs no saying in a cell that stays unshown.
        let Cells { declared, fresh, .. } = &request.cells;
        let is_shown =
            |cell: &Cell| *declared == 0 || cell.index() < *declared || fresh.contains(cell);
        for entry in request.known.iter_mut().chain(&mut request.newcomers) {
            entry.facts.retain(|(cell, value)| value.is_some() || is_shown(cell));
        }
        Ok(request)
    }

    fn of_facts(lexicon: &Lexicon, facts: &Facts) -> Self {
        let notation = Notation::Atoms;
        let mut cells = Cells::of(lexicon);
        let facts: Vec<_> = facts.iter().collect();
        let entries = facts.chunk_by(|a, b| a.0 == b.0).map(|facts| {
            let lemma = facts.iter().find(|(_, path, _)| *path == [LEMMA]);
            let stated = facts.iter().map(|(_, path, atoms)| {
                (cells.mention(path.to_vec()), Some(smallvec![notation.text(atoms)]))
            });
            Entry {
                node: facts[0].0.into(),
                lemma: lemma.map_or_else(|| facts[0].0.to_lowercase(), |it| it.2.concat()).into(),
                part_of_speech: None,
                facts: stated.collect(),
                unknown: Vec::new(),
            }
        });
        let (known, newcomers) = entries.partition(|it| lexicon.theory().node(&it.node).is_some());
        Self { notation, gaps: Gaps::Defaults, cells, known, newcomers, homonyms: Vec::new() }
    }

    /// The cells that must join `#show`: those in which a value is new. Facts may also be about the
    /// likes of `<root>`, which the theory has chosen not to show.
    fn fresh_cells(&self, lexicon: &Lexicon) -> Vec<Cell> {
        let (mut evaluator, are_facts) =
            (lexicon.theory().evaluator(), self.gaps == Gaps::Defaults);
        let mut is_fresh = vec![false; self.cells.paths.len()];
        for entry in self.known.iter().chain(&self.newcomers) {
            for fact @ (cell, value) in &entry.facts {
                let is_unshown = self.cells.declared > 0 && cell.index() >= self.cells.declared;
                // A table's cell counts as given only where the theory shows it.
                let mut is_given = || are_facts && self.holds(&mut evaluator, &entry.node, fact);
                is_fresh[*cell] |= is_unshown && value.is_some() && !is_given();
            }
        }
        let is_internal = |cell: Cell| {
            let path = &self.cells.paths[cell];
            *path == [LEMMA] || are_facts && lexicon.roles().customary.contains(path)
        };
        Cell::below(is_fresh.len()).filter(|&cell| is_fresh[cell] && !is_internal(cell)).collect()
    }
}
