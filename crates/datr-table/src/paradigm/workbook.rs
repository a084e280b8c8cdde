//! Paradigms as an Excel workbook.
//!
//! `rust_xlsxwriter` makes all but the sheets' own files. It would hold every cell in memory, which
//! for a lexicon takes several times as long as writing them.

use std::io::{self, Cursor, Write};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, FormatBorder, Workbook, XlsxError};
use rustc_hash::FxHashMap;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::sheet::{Sheet, Style};
use super::{Paradigm, layout};
use crate::tags::{self, Tags};

/// A sheet has 1,048,576 rows. After this many, the next paradigm starts another.
const ROWS_PER_SHEET: u32 = 1_000_000;

/// The folder of the sheets' files.
const SHEETS: &str = "xl/worksheets/";

/// A low level, since the time of a dump matters more than its size.
const COMPRESSION_LEVEL: i64 = 2;

/// Something does not fit in a workbook, such as a form of more than 32,767 characters.
#[derive(Debug, thiserror::Error)]
#[error("cannot make the workbook: {0}")]
pub struct WorkbookError(XlsxError);

/// The bytes of an xlsx file with the paradigms' grids one below another, which reads back as
/// the same forms. Every cell is text.
pub fn workbook(paradigms: impl IntoIterator<Item = Paradigm>) -> Result<Vec<u8>, WorkbookError> {
    write(paradigms.into_iter()).map_err(WorkbookError)
}

fn write(paradigms: impl Iterator<Item = Paradigm>) -> Result<Vec<u8>, XlsxError> {
    let (mut paradigms, mut zip) = (paradigms.peekable(), ZipWriter::new(Cursor::new(Vec::new())));
    let options = SimpleFileOptions::DEFAULT.compression_level(Some(COMPRESSION_LEVEL));
    let mut sheets = 0;
    while sheets == 0 || paradigms.peek().is_some() {
        sheets += 1;
        zip.start_file(format!("{SHEETS}sheet{sheets}.xml"), options).map_err(io::Error::other)?;
        fill(Sheet::new(&mut zip), &mut paradigms)?;
    }
    Ok(add_rest(zip, &blank_workbook(sheets)?).map_err(io::Error::other)?)
}

/// A workbook with so many sheets, and with the styles.
fn blank_workbook(sheets: usize) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = new_workbook()?;
    let (form, label) = (text_format(), text_format().set_italic());
    let heading = label.clone().set_border_bottom(FormatBorder::Thin);
    let first = workbook.add_worksheet().set_name("Paradigms")?;
    // Styles are numbered as they are first used.
    for (row, format) in (0..).zip([form.clone().set_bold(), heading, label, form]) {
        first.write_blank(row, 0, &format)?;
    }
    for number in 2..=sheets {
        workbook.add_worksheet().set_name(format!("Paradigms {number}"))?;
    }
    workbook.save_to_buffer()
}

/// Adds all the files of `blank` but its sheets.
fn add_rest(mut zip: ZipWriter<Cursor<Vec<u8>>>, blank: &[u8]) -> zip::result::ZipResult<Vec<u8>> {
    let mut blank = ZipArchive::new(Cursor::new(blank))?;
    for index in 0..blank.len() {
        let file = blank.by_index_raw(index)?;
        if !file.name()?.starts_with(SHEETS) {
            zip.raw_copy_file(file)?;
        }
    }
    Ok(zip.finish()?.into_inner())
}

pub(crate) fn new_workbook() -> Result<Workbook, XlsxError> {
    let mut workbook = Workbook::new();
    // The default is the present time, with which no two runs would give the same bytes.
    workbook.set_properties(
        &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?),
    );
    Ok(workbook)
}

/// Excel's format for text, in which `007` and `=1+1` stay as they are even when edited.
pub(crate) fn text_format() -> Format {
    Format::new().set_num_format("@")
}

fn fill(
    mut sheet: Sheet<impl Write>,
    paradigms: &mut impl Iterator<Item = Paradigm>,
) -> io::Result<()> {
    let mut names = FxHashMap::default();
    let mut name = |tags: &[&str]| {
        let tags: Tags = tags.iter().copied().map(Into::into).collect();
        names.entry(tags).or_insert_with_key(|tags| tags::spell(tags, " ")).clone()
    };
    while sheet.rows < ROWS_PER_SHEET
        && let Some(paradigm) = paradigms.next()
    {
        sheet.row([(&*paradigm.title, Style::Title)].into_iter())?;
        for grid in layout::arrange(&paradigm.cells, &mut name) {
            if !grid.header.is_empty() {
                sheet.row(grid.header.iter().map(|text| (&**text, Style::Heading)))?;
            }
            let style = |column| if column < grid.labels { Style::Label } else { Style::Form };
            for fields in &grid.rows {
                sheet.row(fields.iter().map(|text| &**text).zip((0..).map(style)))?;
            }
        }
        sheet.rows += 1;
    }
    sheet.finish()
}
