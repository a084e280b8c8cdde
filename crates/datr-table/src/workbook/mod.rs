//! The sheets of an xlsx, xls or ods file: reading them as grids, and changing single cells.

mod archive;
mod changes;
mod convert;
mod ods;
mod shading;
mod write;
mod xlsx;

use std::io::Cursor;

use calamine::{Data, Dimensions, Range, Reader, SheetType, SheetVisible, Sheets};

pub(crate) use self::write::change;
use crate::grid::{Grid, NonText, Origin, Position};
use crate::{Error, Notice, Problem, Remark};

/// An open workbook.
struct Book<'a> {
    bytes: &'a [u8],
    sheets: Sheets<Cursor<&'a [u8]>>,
}

/// The sheet called `wanted`, or else every visible sheet that has two columns or more.
pub(crate) fn sheets(
    name: &str,
    bytes: &[u8],
    wanted: Option<&str>,
    notices: &mut Vec<Notice>,
) -> Result<Vec<Grid>, Error> {
    let mut book = Book::open(bytes).map_err(|problem| problem.within(name))?;
    let mut sheets = book.worksheets();
    let names: Vec<String> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    if let Some(wanted) = wanted {
        sheets.retain(|sheet| sheet.name.to_lowercase() == wanted.to_lowercase());
        if sheets.is_empty() {
            return Err(Problem::NoSuchSheet { name: wanted.into(), sheets: names }.within(name));
        }
    }
    let mut grids = Vec::new();
    for sheet in &sheets {
        let label = if names.len() > 1 { format!("{name}[{}]", sheet.name) } else { name.into() };
        let values = book.values(&sheet.name).map_err(|problem| problem.within(name))?;
        if sheets.len() == 1 || sheet.visible == SheetVisible::Visible && values.width() > 1 {
            grids.push(book.grid(&sheet.name, &label, &values)?);
        } else if !values.is_empty() {
            notices.push(Remark::SheetLeftOut.within(&label));
        }
    }
    if grids.is_empty() { Err(Problem::Empty.within(name)) } else { Ok(grids) }
}

impl<'a> Book<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, Problem> {
        let sheets =
            calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
        Ok(Self { bytes, sheets })
    }

    fn worksheets(&self) -> Vec<calamine::Sheet> {
        let sheets = self.sheets.sheets_metadata().iter();
        sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect()
    }

    fn values(&mut self, sheet: &str) -> Result<Range<Data>, Problem> {
        self.sheets.worksheet_range(sheet).map_err(unreadable)
    }

    fn merged_cells(&mut self, sheet: &str) -> Result<Vec<Dimensions>, Problem> {
        match &mut self.sheets {
            Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(sheet).map_err(unreadable),
            Sheets::Xls(book) => book.merge_cells_by_sheet_name(sheet).map_err(unreadable),
            Sheets::Ods(_) => ods::merged_cells(self.bytes, sheet).map_err(unreadable),
            Sheets::Xlsb(_) => Ok(Vec::new()),
        }
    }

    fn grid(&mut self, sheet: &str, label: &str, values: &Range<Data>) -> Result<Grid, Error> {
        let (top, left) = values.start().unwrap_or_default();
        let mut rows = vec![Vec::new(); top as usize];
        let mut non_text = Vec::new();
        for (line, cells) in (top + 1..).zip(values.rows()) {
            let mut fields = vec![String::new(); left as usize];
            for cell in cells {
                let (position, (text, what)) =
                    (Position { line, column: fields.len() }, text_of(cell));
                non_text.extend(what.map(|what| NonText { position, what }));
                fields.push(text);
            }
            rows.push(fields);
        }
        // Both look-ups read the sheet again, and both only explain cells that seem to hold nothing.
        if values.cells().any(|(.., cell)| is_nothing(cell)) {
            let within = |problem: Problem| problem.within(label);
            let idle = self.formulas_without_result(sheet, values).map_err(within)?;
            if let Some(&first) = idle.first().filter(|_| xlsx::awaits_calculation(self.bytes)) {
                return Err(Problem::Uncalculated(first.address()).at(label, first.line));
            }
            let what = "a formula without a result";
            non_text.extend(idle.into_iter().map(|position| NonText { position, what }));
            spread(&self.merged_cells(sheet).map_err(within)?, &mut rows);
        }
        let mut grid = Grid::of_rows(label, Origin::Sheet(sheet.into()), &rows);
        grid.non_text = non_text;
        Ok(grid)
    }

    /// Programs that write formulas without calculating them save nothing, or 0, as the result.
    fn formulas_without_result(
        &mut self,
        sheet: &str,
        values: &Range<Data>,
    ) -> Result<Vec<Position>, Problem> {
        let formulas = self.sheets.worksheet_formula(sheet).map_err(unreadable)?;
        let (top, left) = formulas.start().unwrap_or_default();
        let cells =
            formulas.used_cells().map(|(row, column, _)| (top + row as u32, left + column as u32));
        let idle = cells.filter(|&cell| values.get_value(cell).is_none_or(is_nothing));
        Ok(idle.map(|(row, column)| Position { line: row + 1, column: column as usize }).collect())
    }
}

fn unreadable(error: impl ToString) -> Problem {
    Problem::Workbook(error.to_string())
}

fn is_nothing(cell: &Data) -> bool {
    matches!(cell, Data::Empty | Data::Int(0) | Data::Float(0.0))
}

/// Copies the text of each merged cell to all the fields that it covers, as where one form stands
/// for two cases. A title that has its row to itself stays one field.
fn spread(merged: &[Dimensions], rows: &mut [Vec<String>]) {
    for Dimensions { start, end } in merged {
        let [top, left, bottom, right] = [start.0, start.1, end.0, end.1].map(|n| n as usize);
        let Some(row) = rows.get(top).filter(|row| left < row.len()) else { continue };
        if right > left && row.iter().filter(|field| !field.is_empty()).count() == 1 {
            continue;
        }
        let text = row[left].clone();
        for row in rows.iter_mut().take(bottom + 1).skip(top) {
            row.iter_mut().take(right + 1).skip(left).for_each(|field| field.clone_from(&text));
        }
    }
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
