//! Tables with a row for each form: UniMorph, Paralex and pairs.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::builder::{Builder, Field};
use crate::grid::Grid;
use crate::layout::Long;
use crate::package::Catalogue;
use crate::{CellId, Error, Kind, Options, Problem, Remark, Role, schema, tags, text};

pub(crate) fn read(
    grid: &Grid<'_>,
    layout: &Long,
    catalogue: &Catalogue,
    options: &Options,
    builder: &mut Builder,
) -> Result<(), Error> {
    // A table has few cells and many rows, so each spelling of a cell is parsed once.
    let mut cells: FxHashMap<String, (CellId, Option<&str>)> = FxHashMap::default();
    let mut written = String::new();
    let mut lone_words = Vec::new();
    for_each_record(grid, layout, |line, fields| {
        let field = |column: usize| fields.get(column).copied().unwrap_or("");
        written.clear();
        for &column in &layout.tags {
            written.push_str(if written.is_empty() { "" } else { ";" });
            written.push_str(field(column));
        }
        let (cell, tagged) = match cells.get(&written) {
            Some(&known) => known,
            None => {
                let new = add_cell(&written, layout.kind, builder)?;
                *cells.entry(written.clone()).or_insert(new)
            }
        };
        let lemma = text::lemma(field(layout.lemma))?;
        let lexeme = if layout.kind == Kind::Paralex {
            let given = layout.part_of_speech.map(field).filter(|given| !given.is_empty());
            let given = given.or_else(|| catalogue.parts_of_speech.get(&lemma).map(String::as_str));
            builder.paralex_lexeme(lemma, given.map(CompactString::from_str_to_lowercase))
        } else {
            builder.shared_lexeme(lemma, tagged)
        };
        if layout.kind == Kind::Pairs && field(layout.form).is_empty() {
            lone_words.push(line);
        }
        let target = Field { line, column: layout.form, lexeme, cell };
        builder.add_forms(target, field(layout.form), options.variant_separator())
    })?;
    if let Some(&line) = lone_words.first() {
        builder.remark(line, Remark::NoForms(lone_words.len()));
    }
    builder.prefer_order(catalogue.cells.iter().map(|cell| tags::of_paralex_cell(cell)));
    Ok(())
}

/// Hands `read` each row below the header, having checked that its fields fit the columns.
pub(crate) fn for_each_record(
    grid: &Grid<'_>,
    layout: &Long,
    mut read: impl FnMut(u32, &[&str]) -> Result<(), Problem>,
) -> Result<(), Error> {
    let header = layout.header.as_ref();
    let header_line = header.map_or(0, |header| header.last_line);
    let columns = || layout.tags.iter().copied().chain([layout.lemma, layout.form]);
    grid.require_text(header_line, |column| columns().any(|used| used == column))?;
    let needed = columns().max().unwrap_or(0) + 1;
    let expected = header.map_or(needed, |header| header.names.len().max(needed));
    let margin = if header.is_some() { 0 } else { layout.lemma };
    grid.for_each_row(|line, fields| {
        if line <= header_line || header.is_some_and(|header| header.is_repeated_by(fields)) {
            return Ok(());
        }
        let filled = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |i| i + 1);
        let strays = fields.iter().take(margin).any(|field| !field.is_empty());
        if fields.len() < needed || filled > expected || strays {
            let found = if filled > expected { filled } else { fields.len() };
            return Err(Problem::ColumnCount { expected: expected - margin, found });
        }
        read(line, fields)
    })
}

/// The cell, and the part of speech that its tags give.
fn add_cell(
    written: &str,
    kind: Kind,
    builder: &mut Builder,
) -> Result<(CellId, Option<&'static str>), Problem> {
    let written = text::word(written)?;
    let tags = match kind {
        Kind::Pairs => vec!["form".into()],
        Kind::Paralex => tags::of_paralex_cell(&written),
        Kind::UniMorph | Kind::Wide => tags::split_tags(&written)?,
    };
    if tags.is_empty() {
        return Err(Problem::NoTags);
    }
    let part_of_speech = schema::part_of_speech(&tags);
    Ok((builder.cell(tags, Role::Form), part_of_speech))
}
