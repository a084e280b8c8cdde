//! A table as one corpus for each part of speech, each of which gets a hierarchy of its own.

use std::collections::BTreeMap;

use datr_eval::LEMMA;
use datr_lexicon::Tags;
use datr_table::{CellId, Role, Table, Value};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use smallvec::smallvec;

use crate::corpus::{Cell, Corpus, Form, Gaps, Lexeme};
use crate::features::Features;
use crate::headwords::Headwords;
use crate::morphs::{self, Positions};
use crate::{Notation, particles};

/// The lexemes of one part of speech.
pub(super) struct Part<'t> {
    pub(super) subject: Option<&'t str>,
    /// Their positions in the table.
    pub(super) members: Vec<usize>,
    /// The table's number for each inflected cell.
    pub(super) cells: Vec<CellId>,
    pub(super) corpus: Corpus<'t>,
}

/// The cells that hold a value for any lexeme, in the order of display, each with its path.
pub(super) fn shown_cells(table: &Table) -> Vec<(CellId, Tags)> {
    let filled = filled(table, &Vec::from_iter(0..table.lexemes.len()));
    let cells = table.display_order.iter().filter(|&&cell| filled[cell.index()]);
    let mut cells: Vec<_> =
        cells.map(|&cell| (cell, table.cells[cell.index()].tags.clone())).collect();
    let mut forms: Vec<_> =
        cells.iter_mut().filter(|(cell, _)| is_form(table, *cell)).map(|(_, path)| path).collect();
    let mut paths: Vec<Tags> = forms.iter().map(|path| Tags::clone(path)).collect();
    Features::of(&paths).arrange(&mut paths);
    forms.iter_mut().zip(paths).for_each(|(old, new)| **old = new);
    cells
}

pub(super) fn parts<'t>(table: &'t Table, shown: &[(CellId, Tags)], gaps: Gaps) -> Vec<Part<'t>> {
    let mut subjects = BTreeMap::<Option<&str>, Vec<usize>>::new();
    for (index, lexeme) in table.lexemes.iter().enumerate() {
        subjects.entry(lexeme.part_of_speech.as_deref()).or_default().push(index);
    }
    let headwords = Headwords::of(table);
    let part = |(subject, members): (_, Vec<usize>)| {
        let filled = filled(table, &members);
        let cells = shown
            .iter()
            .map(|(cell, _)| *cell)
            .filter(|&cell| filled[cell.index()] && is_form(table, cell))
            .collect();
        let corpus = corpus(table, shown, &members, (gaps, headwords.as_ref()));
        Part { subject, cells, corpus, members }
    };
    subjects.into_iter().map(part).collect()
}

fn corpus<'t>(
    table: &'t Table,
    shown: &[(CellId, Tags)],
    members: &[usize],
    (gaps, headwords): (Gaps, Option<&Headwords>),
) -> Corpus<'t> {
    let filled = filled(table, members);
    let (own, others): (Vec<_>, Vec<_>) =
        shown.iter().partition(|(cell, _)| filled[cell.index()] && is_form(table, *cell));
    let mut features = Features::of(&Vec::from_iter(own.iter().map(|(_, path)| path.clone())));
    let mut cells: Vec<_> = own.iter().map(|(_, path)| features.key(path)).collect();
    // A user's column takes the name, and `<lemma>` then answers with that column.
    let lemma = shown.iter().all(|(_, path)| *path != [LEMMA]).then_some(Cell::new(cells.len()));
    cells.extend(lemma.map(|_| features.key(&[LEMMA.into()])));

    // The cells of other parts of speech matter only if a default here could reach them.
    let firsts: FxHashSet<&str> =
        own.iter().flat_map(|(_, path)| path).map(|it| it.as_str()).chain([LEMMA]).collect();
    let attribute_firsts: FxHashSet<_> =
        others.iter().filter(|(cell, _)| filled[cell.index()]).map(|(_, path)| &path[0]).collect();
    let mut numbers: Vec<Option<Cell>> = vec![None; table.cells.len()];
    Cell::enumerate(&own).for_each(|(number, (cell, _))| numbers[cell.index()] = Some(number));
    for (cell, path) in &others {
        let key = features.key(path);
        if firsts.contains(path[0].as_str()) || attribute_firsts.contains(&path[0]) {
            numbers[cell.index()] = Some(Cell::new(cells.len()));
            cells.push(key);
        }
    }
    let lexemes = members
        .par_iter()
        .map(|&it| lexeme(&table.lexemes[it], &numbers, own.len(), lemma))
        .collect();
    let is_cut = members.iter().any(|&it| morphs::is_marked(&table.lexemes[it]));
    let notation = if is_cut { Notation::Morphs } else { Notation::Words(table.spelling) };
    let mut corpus = Corpus {
        notation,
        gaps,
        features,
        cells,
        inflected: own.len(),
        lemma,
        headwords: None,
        root: Tags::new(),
        particles: None,
        sounds: None,
        positions: None,
        keeps_affixes: is_cut || table.is_from_text,
        lexemes,
    };
    corpus.root = vec![corpus.free_atom("root")];
    if is_cut {
        corpus.positions = Some(Positions::of(&corpus.cells[..corpus.inflected], &corpus.lexemes));
    } else {
        headwords.into_iter().for_each(|it| corpus.restore_marks(it));
        particles::separate(&mut corpus);
    }
    corpus
}

fn lexeme<'t>(
    source: &'t datr_table::Lexeme,
    numbers: &[Option<Cell>],
    inflected: usize,
    lemma: Option<Cell>,
) -> Lexeme<'t> {
    let mut lexeme = Lexeme::default();
    lexeme.forms.reserve_exact(source.entries.len() + 1);
    for entries in source.entries.chunk_by(|a, b| a.cell == b.cell) {
        let Some(cell) = numbers[entries[0].cell.index()] else { continue };
        let form = Form {
            cell,
            variants: entries.iter().filter_map(|entry| entry.value.form()).collect(),
        };
        match entries[0].value {
            Value::Form(_) if cell.index() < inflected => lexeme.forms.push(form),
            Value::Form(_) => lexeme.attributes.push(form),
            Value::Defective => lexeme.defective.extend((cell.index() < inflected).then_some(cell)),
            Value::Unknown => {}
        }
    }
    lexeme
        .forms
        .extend(lemma.map(|cell| Form { cell, variants: smallvec![source.lemma.as_str()] }));
    lexeme.forms.sort_unstable_by_key(|form| form.cell);
    lexeme
}

/// For each cell, whether any of `members` has a value in it.
fn filled(table: &Table, members: &[usize]) -> Vec<bool> {
    let mut filled = vec![false; table.cells.len()];
    for entry in members.iter().flat_map(|&index| &table.lexemes[index].entries) {
        filled[entry.cell.index()] |= entry.value.form().is_some();
    }
    filled
}

fn is_form(table: &Table, cell: CellId) -> bool {
    table.cells[cell.index()].role == Role::Form
}
