//! Values as text, so that the atoms of facts and the words of tables are compared and cut alike.

use compact_str::CompactString;
use datr_morph::dots_first;
use datr_syntax::{Descriptor, nfc};
use datr_table::Spelling;

/// Ends each atom of a fact. No text holds it.
pub const END_OF_ATOM: char = '\0';

/// Ends each morph of a stem, as [`END_OF_ATOM`] ends each affix. No form of a table holds it.
pub(crate) const END_OF_STEM: char = '\u{1}';

/// What ends a morph.
pub(crate) const ENDS: [char; 2] = [END_OF_ATOM, END_OF_STEM];

/// What counts in a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Its atoms, each followed by [`END_OF_ATOM`].
    Atoms,
    /// The words that they spell.
    Words(Spelling),
    /// The morphs into which a table cuts it, each followed by a mark that says if it is an affix.
    Morphs,
}

impl Notation {
    /// The text of a value.
    pub fn text(self, atoms: impl IntoIterator<Item = impl AsRef<str>>) -> CompactString {
        let mut text = CompactString::default();
        for atom in atoms {
            text.push_str(atom.as_ref());
            text.extend((!matches!(self, Self::Words(_))).then_some(END_OF_ATOM));
        }
        match self {
            Self::Words(_) => dots_first(&nfc(&text)).into(),
            Self::Atoms | Self::Morphs => text,
        }
    }

    /// The atoms of a piece of text.
    pub fn atoms(self, text: &str) -> impl Iterator<Item = Descriptor> {
        let ends = if self == Self::Morphs { ENDS } else { [END_OF_ATOM; 2] };
        text.split_terminator(ends).map(|it| Descriptor::atom(nfc(it)))
    }

    /// Whether a cut at the byte `offset` leaves every atom, letter or phoneme whole. An accent
    /// belongs to its letter, but a vowel sign, as in Arabic or Devanagari, is a letter of its own.
    #[inline]
    pub fn can_cut(self, text: &str, offset: usize) -> bool {
        match self {
            Self::Atoms => offset == 0 || text.as_bytes()[offset - 1] == END_OF_ATOM as u8,
            Self::Morphs => offset == 0 || ENDS.contains(&text.as_bytes()[offset - 1].into()),
            Self::Words(Spelling::Letters)
                if text.get(offset..).is_some_and(|it| it.starts_with(is_letter)) =>
            {
                true
            }
            Self::Words(spelling) => spelling.can_cut(text, offset),
        }
    }

    /// Whether a space in a form stands between words.
    pub(crate) fn has_words(self) -> bool {
        self == Self::Words(Spelling::Letters)
    }

    /// The places where `text` may be cut, from its start to its end.
    pub(crate) fn cuts(self, text: &str) -> Vec<usize> {
        let lengths: Vec<usize> = match self {
            Self::Atoms => text.split_inclusive(END_OF_ATOM).map(str::len).collect(),
            Self::Morphs => text.split_inclusive(ENDS).map(str::len).collect(),
            Self::Words(Spelling::Letters) => {
                return (0..=text.len()).filter(|&at| self.can_cut(text, at)).collect();
            }
            Self::Words(spelling) => spelling.units(text).map(str::len).collect(),
        };
        let ends = lengths.into_iter().scan(0, |end, length| {
            *end += length;
            Some(*end)
        });
        [0].into_iter().chain(ends).collect()
    }

    /// What stands between `prefix` and `suffix` in `text`, if it has both and may be cut there.
    #[inline]
    pub(crate) fn between<'a>(self, text: &'a str, prefix: &str, suffix: &str) -> Option<&'a str> {
        let rest = without_affixes(text, prefix, suffix)?;
        let is_whole = (prefix.is_empty() || self.can_cut(text, prefix.len()))
            && (suffix.is_empty() || self.can_cut(text, prefix.len() + rest.len()));
        is_whole.then_some(rest)
    }

    /// What stands before and after `stem` in `text`: at an edge, or else where it first is.
    pub(crate) fn around<'a>(self, text: &'a str, stem: &str) -> Option<(&'a str, &'a str)> {
        let is_whole = |&at: &usize| self.can_cut(text, at) && self.can_cut(text, at + stem.len());
        let edges = [text.starts_with(stem).then_some(0), text.strip_suffix(stem).map(str::len)];
        let inside = || text.match_indices(stem).map(|(at, _)| at).find(is_whole);
        let start = edges.into_iter().flatten().find(is_whole).or_else(inside)?;
        (!stem.is_empty()).then(|| (&text[..start], &text[start + stem.len()..]))
    }
}

impl datr_morph::Cuts for Notation {
    fn cuts(self, text: &str) -> Vec<usize> {
        self.cuts(text)
    }

    fn can_cut(self, text: &str, offset: usize) -> bool {
        self.can_cut(text, offset)
    }
}

/// The prefixes, the stem and the suffixes of a marked form, if it has a stem.
pub(crate) fn split_marked(form: &str) -> Option<[&str; 3]> {
    let start = form[..form.find(END_OF_STEM)?].rfind(END_OF_ATOM).map_or(0, |end| end + 1);
    let end = form.rfind(END_OF_STEM)? + 1;
    Some([&form[..start], &form[start..end], &form[end..]])
}

/// `text` without `prefix` and `suffix`, if it has both. Affixes are too short for `memcmp` to pay.
#[inline]
pub(crate) fn without_affixes<'a>(text: &'a str, prefix: &str, suffix: &str) -> Option<&'a str> {
    let end = text.len().checked_sub(suffix.len()).filter(|&end| end >= prefix.len())?;
    let has_both = text.bytes().rev().zip(suffix.bytes().rev()).all(|(a, b)| a == b)
        && text.bytes().zip(prefix.bytes()).all(|(a, b)| a == b);
    has_both.then(|| &text[prefix.len()..end])
}

/// The Cyrillic and Arabic letters and vowel signs spare the Unicode tables.
#[inline]
fn is_letter(letter: char) -> bool {
    matches!(letter, '\u{400}'..='\u{481}' | '\u{620}'..='\u{657}') || letter.is_alphabetic()
}
