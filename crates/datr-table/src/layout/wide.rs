//! The columns of a table with a row for each lexeme.

use rustc_hash::FxHashMap;

use super::columns::{Columns, alike, given, is_number};
use super::role::{Sample, role};
use super::{Header, Hints};
use crate::grid::{Grid, Row};
use crate::identity::may_contrast;
use crate::likeness::{is_given, resemble, takes_after};
use crate::vocabulary::{self, Heading};
use crate::{Error, Problem, Role, tags};

pub(super) fn find(grid: &Grid, header: Header, hints: Hints<'_>) -> Result<Columns, Error> {
    let headings = header.headings();
    let lemma = lemma_column(grid, &header, hints);
    let fail = |problem: Problem| problem.at(&grid.name, header.last_line);
    require_distinct_names(grid, &header).map_err(fail)?;
    let (forms, attributes) = sort_columns(grid, &header, lemma, hints);
    if forms.is_empty() {
        return Err(fail(Problem::NoFormColumn));
    }
    require_names(grid, &header, lemma)?;
    Ok(Columns {
        part_of_speech: headings.iter().position(|&heading| heading == Heading::PartOfSpeech),
        width: header.names.len(),
        header: Some(header),
        lemma,
        forms,
        attributes,
        ..Columns::default()
    })
}

/// The column so named, or else a first column of words without a header.
pub(super) fn lemma_column(grid: &Grid, header: &Header, hints: Hints<'_>) -> Option<usize> {
    vocabulary::lemma_column(&header.names, hints.options).or_else(|| {
        let column = header.names.iter().position(|name| !name.is_empty())?.checked_sub(1)?;
        (!holds_only_numbers(grid, column)).then_some(column)
    })
}

/// The named columns besides the lemma's that hold forms, and those that hold attributes.
pub(super) fn sort_columns(
    grid: &Grid,
    header: &Header,
    lemma: Option<usize>,
    hints: Hints<'_>,
) -> (Vec<usize>, Vec<usize>) {
    let headings = header.headings();
    // A lemma may be an id or a gloss, and then the forms resemble only each other.
    let words = alike(&grid.head(), (0..headings.len()).filter(|&it| !headings[it].describes()));
    let has_known_cells = headings.contains(&Heading::Cell);
    let (mut forms, mut attributes) = (Vec::new(), Vec::new());
    for (column, name) in header.names.iter().enumerate() {
        if Some(column) == lemma || tags::of_header(name).is_empty() {
            continue;
        }
        let other_word = words.iter().copied().find(|&other| other != column);
        let next =
            Some(column + 1).filter(|&next| headings.get(next).is_some_and(|it| !it.describes()));
        let models = [lemma, other_word, forms.last().copied(), next];
        let samples = samples(grid, column, lemma.or(words.first().copied()).unwrap_or(0), &models);
        match role(name, &samples, has_known_cells, hints) {
            Some(Role::Form) => forms.push(column),
            Some(Role::Attribute) => attributes.push(column),
            None => {}
        }
    }
    (forms, attributes)
}

/// The first fields of `column`, each compared with those of `models` in its row.
fn samples<'a>(
    grid: &'a Grid,
    column: usize,
    lemma: usize,
    models: &[Option<usize>],
) -> Vec<Sample<'a>> {
    let rows: Vec<Row<'a>> = given(grid, column).collect();
    let far_rows = rows.iter().cycle().skip(rows.len() / 2);
    let sample = |(row, far): (&Row<'a>, &Row<'a>)| {
        let value = row.field(column);
        let is_alike = models.iter().flatten().any(|&model| resemble(value, row.field(model)))
            || lemma != column && takes_after(value, row.field(lemma), far.field(lemma));
        Sample { value, lemma: row.field(lemma), is_alike }
    };
    rows.iter().zip(far_rows).map(sample).collect()
}

fn holds_only_numbers(grid: &Grid, column: usize) -> bool {
    grid.rows().all(|row| is_number(row.field(column)))
}

/// Fails on a field under no header, but for the row numbers that pandas and R write first.
fn require_names(grid: &Grid, header: &Header, lemma: Option<usize>) -> Result<(), Error> {
    let start = usize::from(holds_only_numbers(grid, 0));
    let is_named: Vec<bool> = header.names.iter().map(|n| !tags::of_header(n).is_empty()).collect();
    for row in grid.rows() {
        for (index, value) in row.fields.iter().enumerate().skip(start) {
            if !value.is_empty() && is_named.get(index) != Some(&true) && Some(index) != lemma {
                let problem = Problem::NoHeader { column: index + 1, value: value.to_string() };
                return Err(problem.at(&grid.name, row.line));
            }
        }
    }
    Ok(())
}

/// Two columns may have the same tags in another order or case, if that tells their forms apart.
pub(super) fn require_distinct_names(grid: &Grid, header: &Header) -> Result<(), Problem> {
    let regularly_differ = |first: usize, second: usize| {
        let pairs = grid.rows().map(|row| [row.field(first), row.field(second)]);
        pairs.filter(|&[a, b]| is_given(a) && is_given(b) && a != b).nth(1).is_some()
    };
    let mut seen: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (column, name) in header.names.iter().enumerate() {
        let tags = tags::of_header(name);
        let earlier = seen.entry(tags::bag(&tags)).or_default();
        let is_same = |(other, its_tags): &&(usize, tags::Tags)| {
            *its_tags == tags || !may_contrast(its_tags, &tags) && !regularly_differ(*other, column)
        };
        if let Some((first, _)) = earlier.iter().find(is_same).filter(|_| !tags.is_empty()) {
            let (first, second) = (first + 1, column + 1);
            return Err(Problem::RepeatedHeader { first, second, name: name.clone() });
        }
        earlier.push((column, tags));
    }
    Ok(())
}
