//! The sheets of an xlsx, xls or ods file, as grids.

use std::io::Cursor;

use calamine::{Data, Dimensions, Range, Reader, SheetType, SheetVisible, Sheets};

use crate::grid::{Grid, NonText, Source};
use crate::{Error, Notice, Problem, Remark};

/// The sheet called `wanted`, or else every visible sheet that has two columns or more.
pub(crate) fn sheets(
    name: &str,
    bytes: &[u8],
    wanted: Option<&str>,
    notices: &mut Vec<Notice>,
) -> Result<Vec<Grid<'static>>, Error> {
    let unreadable = |error: calamine::Error| Problem::Workbook(error.to_string()).within(name);
    let mut workbook =
        calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    if let Some(wanted) = wanted {
        sheets.retain(|sheet| sheet.name.to_lowercase() == wanted.to_lowercase());
        if sheets.is_empty() {
            return Err(Problem::NoSuchSheet { name: wanted.into(), sheets: names }.within(name));
        }
    }

    let mut grids = Vec::new();
    for sheet in &sheets {
        let range = workbook.worksheet_range(&sheet.name).map_err(unreadable)?;
        let label = if names.len() > 1 { format!("{name}[{}]", sheet.name) } else { name.into() };
        let is_table = sheet.visible == SheetVisible::Visible && range.width() > 1;
        if is_table || sheets.len() == 1 {
            let mut grid = grid(&label, &range);
            // Both look-ups read the sheet again, and both only explain cells that seem empty.
            if range.cells().any(|(.., cell)| *cell == Data::Empty) {
                let formulas = workbook.worksheet_formula(&sheet.name).map_err(unreadable)?;
                if let Some(line) = first_uncalculated(&formulas, &range) {
                    return Err(Problem::Uncalculated.at(&label, line));
                }
                grid.merged = merged_cells(&mut workbook, &sheet.name).map_err(unreadable)?;
            }
            grids.push(grid);
        } else if !range.is_empty() {
            notices.push(Notice { input: label, line: None, remark: Remark::SheetLeftOut });
        }
    }
    if grids.is_empty() { Err(Problem::Empty.within(name)) } else { Ok(grids) }
}

/// The line of the first formula, if none has a result, as in a file that a script wrote.
fn first_uncalculated(formulas: &Range<String>, values: &Range<Data>) -> Option<u32> {
    let (top, left) = formulas.start()?;
    let places =
        || formulas.used_cells().map(|(row, column, _)| (top + row as u32, left + column as u32));
    let is_empty = |place| values.get_value(place).is_none_or(|value| *value == Data::Empty);
    places().next().filter(|_| places().all(is_empty)).map(|(row, _)| row + 1)
}

fn merged_cells(
    workbook: &mut Sheets<Cursor<&[u8]>>,
    sheet: &str,
) -> Result<Vec<Dimensions>, calamine::Error> {
    Ok(match workbook {
        Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(sheet)?,
        Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(sheet)?,
        Sheets::Xlsb(_) | Sheets::Ods(_) => Vec::new(),
    })
}

/// Copies the text of each merged cell below the header to all the fields that it covers, as
/// where one form stands for two cases. A heading that starts a row and runs across it stays.
pub(crate) fn spread_merged_cells(grid: &mut Grid<'_>, header_line: u32) {
    let Source::Fields(rows) = &mut grid.source else { return };
    for Dimensions { start, end } in
        grid.merged.drain(..).filter(|cell| cell.start.0 >= header_line)
    {
        let [top, left, bottom, right] = [start.0, start.1, end.0, end.1].map(|n| n as usize);
        let Some(row) = rows.get(top).filter(|row| left < row.len()) else { continue };
        if right > left
            && row[..left].iter().all(String::is_empty)
            && row.iter().skip(right + 1).all(String::is_empty)
        {
            continue;
        }
        let text = row[left].clone();
        for row in rows.to_mut().iter_mut().take(bottom + 1).skip(top) {
            row.iter_mut().take(right + 1).skip(left).for_each(|field| field.clone_from(&text));
        }
    }
}

fn grid(name: &str, range: &Range<Data>) -> Grid<'static> {
    let (top, left) = range.start().unwrap_or_default();
    let mut rows = vec![Vec::new(); top as usize];
    let mut non_text = Vec::new();
    for (line, cells) in (top + 1..).zip(range.rows()) {
        let mut fields = vec![String::new(); left as usize];
        for cell in cells {
            let (text, what) = text_of(cell);
            non_text.extend(what.map(|what| NonText { line, column: fields.len(), what }));
            fields.push(text);
        }
        rows.push(fields);
    }
    Grid { non_text, ..Grid::new(name, Source::Fields(rows.into())) }
}

/// A cell's text, and what the cell holds if that text is unlikely to be what was typed.
fn text_of(cell: &Data) -> (String, Option<&'static str>) {
    match cell {
        Data::Float(number) if number.fract() != 0.0 => (cell.to_string(), Some("a number")),
        Data::Empty | Data::String(_) | Data::Int(_) | Data::Float(_) => (cell.to_string(), None),
        Data::Bool(_) => (cell.to_string(), Some("a truth value")),
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            (format!("{year:04}-{month:02}-{day:02}"), Some("a date"))
        }
        Data::DateTimeIso(_) | Data::DurationIso(_) => (cell.to_string(), Some("a date")),
        Data::Error(_) => (cell.to_string(), Some("a formula's error")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_without_results_are_found() {
        let (mut formulas, mut values) = (Range::new((4, 1), (4, 1)), Range::new((0, 0), (4, 1)));
        formulas.set_value((4, 1), "A5".to_owned());
        assert_eq!(first_uncalculated(&formulas, &values), Some(5));
        values.set_value((4, 1), Data::String("rosa".into()));
        assert_eq!(first_uncalculated(&formulas, &values), None);
    }
}
