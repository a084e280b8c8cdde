//! Tables in which the rows with one lemma are a lexeme: UniMorph, pairs, and those with a row for
//! each case or tense.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::lexeme_name::{part_of_speech, tagged_part_of_speech};
use super::remarks::{remark_on_rows, remark_on_variants};
use crate::builder::{Builder, Field, Name};
use crate::grid::{Grid, Row};
use crate::layout::Columns;
use crate::likeness::is_given;
use crate::tags::{self, Tags};
use crate::{CellId, Error, Kind, Problem, Remark, Role, parse_cell, text};

/// The cell of each column of forms in a row, and the part of speech that the row's tags give.
type RowCells = (Vec<CellId>, Option<&'static str>);

pub(crate) fn read(
    grid: &Grid,
    input: u32,
    kind: Kind,
    layout: &Columns,
    builder: &mut Builder<'_>,
) -> Result<(), Error> {
    let attribute =
        |&column: &usize| builder.cell(tags::of_header(layout.name(column)), Role::Attribute);
    let attributes: Vec<CellId> = layout.attributes.iter().map(attribute).collect();
    // A table has few cells and many rows, so each spelling of a cell is parsed once.
    let mut cells_by_tags: FxHashMap<String, RowCells> = FxHashMap::default();
    let (mut written, mut order) = (String::new(), Vec::new());
    let needed = layout.tags.iter().max().or(layout.forms.first()).max(layout.lemma.as_ref());
    for row in grid.rows() {
        let mut read_row = || {
            require_fields(row, needed.map_or(0, |last| last + 1), layout)?;
            written.clear();
            layout.tags.iter().for_each(|&column| written.extend([row.field(column), "\t"]));
            let (cells, tagged) = match cells_by_tags.get(&written) {
                Some(known) => known,
                None => {
                    let new = cells_of(row, kind, layout, builder)?;
                    order.extend(&new.0);
                    &*cells_by_tags.entry(written.clone()).or_insert(new)
                }
            };
            let lexeme = builder.shared_lexeme(name(row, layout, *tagged)?);
            let field = |column, cell| Field { input, position: row.at(column), lexeme, cell };
            if cells.is_empty() && layout.forms.iter().any(|&it| !row.field(it).is_empty()) {
                return Err(Problem::NoTags);
            }
            for (&column, &cell) in layout.forms.iter().zip(cells) {
                builder.add_forms(field(column, cell), form(row, column, layout, builder))?;
            }
            for (&column, &cell) in layout.attributes.iter().zip(&attributes) {
                if is_given(row.field(column)) {
                    builder.add_attribute(field(column, cell), row.field(column))?;
                }
            }
            Ok(())
        };
        read_row().map_err(|problem: Problem| problem.at(&grid.name, row.line))?;
    }
    if kind == Kind::Rows {
        builder.prefer_order([attributes, order].concat());
        let forms = grid
            .rows()
            .flat_map(|row| layout.forms.iter().map(move |&it| (row.line, row.field(it))));
        remark_on_variants(grid, forms, builder);
    }
    remark_on_rows(grid, |row| row.is_lone(), Remark::NoForms, builder);
    Ok(())
}

/// The form as the column of segmentations has it, unless that spells something else, as
/// `study|s` does.
fn form<'a>(row: Row<'a>, column: usize, layout: &Columns, builder: &Builder<'_>) -> &'a str {
    let spells = |cut: &&str| builder.separators().remove(cut, "").0 == row.field(column);
    layout.segmentation.map(|it| row.field(it)).filter(spells).unwrap_or(row.field(column))
}

/// Fails on a row that ends before column `needed`, or has something beyond the last column.
pub(crate) fn require_fields(row: Row<'_>, needed: usize, layout: &Columns) -> Result<(), Problem> {
    let (expected, found) = (layout.width, row.width());
    if found > expected {
        Err(Problem::ColumnCount { expected, found })
    } else if row.fields.len() < needed {
        Err(Problem::ColumnCount { expected, found: row.fields.len() })
    } else {
        Ok(())
    }
}

fn name(row: Row<'_>, layout: &Columns, tagged: Option<&'static str>) -> Result<Name, Problem> {
    let given = layout.part_of_speech.and_then(|column| part_of_speech(row.field(column)));
    let mut id = CompactString::default();
    layout.homonyms.iter().for_each(|&column| id.extend([row.field(column), "\t"]));
    let lemma = text::lemma(layout.lemma.map_or("", |column| row.field(column)))?;
    Ok(Name { lemma, part_of_speech: tagged.map(CompactString::const_new).or(given), id })
}

/// A row without tags has no cells.
fn cells_of(
    row: Row<'_>,
    kind: Kind,
    layout: &Columns,
    builder: &mut Builder<'_>,
) -> Result<RowCells, Problem> {
    let mut own = if kind == Kind::Pairs { vec!["form".into()] } else { Tags::new() };
    for field in layout.tags.iter().map(|&column| row.field(column)).filter(|it| is_given(it)) {
        own.extend(parse_cell(&text::word(field)?)?);
    }
    // In a column of genders, `n` is a neuter.
    let is_of_form = |&column: &usize| {
        layout.tags.len() == 1
            || row.field(column).contains(';')
            || Some(column) == layout.part_of_speech
            || layout.header.is_none()
    };
    let listed = layout.tags.iter().copied().filter(is_of_form).filter(|_| kind != Kind::Rows);
    let listed: Tags = listed.flat_map(|column| tags::of_header(row.field(column))).collect();
    if own.is_empty() && (kind != Kind::Rows || row.is_lone()) {
        return Ok((Vec::new(), None));
    }
    let cell = |&column: &usize| {
        let heading = if kind == Kind::Rows { layout.name(column) } else { "" };
        builder.cell([own.clone(), tags::of_header(heading)].concat(), Role::Form)
    };
    Ok((layout.forms.iter().map(cell).collect(), tagged_part_of_speech(&listed)))
}
