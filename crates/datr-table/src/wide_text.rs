//! Writing a table with a row for each lexeme.

use crate::dialect::Dialect;
use crate::paradigm::VARIANTS;
use crate::{CellId, Lexeme, Role, Table, Value, names_part_of_speech, part_of_speech, tags};

/// `table` as CSV with `separator` between its fields, which reads back as the same table.
///
/// Variants have ` / ` between them, and are split again only if the reader is asked to. A form that
/// does not exist is a dash. A field that could be a formula starts with a space.
///
/// ```
/// # use datr_table::{Table, write_wide};
/// let table = Table::parse("ox\tox\tN;SG\nox\toxen\tN;PL\nmilk\tmilk\tN;SG\n")?;
/// assert_eq!(write_wide(&table, ','), "lemma,n;sg,n;pl\nmilk,milk,\nox,ox,oxen\n");
/// # Ok::<(), datr_table::Error>(())
/// ```
pub fn write_wide(table: &Table, separator: char) -> String {
    let line = |fields: Vec<String>| Table::text_line(fields, separator);
    let cells = || table.display_order.iter().map(|&id| (id, &table.cells[id.index()]));
    let tagged = |lexeme: &Lexeme| {
        let first = lexeme
            .entries
            .iter()
            .map(|it| &table.cells[it.cell.index()])
            .find(|it| it.role == Role::Form);
        first.and_then(|cell| part_of_speech(&cell.tags))
    };
    let is_tagged = |lexeme: &Lexeme| lexeme.part_of_speech.as_deref() == tagged(lexeme);
    let are_tagged = table.lexemes.iter().all(is_tagged);
    let needs_column = !are_tagged
        && table.lexemes.iter().any(|lexeme| lexeme.part_of_speech.is_some())
        && !cells().any(|(_, cell)| names_part_of_speech(&cell.tags.join(" ")));

    let has_lemma_cell = table.find_cell(&["lemma"]).is_some();
    let mut header: Vec<String> = Vec::new();
    header.extend((!has_lemma_cell).then(|| "lemma".to_owned()));
    header.extend(needs_column.then(|| "pos".to_owned()));
    header.extend(cells().map(|(_, cell)| {
        // Only among semicolons is a tag taken for the part of speech.
        let joint = if are_tagged && part_of_speech(&cell.tags).is_some() { ";" } else { "." };
        tags::spell(&cell.tags, joint)
    }));
    let row = |lexeme: &Lexeme| {
        let lemma = (!has_lemma_cell).then(|| lexeme.lemma.to_string());
        let given = needs_column.then(|| lexeme.part_of_speech.as_deref().unwrap_or("").to_owned());
        let fields = lemma.into_iter().chain(given).chain(cells().map(|(id, _)| field(lexeme, id)));
        line(fields.collect())
    };
    std::iter::once(line(header)).chain(table.lexemes.iter().map(row)).collect()
}

impl Table {
    /// One line of CSV, with `separator` between `fields`, none of which can be taken for a formula.
    pub fn text_line(fields: impl IntoIterator<Item = String>, separator: char) -> String {
        let fields: Vec<String> = fields.into_iter().map(as_text).collect();
        Dialect { separator, quotes: true }.line(&fields)
    }
}

/// A spreadsheet takes the clitic `=ne` or the suffix `-a` for a formula, unless a space comes first.
/// The usual apostrophe would not do, as it is a letter in many spellings.
fn as_text(field: String) -> String {
    let is_formula = field.len() > 1 && field.starts_with(['=', '+', '-', '@']);
    if is_formula { format!(" {field}") } else { field }
}

fn field(lexeme: &Lexeme, cell: CellId) -> String {
    let texts = lexeme.entries_of(cell).iter().map(|entry| match &entry.value {
        Value::Form(form) => form,
        Value::Defective => "-",
        Value::Unknown => "",
    });
    texts.collect::<Vec<_>>().join(VARIANTS)
}
