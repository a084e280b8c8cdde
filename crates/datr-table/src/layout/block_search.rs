//! Finding the layouts in which rows are headed by tags, and each lexeme is a grid or a column.

use super::blocks::Blocks;
use super::{Hints, grids, transposed};
use crate::grid::{Grid, Row, SAMPLE, margin};
use crate::likeness::Share;
use crate::vocabulary::Heading;
use crate::{Error, Kind, Problem, Remark};

/// `None` if the table is in columns.
pub(super) fn find(grid: &Grid, hints: Hints<'_>) -> Result<Option<(Kind, Blocks)>, Error> {
    let (name, (width, remarks)) = (&grid.name, trailing_remarks(&grid.head()));
    let rows = || grid.rows().map(|row| row.before(width)).filter(|row| row.width() > 0);
    let (head, all) = (Vec::from_iter(rows().take(SAMPLE)), || Vec::from_iter(rows()));
    let as_grids = || grids::cut(name, &all()).map(|blocks| (Kind::Grids, blocks));
    let as_transposed = || transposed::cut(name, &all()).map(|blocks| (Kind::Transposed, blocks));
    let demand = |kind, found: Option<(Kind, Blocks)>| {
        let found = found.filter(|(_, it)| !it.blocks.is_empty());
        found.map(Some).ok_or_else(|| Problem::NotOfKind(kind).within(name))
    };
    let found = if hints.demand(Kind::Grids) {
        demand(Kind::Grids, as_grids())?
    } else if hints.demand(Kind::Transposed) {
        demand(Kind::Transposed, as_transposed())?
    } else if hints.options.kind.is_some() {
        None
    } else {
        let has_titles = head.iter().filter(|row| row.is_lone()).count() > 1;
        // Labels resemble a form now and then by chance, which counts for less against a shape.
        let words = rows_start_with_words(&head, Share::is_half_or_more);
        let may_be_labelled = 3 * words.held < 2 * words.tried.max(1);
        let may_be_grids = has_titles && may_be_labelled
            || !rows_start_with_words(&head, |it| it.held > 0).is_most();
        let first_grids = may_be_grids.then(|| grids::cut(name, &head)).flatten();
        let confirm = |_| as_grids().filter(|(_, blocks)| grids::are_paradigms(blocks));
        match first_grids.as_ref().filter(|it| grids::are_paradigms(it)).and_then(confirm) {
            None if may_be_labelled && transposed::fits(name, &head, first_grids.is_some())? => {
                as_transposed()
            }
            found => found,
        }
    };
    Ok(found.map(|(kind, mut blocks)| {
        blocks.assign_roles(name, hints);
        blocks.notices.extend((!remarks.is_empty()).then(|| Remark::Unread(remarks).within(name)));
        (kind, blocks)
    }))
}

/// Where the last columns start that hold remarks or glosses on their rows, and their headers.
fn trailing_remarks(head: &[Row<'_>]) -> (usize, Vec<String>) {
    let (mut start, mut headers) = (usize::MAX, Vec::new());
    let width = head.iter().map(|row| row.width()).max().unwrap_or(0);
    for column in (margin(head) + 2..width).rev() {
        let mut fields = head.iter().map(|row| row.field(column)).filter(|it| !it.is_empty());
        let Some(header) = fields.next() else { continue };
        // Over its own forms, `note` is a lemma.
        let heads_forms =
            Share::alike(fields.filter(|it| *it != header).map(|it| (header, it))).is_most();
        if heads_forms || !matches!(Heading::of(header), Heading::Remark | Heading::Meaning) {
            break;
        }
        start = column;
        headers.insert(0, header.to_owned());
    }
    (start, headers)
}

/// How many rows start with a word that enough of their next fields are forms of.
fn rows_start_with_words(head: &[Row<'_>], is_enough: fn(Share) -> bool) -> Share {
    let left = margin(head);
    let starts_with_word = |row: &Row<'_>| {
        is_enough(Share::alike(row.filled().skip(1).take(4).map(|field| (row.field(left), field))))
    };
    // The first row may be a header, which counts for neither side.
    let rows =
        head.iter().filter(|row| !row.is_lone() && row.indent() == left).map(starts_with_word);
    Share::of(rows.enumerate().filter(|&(i, holds)| holds || i > 0).map(|(_, holds)| holds))
}
