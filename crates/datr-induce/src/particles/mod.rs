//! Particles: the part of a lexeme that stands apart from its inflection, as in *sagt zu, zugesagt*.
//!
//! The search sees the forms without them, so a verb is in the same class with any particle or none.

mod side;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

pub(crate) use self::side::{Particles, Side};
use crate::corpus::{Cell, Corpus, Form, Lexeme, Particle};
use crate::tally::commonest;

/// Takes the particles out of the forms, if there are several. A single one is just an affix.
pub(crate) fn separate(corpus: &mut Corpus) {
    let found = corpus
        .lexemes
        .iter()
        .enumerate()
        .filter_map(|(index, it)| Some((index, find(corpus, it)?)));
    let mut found: Vec<(usize, &str)> = found.collect();
    if found.len() < 2 {
        return;
    }
    let sides = sides(corpus, &found);
    let notation = corpus.notation;
    let without = |cell: Cell, form, particle| match sides.get(cell.index()) {
        Some(side) => side.strip(notation, form, particle),
        None => Side::BOTH.iter().find_map(|side| side.strip(notation, form, particle)),
    };
    found.retain(|&(lexeme, particle)| {
        let forms = &corpus.lexemes[lexeme].forms;
        let fitting =
            forms.iter().filter(|form| without(form.cell, form.variants[0], particle).is_some());
        5 * fitting.count() >= 4 * forms.len()
    });
    if found.iter().map(|it| it.1).collect::<BTreeSet<_>>().len() < 2 {
        return;
    }
    for (lexeme, text) in found {
        let lexeme = &mut corpus.lexemes[lexeme];
        lexeme.particle = Some(Box::new(Particle { text, forms: lexeme.forms.clone() }));
        for form in &mut lexeme.forms {
            if let Some(bare) = form.single().and_then(|it| without(form.cell, it, text)) {
                form.variants[0] = bare;
            }
        }
    }
    corpus.particles = Some(Particles { atom: corpus.free_atom("particle"), sides });
}

/// The words that end a quarter of the lexeme's forms, if its lemma begins with them, or else ends with
/// them and the word before them is inflected.
fn find<'a>(corpus: &Corpus, lexeme: &Lexeme<'a>) -> Option<&'a str> {
    let forms = || lexeme.forms.iter().filter_map(Form::single);
    let tails = |form: &'a str| form.match_indices(' ').map(move |(at, _)| &form[at + 1..]);
    let lemma = lexeme.form(corpus.lemma?)?.single()?;
    let is_particle = |particle: &&str| {
        let lasts = forms().filter_map(|form| {
            Side::Apart.strip(corpus.notation, form, particle)?.chars().next_back()
        });
        let stands = |side: Side| side.strip(corpus.notation, lemma, particle).is_some();
        4 * lasts.clone().count() >= lexeme.forms.len()
            && (stands(Side::Before) || stands(Side::Apart) && lasts.clone().min() != lasts.max())
            && corpus.is_divisible(particle)
    };
    let first = forms().find(|form| form.contains(' ')).filter(|_| corpus.notation.has_words())?;
    [first]
        .into_iter()
        .chain(forms().rfind(|form| *form != lemma && form.contains(' ')))
        .flat_map(tails)
        .find(is_particle)
}

/// For each cell, the side on which most particles stand in the cells that have its features.
fn sides(corpus: &Corpus, found: &[(usize, &str)]) -> Vec<Side> {
    let mut votes = FxHashMap::<_, Vec<(Side, usize)>>::default();
    for &(lexeme, particle) in found {
        for form in
            corpus.lexemes[lexeme].forms.iter().filter(|form| corpus.is_inflected(form.cell))
        {
            let side = Side::BOTH
                .into_iter()
                .find(|side| side.strip(corpus.notation, form.variants[0], particle).is_some());
            votes.entry(corpus.shape(form.cell)).or_default().extend(side.map(|side| (side, 1)));
        }
    }
    let side = |cell| commonest(votes.get(&corpus.shape(cell))?.iter().copied());
    corpus.inflected_cells().map(|cell| side(cell).map_or(Side::Apart, |it| it.0)).collect()
}
