//! The second step of reading: one reader for each shape of layout.

pub(crate) mod blocks;
pub(crate) mod long;
pub(crate) mod paralex;
pub(crate) mod wide;

use compact_str::CompactString;

use crate::builder::Builder;
use crate::grid::{Grid, Row};
use crate::likeness::is_given;
use crate::{Remark, schema, text};

/// A part of speech, unless the field is empty.
fn part_of_speech(field: &str) -> Option<CompactString> {
    is_given(field).then(|| CompactString::from_str_to_lowercase(field))
}

/// The lemma of a lexeme that has none written.
fn first_form<'a>(mut forms: impl Iterator<Item = &'a str>, variants: Option<&str>) -> &'a str {
    let field = forms.find(|field| is_given(field)).unwrap_or("");
    variants.and_then(|separator| field.split(separator).next()).map_or(field, text::trim)
}

/// The part of speech among a cell's tags, in whatever case they are written.
fn tagged_part_of_speech(tags: &[CompactString]) -> Option<&'static str> {
    schema::part_of_speech(&crate::tags::folded(tags))
}

/// The value that all of `values` have, if there are any.
fn unanimous<T: PartialEq>(mut values: impl Iterator<Item = Option<T>>) -> Option<T> {
    let first = values.next()?;
    if values.all(|value| value == first) { first } else { None }
}

/// Remarks on the first of the rows that are such, and counts them.
fn remark_on_rows(
    grid: &Grid,
    is_such: impl Fn(Row<'_>) -> bool,
    remark: fn(usize) -> Remark,
    builder: &mut Builder<'_>,
) {
    let mut rows = grid.rows().filter(|&row| is_such(row));
    if let Some(first) = rows.next() {
        builder.notice(remark(1 + rows.count()).at(&grid.name, first.line));
    }
}

/// Remarks on the first of `forms`, each with its line, that looks like a list of variants.
fn remark_on_variants<'a>(
    grid: &Grid,
    mut forms: impl Iterator<Item = (u32, &'a str)>,
    builder: &mut Builder<'_>,
) {
    let separators = builder.separators();
    let is_separator =
        |c: char| "/;,~|".contains(c) && !separators.are_in(c.encode_utf8(&mut [0; 4]));
    let listing = |(line, field): (u32, &str)| {
        let separator = field.chars().find(|&c| is_separator(c)).filter(|_| is_given(field))?;
        let (before, after) = field.split_once(separator)?;
        let remark = || Remark::Variants { field: field.into(), separator };
        (!before.is_empty() && !after.is_empty()).then(|| remark().at(&grid.name, line))
    };
    if builder.variants().is_none()
        && let Some(notice) = forms.find_map(listing)
    {
        builder.notice(notice);
    }
}
