//! Node names that every DATR implementation reads: A-Z first, and nothing reserved.

use compact_str::{CompactString, format_compact};
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::char::is_combining_mark;

/// The node that no theory defines, so that inheriting from it gives no value.
pub const UNDEFINED_NODE: &str = "UNDEF";

/// Longer names are cut to this many characters.
const MAX_LENGTH: usize = 48;

/// The node names in use.
#[derive(Debug, Default)]
pub struct Names {
    taken: FxHashSet<CompactString>,
    /// The last number tried after each name, so that many namesakes take linear time.
    numbers: FxHashMap<CompactString, usize>,
}

impl Names {
    /// Marks `name` as in use, and says whether it was free.
    pub fn reserve(&mut self, name: &str) -> bool {
        name != UNDEFINED_NODE && self.taken.insert(name.into())
    }

    /// The first of `wishes` that is free, or else the last with a number after it.
    pub fn claim(&mut self, wishes: impl IntoIterator<Item = CompactString>) -> CompactString {
        let mut last = CompactString::default();
        for wish in wishes {
            last = datr_syntax::nfc(&wish).into();
            if self.reserve(&last) {
                return last;
            }
        }
        loop {
            let number = self.numbers.entry(last.clone()).or_insert(1);
            *number += 1;
            let name = format_compact!("{last}_{number}");
            if self.reserve(&name) {
                return name;
            }
        }
    }

    /// A name for a lexeme: `Rosa`, `Love_V` if `Love` is taken, `Kot` for *кот*.
    pub fn claim_lexeme(&mut self, lemma: &str, part_of_speech: Option<&str>) -> CompactString {
        let name = lexeme_name(lemma);
        let qualified =
            part_of_speech.map(|it| format_compact!("{name}_{}", name_part(it).to_uppercase()));
        self.claim([name].into_iter().chain(qualified))
    }

    /// A name for each lemma and part of speech. Those that need no other letters choose first, so
    /// that *ol* is `Ol` even beside *öl*.
    pub fn claim_lexemes<'a>(
        &mut self,
        lexemes: impl Iterator<Item = (&'a str, Option<&'a str>)>,
    ) -> Vec<CompactString> {
        let mut lexemes: Vec<_> = lexemes.enumerate().collect();
        lexemes
            .sort_by_key(|(_, (lemma, _))| !lemma.starts_with(|it: char| it.is_ascii_alphabetic()));
        let mut names = vec![CompactString::default(); lexemes.len()];
        lexemes
            .into_iter()
            .for_each(|(index, (lemma, tag))| names[index] = self.claim_lexeme(lemma, tag));
        names
    }
}

/// The name that a lexeme has unless it is taken.
pub(crate) fn lexeme_name(lemma: &str) -> CompactString {
    let starts_well =
        |name: &str| datr_syntax::nfc(name).starts_with(|first: char| first.is_ascii_alphabetic());
    let mut name = name_part(lemma);
    if !starts_well(&name) {
        name = safe(&transliterated(lemma)).trim_start_matches(['_', '-']).into();
    }
    if !starts_well(&name) {
        name.insert_str(0, "L_");
    }
    name[..1].make_ascii_uppercase();
    name
}

/// `text` as it may stand in a name: in Latin letters, with `_` for what could end or break one.
pub fn name_part(text: &str) -> CompactString {
    let is_latin = |letter: char| matches!(letter, '\0'..='\u{36f}' | '\u{1e00}'..='\u{1eff}');
    if text.chars().all(is_latin) {
        return safe(text);
    }
    safe(&transliterated(text))
}

/// `text` in ASCII. For phonetic letters the library has codes, such as `@` and `S`, and no spellings.
fn transliterated(text: &str) -> String {
    let spelt = |letter: char| match letter {
        'ə' | 'ә' | 'ɚ' => "e".into(),
        'Ə' | 'Ә' => "E".into(),
        'ʌ' => "a".into(),
        'ʃ' => "sh".into(),
        'ʒ' => "zh".into(),
        'ʔ' | 'ʕ' | 'ː' | 'ˌ' | '\u{5c1}' | '\u{5c2}' => String::new(),
        'ɐ'..='ʯ' => deunicode::deunicode_char(letter).unwrap_or_default().to_lowercase(),
        _ => letter.into(),
    };
    let latin = deunicode::deunicode_with_tofu(&String::from_iter(text.chars().map(spelt)), "_");
    latin.replace(['\'', '"', '`'], "").trim().into()
}

/// `text` with `_` for each character that is no letter, digit, mark or hyphen.
pub(crate) fn safe(text: &str) -> CompactString {
    let is_safe =
        |letter: char| letter.is_alphanumeric() || letter == '-' || is_combining_mark(letter);
    text.chars().take(MAX_LENGTH).map(|letter| if is_safe(letter) { letter } else { '_' }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phonetic_letters_are_spelt_out_in_a_name() {
        assert_eq!(["ʃəʊ", "ʌnɜːθ", "әлем"].map(lexeme_name), ["Sheu", "Aneth", "Elem"]);
    }
}
