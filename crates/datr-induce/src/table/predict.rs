//! Filling a table's unknown cells before a theory is induced from it.
//!
//! The inflector weighs all that is known of a lexeme, which the one class that it lands in could
//! not. The search then finds defaults that give those forms, as it does for any others.

use datr_learn::{Inflector, Known};
use datr_table::{CellId, Entry, Lexeme, Role, Table, Value};
use rayon::prelude::*;

use super::inventories::{by_part_of_speech, filled_cells};

/// The table with a form in every unknown cell, and for each lexeme the cells so filled.
pub(super) fn fill(table: &Table) -> (Table, Vec<Vec<CellId>>) {
    let inflector = Inflector::new(table);
    let groups = by_part_of_speech(table);
    let cells: Vec<Vec<CellId>> =
        groups.iter().map(|it| filled_cells(table, it, Role::Form)).collect();
    let mut wanted = vec![&[][..]; table.lexemes.len()];
    for (group, cells) in groups.iter().zip(&cells) {
        group.iter().for_each(|&lexeme| wanted[lexeme] = cells);
    }
    let mut filled = table.clone();
    let lexemes = filled.lexemes.par_iter_mut().zip(wanted);
    let predicted =
        lexemes.map(|(lexeme, cells)| fill_lexeme(table, &inflector, lexeme, cells)).collect();
    (filled, predicted)
}

fn fill_lexeme(
    table: &Table,
    inflector: &Inflector,
    lexeme: &mut Lexeme,
    cells: &[CellId],
) -> Vec<CellId> {
    let tags = |cell: CellId| table.cells[cell as usize].tags.as_slice();
    let is_unknown =
        |&cell: &CellId| lexeme.entries_of(cell).iter().all(|it| it.value == Value::Unknown);
    let unknown: Vec<CellId> = cells.iter().copied().filter(is_unknown).collect();
    if unknown.is_empty() {
        return unknown;
    }
    let known: Vec<Known> =
        lexeme.entries.iter().filter_map(|it| Some((tags(it.cell), it.value.form()?))).collect();
    let subject = inflector.subject(&lexeme.lemma, &known);
    let place = lexeme.entries.first().map(|entry| entry.place).unwrap_or_default();
    let guess = |cell: CellId| {
        let best = subject.inflect(tags(cell)).into_iter().find(|it| !it.form.is_empty())?;
        Some(Entry { cell, value: Value::Form(best.form.into()), place })
    };
    let guesses: Vec<Entry> = unknown.into_iter().filter_map(guess).collect();
    let predicted = guesses.iter().map(|entry| entry.cell).collect();
    lexeme.entries.retain(|entry| entry.value != Value::Unknown);
    lexeme.entries.extend(guesses);
    lexeme.entries.sort_by_key(|entry| entry.cell);
    predicted
}
