//! Fields as people type them, made into lemmas and values.

use std::ops::Range;

use compact_str::CompactString;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::{Problem, Value};

/// Removes padding, and the byte-order marks that joining files leaves behind.
pub(crate) fn trim(field: &str) -> &str {
    field.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

pub(crate) fn nfc(text: &str) -> CompactString {
    // In UTF-8, everything below the first combining mark, U+0300, is bytes below 0xCC.
    if text.bytes().all(|byte| byte < 0xcc) || is_nfc(text) {
        text.into()
    } else {
        text.nfc().collect()
    }
}

/// A lemma or a form.
pub(crate) fn word(field: &str) -> Result<CompactString, Problem> {
    match field.bytes().find(u8::is_ascii_control) {
        Some(b'\n' | b'\r') => Err(Problem::LineBreak),
        Some(control) => Err(Problem::ControlCharacter(control.into())),
        None => Ok(nfc(field)),
    }
}

pub(crate) fn lemma(field: &str) -> Result<CompactString, Problem> {
    if field.is_empty() { Err(Problem::NoLemma) } else { word(field) }
}

/// The value of a field that holds no form.
pub(crate) fn marker(field: &str) -> Option<Value> {
    let is_dash = |c| matches!(c, '-' | '‐'..='―' | '−');
    if matches!(field, "" | "#MISSING#") || is_placeholder(field) {
        Some(Value::Unknown)
    } else {
        (field == "#DEF#" || field.chars().all(is_dash)).then_some(Value::Defective)
    }
}

/// Whether a field is what people type for a form that they do not know. `NA` may be a word.
pub(crate) fn is_placeholder(field: &str) -> bool {
    !field.is_empty() && field.chars().all(|c| "?？؟*…._".contains(c))
        || ["n/a", "#n/a", "n.a.", "(?)"].iter().any(|mark| mark.eq_ignore_ascii_case(field))
}

/// Hands `add` each value of a field: one, unless `separator` splits it into variants.
pub(crate) fn for_each_value(
    field: &str,
    separator: Option<&str>,
    mut add: impl FnMut(Value),
) -> Result<(), Problem> {
    let mut add_one = |text| {
        add(marker(text).map_or_else(|| word(text).map(Value::Form), Ok)?);
        Ok(())
    };
    match separator {
        Some(separator) if field.split(separator).any(|part| !trim(part).is_empty()) => {
            field.split(separator).map(trim).filter(|part| !part.is_empty()).try_for_each(add_one)
        }
        _ => add_one(field),
    }
}

/// The lines that are not blank, each with its number from 1.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let lines = line_spans(text).map(|span| text[span].trim_start_matches('\u{feff}'));
    (1..).zip(lines).filter(|(_, line)| !line.trim_start().is_empty())
}

/// The lines after any byte-order mark. Excel for the Mac long ended them with a bare `\r`.
pub(crate) fn line_spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = text.len() - text.trim_start_matches('\u{feff}').len();
    std::iter::from_fn(move || {
        let rest = text.as_bytes().get(start..)?;
        let length = rest.iter().position(|b| matches!(b, b'\n' | b'\r')).unwrap_or(rest.len());
        let line = start..start + length;
        start = line.end + if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// In lower case and without accents.
pub(crate) fn bare(text: &str) -> String {
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    text.nfd().filter(|c| !is_accent(c)).flat_map(char::to_lowercase).collect()
}
