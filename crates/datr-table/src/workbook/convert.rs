//! An xls or ods file as an xlsx file with the same values and merged cells.

use calamine::{Data, Dimensions, SheetVisible};
use rust_xlsxwriter::Format;

use super::archive::Result;
use super::changes::{Changes, SHADE, Shaded};
use super::{Book, text_of};
use crate::paradigm::{new_workbook, text_format};

pub(super) fn to_xlsx(
    book: &mut Book<'_>,
    changes: &Changes<'_>,
    shaded: &Shaded<'_>,
) -> Result<Vec<u8>> {
    let (mut workbook, text) = (new_workbook()?, text_format());
    let shaded_text = text.clone().set_background_color(SHADE);
    for original in book.worksheets() {
        let sheet = workbook.add_worksheet().set_name(&original.name)?;
        sheet.set_hidden(original.visible != SheetVisible::Visible);
        for Dimensions { start, end } in book.merged_cells(&original.name)? {
            let (left, right) = (start.1.try_into()?, end.1.try_into()?);
            sheet.merge_range(start.0, left, end.0, right, "", &Format::new())?;
        }
        let values = book.values(&original.name)?;
        let (top, left) = values.start().unwrap_or_default();
        for (row, column, value) in values.used_cells() {
            let (row, column) = (top + row as u32, (left as usize + column).try_into()?);
            match *value {
                Data::Int(number) => sheet.write(row, column, number as f64)?,
                Data::Float(number) => sheet.write(row, column, number)?,
                Data::Bool(truth) => sheet.write(row, column, truth)?,
                Data::Empty
                | Data::String(_)
                | Data::DateTime(_)
                | Data::DateTimeIso(_)
                | Data::DurationIso(_)
                | Data::Error(_) => {
                    sheet.write_string_with_format(row, column, text_of(value).0, &text)?
                }
            };
        }
        for (at, form) in changes.get(original.name.as_str()).into_iter().flatten() {
            let is_shaded = shaded.contains(&(original.name.as_str(), *at));
            let format = if is_shaded { &shaded_text } else { &text };
            sheet.write_string_with_format(at.line - 1, at.column.try_into()?, form, format)?;
        }
    }
    Ok(workbook.save_to_buffer()?)
}
