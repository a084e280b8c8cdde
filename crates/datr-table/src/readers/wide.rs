//! Tables with a row for each lexeme and a column for each cell.

use super::lexeme_name::{first_form, part_of_speech, tagged_part_of_speech, unanimous};
use super::remarks;
use crate::builder::{Builder, Field, Name};
use crate::grid::{Grid, Row};
use crate::layout::Columns;
use crate::likeness::is_given;
use crate::{CellId, Error, Problem, Remark, Role, tags, text};

/// A column that is a cell of the table.
struct Column {
    index: usize,
    cell: CellId,
    role: Role,
    /// That of a header such as `N;NOM;SG`. In `n.sg`, the `n` is more likely a neuter.
    part_of_speech: Option<&'static str>,
}

pub(crate) fn read(
    grid: &Grid,
    input: u32,
    layout: &Columns,
    builder: &mut Builder<'_>,
) -> Result<(), Error> {
    let columns = columns(layout, builder);
    let forms = || columns.iter().filter(|column| column.role == Role::Form);
    let of_all = unanimous(forms().map(|column| column.part_of_speech));
    for row in grid.rows() {
        let mut read_row = || {
            let first = || first_form(forms().map(|it| row.field(it.index)), builder.variants());
            let lemma = text::lemma(layout.lemma.map_or_else(first, |column| row.field(column)))?;
            let filled = forms().filter(|column| is_given(row.field(column.index)));
            let tagged = of_all.or_else(|| unanimous(filled.map(|column| column.part_of_speech)));
            let given = layout.part_of_speech.and_then(|column| part_of_speech(row.field(column)));
            let part_of_speech = given.or(tagged.map(Into::into));
            let lexeme = builder.new_lexeme(Name { lemma, part_of_speech, ..Name::default() });
            for &Column { index, cell, role, part_of_speech } in &columns {
                let (field, text) =
                    (Field { input, position: row.at(index), lexeme, cell }, row.field(index));
                match role {
                    // A noun has nothing to put in the columns of verbs.
                    Role::Form
                        if text.is_empty() && tagged.is_some() && part_of_speech != tagged => {}
                    Role::Form => builder.add_forms(field, text)?,
                    Role::Attribute => builder.add_attribute(field, text)?,
                }
            }
            Ok(())
        };
        read_row().map_err(|problem: Problem| problem.at(&grid.name, row.line))?;
    }
    remark_on_rows(grid, layout, builder);
    Ok(())
}

fn columns(layout: &Columns, builder: &mut Builder<'_>) -> Vec<Column> {
    let with_role = |role| move |&index: &usize| (index, role);
    let forms = layout.forms.iter().map(with_role(Role::Form));
    let mut roles: Vec<_> =
        forms.chain(layout.attributes.iter().map(with_role(Role::Attribute))).collect();
    roles.sort_by_key(|&(index, _)| index);
    let column = |(index, role)| {
        let (name, tags) = (layout.name(index), tags::of_header(layout.name(index)));
        // A lone `V.CVB` is as plainly UniMorph as tags with semicolons are.
        let is_unimorph = name.contains(';') || matches!(&tags[..], [tag] if tag.contains('.'));
        let part_of_speech = tagged_part_of_speech(&tags).filter(|_| is_unimorph);
        Column { index, cell: builder.cell(tags, role), role, part_of_speech }
    };
    let columns: Vec<Column> = roles.into_iter().map(column).collect();
    builder.prefer_order(columns.iter().map(|column| column.cell).collect());
    builder.keep_apart(columns.iter().map(|column| column.cell));
    columns
}

/// Points out what was read as written but may have been meant otherwise.
fn remark_on_rows(grid: &Grid, layout: &Columns, builder: &mut Builder<'_>) {
    // A heading or a footnote fills the first column alone, be that the lemma's or a form's.
    let has_no_forms =
        |row: Row<'_>| row.width() == 1 || layout.forms.iter().all(|&it| row.field(it).is_empty());
    let is_short = |row: Row<'_>| row.fields.len() < layout.width && !has_no_forms(row);
    remarks::remark_on_rows(grid, has_no_forms, Remark::NoForms, builder);
    remarks::remark_on_rows(grid, is_short, Remark::ShortRows, builder);
    let forms =
        grid.rows().flat_map(|row| layout.forms.iter().map(move |&it| (row.line, row.field(it))));
    remarks::remark_on_variants(grid, forms, builder);
}
