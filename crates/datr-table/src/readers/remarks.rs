//! Remarks on rows and fields that may have been meant otherwise.

use crate::Remark;
use crate::builder::Builder;
use crate::grid::{Grid, Row};
use crate::likeness::is_given;

/// Remarks on the first of the rows that are such, and counts them.
pub(super) fn remark_on_rows(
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
pub(super) fn remark_on_variants<'a>(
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
