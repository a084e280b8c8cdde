//! The theory for a command that also takes a table in its place.

use std::path::Path;

use datr_eval::Theory;
use datr_syntax::{FileId, Source};
use datr_table::Options;

use crate::{Error, Inputs, Loader, Message, WithMessages, induce};

/// What a page about `theory` calls it: the name of its file, without the folder.
pub(crate) fn title(theory: &Theory) -> &str {
    let name = theory.sources()[FileId::default()].name();
    Path::new(name).file_name().and_then(|name| name.to_str()).unwrap_or(name)
}

impl Loader<'_> {
    /// The theory at `path` or, if that is a table, the theory that `induce` would give for it.
    pub fn theory_or_table(
        &self,
        path: &Path,
        options: Options,
    ) -> Result<WithMessages<Theory>, Error> {
        let mut inputs = self.inputs(&[path], options)?;
        if let Some(value) = self.take_theory(&mut inputs)? {
            return Ok(WithMessages { value, messages: Vec::new() });
        }
        // Diagnostics give lines of the induced text, so it must not pass for the table.
        let name = inputs.tables.first().map_or("facts", |table| table.name());
        let name = format!("{name} (induced)");
        let WithMessages { value: induced, mut messages } =
            induce::run(inputs, &Default::default())?;
        // Only `induce` has the option that its own note names.
        for message in messages.iter_mut().filter(|it| matches!(it, Message::SparseTable)) {
            *message = Message::SparseTableInducedInPassing;
        }
        Ok(WithMessages { value: self.compile(Source::new(name, induced.text))?, messages })
    }

    /// The theory that `inputs` are, if they are one theory and nothing else.
    pub(crate) fn take_theory(&self, inputs: &mut Inputs) -> Result<Option<Theory>, Error> {
        let is_theory = inputs.tables.is_empty() && inputs.datr.len() == 1;
        is_theory.then(|| self.compile(inputs.datr.remove(0))).transpose()
    }
}
