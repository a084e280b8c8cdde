//! A theory from facts or tables.

use std::path::Path;

use datr_induce::{Induced, Options};
use datr_table::Table;

use crate::files::{Data, named_format, refuse_format};
pub use crate::remarks::induce::Summary;
use crate::{Error, Inputs, Message, WithMessages, audit};

/// Induces a small, exact theory from `inputs`, which are all facts or all tables.
pub fn run(inputs: Inputs, options: &Options) -> Result<WithMessages<Induced>, Error> {
    let mut hint = None;
    let (induced, facts, table_summary) = match inputs.into_data()? {
        Data::Facts(facts) => (datr_induce::induce_facts(&facts, options)?, facts.count(), None),
        Data::Table(table, summary) => {
            hint = audit::hint(&table);
            (datr_induce::induce_table(&table, options)?, count_facts(&table), Some(summary))
        }
    };
    let Induced { sentences, classes, depth, predicted, .. } = induced;
    let mut messages: Vec<_> = table_summary.iter().flat_map(Message::of_table).collect();
    messages.push(Message::Induced(Summary { facts, sentences, classes, depth, predicted }));
    if !options.predict && table_summary.is_some_and(|summary| summary.is_sparse()) {
        messages.push(Message::SparseTable);
    }
    messages.extend(hint);
    Ok(WithMessages { value: induced, messages })
}

/// Fails if the name of `output` promises something other than a theory.
pub fn check_output(output: Option<&Path>) -> Result<(), Error> {
    match named_format(output) {
        None | Some("dtr") => Ok(()),
        Some(other) => Err(refuse_format(other, &["dtr"])),
    }
}

fn count_facts(table: &Table) -> usize {
    let entries = table.lexemes.iter().flat_map(|lexeme| &lexeme.entries);
    entries.filter(|entry| entry.value.form().is_some()).count()
}
