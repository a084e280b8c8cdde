//! Sketch grammars, paradigm tables and their figures.

use datr_commands::describe::{self, Format, Language, Limits, Options};
use datr_commands::{Error, WithMessages, dump};
use pyo3::prelude::*;

use crate::inputs::one_of;
use crate::theory::Theory;

const LANGUAGES: [(&str, Language); 3] =
    [("markdown", Language::Markdown), ("html", Language::Html), ("latex", Language::Latex)];

/// A part of speech, and each smallest set of its cells.
type PrincipalParts = (String, Vec<Vec<String>>);

#[pyfunction]
pub(crate) fn sketch(py: Python, theory: &Theory, format: &str, all: bool) -> PyResult<String> {
    let format = Format::Document(one_of(format, &LANGUAGES)?);
    theory.work(py, move |finder, _| describe::run(finder.theory(), Options { format, all }))
}

/// The text of a CSV file.
#[pyfunction]
pub(crate) fn entropies(py: Python, theory: &Theory, all: bool) -> PyResult<String> {
    let options = Options { format: Format::Entropies, all };
    theory.work(py, move |finder, _| describe::run(finder.theory(), options))
}

#[pyfunction]
pub(crate) fn principal_parts(py: Python, theory: &Theory) -> PyResult<Vec<PrincipalParts>> {
    let limits = Limits { entropy_cells: 0, ..Limits::default() };
    let parts = theory.work(py, move |finder, _| describe::facts(finder.theory(), limits))?;
    let of_part = |part: describe::PartOfSpeech| {
        let names =
            |set: &Vec<describe::CellId>| set.iter().map(|&it| part.words[it].name()).collect();
        let sets = part.principal_parts.as_ref()?.sets.iter().map(names).collect();
        Some((part.words.part_of_speech.clone().unwrap_or_default(), sets))
    };
    Ok(parts.into_iter().filter_map(of_part).collect())
}

#[pyfunction]
pub(crate) fn tables(
    py: Python,
    theory: &Theory,
    words: Vec<String>,
    format: &str,
) -> PyResult<String> {
    let format = dump::Format::Print(one_of(format, &LANGUAGES)?);
    theory.work(py, move |finder, _| {
        let mut written = Vec::new();
        let messages = dump::run(finder, &words, format, &mut written)?;
        Ok(WithMessages { value: String::from_utf8(written).map_err(Error::library)?, messages })
    })
}
