//! Inducing a theory from a table of inflected forms.

mod parts;
mod pointing;
mod predict;

use std::borrow::Cow;

use datr_eval::{LEMMA, Theory, VARIANT_SEPARATOR};
use datr_lexicon::{Lexicon, Names};
use datr_syntax::Path;
use datr_table::Table;
use rayon::prelude::*;

use self::parts::{Part, parts, shown_cells};
use self::pointing::with_dots_first;
use crate::corpus::{Cell, Corpus, Gaps};
use crate::description::Description;
use crate::grammar::Right;
use crate::search::{Solution, search};
use crate::slots::Effort;
use crate::sounds::Respelling;
use crate::write::{LIBRARY, Section, Word, list_predicted, write};
use crate::{Error, Induced, Options, Stage, morphs};

/// A theory whose dump is `table`, no more and no less, unless the options ask for predictions.
pub fn induce_table(table: &Table, options: &Options) -> Result<Induced, Error> {
    refuse_unwritable(table)?;
    options.progress.enter(Stage::Search);
    let shown = shown_cells(table);
    let gaps = if options.predict { Gaps::Predicted } else { Gaps::Empty };
    let is_cut = !table.cuts.is_empty();
    let analysed = if is_cut { Cow::Owned(morphs::marked(table)) } else { with_dots_first(table) };
    // The inflector's forms would have no cuts, and it would take minutes over the gaps of a text.
    // The classes alone predict such tables.
    let asks_inflector = options.predict && !is_cut && !table.is_from_text;
    let filled = asks_inflector.then(|| predict::fill(table, &parts(table, &shown, gaps)));
    let filled = filled.as_ref().map(with_dots_first);
    // The corpora will borrow from these, so they must outlive them.
    let respellings: Vec<_>;
    let given = parts(&analysed, &shown, gaps);
    let completed = filled.as_ref().map(|filled| parts(filled, &shown, gaps));
    let parts = completed.as_ref().unwrap_or(&given);
    let searched = parts.iter().zip(&given);
    let searched =
        searched.map(|(part, given)| given.corpus.may_have_sounds().then_some(&part.corpus));
    respellings = Respelling::best(&Vec::from_iter(searched));
    let respelt: Vec<_> = parts
        .iter()
        .zip(&respellings)
        .map(|(part, it)| Some(it.as_ref()?.of(&part.corpus)))
        .collect();
    let solutions: Vec<Solution> = (parts.par_iter().zip(&respelt))
        .map(|(part, respelt)| {
            search(respelt.as_ref().unwrap_or(&part.corpus), options, (Effort::Full, None))
        })
        .collect();

    options.progress.enter(Stage::Place);
    let descriptions: Vec<Description> = solutions.par_iter().map(Solution::description).collect();
    let mut names = Names::default();
    if descriptions.iter().any(|it| it.corpus.uses_library()) {
        LIBRARY.into_iter().for_each(|name| _ = names.reserve(name));
    }
    let nodes = names.claim_lexemes(
        table.lexemes.iter().map(|it| (it.lemma.as_str(), it.part_of_speech.as_deref())),
    );
    let mut predicted = 0;
    let mut sections = Vec::new();
    for (Part { subject, members, corpus, .. }, description) in given.iter().zip(descriptions) {
        let word = |(lexeme, &member): (usize, &usize)| {
            let cells = predicted_cells(corpus, &description, lexeme);
            predicted += cells.len();
            Word {
                name: nodes[member].clone(),
                label: table.lexemes[member].lemma.clone(),
                comment: list_predicted(cells),
            }
        };
        let words = members.iter().enumerate().map(word).collect();
        sections.push(Section { subject: *subject, description, words });
    }

    options.progress.enter(Stage::Write);
    let shown: Vec<_> = shown.into_iter().map(|(_, path)| path).collect();
    let text = write(&sections, &shown, names);
    let induced = Induced { predicted, ..Induced::new(text, &sections, &solutions) };
    drop(sections);

    options.progress.enter(Stage::Verify);
    let theory = Theory::from_text(&induced.text).map_err(Error::Unreadable)?;
    let node = |name: &str| {
        theory.node(name).ok_or_else(|| Error::Inexact { node: name.into(), path: LEMMA.into() })
    };
    let nodes: Vec<_> = nodes.iter().map(|name| node(name)).collect::<Result<_, _>>()?;
    match Lexicon::new(&theory).first_departure(table, &nodes, options.predict) {
        Some((node, path)) => {
            Err(Error::Inexact { node: theory.node_name(node).into(), path: path.join(" ") })
        }
        None => Ok(Induced { sentences: theory.equation_count(), ..induced }),
    }
}

fn refuse_unwritable(table: &Table) -> Result<(), Error> {
    let entries = || table.lexemes.iter().flat_map(|lexeme| &lexeme.entries);
    if let Some(entry) = entries().find(|entry| entry.value.form() == Some(VARIANT_SEPARATOR)) {
        return Err(Error::BareSeparator { place: table.describe(entry.place) });
    }
    if entries().any(|entry| entry.value.form().is_some()) { Ok(()) } else { Err(Error::Empty) }
}

/// The cells in which a lexeme has a form, though `corpus` gives it none.
fn predicted_cells(corpus: &Corpus, description: &Description, lexeme: usize) -> Vec<Path> {
    let Description { grammar, entries, .. } = description;
    let is_predicted = |&cell: &Cell| {
        corpus.lexemes[lexeme].form(cell).is_none()
            && *grammar.in_force(&entries[lexeme].node, grammar.paths.of_form(cell))
                != Right::Undefined
    };
    let cells = Cell::below(if corpus.gaps == Gaps::Predicted { corpus.inflected } else { 0 })
        .filter(is_predicted);
    cells
        .map(|cell| Path::of_atoms(corpus.cells[cell].iter().map(|&tag| corpus.features.text(tag))))
        .collect()
}
