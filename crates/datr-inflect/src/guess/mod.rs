//! The lemma and cell of a form never seen.
//!
//! Each example gives a rule that leads back from its form to its lemma. A rule that fits a new form
//! proposes a lemma. By Bayes' theorem, that is as likely as the lemma's shape is, times the share
//! of the lemmas ending like it that have the rule in that cell.
//!
//! ```
//! use datr_inflect::guess::{Lemmatiser, Paradigm};
//!
//! let paradigm = |lemma, plural| Paradigm {
//!     lemma,
//!     part_of_speech: None,
//!     class: 0,
//!     forms: vec![(0, lemma), (1, plural)],
//! };
//! let examples = [paradigm("city", "cities"), paradigm("pony", "ponies"), paradigm("cat", "cats")];
//! let lemmatiser = Lemmatiser::new(&examples, Default::default());
//! let best = &lemmatiser.guesser().guess("bodies", 1).likeliest[0];
//! assert_eq!((best.lemma.as_str(), best.cell), ("body", 1));
//! ```

mod category;
mod rhymes;
mod rule;
mod search;
mod shapes;

use std::collections::BTreeMap;

use datr_morph::{Alphabet, Vowels, Word, spread};
use datr_table::Spelling;
use rustc_hash::FxHashMap;

use self::category::{Category, Model};
use self::rule::FormAccents;
pub use self::search::Guesser;
use self::shapes::Shapes;
pub use crate::case::Pairing;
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

/// What a form may be.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// The lemma, which the examples may or may not have.
    pub lemma: String,
    /// The cell.
    pub cell: usize,
    /// The position of a paradigm that rhymes with the lemma, and makes its form in the same way.
    pub model: usize,
    /// The probability of this lemma and cell, if the form is of any kind that the examples have.
    pub confidence: f32,
}

/// All that is guessed of one form.
#[derive(Clone, Debug, Default)]
pub struct Analyses {
    /// The likeliest first.
    pub likeliest: Vec<Analysis>,
    /// How likely the form itself is, up to a constant, for choosing between two spellings of it.
    pub log_probability: Option<f32>,
}

/// Guesses the lemmas of unseen forms. Its answers do not depend on the order of the examples.
#[derive(Debug)]
pub struct Lemmatiser {
    alphabet: Alphabet,
    accents: FormAccents,
    shapes: Shapes,
    categories: Vec<Category>,
    /// For each category, the cells in which each of its lemmas has a form, in order.
    known: Vec<FxHashMap<Word, Vec<usize>>>,
    /// The class of each paradigm.
    classes: Vec<usize>,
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

    /// A guesser for one thread.
    pub fn guesser(&self) -> Guesser<'_> {
        Guesser::new(self)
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

#[cfg(test)]
mod tests;
