//! The commands that take the user's tables or facts.

use std::path::Path;

use datr_commands::inflect::Marks;
use datr_commands::{Error, Inputs, WithMessages, audit, extend, induce, inflect, learn};
use datr_induce::Progress;
use datr_table::{Column, Reading};
use serde_json::{Value, json};

use crate::Workbench;
use crate::reply::{Outcome, plain, written};

impl Workbench {
    pub(crate) fn readings(&self) -> Outcome {
        let column = |Column { name, holds, samples }| json!({ "name": name, "holds": format!("{holds:?}"), "samples": samples });
        let reading = |Reading { name, kind, columns }| {
            let columns = Value::from_iter(columns.into_iter().map(column));
            json!({ "name": name, "layout": kind.option(), "columns": columns })
        };
        plain(Value::from_iter(self.data()?.readings()?.into_iter().map(reading)))
    }

    pub(crate) fn induce(&self, progress: Progress) -> Outcome {
        let options = datr_induce::Options {
            criteria: self.settings.criteria.clone().unwrap_or_default(),
            predict: self.settings.predict,
            progress,
            ..Default::default()
        };
        Ok(induce::run(self.data()?, &options)?.map(|induced| induced.text.into()))
    }

    pub(crate) fn extend(&self, inputs: Inputs) -> Outcome {
        let options = extend::Options { predict: self.settings.predict };
        Ok(extend::run(self.compiled().theory()?, inputs, options, &self.loader())?.map(Vec::from))
    }

    pub(crate) fn fill(&self, output: &Path) -> Outcome {
        let examples = inflect::examples(self.data()?, &self.loader())?.value;
        inflect::fill(&examples, &self.data()?, Some(output), Marks::Noted)
    }

    pub(crate) fn learn(&self, output: &Path) -> Outcome {
        let format = learn::Format::for_output(Some(output), None)?;
        let WithMessages { value: learner, mut messages } = learn::run(&self.data()?)?;
        let value = learn::describe(&learner, format).add_to(&mut messages).into();
        Ok(WithMessages { value, messages })
    }

    /// Audits the `table`, or else the theory.
    pub(crate) fn audit(&self, output: &Path, all: bool, table: bool) -> Outcome {
        let format = audit::Format::for_output(Some(output), None)?;
        let depth = if all { audit::Depth::All } else { audit::Depth::Likely };
        let WithMessages { value: findings, messages } = match table {
            true => audit::run(self.data()?, depth, &self.loader())?,
            false => audit::of_theory(self.compiled().theory()?, &Default::default(), depth)?,
        };
        written(|out| format.write(&findings, out).map(|()| messages).map_err(Error::from))
    }
}
