//! Tables with a row for each lexeme and a column for each cell.

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::builder::{Builder, Field};
use crate::grid::{Grid, HEAD_ROWS, Row};
use crate::header::Header;
use crate::tags::{self, Tags};
use crate::text::{self, resemble};
use crate::{CellId, Dimension, Error, Options, Problem, Remark, Role, schema, vocabulary};

/// A column that is a cell of the table.
struct Column {
    index: usize,
    tags: Tags,
    role: Role,
}

pub(crate) fn read(
    grid: &Grid<'_>,
    header: &Header,
    options: &Options,
    builder: &mut Builder,
) -> Result<(), Error> {
    let mut rows = grid.rows()?;
    rows.retain(|row| row.line > header.last_line && !header.is_repeated_by(&row.fields));
    let lemma_column = lemma_column(header, &rows);
    if options.kind.is_none()
        && let Some((line, tag)) = row_of_paradigm_grid(header, &rows)
    {
        return Err(Problem::ParadigmGrid(tag.into()).at(&grid.name, line));
    }
    let columns = columns(header, lemma_column, &rows, options)
        .map_err(|problem| problem.at(&grid.name, header.last_line))?;
    let forms: Vec<&Column> = columns.iter().filter(|column| column.role == Role::Form).collect();
    grid.require_text(header.last_line, |index| {
        Some(index) == lemma_column || forms.iter().any(|column| column.index == index)
    })?;
    require_headers(grid, header, lemma_column, &rows)?;

    let cells: Vec<CellId> = columns.iter().map(|c| builder.cell(c.tags.clone(), c.role)).collect();
    builder.prefer_order(columns.iter().map(|column| column.tags.clone()));
    let tagged = tagged_part_of_speech(header, &forms);
    let part_of_speech_column = header.find(vocabulary::names_part_of_speech);
    let separator = options.variant_separator();
    for row in &rows {
        let mut read_row = || {
            let lemma = match lemma_column {
                Some(column) => row.field(column),
                None => first_form(row, &forms, separator),
            };
            let given = part_of_speech_column.map(|column| row.field(column));
            let given = given.filter(|given| text::marker(given).is_none()).or(tagged);
            let lexeme = builder
                .new_lexeme(text::lemma(lemma)?, given.map(CompactString::from_str_to_lowercase));
            for (column, &cell) in columns.iter().zip(&cells) {
                let target = Field { line: row.line, column: column.index, lexeme, cell };
                match column.role {
                    Role::Form => builder.add_forms(target, row.field(column.index), separator)?,
                    Role::Attribute => builder.add_attribute(target, row.field(column.index))?,
                }
            }
            Ok(())
        };
        read_row().map_err(|problem: Problem| problem.at(&grid.name, row.line))?;
    }
    remark_on_rows(header, &forms, &rows, options, builder);
    Ok(())
}

/// The column so named, or else a first column of words without a header.
fn lemma_column(header: &Header, rows: &[Row]) -> Option<usize> {
    vocabulary::lemma_column(&header.names).or_else(|| {
        let column = header.find(|name| !name.is_empty())?.checked_sub(1)?;
        (!holds_only_numbers(rows, column)).then_some(column)
    })
}

/// The first row that starts with a tag, if most do, as where cases run down the side.
fn row_of_paradigm_grid<'a>(header: &Header, rows: &'a [Row]) -> Option<(u32, &'a str)> {
    let full = rows.iter().filter(|row| row.filled().count() > 1);
    let starts = full.filter_map(|row| Some((row.line, row.filled().next()?)));
    let is_tag = |&(_, field): &(u32, &str)| {
        field.contains(char::is_alphabetic) && vocabulary::names_cell(field)
    };
    let starts: Vec<_> = starts.take(HEAD_ROWS).collect();
    let tags = starts.iter().filter(|start| is_tag(start)).count();
    let is_grid =
        vocabulary::lemma_column(&header.names).is_none() && tags >= 2 && 2 * tags > starts.len();
    starts.into_iter().find(is_tag).filter(|_| is_grid)
}

fn holds_only_numbers(rows: &[Row], column: usize) -> bool {
    rows.iter().all(|row| row.field(column).bytes().all(|byte| byte.is_ascii_digit()))
}

/// Fails on a field under no header, but for the row numbers that pandas and R write first.
fn require_headers(
    grid: &Grid<'_>,
    header: &Header,
    lemma_column: Option<usize>,
    rows: &[Row],
) -> Result<(), Error> {
    let start = usize::from(holds_only_numbers(rows, 0));
    let is_named: Vec<bool> = header.names.iter().map(|n| !tags::of_header(n).is_empty()).collect();
    for row in rows {
        for (index, value) in row.fields.iter().enumerate().skip(start) {
            if !value.is_empty()
                && is_named.get(index) != Some(&true)
                && Some(index) != lemma_column
            {
                let problem = Problem::NoHeader { column: index + 1, value: value.clone() };
                return Err(problem.at(&grid.name, row.line));
            }
        }
    }
    Ok(())
}

