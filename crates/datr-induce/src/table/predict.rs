//! Filling a table's unknown cells before a theory is induced from it.
//!
//! The inflector weighs all that is known of a lexeme, which the one class that it lands in could
//! not. It is slow, so in a large and sparse table a word follows one that rhymes with it if it can.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use compact_str::CompactString;
use datr_eval::VARIANT_SEPARATOR;
use datr_inflect::{Inflector, Known};
use datr_table::{CellId, Entry, Lexeme, Table, Value};
use rayon::prelude::*;

use super::parts::Part;

/// Up to this many unknown cells, the inflector is asked for each.
const MOST_GUESSES: usize = 20_000;

/// Beyond this many, they are all left to the classes.
const MOST_UNKNOWN: usize = 500_000;

/// Words rhyme if their lemmas end in the same this many letters.
const RHYME: usize = 3;

/// How many of a word's forms must bear out a model, and how many models are tried.
const LEAST_EVIDENCE: usize = 2;
const MOST_MODELS: usize = 24;

/// The table with a form in its unknown cells.
pub(super) fn fill(table: &Table, parts: &[Part]) -> Table {
    let (mut rhymes, mut unknown) = (BTreeMap::<_, Vec<usize>>::new(), 0);
    for (part, Part { members, corpus, .. }) in parts.iter().enumerate() {
        for (&member, lexeme) in members.iter().zip(&corpus.lexemes) {
            let count = corpus.paradigm_size() - lexeme.forms.len() - lexeme.defective.len();
            let rhyme: CompactString =
                table.lexemes[member].lemma.chars().rev().take(RHYME).collect();
            rhymes.entry((part, rhyme)).or_default().extend((count > 0).then_some(member));
            unknown += count;
        }
    }
    let mut filled = table.clone();
    if unknown == 0 || unknown > MOST_UNKNOWN {
        return filled;
    }
    let inflector = Inflector::new(table);
    let complete = |((part, _), mut members): ((usize, _), Vec<usize>)| {
        members.sort_by_key(|&it| Reverse(forms(&table.lexemes[it]).count()));
        let (mut completed, mut models) = (Vec::<(usize, Lexeme)>::new(), Vec::<usize>::new());
        for member in members {
            let (lexeme, cells) = (&table.lexemes[member], &parts[part].cells);
            let mut by_analogy = models
                .iter()
                .take(MOST_MODELS)
                .filter_map(|&it| like(lexeme, &completed[it].1, cells));
            let full = by_analogy.next().unwrap_or_else(|| {
                models.extend((unknown > MOST_GUESSES).then_some(completed.len()));
                inflected(table, &inflector, lexeme, cells)
            });
            completed.push((member, full));
        }
        completed
    };
    let completed: Vec<_> = rhymes.into_par_iter().flat_map_iter(complete).collect();
    completed.into_iter().for_each(|(member, lexeme)| filled.lexemes[member] = lexeme);
    filled
}

fn inflected(table: &Table, inflector: &Inflector, lexeme: &Lexeme, cells: &[CellId]) -> Lexeme {
    let tags = |cell: CellId| table.cells[cell.index()].tags.as_slice();
    let known: Vec<Known> = forms(lexeme).map(|(cell, form)| (tags(cell), form)).collect();
    let subject = inflector.subject(&lexeme.lemma, &known);
    with_guesses(lexeme, cells, |cell| Some(subject.inflect(tags(cell)).into_iter().next()?.form))
}

/// `lexeme` with the endings of `model`, if those give all the forms that it is known to have.
fn like(lexeme: &Lexeme, model: &Lexeme, cells: &[CellId]) -> Option<Lexeme> {
    let shared =
        lexeme.lemma.chars().rev().zip(model.lemma.chars().rev()).take_while(|(a, b)| a == b);
    let shared: usize = shared.map(|(letter, _)| letter.len_utf8()).sum();
    let [own, other] = [lexeme, model].map(|it| &it.lemma[..it.lemma.len() - shared]);
    let ending = |cell: CellId| model.forms(cell).next()?.strip_prefix(other);
    let known = || forms(lexeme).filter(|(cell, _)| cells.contains(cell));
    let is_alike = known().filter(|(_, form)| *form != lexeme.lemma).count() >= LEAST_EVIDENCE
        && known()
            .all(|(cell, form)| ending(cell).is_some_and(|it| form.strip_prefix(own) == Some(it)))
        && cells.iter().all(|&cell| ending(cell).is_some());
    is_alike.then(|| with_guesses(lexeme, cells, |cell| Some([own, ending(cell)?].concat())))
}

fn with_guesses(
    lexeme: &Lexeme,
    cells: &[CellId],
    guess: impl Fn(CellId) -> Option<String>,
) -> Lexeme {
    let is_unknown =
        |&&cell: &&CellId| lexeme.entries_of(cell).iter().all(|it| it.value == Value::Unknown);
    let place = lexeme.entries.first().map(|entry| entry.place).unwrap_or_default();
    let entry = |&cell: &CellId| {
        let form = guess(cell).filter(|form| !form.is_empty() && form != VARIANT_SEPARATOR)?;
        Some(Entry { cell, value: Value::Form(form.into()), place })
    };
    let mut completed = lexeme.clone();
    completed.entries.retain(|entry| entry.value != Value::Unknown);
    completed.entries.extend(cells.iter().filter(is_unknown).filter_map(entry));
    completed.entries.sort_by_key(|entry| entry.cell);
    completed
}

fn forms(lexeme: &Lexeme) -> impl Iterator<Item = (CellId, &str)> {
    lexeme.entries.iter().filter_map(|entry| Some((entry.cell, entry.value.form()?)))
}
