//! A lexeme's lemma and part of speech, from what its fields and cells show.

use compact_str::CompactString;

use crate::likeness::is_given;
use crate::{schema, text};

/// A part of speech, unless the field is empty.
pub(super) fn part_of_speech(field: &str) -> Option<CompactString> {
    is_given(field).then(|| CompactString::from_str_to_lowercase(field))
}

/// The lemma of a lexeme that has none written.
pub(super) fn first_form<'a>(
    mut forms: impl Iterator<Item = &'a str>,
    variants: Option<&str>,
) -> &'a str {
    let field = forms.find(|field| is_given(field)).unwrap_or("");
    variants.and_then(|separator| field.split(separator).next()).map_or(field, text::trim)
}

/// The part of speech among a cell's tags, in whatever case they are written.
pub(super) fn tagged_part_of_speech(tags: &[CompactString]) -> Option<&'static str> {
    schema::part_of_speech(&crate::tags::folded(tags))
}

/// The value that all of `values` have, if there are any.
pub(super) fn unanimous<T: PartialEq>(mut values: impl Iterator<Item = Option<T>>) -> Option<T> {
    let first = values.next()?;
    if values.all(|value| value == first) { first } else { None }
}
