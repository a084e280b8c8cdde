//! A grid of forms under headings, and its display in aligned columns.

use std::fmt;

use unicode_width::UnicodeWidthStr;

const GUTTER: &str = "  ";

/// Rows of text, all of one length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The headings of the columns; empty for a plain list of paths and forms.
    pub header: Vec<String>,
    /// How many fields at the start of each row are labels. A label like the one above is blank.
    pub labels: usize,
    /// The rows below the header.
    pub rows: Vec<Vec<String>>,
}

impl Grid {
    /// Stands for a cell that has no value.
    pub const DASH: &str = "—";
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_header = !self.header.is_empty();
        let rows = has_header.then_some(&self.header).into_iter().chain(&self.rows);
        let rows: Vec<Vec<_>> =
            rows.map(|row| row.iter().map(|field| printable(field)).collect()).collect();
        let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(widest).collect();
        let mut line = String::new();
        for (index, row) in rows.iter().enumerate() {
            line.clear();
            for (field, width) in row.iter().zip(&widths) {
                line.extend([GUTTER, field]);
                line.extend(std::iter::repeat_n(' ', width - field.width()));
            }
            writeln!(formatter, "{}", line.trim_end())?;
            if index == 0 && has_header {
                let length = widths.iter().sum::<usize>() + GUTTER.len() * (widths.len() - 1);
                writeln!(formatter, "{GUTTER}{}", "─".repeat(length))?;
            }
        }
        Ok(())
    }
}

/// `text` on one line. Right-to-left text gets a left-to-right mark after it, without which a
/// terminal would run neighbouring columns together in reverse order.
pub(super) fn printable(text: &str) -> std::borrow::Cow<'_, str> {
    let is_right_to_left =
        |c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
    if !text.contains(|c: char| c.is_control() || is_right_to_left(c)) {
        return text.into();
    }
    let mark = if text.contains(is_right_to_left) { "\u{200e}" } else { "" };
    (text.replace(char::is_control, " ") + mark).into()
}
