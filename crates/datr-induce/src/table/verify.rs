//! Reading the printed theory back, and checking that its dump is the table.

use compact_str::CompactString;
use datr_eval::{AtomPath, Evaluator, LEMMA, Theory};
use datr_table::{CellId, Lexeme, Table};

use crate::Error;
use crate::write::Object;

/// `shown` has the path of each cell that the theory shows.
pub(super) fn verify(
    text: &str,
    table: &Table,
    objects: &[Object],
    shown: &[(CellId, Vec<CompactString>)],
) -> Result<(), Error> {
    let theory = Theory::from_text(text).map_err(Error::Unreadable)?;
    let wrong = |object: &Object, path: &[CompactString]| Error::Inexact {
        node: object.name.to_string(),
        path: path.join(" "),
    };
    let has_lemma_column = table.find_cell(&[LEMMA]).is_some();
    let check = |evaluator: &mut Evaluator, (lexeme, object): &(&Lexeme, &Object)| {
        let node = theory.node(&object.name).ok_or_else(|| wrong(object, &[]))?;
        if !has_lemma_column && evaluator.lemma(node) != lexeme.lemma {
            return Err(wrong(object, &[LEMMA.into()]));
        }
        let mut form = String::new();
        let paths: &[AtomPath] = theory.declared_paths();
        for ((cell, tags), path) in shown.iter().zip(paths) {
            let mut found = 0;
            for variant in evaluator.evaluate(node, path).iter().flat_map(|value| value.variants())
            {
                form.clear();
                variant.write_joined(&mut form);
                found += 1;
                if !lexeme.forms(*cell).any(|expected| expected == form) {
                    return Err(wrong(object, tags));
                }
            }
            if found != lexeme.forms(*cell).count() {
                return Err(wrong(object, tags));
            }
        }
        Ok(())
    };
    let lexemes: Vec<(&Lexeme, &Object)> = table.lexemes.iter().zip(objects).collect();
    let batches = theory.in_batches(&lexemes, |evaluator, batch| {
        batch.iter().try_for_each(|lexeme| check(evaluator, lexeme))
    });
    batches.collect()
}
