//! Cells that share a form.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{CellId, Lexeme, LexemeId, Words};

/// The syncretisms of one part of speech.
#[derive(Clone, Debug, Default)]
pub struct Syncretisms {
    /// Sets of cells that are alike in every lexeme that fills them.
    pub always: Vec<Vec<CellId>>,
    /// The others, the commonest first.
    pub sometimes: Vec<Syncretism>,
}

/// Cells that share a form in some lexemes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Syncretism {
    /// The cells, in order.
    pub cells: Vec<CellId>,
    /// The lexemes in which just these cells have the form.
    pub lexemes: Vec<LexemeId>,
}

impl Syncretisms {
    pub(crate) fn of(words: &Words) -> Self {
        let mut found = IndexMap::<Vec<CellId>, Vec<LexemeId>, FxBuildHasher>::default();
        for (id, lexeme) in words.lexeme_ids().zip(&words.lexemes) {
            alike(lexeme).for_each(|cells| found.entry(cells).or_default().push(id));
        }
        let first = first_alike(words, found.keys());
        let mut always = vec![Vec::new(); words.cells.len()];
        words.cell_ids().zip(&first).for_each(|(cell, &first)| always[first.index()].push(cell));
        always.retain(|cells| cells.len() > 1);

        found.retain(|cells, _| {
            cells.iter().any(|&cell| first[cell.index()] != first[cells[0].index()])
        });
        let mut sometimes: Vec<_> =
            found.into_iter().map(|(cells, lexemes)| Syncretism { cells, lexemes }).collect();
        sometimes.sort_by_cached_key(|it| (Reverse(it.lexemes.len()), it.cells.clone()));
        Self { always, sometimes }
    }
}

/// The sets of cells in which `lexeme` has the same variants.
fn alike(lexeme: &Lexeme) -> impl Iterator<Item = Vec<CellId>> {
    let mut cells = IndexMap::<_, Vec<CellId>, FxBuildHasher>::default();
    lexeme.forms.iter().for_each(|form| cells.entry(&form.variants).or_default().push(form.cell));
    cells.into_values().filter(|cells| cells.len() > 1)
}

/// For each cell, the first that it is always like, or else itself. Only cells that are together
/// in one of the sets `found` can be.
fn first_alike<'a>(words: &Words, found: impl Iterator<Item = &'a Vec<CellId>>) -> Vec<CellId> {
    let mut fillers = vec![Vec::new(); words.cells.len()];
    for lexeme in &words.lexemes {
        lexeme
            .forms
            .iter()
            .for_each(|form| fillers[form.cell.index()].push((lexeme, &form.variants)));
    }
    // Where few lexemes fill both cells, they may agree by chance.
    let are_alike = |a: CellId, b: CellId| {
        let pairs = fillers[a.index()].iter().map(|(lexeme, own)| (lexeme.variants(b), &own[..]));
        let mut both = pairs.filter(|(other, _)| !other.is_empty());
        let agreeing = both.try_fold(0, |count, (other, own)| (other == own).then_some(count + 1));
        let half = fillers[a.index()].len().max(fillers[b.index()].len()) / 2;
        agreeing.is_some_and(|count| count > half && count >= words.lexemes.len().min(2))
    };
    let mut sets_of = FxHashMap::<CellId, &[CellId]>::default();
    found.for_each(|cells| cells.iter().for_each(|&cell| _ = sets_of.entry(cell).or_insert(cells)));
    let mut first: Vec<CellId> = Vec::new();
    for cell in words.cell_ids() {
        let earlier = sets_of.get(&cell).copied().unwrap_or_default().iter().copied();
        let mut earlier = earlier.take_while(|&it| it < cell).filter(|&it| first[it.index()] == it);
        first.push(earlier.find(|&other| are_alike(other, cell)).unwrap_or(cell));
    }
    first
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_does_not_break_a_syncretism_but_a_difference_does() {
        let rows = [vec!["a", "a", "a", "b"], vec!["c", "c", "d", "d"], vec!["e", "", "f", "f"]];
        let Syncretisms { always, sometimes } = Syncretisms::of(&Words::of_rows(&rows));
        assert_eq!(always, [[0, 1].map(CellId)]);
        let syncretism = |cells: &[usize], lexemes: &[usize]| Syncretism {
            cells: cells.iter().copied().map(CellId).collect(),
            lexemes: lexemes.iter().copied().map(LexemeId).collect(),
        };
        assert_eq!(sometimes, [syncretism(&[2, 3], &[1, 2]), syncretism(&[0, 1, 2], &[0])]);
    }
}
