//! Guessing and glossing.

use std::path::PathBuf;
use std::sync::Arc;

use datr_commands::gloss::{self, Format, Options};
use datr_commands::{Encoding, Error, WithMessages, lookup};
use datr_gloss::{Analyser as Analysing, Morph, Reading, Word};
use datr_syntax::Source;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::disk;
use crate::inputs::{Parsed, one_of};
use crate::interrupt::{interruptibly, with_warnings};
use crate::theory::{Compiled, Theory};

/// How many forms a thread guesses at between two looks for Ctrl-C.
const BATCH: usize = 4_096;

const FORMATS: [(&str, Format); 5] = [
    ("text", Format::Text),
    ("latex", Format::Gb4e),
    ("expex", Format::Expex),
    ("html", Format::Html),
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

#[derive(IntoPyObject)]
struct Analysis {
    lemma: String,
    path: Vec<String>,
    #[pyo3(item("class"))]
    class_name: Option<String>,
    morphs: Vec<String>,
    glosses: Vec<String>,
    confidence: Option<f64>,
}

/// Each different word's status and analyses; and each token's sentence, form and word.
type Glossed = (Vec<(&'static str, Vec<Analysis>)>, Vec<(usize, String, usize)>);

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
        guess: bool,
        encoding: Parsed<Encoding>,
    ) -> PyResult<Glossed> {
        let prepared = Arc::clone(&self.0);
        interruptibly(py, move |_| {
            let text = text.read(encoding.0)?;
            let glossed =
                gloss::analyse(prepared.borrow_dependent(), &text, Options { guess })?.value;
            let word =
                |it: &Word| (it.status.name(), it.readings.iter().map(Analysis::new).collect());
            let tokens = glossed.sentences.iter().zip(1..).flat_map(|(sentence, number)| {
                sentence.tokens.iter().map(move |it| (number, it.form.to_owned(), it.word))
            });
            Ok((glossed.words.iter().map(word).collect(), tokens.collect()))
        })
    }

    fn interlinear(
        &self,
        py: Python,
        text: Text,
        format: &str,
        guess: bool,
        encoding: Parsed<Encoding>,
    ) -> PyResult<String> {
        let (prepared, format) = (Arc::clone(&self.0), one_of(format, &FORMATS)?);
        interruptibly(py, move |_| {
            let (text, mut written) = (text.read(encoding.0)?, Vec::new());
            gloss::run(
                prepared.borrow_dependent(),
                &text,
                (format, Options { guess }),
                &mut written,
            )?;
            String::from_utf8(written).map_err(Error::library)
        })
    }
}

impl Text {
    fn read(self, encoding: Encoding) -> Result<Source, Error> {
        match self {
            Self::Itself(text) => Ok(Source::new("<text>", text)),
            Self::File(path) => disk::loader(encoding).prose(&path),
        }
    }
}

impl Analysis {
    fn new(reading: &Reading) -> Self {
        Self {
            lemma: reading.lemma.to_string(),
            path: reading.tags.iter().map(|&tag| tag.to_owned()).collect(),
            class_name: reading.class.map(str::to_owned),
            morphs: reading.morphs.iter().map(|morph| morph.form.to_string()).collect(),
            glosses: reading.morphs.iter().map(Morph::gloss).collect(),
            confidence: reading.confidence,
        }
    }
}
