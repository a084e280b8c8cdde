//! Writing a workbook back as xlsx, whichever format it came in.

use calamine::Sheets;

use super::changes::{Changes, Shaded};
use super::{Book, convert, xlsx};
use crate::Problem;

/// The bytes of an xlsx file with the workbook's sheets, in which the changed cells are text.
pub(crate) fn change(
    bytes: &[u8],
    changes: &Changes<'_>,
    shaded: &Shaded<'_>,
) -> Result<Vec<u8>, Problem> {
    let mut book = Book::open(bytes)?;
    let changed = match book.sheets {
        Sheets::Xlsx(_) => xlsx::change(bytes, changes, shaded),
        Sheets::Xls(_) | Sheets::Xlsb(_) | Sheets::Ods(_) => {
            convert::to_xlsx(&mut book, changes, shaded)
        }
    };
    changed.map_err(|error| Problem::Unwritable(error.to_string()))
}
