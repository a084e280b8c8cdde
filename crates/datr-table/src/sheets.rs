//! Which sheets of a workbook hold paradigms, rather than notes, sources or abbreviations.

use std::iter::zip;

use compact_str::CompactString;
use rustc_hash::FxHashSet;

use crate::grid::{Grid, Row, spread};
use crate::layout::Hints;
use crate::likeness::{Share, mostly, share_stem};
use crate::part::Part;
use crate::readers::read_parts;
use crate::tags::{self, Tags};
use crate::vocabulary::{is_tag, names_cell};
use crate::{Error, Input, Kind, Notice, Problem, Remark, Role, Table};

/// How much a sheet looks like paradigms, when it is read alone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    Unlike,
    /// Two columns of similar words, which abbreviations and their meanings are too.
    Possible,
    Plain,
}

/// The sheets that are plainly paradigms, and those that share a cell with one that is.
pub(crate) fn with_paradigms<'a>(
    grids: Vec<Grid>,
    input: &'a Input,
    hints: Hints<'_>,
    notices: &mut Vec<Notice>,
) -> Result<Vec<Part<'a>>, Error> {
    let names: Vec<String> = grids.iter().map(|grid| grid.name.clone()).collect();
    let (tables, mut parts) = read_each(grids, input, hints)?;
    let used: FxHashSet<_> = tables.iter().flat_map(|table| cells(table).flatten()).collect();
    let looks: Vec<Look> =
        zip(&tables, &parts).map(|(it, part)| look(it, part.layout.kind, &used)).collect();
    let best = looks.iter().copied().max().unwrap_or(Look::Unlike);
    let models = || zip(&tables, &looks).filter(|(_, look)| **look == best).map(|(table, _)| table);
    let is_pairs =
        |part: &Part<'_>| part.layout.kind == Kind::Pairs && hints.options.kind.is_none();
    let are_one_table = models().zip(models().skip(1)).all(|(a, b)| cells(a).eq(cells(b)));
    if best != Look::Plain && models().count() > 1 && (!are_one_table || parts.iter().any(is_pairs))
    {
        return Err(choose_one(input, &parts));
    }
    let shared: FxHashSet<Tags> = models().flat_map(cells).collect();
    let mut belongs = zip(&tables, &looks)
        .map(|(table, &look)| (look == best, cells(table).any(|it| shared.contains(&it))));
    // Any sheet of notes in two columns passes for pairs, and all pairs have the same cell.
    parts.retain(|part| {
        belongs.next().is_some_and(|(is_model, shares)| is_model || shares && !is_pairs(part))
    });
    let left_out = names.iter().filter(|name| parts.iter().all(|part| part.grid.name != **name));
    notices.extend(left_out.map(|name| Remark::UnrelatedSheet.within(name)));
    Ok(parts)
}

/// The sheets that can be read. It is an error if none can, or one that has forms cannot.
fn read_each<'a>(
    grids: Vec<Grid>,
    input: &'a Input,
    hints: Hints<'_>,
) -> Result<(Vec<Table>, Vec<Part<'a>>), Error> {
    let in_one_sheet =
        |error: Error| Error { problem: Problem::InOneSheet(error.problem.into()), ..error };
    let (mut sheets, mut errors) = (Vec::new(), Vec::new());
    for grid in grids.into_iter().filter(|grid| !explains_abbreviations(grid)) {
        let has_forms = has_rows_of_forms(&grid);
        let read = |part| Ok((read_parts(std::slice::from_ref(&part), hints)?.table, part));
        match Part::of(grid, input, hints).and_then(read) {
            Ok(sheet) => sheets.push(sheet),
            Err(error) if has_forms || is_about_forms(&error.problem) => {
                return Err(in_one_sheet(error));
            }
            Err(error) => errors.push(error),
        }
    }
    if sheets.is_empty() {
        return Err(errors
            .into_iter()
            .next()
            .map_or_else(|| Problem::Empty.within(&input.name), in_one_sheet));
    }
    Ok(sheets.into_iter().unzip())
}

pub(crate) fn choose_one(input: &Input, parts: &[Part<'_>]) -> Error {
    let sheet = |part: &Part<'_>| part.grid.name[input.name.len()..].to_owned();
    Problem::SeveralSheets(parts.iter().map(sheet).collect()).within(&input.name)
}

fn cells(table: &Table) -> impl Iterator<Item = Tags> {
    table.cells.iter().filter(|cell| cell.role == Role::Form).map(|cell| tags::bag(&cell.tags))
}

/// `used` are the tags of all the sheets.
fn look(table: &Table, kind: Kind, used: &FxHashSet<CompactString>) -> Look {
    let forms = spread(&table.lexemes).flat_map(|lexeme| {
        let entries =
            lexeme.entries.iter().filter(|it| table.cells[it.cell.index()].role == Role::Form);
        entries.filter_map(|entry| Some((lexeme.lemma.as_str(), entry.value.form()?)))
    });
    let are_alike = Share::alike(forms.filter(|(lemma, form)| lemma != form)).is_most();
    let has_known_cells =
        kind != Kind::Pairs && mostly(cells(table).map(|it| names_cell(&it.join(" "))));
    let has_two_columns = matches!(kind, Kind::Pairs | Kind::Wide) && cells(table).count() <= 2;
    if mostly(spread(&table.lexemes).map(|lexeme| used.contains(&lexeme.lemma.to_lowercase()))) {
        Look::Unlike
    } else if has_known_cells || are_alike && !has_two_columns {
        Look::Plain
    } else if are_alike {
        Look::Possible
    } else {
        Look::Unlike
    }
}

/// Whether most rows are such as `nom, nominative`.
fn explains_abbreviations(grid: &Grid) -> bool {
    let explains = |row: &Row<'_>| {
        let mut fields = row.filled();
        let (Some(short), Some(long)) = (fields.next(), fields.next()) else { return false };
        is_tag(short) && long.len() > short.len() && (is_tag(long) || share_stem(short, long))
    };
    let head = grid.head();
    Share::of(head.iter().filter(|row| !row.is_lone()).map(explains)).is_half_or_more()
        && !has_rows_of_forms(grid)
}

/// Whether most rows have two forms of one word side by side, and something else.
fn has_rows_of_forms(grid: &Grid) -> bool {
    let has_forms = |row: &Row<'_>| {
        let mut neighbours = row.filled().zip(row.filled().skip(1));
        row.filled().count() > 2 && neighbours.any(|(a, b)| !is_tag(a) && share_stem(a, b))
    };
    Share::of(grid.head().iter().filter(|row| !row.is_lone()).map(has_forms)).is_half_or_more()
}

/// Whether only a sheet that was recognised as a table of forms can have this problem.
fn is_about_forms(problem: &Problem) -> bool {
    matches!(
        problem,
        Problem::DefectiveWithForm { .. } | Problem::UnbalancedTags(_) | Problem::NoTags
    )
}
