//! Reading what the Python class `Table` describes.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use datr::{Contents, Failure};
use datr_syntax::Source;
use datr_table::{Input, Options, Summary};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// An option that Python gives as text, in the spelling of the command line.
pub(crate) struct Parsed<T>(pub(crate) T);

impl<T: FromStr<Err: Display>> FromPyObject<'_, '_> for Parsed<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let parsed = object.extract::<&str>()?.parse::<T>();
        parsed.map(Self).map_err(|error| PyValueError::new_err(error.to_string()))
    }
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
    forms: Vec<String>,
    attributes: Vec<String>,
    encoding: Parsed<datr::Encoding>,
}

/// What a [`Table`] turned out to hold.
#[derive(Default)]
pub(crate) struct Inputs {
    pub(crate) datr: Vec<Source>,
    pub(crate) tables: Vec<Input>,
    pub(crate) options: Options,
}

impl Table {
    pub(crate) fn read(self) -> Result<Inputs, Failure> {
        let Self { paths, rows, kind, column, variants, sheet, forms, attributes, encoding } = self;
        let kind = kind.map(|kind| kind.0);
        let options = Options { kind, column, variants, sheet, forms, attributes };
        let mut inputs = Inputs { options, ..Inputs::default() };
        if paths.is_empty() {
            inputs.tables.push(Input::rows("<rows>", rows));
        }
        for path in paths {
            match datr::read_contents(&path, encoding.0)? {
                Contents::Datr(source) => inputs.datr.push(source),
                Contents::Table(tables) => inputs.tables.extend(tables),
            }
        }
        Ok(inputs)
    }
}

impl Inputs {
    /// Fails if there is DATR text among the inputs.
    pub(crate) fn only_tables(&self) -> Result<&[Input], Failure> {
        self.datr.first().map_or(Ok(&self.tables), |source| {
            Err(Failure::Usage(format!("{} is DATR text, but a table is needed", source.name())))
        })
    }

    pub(crate) fn to_table(&self) -> Result<(datr_table::Table, Summary), Failure> {
        Ok(datr_table::read(self.only_tables()?, &self.options)?)
    }
}
