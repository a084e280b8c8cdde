//! Reading what a theory is induced from.

use std::path::Path;

use datr_induce::Facts;
use datr_syntax::Sources;
use datr_table::{Options, Summary, Table};

use crate::{Contents, Encoding, Failure, read_contents};

/// What a theory is induced from, or extended with.
#[derive(Debug)]
pub(crate) enum Data {
    /// Facts in DATR notation.
    Facts(Facts),
    /// A table, and how it was read.
    Table(Table, Summary),
}

/// Reads the files at `paths`, which must all hold facts or all hold tables.
pub(crate) fn load_data(
    paths: &[impl AsRef<Path>],
    options: &Options,
    encoding: Encoding,
) -> Result<Data, Failure> {
    let (mut sources, mut tables) = (Sources::default(), Vec::new());
    for path in paths {
        match read_contents(path.as_ref(), encoding)? {
            Contents::Datr(source) => _ = sources.add(source),
            Contents::Table(inputs) => tables.extend(inputs),
        }
    }
    match sources.iter().next() {
        Some((_, source)) if !tables.is_empty() => Err(Failure::Usage(format!(
            "{} holds facts, but another input is a table; give one kind at a time",
            source.name()
        ))),
        Some(_) => Ok(Data::Facts(Facts::read(&sources)?)),
        None => {
            let (table, summary) = datr_table::read(&tables, options)?;
            Ok(Data::Table(table, summary))
        }
    }
}

impl From<datr_induce::Error> for Failure {
    fn from(error: datr_induce::Error) -> Self {
        if let datr_induce::Error::Facts(report) = error {
            report.into()
        } else {
            Self::library(error)
        }
    }
}
