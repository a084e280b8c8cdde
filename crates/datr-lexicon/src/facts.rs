//! What a table says of a lexeme, and whether a node gives it.

use compact_str::CompactString;
use datr_eval::{Evaluator, NodeId};
use datr_table::{Entry, Lexeme, Value};
use smallvec::SmallVec;

use crate::CellPath;

/// The entries of each cell of which something is known.
pub(crate) fn known_cells(lexeme: &Lexeme) -> impl Iterator<Item = &[Entry]> {
    let cells = lexeme.entries.chunk_by(|a, b| a.cell == b.cell);
    cells.filter(|entries| entries[0].value != Value::Unknown)
}

/// Whether the variants of `node` in a cell are just the forms among `entries`.
pub(crate) fn gives(
    evaluator: &mut Evaluator,
    node: NodeId,
    path: &CellPath,
    entries: &[Entry],
) -> bool {
    let value = match path.ask(evaluator, node) {
        Ok(value) => value,
        Err(reason) => {
            return !reason.is_fault() && entries.iter().all(|entry| entry.value.form().is_none());
        }
    };
    let mut is_given = SmallVec::<[bool; 8]>::from_elem(false, entries.len());
    let is_expected = |variant: datr_eval::Atoms| {
        let pieces: CompactString = variant.iter().collect();
        let form = datr_syntax::nfc(&pieces);
        let found = entries.binary_search_by(|entry| entry.value.form().cmp(&Some(&form)));
        found.map(|index| is_given[index] = true).is_ok()
    };
    value.variants().all(is_expected) && is_given.iter().all(|&given| given)
}
