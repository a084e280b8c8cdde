//! Telling the theory from the data among files that a user hands over together.

use std::path::PathBuf;

use datr_syntax::{EquationKind, FileId, ItemKind, Parser, Source};

use crate::{Error, Loader};

/// Some files by what they are for. One that another names, with `#load` or in a package, is in
/// neither list.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Sorted {
    /// The theories.
    pub theories: Vec<PathBuf>,
    /// The tables, packages and files of facts.
    pub data: Vec<PathBuf>,
    /// Whether any of those is no file of facts.
    pub has_table: bool,
}

impl Loader<'_> {
    /// Sorts `paths`, each list in the order given.
    pub fn sort(&self, paths: &[PathBuf]) -> Result<Sorted, Error> {
        let (mut sorted, mut named) = (Sorted::default(), Vec::new());
        for path in paths {
            if named.contains(path) {
                continue;
            }
            let loader = self.afresh();
            let inputs = loader.inputs(&[path], Default::default())?;
            sorted.has_table |= !inputs.tables.is_empty();
            if inputs.datr.iter().any(is_theory) {
                loader.theory_with_errors(path)?;
                sorted.theories.push(path.clone());
            } else {
                sorted.data.push(path.clone());
            }
            let read = loader.paths_read().into_iter().map(|read| self.canonical(&read));
            named.extend(read.filter(|read| read != path));
        }
        sorted.theories.retain(|path| !named.contains(path));
        sorted.data.retain(|path| !named.contains(path));
        Ok(sorted)
    }
}

/// Whether DATR text defines anything, or states nothing, as a file of facts would.
fn is_theory(source: &Source) -> bool {
    let sentences = Parser::new(FileId::default(), source.text()).filter_map(|item| {
        if let ItemKind::Sentence(sentence) = item.kind { Some(sentence) } else { None }
    });
    let mut equations = sentences.flat_map(|sentence| sentence.equations).peekable();
    equations.peek().is_none() || equations.any(|equation| equation.kind != EquationKind::Fact)
}
