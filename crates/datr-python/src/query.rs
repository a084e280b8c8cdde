//! Queries as Python gives them, one or many.

use std::borrow::Cow;
use std::ops::Range;

use datr_commands::query::Question;
use datr_commands::{Error, Finder};
use datr_eval::{Atoms, Evaluator, NoValue};
use datr_syntax::nfc;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::errors::{exception, no_value};

/// How many queries are answered each time the GIL is released. Taking it back can take 5 ms.
const BATCH: usize = 16_384;

/// Queries with their texts borrowed from Python, so that they can be read without the GIL.
#[derive(Default)]
pub(crate) struct Queries {
    texts: Vec<PyBackedStr>,
    shapes: Vec<(Shape, Range<usize>)>,
}

/// What the texts of one query are.
#[derive(Clone, Copy)]
enum Shape {
    /// `"Love:<mor past>"` or `"love past mor"`
    Written,
    /// `("Love", "mor past")`
    NodeAndPath,
    /// `("Love", ["mor", "past"])`
    NodeAndAtoms,
}

/// Values as one text, so that none allocates.
#[derive(Default)]
struct Values {
    text: String,
    atoms: Vec<Range<usize>>,
    values: Vec<Option<Range<usize>>>,
}

/// The value of each query as a tuple of atoms, or `None`. A fault of the theory is an error.
pub(crate) fn answer_all<'py>(
    finder: &Finder,
    queries: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyList>> {
    let py = queries.py();
    let (mut queries, answers) = (queries.try_iter()?.peekable(), PyList::empty(py));
    let mut evaluator = finder.theory().evaluator();
    while queries.peek().is_some() {
        let mut batch = Queries::default();
        queries.by_ref().take(BATCH).try_for_each(|query| batch.push(&query?))?;
        let Values { text, atoms, values } = py.detach(|| batch.answer(finder, &mut evaluator))?;
        for value in values {
            let atom = |range: &Range<usize>| &text[range.clone()];
            let tuple = value.map(|value| PyTuple::new(py, atoms[value].iter().map(atom)));
            answers.append(tuple.transpose()?)?;
        }
        py.check_signals()?;
    }
    Ok(answers)
}

/// An evaluator that has just answered `query`.
pub(crate) fn ask_one<'t>(finder: &Finder<'t>, query: &Bound<PyAny>) -> PyResult<Evaluator<'t>> {
    let (mut queries, mut evaluator) = (Queries::default(), finder.theory().evaluator());
    queries.push(query)?;
    query.py().detach(|| queries.ask(0, finder, &mut evaluator).map(drop))?;
    Ok(evaluator)
}

impl Queries {
    fn push(&mut self, query: &Bound<PyAny>) -> PyResult<()> {
        let start = self.texts.len();
        let shape = if query.is_instance_of::<PyString>() {
            self.texts.push(query.extract()?);
            Shape::Written
        } else {
            let (node, path): (PyBackedStr, Bound<PyAny>) = query.extract()?;
            self.texts.push(node);
            if path.is_instance_of::<PyString>() {
                self.texts.push(path.extract()?);
                Shape::NodeAndPath
            } else {
                for atom in path.try_iter()? {
                    self.texts.push(atom?.extract()?);
                }
                Shape::NodeAndAtoms
            }
        };
        self.shapes.push((shape, start..self.texts.len()));
        Ok(())
    }

    fn answer(&self, finder: &Finder, evaluator: &mut Evaluator) -> PyResult<Values> {
        let mut found = Values::default();
        let written = |(shape, range): &(Shape, Range<usize>)| match shape {
            Shape::Written => &*self.texts[range.start],
            Shape::NodeAndPath | Shape::NodeAndAtoms => "",
        };
        let written = Vec::from_iter(self.shapes.iter().map(written));
        for (index, as_dumped) in finder.as_dumped(&written).enumerate() {
            let outcome = match as_dumped {
                Some((node, path)) => evaluator.evaluate_shown(node, path),
                None => self.ask(index, finder, evaluator)?,
            };
            match outcome {
                Err(reason) if reason.is_fault() => return Err(no_value(finder, evaluator)),
                value => found.push(value.ok()),
            }
        }
        Ok(found)
    }

    fn ask<'e>(
        &self,
        index: usize,
        finder: &Finder,
        evaluator: &'e mut Evaluator,
    ) -> PyResult<Result<Atoms<'e>, NoValue>> {
        let (shape, range) = self.shapes[index].clone();
        let texts = &self.texts[range];
        let with_any_node;
        let written = match shape {
            Shape::NodeAndAtoms => {
                let path = texts[1..].iter().map(|atom| nfc(atom));
                return Ok(evaluator.query(&nfc(&texts[0]), path));
            }
            Shape::NodeAndPath => {
                let path = texts[1].trim();
                let inner = path.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
                with_any_node = ["N:<", inner.unwrap_or(path), ">"].concat();
                &with_any_node
            }
            Shape::Written => &*texts[0],
        };
        let refuse = |reason: &str| {
            PyValueError::new_err(format!("cannot read `{}`: {reason}", &texts[texts.len() - 1]))
        };
        let question = Question::parse(written).map_err(|problem| refuse(&problem.message))?;
        let incomplete = || refuse("a query needs a node and a path");
        let question = question.ok_or_else(incomplete)?;
        let meant = finder.interpret(&question, evaluator);
        let [query] = &*meant else {
            let nodes = meant.iter().map(|query| query.node.to_string()).collect();
            return Err(exception(Error::Homonyms { nodes }));
        };
        let path = query.path.as_ref().ok_or_else(incomplete)?;
        let node = if texts.len() == 1 { Cow::from(&*query.node) } else { nfc(&texts[0]) };
        Ok(evaluator.query(&node, path))
    }
}

impl Values {
    fn push(&mut self, value: Option<Atoms>) {
        let first = self.atoms.len();
        for atom in value.iter().flat_map(|value| value.iter()) {
            self.atoms.push(self.text.len()..self.text.len() + atom.len());
            self.text.push_str(atom);
        }
        self.values.push(value.map(|_| first..self.atoms.len()));
    }
}
