//! Between a name's text and the way it is written: quotes, escapes and Unicode normalisation.

use std::borrow::Cow;

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::Declarations;
use crate::lexer::is_ordinary;

/// The first byte, in UTF-8, of U+0300. Text with only lower bytes is always in NFC.
const FIRST_COMBINING_BYTE: u8 = 0xcc;

const ESCAPED_IN_QUOTES: [u8; 5] = *b"'\\\n\r\t";

pub(crate) const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];

/// `text` in Unicode's composed normal form, in which all names are compared.
#[inline]
pub fn nfc(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte < FIRST_COMBINING_BYTE)
        || is_nfc_quick(text.chars()) == IsNormalized::Yes
    {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.nfc().collect())
    }
}

/// Appends an atom for an answer, quoted only if it would not read back as part of a fact.
pub fn write_answer_atom(out: &mut String, text: &str) {
    Declarations::default().write_answer_atom(out, text);
}

/// What an atom needs in order to read back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    /// Nothing.
    None,
    /// Single quotes.
    Plain,
    /// Single quotes, and a backslash before some characters.
    WithEscapes,
}

impl Quoting {
    /// Appends the atom `text`, for which this was found.
    #[inline]
    pub fn write(self, out: &mut String, text: &str) {
        match self {
            Self::None => out.push_str(text),
            Self::Plain => {
                out.push('\'');
                out.push_str(text);
                out.push('\'');
            }
            Self::WithEscapes => write_quoted(out, text),
        }
    }
}

impl Declarations {
    /// Like [`write_answer_atom`], where these declarations are in force.
    pub fn write_answer_atom(&self, out: &mut String, text: &str) {
        self.quoting(text).write(out, text);
    }

    /// How an answer gives the atom `text`.
    #[inline]
    pub fn quoting(&self, text: &str) -> Quoting {
        if !self.needs_quotes(text) {
            Quoting::None
        } else if text.bytes().any(|byte| ESCAPED_IN_QUOTES.contains(&byte)) {
            Quoting::WithEscapes
        } else {
            Quoting::Plain
        }
    }

    /// Whether `text`, unquoted, would fail to read back as one atom of a fact.
    pub fn needs_quotes(&self, text: &str) -> bool {
        let is_one_name = !text.is_empty() && text.bytes().all(is_ordinary)
            || text.split('.').all(|part| !part.is_empty() && part.bytes().all(is_ordinary));
        !is_one_name
            || text.starts_with(['\'', '`', '$', '('])
            || text.starts_with(CURLY_QUOTES)
            || self.is_node(text).unwrap_or_else(|| looks_like_node(text))
    }
}

/// Appends the name of a node or a variable, with a backslash before each reserved character.
pub fn write_node(out: &mut String, name: &str) {
    if name.bytes().all(is_ordinary) && !name.starts_with(['\'', '`', '#']) {
        return out.push_str(name);
    }
    // A stop after the last capitalised part would start a part that makes the name an atom.
    let last_capitalised = name.rmatch_indices('.').find(|&(at, _)| is_capital(&name[at + 1..]));
    let last_plain_stop = last_capitalised.map_or(name.len(), |(at, _)| at);
    for (at, character) in name.char_indices() {
        let is_plain = match character {
            '.' => {
                at > 0
                    && at <= last_plain_stop
                    && name.as_bytes().get(at + 1).copied().is_some_and(is_ordinary)
            }
            '\'' | '`' | '#' => at > 0,
            _ => !character.is_ascii() || is_ordinary(character as u8),
        };
        if is_plain { out.push(character) } else { write_escaped(out, character) }
    }
}

pub(crate) fn write_quoted(out: &mut String, text: &str) {
    write_in_quotes(out, text, ESCAPED_IN_QUOTES);
}

pub(crate) fn write_quoted_lines(out: &mut String, text: &str) {
    write_in_quotes(out, text, *b"'\\\r");
}

fn write_in_quotes<const N: usize>(out: &mut String, text: &str, escaped: [u8; N]) {
    out.push('\'');
    let mut written = 0;
    for (at, byte) in text.bytes().enumerate().filter(|(_, byte)| escaped.contains(byte)) {
        out.push_str(&text[written..at]);
        write_escaped(out, byte.into());
        written = at + 1;
    }
    out.push_str(&text[written..]);
    out.push('\'');
}

fn write_escaped(out: &mut String, character: char) {
    out.push('\\');
    out.push(match character {
        '\n' => 'n',
        '\r' => 'r',
        '\t' => 't',
        other => other,
    });
}

/// Whether [`decode`] may change a text with this byte.
#[inline]
pub(crate) fn needs_decoding(byte: u8) -> bool {
    (byte >= FIRST_COMBINING_BYTE) | (byte == b'\\') | (byte == b'\r')
}

/// The text that `written` stands for, once any quotes round it are gone.
#[inline]
pub(crate) fn decode(written: &str) -> Cow<'_, str> {
    if !written.bytes().any(needs_decoding) {
        return Cow::Borrowed(written);
    }
    if !written.contains(['\\', '\r']) {
        return nfc(written);
    }
    let written = written.replace("\r\n", "\n");
    let mut characters = written.chars();
    let unescaped = std::iter::from_fn(|| match characters.next()? {
        '\\' => Some(match characters.next() {
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            other => other.unwrap_or('\\'),
        }),
        other => Some(other),
    });
    Cow::Owned(unescaped.nfc().collect())
}

/// Whether an unquoted name, as written, is a node by its capital: `VERB` or `lib.VERB`.
#[inline]
pub(crate) fn looks_like_node(written: &str) -> bool {
    if is_capital(written) {
        return true;
    }
    let mut last_part = 0;
    let mut bytes = written.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'.' => last_part = at + 1,
            _ => {}
        }
    }
    is_capital(&written[last_part..])
}

fn is_capital(text: &str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii_uppercase)
}

pub(crate) fn could_be_misread(text: &str) -> bool {
    let is_risky = |character: char| match character {
        '#' | '?' | '(' | ')' | '[' | ']' | '{' | '}' | '\u{feff}' => true,
        _ if character.is_ascii() => character.is_control() || !is_ordinary(character as u8),
        _ => {
            character.is_whitespace() || character.is_control() || CURLY_QUOTES.contains(&character)
        }
    };
    text.chars()
        .next()
        .is_none_or(|first| first.is_uppercase() || matches!(first, '\'' | '`' | '$'))
        || text.contains(is_risky)
}