fn columns(
    header: &Header,
    lemma_column: Option<usize>,
    rows: &[Row],
    options: &Options,
) -> Result<Vec<Column>, Problem> {
    let mut seen = FxHashMap::default();
    let mut columns = Vec::new();
    for (index, name) in header.names.iter().enumerate() {
        let tags = tags::of_header(name);
        if tags.is_empty() {
            continue;
        }
        if let Some(first) = seen.insert(tags::multiset(&tags), index + 1) {
            return Err(Problem::RepeatedHeader { first, second: index + 1, name: name.clone() });
        }
        if Some(index) != lemma_column {
            let role = role(name, index, lemma_column, rows, options);
            columns.push(Column { index, tags, role });
        }
    }
    let has_forms = columns.iter().any(|column| column.role == Role::Form);
    if has_forms { Ok(columns) } else { Err(Problem::NoFormColumn) }
}

/// The header decides where it can, so that suppletive forms stay forms and cognate glosses stay
/// glosses. Otherwise a column holds forms if they resemble the lemma or their neighbours.
fn role(name: &str, index: usize, lemma: Option<usize>, rows: &[Row], options: &Options) -> Role {
    let is_in = |list: &[String]| list.iter().any(|n| vocabulary::key(n) == vocabulary::key(name));
    let filled = || rows.iter().filter(|row| text::marker(row.field(index)).is_none());
    let resembles_others = || {
        let others = [lemma, index.checked_sub(1), Some(index + 1)];
        let resembles = |row: &&Row| {
            others.iter().flatten().any(|&other| resemble(row.field(index), row.field(other)))
        };
        2 * filled().filter(resembles).count() >= filled().count()
    };
    // Under `reflexive` or `strong`, a few values repeated are answers such as yes and no.
    let is_flag = || {
        let mut values = FxHashSet::default();
        may_be_lexical(name)
            && filled().all(|row| !values.insert(row.field(index)) || values.len() <= 3)
            && filled().count() > 2 * values.len()
    };
    let holds_forms = if is_in(&options.forms) || is_in(&options.attributes) {
        is_in(&options.forms)
    } else if vocabulary::names_attribute(name) {
        false
    } else {
        vocabulary::names_cell(name) && !is_flag() || resembles_others()
    };
    if holds_forms { Role::Form } else { Role::Attribute }
}

/// Whether a header is one tag that could describe a whole lexeme, as a case or tense cannot.
fn may_be_lexical(name: &str) -> bool {
    use Dimension::{Case, Number, Person, Tense};
    matches!(&tags::of_header(name)[..], [tag]
        if !matches!(Dimension::of(tag), Some(Case | Number | Person | Tense)))
}

/// The part of speech of headers such as `N;NOM;SG`. In `n.sg`, the `n` is more likely a neuter.
fn tagged_part_of_speech(header: &Header, forms: &[&Column]) -> Option<&'static str> {
    let of = |column: &&Column| {
        schema::part_of_speech(&column.tags).filter(|_| header.names[column.index].contains(';'))
    };
    let first = of(forms.first()?);
    first.filter(|_| forms.iter().all(|column| of(column) == first))
}

fn first_form<'a>(row: &'a Row, forms: &[&Column], separator: Option<&str>) -> &'a str {
    let mut fields = forms.iter().map(|column| row.field(column.index));
    let field = fields.find(|field| text::marker(field).is_none()).unwrap_or("");
    let first_variant = separator.and_then(|separator| field.split(separator).next());
    first_variant.map_or(field, text::trim)
}

/// Points out what was read as written but may have been meant otherwise.
fn remark_on_rows(
    header: &Header,
    forms: &[&Column],
    rows: &[Row],
    options: &Options,
    builder: &mut Builder,
) {
    // A heading or a footnote fills the first column alone, be that the lemma's or a form's.
    let has_no_forms = |row: &&Row| {
        row.width() == 1 || forms.iter().all(|column| row.field(column.index).is_empty())
    };
    if let Some(row) = rows.iter().find(has_no_forms) {
        builder.remark(row.line, Remark::NoForms(rows.iter().filter(has_no_forms).count()));
    }
    let is_short = |row: &&Row| row.fields.len() < header.names.len() && !has_no_forms(row);
    if let Some(row) = rows.iter().find(is_short) {
        builder.remark(row.line, Remark::ShortRows(rows.iter().filter(is_short).count()));
    }
    let listing_variants = |row: &Row| {
        forms.iter().find_map(|column| {
            let field = row.field(column.index);
            let separator = field.chars().find(|&c| "/;,~|".contains(c))?;
            let (before, after) = field.split_once(separator)?;
            let remark = || Remark::Variants { field: field.into(), separator };
            (!before.is_empty() && !after.is_empty()).then(|| (row.line, remark()))
        })
    };
    if options.variants.is_none()
        && let Some((line, remark)) = rows.iter().find_map(listing_variants)
    {
        builder.remark(line, remark);
    }
}
