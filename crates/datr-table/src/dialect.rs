//! The separator and the quoting of a delimited text.

use std::borrow::Cow;

/// How a text is cut into fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dialect {
    /// A space stands for any run of white space.
    pub(crate) separator: char,
    /// Whether `"` quotes a field as in CSV, rather than being a letter.
    pub(crate) quotes: bool,
}

impl Dialect {
    pub(crate) const QUOTED_TABS: Self = Self { separator: '\t', quotes: true };

    /// A row as this dialect writes it, with its line end.
    pub(crate) fn line(self, fields: &[String]) -> String {
        let fields: Vec<_> = fields.iter().map(|field| self.quote(field)).collect();
        fields.join(&self.separator.to_string()) + "\n"
    }

    pub(crate) fn quote(self, field: &str) -> Cow<'_, str> {
        if self.quotes && field.contains([self.separator, '"', '\n', '\r']) {
            format!("\"{}\"", field.replace('"', "\"\"")).into()
        } else {
            field.into()
        }
    }

    pub(crate) fn separates(self, letter: char) -> bool {
        letter == self.separator || self.separator == ' ' && letter.is_whitespace()
    }
}
