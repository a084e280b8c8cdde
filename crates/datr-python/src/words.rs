//! Guessing and glossing.

use std::path::PathBuf;
use std::sync::Arc;

use datr_commands::gloss::{self, Format, Options};
use datr_commands::{Encoding, Error, WithMessages, lookup};
use datr_gloss::Analyser as Analysing;
use datr_syntax::Source;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::disk;
use crate::inputs::{Parsed, one_of};
use crate::interrupt::{interruptibly, with_warnings};
use crate::theory::{Compiled, Theory};

/// How many forms a thread guesses at between two looks for Ctrl-C.
const BATCH: usize = 4_096;

const FORMATS: [(&str, Format); 6] = [
    ("text", Format::Text),
    ("latex", Format::Gb4e),
    ("expex", Format::Expex),
    ("html", Format::Html),
    ("json", Format::Json),
    ("conllu", Format::Conllu),
];

#[pyclass(frozen, module = "datr._native")]
pub(crate) struct Analyser(Arc<Prepared>);

self_cell::self_cell!(
    struct Prepared {
        owner: Arc<Compiled>,
        #[covariant]
        dependent: Analysing,
    }
);

#[derive(IntoPyObject)]
struct LemmaGuess {
    form: String,
    lemma: String,
    path: Vec<String>,
    #[pyo3(item("class"))]
    class_name: Option<String>,
    model: String,
    confidence: f64,
}

/// A string is the text itself, and a path names its file.
#[derive(FromPyObject)]
enum Text {
    Itself(String),
    File(PathBuf),
}

#[pymethods]
impl Analyser {
    #[new]
    fn new(py: Python, theory: &Theory) -> PyResult<Self> {
        let compiled = theory.shared();
        with_warnings(py, move |_| {
            let mut messages = Vec::new();
            let prepared = Prepared::try_new(compiled, |compiled| {
                Ok::<_, Error>(lookup::analyser(compiled.borrow_owner())?.add_to(&mut messages))
            })?;
            Ok(WithMessages { value: Self(prepared.into()), messages })
        })
    }

    fn guess(&self, py: Python, forms: Vec<String>, top: usize) -> PyResult<Vec<LemmaGuess>> {
        let prepared = Arc::clone(&self.0);
        interruptibly(py, move |interrupt| {
            let analyser = prepared.borrow_dependent();
            analyser.learn();
            let batches = forms.par_chunks(BATCH).flat_map_iter(|forms| {
                interrupt.checkpoint();
                let mut guesser = analyser.guesser();
                forms.iter().flat_map(move |form| {
                    guesser.guess(form.trim(), top).into_iter().map(|guess| LemmaGuess {
                        form: form.clone(),
                        path: guess.tags.iter().map(|&tag| tag.to_owned()).collect(),
                        class_name: guess.class.map(str::to_owned),
                        model: guess.model.to_owned(),
                        confidence: guess.rounded_confidence(),
                        lemma: guess.lemma,
                    })
                })
            });
            Ok(batches.collect())
        })
    }

    fn gloss(
        &self,
        py: Python,
        text: Text,
        format: &str,
        guess: bool,
        encoding: Parsed<Encoding>,
    ) -> PyResult<String> {
        let prepared = Arc::clone(&self.0);
        let format = one_of(format, &FORMATS)?;
        interruptibly(py, move |_| {
            let text = match text {
                Text::Itself(text) => Source::new("<text>", text),
                Text::File(path) => disk::loader(encoding.0).prose(&path)?,
            };
            let (analyser, mut written) = (prepared.borrow_dependent(), Vec::new());
            gloss::run(analyser, &text, (format, Options { guess }), &mut written)?;
            String::from_utf8(written).map_err(Error::library)
        })
    }
}
