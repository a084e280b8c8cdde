//! One sheet of paradigms, as XML.

use std::fmt::Write as _;
use std::io::{self, Write};

use rust_xlsxwriter::utility::column_number_to_name;
use unicode_width::UnicodeWidthStr;

use crate::text_cell::write_text_cell;

/// The most UTF-16 units that Excel allows in a cell.
const LONGEST_TEXT: usize = 32_767;

/// The widths of the columns come first in the file, so they are fitted to this much of its start.
const FITTED_BYTES: usize = 1 << 22;

/// How a cell looks. Its number is its place among the workbook's styles.
#[derive(Clone, Copy, Debug)]
pub(super) enum Style {
    Title = 1,
    Heading,
    Label,
    Form,
}

/// Writes rows as they come, so that a sheet is never held whole.
pub(super) struct Sheet<W> {
    out: W,
    pending: String,
    is_begun: bool,
    /// The letters and the width of each column.
    columns: Vec<(String, usize)>,
    pub(super) rows: u32,
}

impl<W: Write> Sheet<W> {
    pub(super) fn new(out: W) -> Self {
        Self { out, pending: String::new(), is_begun: false, columns: Vec::new(), rows: 0 }
    }

    pub(super) fn row<'a>(
        &mut self,
        cells: impl Iterator<Item = (&'a str, Style)>,
    ) -> io::Result<()> {
        self.rows += 1;
        let (row, mut address) = (self.rows.to_string(), String::new());
        self.pending.extend(["<row r=\"", &row, "\">"]);
        for (column, (text, style)) in cells.enumerate() {
            if text.len() > LONGEST_TEXT && text.encode_utf16().count() > LONGEST_TEXT {
                return Err(io::Error::other("a cell cannot hold more than 32,767 characters"));
            }
            if column == self.columns.len() {
                self.columns.push((column_number_to_name(column as u16), 0));
            }
            let (letters, width) = &mut self.columns[column];
            if !self.is_begun {
                *width = text.width().max(*width);
            }
            address.clone_from(letters);
            address.push_str(&row);
            write_text_cell(&mut self.pending, "", &address, Some(style as usize), text);
        }
        self.pending.push_str("</row>");
        if self.pending.len() < FITTED_BYTES { Ok(()) } else { self.flush() }
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.pending.push_str("</sheetData></worksheet>");
        self.flush()
    }

    fn flush(&mut self) -> io::Result<()> {
        if !std::mem::replace(&mut self.is_begun, true) {
            self.out.write_all(self.head().as_bytes())?;
        }
        self.out.write_all(self.pending.as_bytes())?;
        self.pending.clear();
        Ok(())
    }

    fn head(&self) -> String {
        const WIDEST: usize = 255;
        let mut head = String::from(concat!(
            r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#,
            r#"<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">"#,
        ));
        let mut columns = String::new();
        for (number, (_, width)) in (1..).zip(&self.columns) {
            let width = WIDEST.min(width + 2);
            let _ = write!(
                columns,
                r#"<col min="{number}" max="{number}" width="{width}" customWidth="1"/>"#
            );
        }
        if !columns.is_empty() {
            head.extend(["<cols>", &columns, "</cols>"]);
        }
        head + "<sheetData>"
    }
}
