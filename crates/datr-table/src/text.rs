//! Fields as people type them, made into lemmas and values.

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
    match field {
        "" | "#MISSING#" => Some(Value::Unknown),
        "#DEF#" | "-" | "‐" | "‑" | "‒" | "–" | "—" | "―" | "−" => {
            Some(Value::Defective)
        }
        _ => None,
    }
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

/// Whether two fields look like forms of one word: they start alike, or half of the shorter one
/// recurs in order in the other, as it does under a prefix, ablaut or a consonantal root.
pub(crate) fn resemble(first: &str, second: &str) -> bool {
    const LETTERS_COMPARED: usize = 32;
    let letters = |text: &str| -> Vec<char> {
        let bare = text.nfd().filter(|c| c.is_alphabetic());
        bare.flat_map(char::to_lowercase).take(LETTERS_COMPARED).collect()
    };
    let (first, second) = (letters(first), letters(second));
    let is_ideograph = |c: &char| ('\u{3400}'..='\u{9fff}').contains(c);
    let start = first.iter().zip(&second).take_while(|(a, b)| a == b).count();
    if start >= 2 || start == 1 && first.first().is_some_and(is_ideograph) {
        return true;
    }
    let mut common = [0; LETTERS_COMPARED + 1];
    for a in &first {
        let previous = common;
        for (i, b) in second.iter().enumerate() {
            common[i + 1] = if a == b { previous[i] + 1 } else { common[i].max(previous[i + 1]) };
        }
    }
    let common = common[second.len()];
    common >= 3 && 2 * common >= first.len().min(second.len())
}
