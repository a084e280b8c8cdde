//! A theory's shown answers as a table.

use datr_eval::NodeId;
use datr_table::{Error, Input, Kind, Options, Summary, Table};
use indexmap::IndexSet;

use crate::{Lexicon, citation_form};

/// Stands between variants on their way through the reader. No form holds this control character.
const VARIANTS: &str = "\u{1f}";

impl Lexicon<'_> {
    /// The answers that the theory shows, as a table called `name` with a cell for each path.
    ///
    /// It is read as a wide table, so that paths such as `<gender>` are told from forms in the same
    /// way, and by the same `options`.
    pub fn to_table(&self, name: &str, options: &Options) -> Result<(Table, Summary), Error> {
        self.table_of(&self.shown_lexemes(), name, options)
    }

    /// Like [`to_table`](Self::to_table), for just these nodes.
    pub fn table_of(
        &self,
        nodes: &[NodeId],
        name: &str,
        options: &Options,
    ) -> Result<(Table, Summary), Error> {
        let mut header = IndexSet::from(["lemma".to_owned()]);
        let mut rows = vec![Vec::new()];
        let mut evaluator = self.theory().evaluator();
        for &node in nodes {
            let mut row = vec![citation_form(&mut evaluator, node)];
            evaluator.for_each_answer(node, |answer| {
                let tags = answer.path.to_vec().join(";");
                if let (Ok(value), false) = (answer.value, answer.is_lemma() || tags.is_empty()) {
                    let column = header.insert_full(tags).0;
                    row.resize(row.len().max(column + 1), String::new());
                    row[column] = value.forms().join(VARIANTS);
                }
            });
            rows.push(row);
        }
        rows.iter_mut().for_each(|row| row.resize(header.len(), String::new()));
        rows[0] = header.into_iter().collect();
        let options = Options {
            kind: Some(Kind::Wide),
            variants: Some(VARIANTS.into()),
            morphs: Vec::new(),
            language: None,
            lemmas: None,
            ..options.clone()
        };
        datr_table::read(&[Input::rows(name, rows)], &options)
    }
}
