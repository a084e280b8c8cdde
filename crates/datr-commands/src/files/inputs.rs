//! Facts and tables that have been read but not yet parsed.

use std::collections::HashMap;

use datr_induce::Facts;
use datr_syntax::{Source, Sources};
use datr_table::{Input, Options, Reading, Summary, Table};

use crate::{Error, Original};

/// What some files turned out to hold, with the options for reading the tables among them.
#[derive(Debug, Default)]
pub struct Inputs {
    pub(crate) datr: Vec<Source>,
    pub(crate) tables: Vec<Input>,
    pub(crate) options: Options,
    /// How each table of text was saved, by its name.
    pub(crate) originals: HashMap<String, Original>,
}

/// What a theory is induced from, or extended with.
pub(crate) enum Data {
    Facts(Facts),
    Table(Table, Summary),
}

impl Inputs {
    /// A table that comes from no file.
    pub fn of_table(table: Input, options: Options) -> Self {
        Self { tables: vec![table], options, ..Self::default() }
    }

    /// How each column of the tables among them is read.
    pub fn readings(&self) -> Result<Vec<Reading>, Error> {
        Ok(datr_table::readings(&self.tables, &self.options)?)
    }

    /// Fails if there is DATR text among the inputs.
    pub(crate) fn only_tables(&self) -> Result<&[Input], Error> {
        match self.datr.first() {
            Some(source) => Err(Error::NotATable { file: source.name().to_owned() }),
            None => Ok(&self.tables),
        }
    }

    pub(crate) fn into_table(self) -> Result<(Table, Summary), Error> {
        Ok(datr_table::read(self.only_tables()?, &self.options)?)
    }

    /// Fails unless the inputs are all facts or all tables.
    pub(crate) fn into_data(self) -> Result<Data, Error> {
        match self.datr.first() {
            None => self.into_table().map(|(table, summary)| Data::Table(table, summary)),
            Some(source) if !self.tables.is_empty() => {
                Err(Error::FactsAndTables { file: source.name().to_owned() })
            }
            Some(_) => {
                let mut sources = Sources::default();
                self.datr.into_iter().for_each(|source| _ = sources.add(source));
                Ok(Data::Facts(Facts::read(&sources)?))
            }
        }
    }
}
