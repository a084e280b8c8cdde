//! Inflecting unseen words.

use std::sync::Arc;

use datr_commands::inflect::{self, Guesser, Request, Row};
use datr_commands::{Error, WithMessages};
use datr_table::Options;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::inputs::Table;
use crate::interrupt::with_warnings;
use crate::theory::Theory;

#[pyclass(frozen, module = "datr._native")]
pub(crate) struct Inflector(Arc<datr_inflect::Inflector>);

#[derive(IntoPyObject)]
struct Guess {
    lemma: String,
    form: String,
    tags: String,
    confidence: f32,
    unsure: bool,
}

#[pymethods]
impl Inflector {
    #[staticmethod]
    fn of_table(py: Python, examples: Table) -> PyResult<Self> {
        let loader = examples.loader();
        Self::new(py, move || inflect::examples(examples.read()?, &loader))
    }

    #[staticmethod]
    fn of_theory(py: Python, theory: &Theory) -> PyResult<Self> {
        let compiled = theory.shared();
        Self::new(py, move || inflect::examples_of(compiled.borrow_owner(), &Options::default()))
    }

    fn inflect(
        &self,
        py: Python,
        lemmas: Vec<String>,
        cells: Vec<String>,
        known: Vec<(String, String)>,
        part_of_speech: Option<String>,
    ) -> PyResult<Vec<Guess>> {
        let inflector = Arc::clone(&self.0);
        let request = Request { cells, known, part_of_speech, explain: false };
        with_warnings(py, move |interrupt| {
            let WithMessages { value: guesser, mut messages } = Guesser::new(&inflector, &request)?;
            let paradigms = lemmas.par_iter().map(|lemma| {
                interrupt.checkpoint();
                guesser.paradigm(lemma)
            });
            let paradigms: Vec<_> = paradigms.collect::<Result<_, _>>()?;
            let rows = paradigms.into_iter().flat_map(|paradigm| paradigm.add_to(&mut messages));
            Ok(WithMessages { value: rows.filter_map(Guess::best_of).collect(), messages })
        })
    }
}

impl Inflector {
    fn new(
        py: Python,
        read: impl FnOnce() -> Result<WithMessages<datr_table::Table>, Error> + Send + 'static,
    ) -> PyResult<Self> {
        with_warnings(py, move |interrupt| {
            let examples = read()?;
            interrupt.checkpoint();
            Ok(examples.map(|examples| Self(datr_inflect::Inflector::new(&examples).into())))
        })
    }
}

impl Guess {
    fn best_of(Row { lemma, tags, guesses, .. }: Row) -> Option<Self> {
        let guess = guesses.into_iter().next()?;
        let (confidence, unsure) = (guess.confidence, guess.is_unsure());
        Some(Self { lemma, form: guess.form, tags, confidence, unsure })
    }
}
