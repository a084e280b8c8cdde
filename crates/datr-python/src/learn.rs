//! Whitehill's rules.

use datr_learn::{Learner, RuleList};
use datr_table::{Pair, read_pairs};
use pyo3::prelude::*;

use crate::errors::warn;
use crate::inputs::Table;
use crate::interrupt::interruptibly;

#[pyclass(frozen, module = "datr._native")]
pub(crate) struct Rules(RuleList);

#[pymethods]
impl Rules {
    #[new]
    fn new(py: Python, pairs: Table) -> PyResult<Self> {
        let (rules, notices) = interruptibly(py, move |interrupt| {
            let inputs = pairs.read()?;
            let (mut learner, mut notices) = (Learner::default(), Vec::new());
            for input in inputs.only_tables()? {
                for Pair { word, form, .. } in read_pairs(input, &inputs.options)? {
                    interrupt.checkpoint();
                    let earlier = learner.teach(&word, &form);
                    notices.extend(earlier.map(|it| format!("for {word}, {form} replaces {it}")));
                }
            }
            Ok((learner.rules(), notices))
        })?;
        warn(py, notices)?;
        Ok(Self(rules))
    }

    fn respond(&self, word: &str) -> Option<(String, String)> {
        self.0.respond(word).map(|response| (response.form, response.rule))
    }

    fn rules(&self) -> Vec<String> {
        self.0.rules()
    }

    fn evidence(&self) -> String {
        self.0.evidence()
    }

    fn theory(&self) -> String {
        self.0.theory()
    }
}
