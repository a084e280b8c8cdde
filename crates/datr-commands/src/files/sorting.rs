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
    /// The packages or, if there is none, the tables and files of facts.
    pub data: Vec<PathBuf>,
    /// Whether any of those is no file of facts.
    pub has_table: bool,
}

impl Loader<'_> {
    /// Sorts `paths`, each list in the order given.
    pub fn sort(&self, paths: &[PathBuf]) -> Result<Sorted, Error> {
        let (mut sorted, mut named, mut packages) = (Sorted::default(), Vec::new(), Vec::new());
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
                packages.extend((loader.paths_read().len() > 1).then(|| path.clone()));
            }
            let read = loader.paths_read().into_iter().map(|read| self.canonical(&read));
            named.extend(read.filter(|read| read != path));
        }
        sorted.theories.retain(|path| !named.contains(path));
        sorted.data.retain(|path| !named.contains(path));
        // A package comes with further tables, as of sounds or sources, that hold no forms.
        Ok(if packages.is_empty() { sorted } else { Sorted { data: packages, ..sorted } })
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

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    fn sort(files: &[(&str, &str)]) -> Sorted {
        let paths = Vec::from_iter(files.iter().map(|(name, _)| PathBuf::from(name)));
        let bytes = files.iter().map(|(_, text)| Vec::from(*text));
        let files: HashMap<_, _> = paths.iter().cloned().zip(bytes).collect();
        Loader::new(&files, Default::default()).sort(&paths).unwrap()
    }

    #[test]
    fn a_file_that_another_loads_is_no_theory_of_its_own() {
        let sorted = sort(&[
            ("classes.dtr", "NOUN: <pl> == s."),
            ("words.dtr", "#load classes.\nCat: <> == NOUN."),
            ("t.csv", "lemma,pl\ncat,cats\n"),
        ]);
        let (theories, data) = (vec!["words.dtr".into()], vec!["t.csv".into()]);
        assert_eq!(sorted, Sorted { theories, data, has_table: true });
    }

    #[test]
    fn a_package_stands_for_all_the_tables_beside_it() {
        let sorted = sort(&[
            ("sounds.csv", "sound_id,label\nk,velar stop\n"),
            ("p.json", r#"{"resources": [{"name": "forms", "path": "forms.csv"}]}"#),
            ("forms.csv", "form_id,lexeme,cell,orth_form\n1,cat,pl,cats\n"),
        ]);
        assert_eq!(sorted.data, [PathBuf::from("p.json")]);
    }

    #[test]
    fn facts_are_data_but_a_theory_may_have_goals() {
        let sorted =
            sort(&[("facts", "Cat: <pl> = cats."), ("t", "Cat: <pl> == cats <pl> = cats.")]);
        let (theories, data) = (vec!["t".into()], vec!["facts".into()]);
        assert_eq!(sorted, Sorted { theories, data, has_table: false });
    }
}
