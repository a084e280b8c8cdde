//! Finding the mistakes in a table.

use datr_commands::audit::{self, Depth, Findings};
use datr_table::Options;
use pyo3::prelude::*;

use crate::inputs::Table;
use crate::interrupt::with_warnings;
use crate::theory::Theory;

/// Each suspect as the text of a JSON object.
#[pyfunction]
pub(crate) fn audit_table(py: Python, table: Table, all: bool) -> PyResult<Vec<String>> {
    let loader = table.loader();
    with_warnings(py, move |_| Ok(audit::run(table.read()?, depth(all), &loader)?.map(objects)))
}

#[pyfunction]
pub(crate) fn audit_theory(py: Python, theory: &Theory, all: bool) -> PyResult<Vec<String>> {
    theory.work(py, move |finder, _| {
        Ok(audit::of_theory(finder.theory(), &Options::default(), depth(all))?.map(objects))
    })
}

fn depth(all: bool) -> Depth {
    if all { Depth::All } else { Depth::Likely }
}

fn objects(findings: Findings) -> Vec<String> {
    findings.suspects.iter().map(|suspect| findings.to_json(suspect).to_string()).collect()
}
