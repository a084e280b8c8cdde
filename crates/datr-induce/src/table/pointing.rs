//! A table with its marks in the order in which they are analysed.

use std::borrow::Cow;

use compact_str::CompactString;
use datr_morph::dots_first;
use datr_table::{Lexeme, Table, Value};
use rayon::prelude::*;

/// `table` with [`dots_first`] in all its words. Most tables are so already.
pub(super) fn with_dots_first(table: &Table) -> Cow<'_, Table> {
    let changes = |lexeme: &Lexeme| {
        let forms = lexeme.entries.iter().filter_map(|it| it.value.form());
        forms.chain([lexeme.lemma.as_str()]).any(|it| matches!(dots_first(it), Cow::Owned(_)))
    };
    if !table.lexemes.par_iter().any(changes) {
        return Cow::Borrowed(table);
    }
    let reorder = |text: &mut CompactString| *text = dots_first(text).into();
    let mut table = table.clone();
    table.lexemes.par_iter_mut().for_each(|Lexeme { lemma, entries, .. }| {
        reorder(lemma);
        for entry in entries.iter_mut() {
            if let Value::Form(form) = &mut entry.value {
                reorder(form);
            }
        }
        entries.sort_by(|a, b| (a.cell, &a.value).cmp(&(b.cell, &b.value)));
    });
    Cow::Owned(table)
}
