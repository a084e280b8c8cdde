//! The sheets of an xlsx, xls or ods file, as grids.

use std::io::Cursor;

use calamine::{Data, Range, Reader, SheetType, SheetVisible};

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
            grids.push(grid(&label, &range));
        } else if !range.is_empty() {
            notices.push(Notice { input: label, line: None, remark: Remark::SheetLeftOut });
        }
    }
    if grids.is_empty() { Err(Problem::Empty.within(name)) } else { Ok(grids) }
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
