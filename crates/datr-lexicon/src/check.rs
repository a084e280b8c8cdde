//! Checking a theory against a table of forms.

use datr_eval::{Evaluator, LEMMA, Mismatch, NodeId, Verdict};
use datr_table::{Entry, Lexeme, Table};

use crate::columns::Columns;
use crate::facts::{gives, known_cells};
use crate::{CellPath, Identity, Lexicon, Tags};

impl Lexicon<'_> {
    /// Checks that each lexeme of `table` has a node, and that it has just the table's variants in
    /// each cell for which the table gives forms, or says that there are none.
    pub fn check(&self, table: &Table) -> Verdict {
        let correspondence = self.correspond(table);
        let paths = &correspondence.paths;
        let mut failed: Vec<_> = table.lexemes.iter().zip(&correspondence.lexemes).collect();
        failed.retain(|(_, identity)| !matches!(identity, Identity::Given(_)));
        let batches = self.theory().in_batches(&failed, |evaluator, failed| {
            let each = failed.iter().flat_map(|(lexeme, identity)| {
                mismatches(evaluator, table, paths, lexeme, identity.nearest())
            });
            each.collect::<Vec<_>>()
        });
        let mut mismatches: Vec<Mismatch> = batches.flatten().collect();
        mismatches.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        // A lexeme of which nothing else is known is one fact: that it exists.
        let facts = table.lexemes.iter().map(|lexeme| known_cells(lexeme).count().max(1)).sum();
        Verdict { facts, mismatches }
    }

    /// The first node and path at which the theory's dump is not `table`, no more and no less.
    /// `nodes` has the node of each lexeme. A theory that `predicts` may answer unknown cells.
    pub fn first_departure(
        &self,
        table: &Table,
        nodes: &[NodeId],
        predicts: bool,
    ) -> Option<(NodeId, Tags)> {
        let paths = Columns::of(self, table).paths;
        let has_lemma_column = table.find_cell(&[LEMMA]).is_some();
        let lexemes: Vec<(&Lexeme, NodeId)> =
            table.lexemes.iter().zip(nodes.iter().copied()).collect();
        let batches = self.theory().in_batches(&lexemes, |evaluator, lexemes| {
            lexemes.iter().find_map(|&(lexeme, node)| {
                // A column of that name takes the place of the lemma.
                if !has_lemma_column && evaluator.lemma(node) != lexeme.lemma {
                    return Some((node, vec![LEMMA.into()]));
                }
                if let Some(entries) = known_cells(lexeme)
                    .find(|it| !gives(evaluator, node, &paths[it[0].cell.index()], it))
                {
                    return Some((node, paths[entries[0].cell.index()].tags.clone()));
                }
                let mut known =
                    known_cells(lexeme).map(|entries| entries[0].cell.index()).peekable();
                let mut unknown = paths
                    .iter()
                    .enumerate()
                    .filter(|(cell, _)| known.next_if_eq(cell).is_none() && !predicts);
                unknown
                    .find(|(_, path)| !gives(evaluator, node, path, &[]))
                    .map(|(_, path)| (node, path.tags.clone()))
            })
        });
        batches.flatten().next()
    }
}

/// What is wrong with a lexeme that no node gives. There is always something.
fn mismatches(
    evaluator: &mut Evaluator,
    table: &Table,
    paths: &[CellPath],
    lexeme: &Lexeme,
    node: Option<NodeId>,
) -> Vec<Mismatch> {
    const NO_NODE: &str = "no node has this lemma or name";
    let mismatch = |entries: &[Entry], query, expected, actual| {
        let place = entries.first().map(|entry| entry.place).unwrap_or_default();
        let file = table.inputs.get(place.input as usize).cloned().unwrap_or_default();
        Mismatch { file, line: place.line as usize, query, expected, actual }
    };
    let mut found = Vec::new();
    for entries in known_cells(lexeme) {
        let cell = entries[0].cell.index();
        let forms: Vec<_> = entries.iter().filter_map(|entry| entry.value.form()).collect();
        let unasked = |reason: &str| {
            let query = format!("{}:<{}>", lexeme.lemma, table.cells[cell].tags.join(" "));
            (query, Err(reason.to_owned()))
        };
        let (query, actual) = match node {
            None if forms.is_empty() => continue,
            None => unasked(NO_NODE),
            Some(node) if gives(evaluator, node, &paths[cell], entries) => continue,
            Some(_) if !paths[cell].is_shown => unasked("no shown path has these tags"),
            Some(_) => {
                let forms = evaluator.answer().value.map(|value| value.forms().join(" | "));
                (
                    evaluator.describe_query(),
                    forms.map_err(|_| evaluator.reason().unwrap_or_default()),
                )
            }
        };
        found.push(mismatch(
            entries,
            query,
            (!forms.is_empty()).then(|| forms.join(" | ")),
            actual,
        ));
    }
    if found.is_empty() {
        let (query, lemma) = (format!("{}:<lemma>", lexeme.lemma), lexeme.lemma.to_string());
        found.push(mismatch(&lexeme.entries, query, Some(lemma), Err(NO_NODE.to_owned())));
    }
    found
}
