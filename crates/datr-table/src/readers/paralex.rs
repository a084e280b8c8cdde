//! Paralex forms tables, of which a package may have several files.

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lexeme_name::part_of_speech;
use crate::builder::{Builder, Field, Name};
use crate::catalogue::Catalogue;
use crate::grid::{Grid, Row, SAMPLE};
use crate::layout::ParalexColumns;
use crate::likeness::{Share, is_given};
use crate::{CellId, Error, Problem, Remark, Role, tags, text};

/// One file of forms.
#[derive(Clone, Copy)]
pub(crate) struct File<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) input: u32,
    pub(crate) columns: &'a ParalexColumns,
    pub(crate) catalogue: &'a Catalogue,
}

/// A lexeme's id and a cell's.
type Slot<'a> = [&'a str; 2];

pub(crate) fn read(files: &[File<'_>], builder: &mut Builder<'_>) -> Result<(), Error> {
    let mut cells: FxHashMap<String, CellId> = FxHashMap::default();
    let mut id = String::new();
    let contrasts = contrasts(files);
    for &File { grid, input, columns, catalogue } in files {
        let names = &columns.header.names;
        let mut is_read = vec![false; names.len()];
        let needed = columns.lexeme.max(columns.cell).max(columns.form) + 1;
        for row in grid.rows() {
            let mut read_row = || {
                if row.width() > names.len() || row.fields.len() < needed {
                    return Err(Problem::ColumnCount {
                        expected: names.len(),
                        found: row.fields.len(),
                    });
                }
                row.field(columns.cell).clone_into(&mut id);
                for &column in &columns.tags {
                    let slots = contrasts.get(names[column].as_str());
                    if slots.is_some_and(|slots| slots.contains(&slot(row, columns))) {
                        id.extend(
                            tags_in(row.field(column)).into_iter().flat_map(|tag| [".", tag]),
                        );
                        is_read[column] = true;
                    }
                }
                let cell = match cells.get(&id) {
                    Some(&known) => known,
                    None => *cells.entry(id.clone()).or_insert(add_cell(&id, builder)?),
                };
                let lexeme = add_lexeme(row, columns, catalogue, builder)?;
                let field = Field { input, position: row.at(columns.form), lexeme, cell };
                builder.add_forms(field, row.field(columns.form))
            };
            read_row().map_err(|problem| problem.at(&grid.name, row.line))?;
        }
        let used =
            [columns.lexeme, columns.cell, columns.form].into_iter().chain(columns.part_of_speech);
        used.for_each(|column| is_read[column] = true);
        let unread =
            names.iter().zip(is_read).filter(|(name, is_read)| !is_read && !name.is_empty());
        let unread: Vec<String> = unread.map(|(name, _)| name.clone()).collect();
        if !unread.is_empty() {
            builder.notice(Remark::Unread(unread).within(&grid.name));
        }
    }
    if let Some(file) = files.first().filter(|file| has_ids_unlike_forms(file)) {
        builder.notice(Remark::IdsAsLemmas.within(&file.grid.name));
    }
    for file in files {
        builder.prefer_order(
            file.catalogue.cells.iter().filter_map(|id| cells.get(id).copied()).collect(),
        );
    }
    // Ids are opaque: `gen.du` is not `du.gen`.
    builder.keep_apart(cells.into_values());
    Ok(())
}

/// Whether the lexemes without a label have ids that are hardly ever like their forms.
fn has_ids_unlike_forms(File { grid, columns, catalogue, .. }: &File<'_>) -> bool {
    const FEWEST_ROWS: usize = 10;
    let rows = grid.rows().step_by(grid.len().div_ceil(SAMPLE).max(1));
    let pairs = rows.map(|row| (row.field(columns.lexeme), row.field(columns.form)));
    let has_label = |id: &str| catalogue.lexemes.get(id).is_some_and(|[label, _]| is_given(label));
    let alike = Share::alike(pairs.filter(|(id, _)| !has_label(id)));
    alike.tried >= FEWEST_ROWS && 10 * alike.held < alike.tried
}

fn slot<'a>(row: Row<'a>, columns: &ParalexColumns) -> Slot<'a> {
    [row.field(columns.lexeme), row.field(columns.cell)]
}

/// The standard has `|` between tags, and its examples `;`. Their order means nothing.
fn tags_in(field: &str) -> Vec<&str> {
    let mut tags: Vec<&str> =
        field.split(['|', ';']).map(text::trim).filter(|it| is_given(it)).collect();
    tags.sort_unstable();
    tags
}

/// For each column of tags that tells forms apart, the slots whose rows differ in it. A tag that
/// merely describes a slot's only form makes no new cell.
fn contrasts<'a>(files: &[File<'a>]) -> FxHashMap<&'a str, FxHashSet<Slot<'a>>> {
    let mut first_rows = FxHashMap::default();
    let mut contrasts: FxHashMap<&str, FxHashSet<Slot<'_>>> = FxHashMap::default();
    let mut telling = FxHashSet::default();
    for &File { grid, columns, .. } in files {
        for &column in &columns.tags {
            let name = columns.header.name(column);
            for row in grid.rows() {
                let (tags, form) = (tags_in(row.field(column)), row.field(columns.form));
                let first = first_rows.entry((name, slot(row, columns)));
                let (first_tags, first_form) = first.or_insert_with(|| (tags.clone(), form));
                if *first_tags != tags {
                    contrasts.entry(name).or_default().insert(slot(row, columns));
                    telling.extend((*first_form != form).then_some(name));
                }
            }
        }
    }
    contrasts.retain(|name, _| telling.contains(name));
    contrasts
}

fn add_cell(id: &str, builder: &mut Builder<'_>) -> Result<CellId, Problem> {
    let tags = tags::of_paralex_cell(&text::word(id)?);
    if tags.is_empty() { Err(Problem::NoTags) } else { Ok(builder.cell(tags, Role::Form)) }
}

fn add_lexeme(
    row: Row<'_>,
    columns: &ParalexColumns,
    catalogue: &Catalogue,
    builder: &mut Builder<'_>,
) -> Result<usize, Problem> {
    let id = text::lemma(row.field(columns.lexeme))?;
    let [label, listed] =
        catalogue.lexemes.get(&id).map_or(["", ""], |it| it.each_ref().map(CompactString::as_str));
    let lemma = if is_given(label) { text::word(label)? } else { id.clone() };
    let lexeme = builder.shared_lexeme(Name { lemma, part_of_speech: None, id });
    let given = columns.part_of_speech.and_then(|column| part_of_speech(row.field(column)));
    builder.add_part_of_speech(lexeme, given.or_else(|| part_of_speech(listed)));
    Ok(lexeme)
}
