//! Reading what the Python class `Table` describes.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use datr_commands::{Encoding, Error, Inputs, Loader};
use datr_table::{Input, Options};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::disk;

/// An option that Python gives as text, in the spelling of the command line.
pub(crate) struct Parsed<T>(pub(crate) T);

impl<T: FromStr<Err: Display>> FromPyObject<'_, '_> for Parsed<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let parsed = object.extract::<&str>()?.parse::<T>();
        parsed.map(Self).map_err(|error| PyValueError::new_err(error.to_string()))
    }
}

/// The choice that is called `name`.
pub(crate) fn one_of<T: Copy>(name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|it| it.0 == name).map(|it| it.1).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|it| it.0)).join(", ");
        PyValueError::new_err(format!("there is no format `{name}`; there are {names}"))
    })
}

/// Files, or else rows, with the options for reading them.
#[derive(FromPyObject)]
pub(crate) struct Table {
    paths: Vec<PathBuf>,
    rows: Vec<Vec<String>>,
    kind: Option<Parsed<datr_table::Kind>>,
    column: Option<String>,
    variants: Option<String>,
    sheet: Option<String>,
    lemmas: Option<String>,
    forms: Vec<String>,
    attributes: Vec<String>,
    tags: Vec<String>,
    morphs: Vec<String>,
    language: Option<String>,
    encoding: Parsed<Encoding>,
}

impl Table {
    pub(crate) fn loader(&self) -> Loader<'static> {
        disk::loader(self.encoding.0)
    }

    pub(crate) fn read(self) -> Result<Inputs, Error> {
        let loader = self.loader();
        let Self { paths, rows, .. } = self;
        let options = Options {
            kind: self.kind.map(|kind| kind.0),
            column: self.column,
            variants: self.variants,
            sheet: self.sheet,
            lemmas: self.lemmas,
            forms: self.forms,
            attributes: self.attributes,
            tags: self.tags,
            morphs: self.morphs,
            language: self.language,
        };
        if paths.is_empty() {
            return Ok(Inputs::of_table(Input::rows("<rows>", rows), options));
        }
        loader.inputs(&paths, options)
    }
}
