//! Where a form may be cut.

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

/// How forms are written, and so where they may be cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spelling {
    /// Ordinary text, whose units are graphemes.
    #[default]
    Letters,
    /// Phonemes with spaces between them.
    Phonemes,
}

impl Spelling {
    /// The pieces of `form` that may not be cut. Joined with nothing between, they are `form`:
    /// a phoneme brings the spaces before it.
    ///
    /// ```
    /// # use datr_table::Spelling;
    /// assert!(Spelling::Letters.units("ą́b").eq(["ą́", "b"]));
    /// assert!(Spelling::Phonemes.units("r eː ks").eq(["r", " eː", " ks"]));
    /// ```
    pub fn units(self, form: &str) -> impl Iterator<Item = &str> {
        let mut rest = form;
        std::iter::from_fn(move || {
            let (unit, after) = rest.split_at(self.first_unit_length(rest)?);
            rest = after;
            Some(unit)
        })
    }

    /// Whether a cut at the byte `offset` leaves every grapheme or phoneme whole. Either side of
    /// a space between phonemes will do.
    pub fn can_cut(self, form: &str, offset: usize) -> bool {
        let Some((before, after)) = form.split_at_checked(offset) else { return false };
        let (Some(last), Some(next)) = (before.chars().next_back(), after.chars().next()) else {
            return true;
        };
        match self {
            Self::Phonemes => last == ' ' || next == ' ',
            Self::Letters if stands_alone(last) && stands_alone(next) => true,
            Self::Letters => {
                GraphemeCursor::new(offset, form.len(), true).is_boundary(form, 0) == Ok(true)
            }
        }
    }

    fn first_unit_length(self, text: &str) -> Option<usize> {
        let mut letters = text.chars();
        let first = letters.next()?;
        match self {
            Self::Letters if stands_alone(first) && letters.next().is_none_or(stands_alone) => {
                Some(first.len_utf8())
            }
            Self::Letters => text.graphemes(true).next().map(str::len),
            Self::Phonemes => {
                let phoneme = text.trim_start_matches(' ');
                Some(text.len() - phoneme.len() + phoneme.find(' ').unwrap_or(phoneme.len()))
            }
        }
    }
}

/// Latin, IPA, Greek and Cyrillic letters never join each other, which spares the Unicode tables.
fn stands_alone(letter: char) -> bool {
    matches!(letter, ' '..='\u{2ff}' | '\u{370}'..='\u{482}')
}
