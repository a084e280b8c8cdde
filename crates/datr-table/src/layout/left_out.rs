//! Taking titles and comments out of a grid, and telling the user.

use crate::grid::{Grid, Row};
use crate::{Notice, Remark};

/// Takes rows out of the grid, with a remark on each of the first few and a count of the rest.
pub(super) fn leave_out(
    grid: &mut Grid,
    is_unwanted: impl Fn(Row<'_>) -> bool,
    remark: fn(String) -> Remark,
    notices: &mut Vec<Notice>,
) {
    const MOST_QUOTED: usize = 5;
    let unwanted: Vec<Row<'_>> = grid.rows().filter(|&row| is_unwanted(row)).collect();
    let (quoted, rest) = unwanted.split_at(unwanted.len().min(MOST_QUOTED));
    notices.extend(quoted.iter().map(|row| remark(row.text()).at(&grid.name, row.line)));
    notices.extend(rest.first().map(|it| Remark::MoreLeftOut(rest.len()).at(&grid.name, it.line)));
    if !unwanted.is_empty() {
        grid.remove_rows(is_unwanted);
    }
}
