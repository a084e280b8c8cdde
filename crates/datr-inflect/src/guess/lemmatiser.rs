//! What is learnt from the paradigms: their rules, and the shapes of their lemmas.

use std::collections::BTreeMap;

use datr_morph::{Alphabet, Vowels, Word, spread};
use datr_table::Spelling;
use rustc_hash::FxHashMap;

use super::category::{Category, Model};
use super::rule::FormAccents;
use super::shapes::Shapes;
use crate::letters::units_of;

/// About how many forms serve as examples. More would cost time, and add little.
const MOST_FORMS: usize = 200_000;

/// How many lemmas show the shape of a lemma.
const MOST_LEMMAS: usize = 20_000;

/// A lexeme with its forms. The caller numbers the classes and the cells.
#[derive(Clone, Debug)]
pub struct Paradigm<'a> {
    /// Its citation form.
    pub lemma: &'a str,
    /// Lemmas of one part of speech are taken to look alike.
    pub part_of_speech: Option<&'static str>,
    /// Its inflection class.
    pub class: usize,
    /// Each form, after its cell.
    pub forms: Vec<(usize, &'a str)>,
}

/// Guesses the lemmas of unseen forms. Its answers do not depend on the order of the examples.
#[derive(Debug)]
pub struct Lemmatiser {
    pub(super) alphabet: Alphabet,
    pub(super) accents: FormAccents,
    pub(super) shapes: Shapes,
    pub(super) categories: Vec<Category>,
    /// For each category, the cells in which each of its lemmas has a form, in order.
    pub(super) known: Vec<FxHashMap<Word, Vec<usize>>>,
    /// The class of each paradigm.
    pub(super) classes: Vec<usize>,
}

impl Lemmatiser {
    /// Learns from `paradigms`.
    pub fn new(paradigms: &[Paradigm], spelling: Spelling) -> Self {
        let mut alphabet = Alphabet::new(units_of(spelling));
        let mut order =
            Vec::from_iter(paradigms.iter().zip(0..).filter(|it| !it.0.forms.is_empty()));
        order.sort_by_key(|(it, _)| (it.lemma, &it.forms));
        let mut parts = BTreeMap::<_, Vec<(usize, Word)>>::new();
        for (Paradigm { lemma, part_of_speech, .. }, index) in order {
            parts.entry(part_of_speech).or_default().push((index, alphabet.read(lemma)));
        }
        let of_lemmas = alphabet.len();

        let forms: usize = paradigms.iter().map(|it| it.forms.len()).sum();
        let mut models_of = |lexemes: &Vec<(usize, Word)>| {
            let model = |&(paradigm, ref lemma): &(usize, Word)| {
                let forms = paradigms[paradigm].forms.iter();
                let forms = forms.map(|&(cell, form)| (cell, alphabet.read(form))).collect();
                Model { paradigm, lemma: lemma.clone(), forms }
            };
            Vec::from_iter(lexemes.iter().step_by(forms.div_ceil(MOST_FORMS)).map(model))
        };
        let models = Vec::from_iter(parts.values().map(&mut models_of));
        let accents = FormAccents::new(&alphabet, of_lemmas);

        let lemmas = (parts.values().enumerate())
            .flat_map(|(part, lexemes)| lexemes.iter().map(move |it| (part, &it.1[..])));
        let lemmas = Vec::from_iter(lemmas);
        let lemmas = || spread(&lemmas, MOST_LEMMAS).copied();
        let shapes =
            Shapes::new(lemmas(), Vowels::find(lemmas().map(|it| it.1), &alphabet), &alphabet);
        let category = |models| Category::new(models, &shapes, &alphabet, &accents);
        let categories = models.into_iter().map(category).collect();
        let known = parts.into_values().map(|lexemes| filled_cells(lexemes, paradigms)).collect();
        let classes = paradigms.iter().map(|it| it.class).collect();
        Self { alphabet, accents, shapes, categories, known, classes }
    }
}

fn filled_cells(
    lexemes: Vec<(usize, Word)>,
    paradigms: &[Paradigm],
) -> FxHashMap<Word, Vec<usize>> {
    let mut filled = FxHashMap::<Word, Vec<usize>>::default();
    for (paradigm, lemma) in lexemes {
        let cells = filled.entry(lemma).or_default();
        cells.extend(paradigms[paradigm].forms.iter().map(|&(cell, _)| cell));
        cells.sort_unstable();
    }
    filled
}
