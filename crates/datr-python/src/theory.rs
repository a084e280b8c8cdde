//! A compiled theory.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use datr_commands::{Encoding, Error, Finder, WithMessages, check, dump, extend, graph, lookup};
use datr_eval::ReverseIndex;
use datr_syntax::{FileId, Source};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::errors::{Diagnostic, no_value};
use crate::inputs::{Parsed, Table};
use crate::interrupt::{Interrupt, interruptibly, with_warnings};
use crate::{disk, query};

#[pyclass(frozen, module = "datr._native")]
pub(crate) struct Theory {
    compiled: Arc<Compiled>,
    /// That of the files which the theory loads.
    encoding: Encoding,
    index: OnceLock<ReverseIndex>,
}

self_cell::self_cell!(
    /// A theory with its finder, whose indexes then last from one call to the next.
    pub(crate) struct Compiled {
        owner: datr_eval::Theory,
        #[covariant]
        dependent: Finder,
    }
);

/// A node and its lemma, with the path and form of each of its rows in a dump.
type Lexeme = (String, String, Vec<(String, String)>);

#[pymethods]
impl Theory {
    #[staticmethod]
    fn load(py: Python, path: PathBuf, encoding: Parsed<Encoding>) -> PyResult<Self> {
        let encoding = encoding.0;
        interruptibly(py, move |_| Ok(Self::new(disk::loader(encoding).theory(&path)?, encoding)))
    }

    #[staticmethod]
    fn parse(py: Python, text: String) -> PyResult<Self> {
        interruptibly(py, move |_| Self::compile(Source::new("<text>", text), Encoding::default()))
    }

    fn text(&self) -> &str {
        self.theory().sources()[FileId::default()].text()
    }

    fn nodes(&self) -> Vec<&str> {
        self.theory().nodes().iter().map(|&node| self.theory().node_name(node)).collect()
    }

    fn query<'py>(&self, query: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyTuple>> {
        let finder = self.compiled.borrow_dependent();
        let evaluator = query::ask_one(finder, query)?;
        let value = evaluator.answer().value.map_err(|_| no_value(finder, &evaluator))?;
        PyTuple::new(query.py(), value.iter())
    }

    fn query_many<'py>(&self, queries: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        query::answer_all(self.compiled.borrow_dependent(), queries)
    }

    fn explain(&self, query: &Bound<PyAny>) -> PyResult<String> {
        let finder = self.compiled.borrow_dependent();
        let mut evaluator = query::ask_one(finder, query)?;
        Ok(query.py().detach(|| evaluator.explain().to_string()))
    }

    fn dump(&self, py: Python, words: Vec<String>) -> PyResult<Vec<Lexeme>> {
        let lexemes = self.work(py, move |finder, interrupt| {
            dump::lexemes(finder, &words, || interrupt.checkpoint())
        })?;
        Ok(lexemes.into_iter().map(|lexeme| (lexeme.node, lexeme.lemma, lexeme.forms)).collect())
    }

    fn lookup(&self, py: Python, form: &str) -> PyResult<Vec<(&str, String)>> {
        let index = match self.index.get() {
            Some(index) => index,
            None => {
                let index = self.work(py, |finder, _| lookup::index(finder.theory()))?;
                self.index.get_or_init(|| index)
            }
        };
        Ok(lookup::analyses(self.theory(), index, form))
    }

    fn check(&self, py: Python, facts: Option<Table>) -> PyResult<Vec<Diagnostic>> {
        let findings = self.work(py, move |finder, _| {
            let facts = facts.map(Table::read).transpose()?.unwrap_or_default();
            check::run(finder.theory(), facts, check::Options::default())
        })?;
        let sources = self.theory().sources();
        let faults = findings.diagnostics.iter().map(|found| Diagnostic::new(found, sources));
        Ok(faults.chain(findings.mismatches.into_iter().map(Diagnostic::from)).collect())
    }

    fn extend(&self, py: Python, data: Table, predict: bool) -> PyResult<Self> {
        let encoding = self.encoding;
        self.work(py, move |finder, interrupt| {
            let (old, inputs) = (finder.theory(), data.read()?);
            interrupt.checkpoint();
            let WithMessages { value: text, messages } =
                extend::run(old, inputs, extend::Options { predict }, &disk::loader(encoding))?;
            // Under the old name, the new text finds the files that it loads.
            let source = Source::new(old.sources()[FileId::default()].name(), text);
            Ok(WithMessages { value: Self::compile(source, encoding)?, messages })
        })
    }

    /// A notebook draws every theory unasked, so the note on small classes is not passed on.
    fn svg(&self, py: Python) -> PyResult<String> {
        let options = graph::Options { format: graph::Format::Svg, ..graph::Options::default() };
        let compiled = self.shared();
        interruptibly(py, move |_| Ok(graph::run(compiled.borrow_owner(), &options)?.value))
    }
}

impl Theory {
    pub(crate) fn new(theory: datr_eval::Theory, encoding: Encoding) -> Self {
        let compiled = Arc::new(Compiled::new(theory, |theory| Finder::new(theory)));
        Self { compiled, encoding, index: OnceLock::new() }
    }

    fn compile(source: Source, encoding: Encoding) -> Result<Self, Error> {
        Ok(Self::new(disk::loader(encoding).compile(source)?, encoding))
    }

    pub(crate) fn shared(&self) -> Arc<Compiled> {
        Arc::clone(&self.compiled)
    }

    fn theory(&self) -> &datr_eval::Theory {
        self.compiled.borrow_owner()
    }

    pub(crate) fn work<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&Finder, &Interrupt) -> Result<WithMessages<T>, Error> + Send + 'static,
    ) -> PyResult<T> {
        let compiled = self.shared();
        with_warnings(py, move |interrupt| work(compiled.borrow_dependent(), interrupt))
    }
}
