//! The forms that a word of a text may stand for.

use std::borrow::Cow;

use datr_inflect::guess::Pairing;
use datr_syntax::nfc;
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};
use unicode_normalization::char::is_combining_mark;

use super::Spelt;

type Spellings<'a> = SmallVec<[Cow<'a, str>; 2]>;

/// People type the first of these, word processors make the second of it, and the third is the letter.
const APOSTROPHES: [char; 3] = ['\'', '’', 'ʼ'];

/// A soft hyphen, the Arabic tatweel and the hyphens of a word that is cut already.
const ORNAMENTS: [char; 3] = ['\u{ad}', '\u{640}', '-'];

/// How a theory spells its forms.
#[derive(Debug)]
pub(crate) struct Orthography {
    pairing: Pairing,
    /// The characters of its forms beyond ASCII.
    letters: FxHashSet<char>,
}

impl Orthography {
    pub(crate) fn of<'f>(forms: impl Iterator<Item = &'f str>) -> Self {
        let letters = forms.filter(|it| !it.is_ascii()).flat_map(str::chars);
        let letters = FxHashSet::from_iter(letters.filter(|it| !it.is_ascii()));
        Self { pairing: Pairing::of(&String::from_iter(&letters)), letters }
    }

    /// `word` without ornaments, and without marks that no form has, such as those for stress.
    fn plain(&self, word: &str) -> Option<String> {
        let is_extra = |it: char| {
            ORNAMENTS.contains(&it) || is_combining_mark(it) && !self.letters.contains(&it)
        };
        word.contains(is_extra).then(|| word.replace(is_extra, ""))
    }
}

/// The spellings of `spelt` that `is_known`. One with fewer capitals counts at the start of a
/// sentence, and elsewhere only if the word is not known as it stands.
pub(crate) fn to_look_up<'a>(
    spelt: &'a Spelt,
    orthography: &Orthography,
    is_known: impl Fn(&str) -> bool,
) -> Spellings<'a> {
    let written = nfc(&spelt.text);
    // A Turkish text may have foreign names, and a Turkish table may happen to have no ı.
    let pairings = [orthography.pairing, Pairing::Common, Pairing::Turkic];
    let others =
        Spellings::from_iter(pairings.into_iter().flat_map(|it| with_fewer_capitals(&written, it)));
    let mut found = Spellings::new();
    for spelling in [written].into_iter().chain(others) {
        let known = if is_known(&spelling) {
            Some(spelling)
        } else {
            let apostrophes = APOSTROPHES.iter().filter(|_| spelling.contains(APOSTROPHES));
            let retyped =
                apostrophes.map(|it| spelling.replace(APOSTROPHES, it.encode_utf8(&mut [0; 4])));
            retyped.chain(orthography.plain(&spelling)).find(|it| is_known(it)).map(Cow::from)
        };
        if let Some(known) = known.filter(|it| !found.contains(it)) {
            found.push(known);
        }
        if found.len() > usize::from(spelt.is_opening) {
            break;
        }
    }
    found
}

/// The spellings among which a guess chooses. Inside a sentence, one capital marks a name.
pub(crate) fn to_guess<'a>(spelt: &'a Spelt, orthography: &Orthography) -> Spellings<'a> {
    let mut spellings: Spellings = smallvec![nfc(&spelt.text)];
    if spelt.is_opening || !spelt.text.contains(char::is_lowercase) {
        let others = with_fewer_capitals(&spellings[0], orthography.pairing);
        spellings.insert_many(0, others);
    }
    spellings
}

/// `word` with a small first letter, all in small letters, and with just the first a capital.
fn with_fewer_capitals<'a>(word: &str, pairing: Pairing) -> Spellings<'a> {
    let mut spellings = Spellings::new();
    if word.contains(char::is_uppercase) {
        let initial = word.char_indices().find(|it| it.1.is_alphabetic());
        let (first, rest) = word.split_at(initial.map_or(0, |(at, it)| at + it.len_utf8()));
        let (small_first, small_rest) = (pairing.lower(first), pairing.lower(rest));
        for parts in [[&*small_first, rest], [&small_first, &small_rest], [first, &small_rest]] {
            let spelling = Cow::from(parts.concat());
            if spelling != word && !spellings.contains(&spelling) {
                spellings.push(spelling);
            }
        }
    }
    spellings
}

/// What all the spellings of `word` have in common.
pub(super) fn folded(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return word.into();
    }
    nfc(word).replace(['İ', 'ı'], "i").replace(APOSTROPHES, "'").to_lowercase().into()
}
