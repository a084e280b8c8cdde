//! Inducing a theory.

use std::num::NonZeroUsize;

use datr_induce::{Criteria, Facts, Options, Progress};
use datr_syntax::Sources;
use pyo3::prelude::*;

use crate::errors::warn;
use crate::inputs::{Parsed, Table};
use crate::interrupt::interruptibly;
use crate::theory::Theory;

#[pyfunction]
pub(crate) fn induce(
    py: Python,
    table: Table,
    predict: bool,
    criteria: Parsed<Criteria>,
    select: Option<Parsed<Criteria>>,
    beam: Option<NonZeroUsize>,
) -> PyResult<Theory> {
    let (theory, notices) = interruptibly(py, move |interrupt| {
        let inputs = table.read()?;
        let interrupt = interrupt.clone();
        let options = Options {
            criteria: criteria.0,
            select: select.map(|select| select.0),
            beam,
            predict,
            progress: Progress::new(move |_| interrupt.checkpoint()),
        };
        let (induced, notices) = if inputs.tables.is_empty() {
            let mut sources = Sources::default();
            inputs.datr.into_iter().for_each(|source| _ = sources.add(source));
            (datr_induce::induce_facts(&Facts::read(&sources)?, &options), Vec::new())
        } else {
            let (table, summary) = inputs.to_table()?;
            (datr_induce::induce_table(&table, &options), summary.notices)
        };
        Ok((datr_eval::Theory::from_text(induced?.text)?, notices))
    })?;
    warn(py, notices)?;
    Ok(theory.into())
}
