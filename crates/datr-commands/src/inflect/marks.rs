//! Telling the guesses that should be checked from the rest.

use super::Row;
use super::row::name;
use crate::Message;

/// Where unsure guesses are marked. No mark is ever in the same field as a form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Marks {
    /// In a [note](Self::note), which leaves the output as programs expect it.
    #[default]
    Noted,
    /// In rows of comment, which readers of tables leave out. A further column would be easier on
    /// the eye, but could be taken for tags or forms.
    Written,
}

impl Marks {
    /// A note that names the unsure guesses of `rows`, if the output does not mark them.
    pub fn note(self, rows: &[Row]) -> Option<Message> {
        let mut unsure: Vec<_> = rows.iter().filter_map(|row| Some((row.unsure()?, row))).collect();
        unsure.sort_by(|a, b| a.0.confidence.total_cmp(&b.0.confidence));
        let named: Vec<_> = unsure.into_iter().map(|(guess, row)| name(guess, row)).collect();
        (self == Self::Noted && !named.is_empty()).then_some(Message::Unsure(named))
    }

    /// What a row of comment in the output says of `row`, if it is to have one.
    pub(super) fn comment(self, row: &Row) -> Option<String> {
        let guess = row.unsure().filter(|_| self == Self::Written)?;
        Some(format!("unsure: {}", name(guess, row)))
    }
}
