//! Failures as exceptions, and notices as warnings. Their classes are in `_errors.py`.

use std::fmt::Display;

use datr::Failure;
use datr_eval::{Evaluator, Mismatch, Report};
use datr_syntax::Sources;
use pyo3::prelude::*;

pyo3::import_exception!(datr._errors, DatrError);
pyo3::import_exception!(datr._errors, NoValueError);

/// The fields of the Python class `Diagnostic`.
#[derive(IntoPyObject)]
pub(crate) struct Diagnostic {
    severity: &'static str,
    code: &'static str,
    message: String,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    text: String,
}

impl Diagnostic {
    pub(crate) fn new(found: &datr_syntax::Diagnostic, sources: &Sources) -> Self {
        let source = found.location().map(|at| (&sources[at.file], at.span.start));
        let position = source.map(|(source, offset)| source.position(offset));
        Self {
            severity: if found.is_error() { "error" } else { "warning" },
            code: found.code,
            message: found.message.clone(),
            file: source.map(|(source, _)| source.name().to_owned()),
            line: position.map(|position| position.line),
            column: position.map(|position| position.column),
            text: found.render(sources),
        }
    }
}

impl From<Mismatch> for Diagnostic {
    fn from(mismatch: Mismatch) -> Self {
        Self {
            severity: "error",
            code: mismatch.kind(),
            message: format!("{} is {}", mismatch.query, mismatch.kind()),
            text: mismatch.to_string(),
            line: Some(mismatch.line),
            column: None,
            file: Some(mismatch.file),
        }
    }
}

/// A file that cannot be read is an `OSError`, as elsewhere in Python; all else is a `DatrError`.
pub(crate) fn exception(failure: impl Into<Failure>) -> PyErr {
    let failure = failure.into();
    let message = failure.to_string();
    if let Failure::Read { error, .. } = failure {
        std::io::Error::new(error.kind(), message).into()
    } else if let Failure::Diagnostics(Report { sources, diagnostics }) = failure {
        let diagnostics = diagnostics.iter().map(|found| Diagnostic::new(found, &sources));
        DatrError::new_err((message, diagnostics.collect::<Vec<_>>()))
    } else {
        DatrError::new_err(message)
    }
}

/// Why the evaluator's last query had no value.
pub(crate) fn no_value(evaluator: &Evaluator) -> PyErr {
    let sources = evaluator.theory().sources();
    let found = evaluator.diagnose().map(|found| Diagnostic::new(&found, sources));
    let message = found.as_ref().map(|found| found.text.clone()).unwrap_or_default();
    NoValueError::new_err((message, Vec::from_iter(found)))
}

/// Issues a `DatrWarning` for each notice.
pub(crate) fn warn(py: Python, notices: impl IntoIterator<Item = impl Display>) -> PyResult<()> {
    notices.into_iter().try_for_each(|notice| {
        py.import("datr._errors")?.call_method1("warn", (notice.to_string(),)).map(drop)
    })
}
