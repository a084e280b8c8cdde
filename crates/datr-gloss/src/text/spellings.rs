//! The forms that a word of a text may stand for.

use std::borrow::Cow;

use datr_inflect::guess::Pairing;
use datr_syntax::nfc;
use smallvec::{SmallVec, smallvec};

use super::Spelt;

type Spellings<'a> = SmallVec<[Cow<'a, str>; 2]>;

/// Word processors make the first of these into the second.
const APOSTROPHES: [&str; 2] = ["'", "’"];

/// The spellings of `spelt` that `is_known`. One with fewer capitals counts at the start of a
/// sentence, and elsewhere only if the word is not known as it stands.
pub(crate) fn to_look_up<'a>(
    spelt: &'a Spelt,
    pairing: Pairing,
    is_known: impl Fn(&str) -> bool,
) -> Spellings<'a> {
    let [plain, curly] = APOSTROPHES;
    let written = nfc(&spelt.text);
    let mut found = Spellings::new();
    let mut others = Spellings::new();
    // A Turkish text may have foreign names, and a Turkish table may happen to have no ı.
    for pairing in [pairing, Pairing::Common, Pairing::Turkic] {
        others.extend(with_fewer_capitals(&written, pairing));
    }
    for spelling in [written].into_iter().chain(others) {
        let retyped =
            [(plain, curly), (curly, plain)].into_iter().filter(|it| spelling.contains(it.0));
        let retyped =
            Spellings::from_iter(retyped.map(|(old, new)| spelling.replace(old, new).into()));
        let known = [spelling].into_iter().chain(retyped).find(|it| is_known(it));
        found.extend(known.filter(|it| !found.contains(it)).into_iter().collect::<Spellings>());
        if found.len() > usize::from(spelt.is_opening) {
            break;
        }
    }
    found
}

/// The spellings among which a guess chooses. Inside a sentence, one capital marks a name.
pub(crate) fn to_guess<'a>(spelt: &'a Spelt, pairing: Pairing) -> Spellings<'a> {
    let mut spellings: Spellings = smallvec![nfc(&spelt.text)];
    if spelt.is_opening || !spelt.text.contains(char::is_lowercase) {
        let others = with_fewer_capitals(&spellings[0], pairing);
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
    let [plain, curly] = APOSTROPHES;
    nfc(word).replace(['İ', 'ı'], "i").replace(curly, plain).to_lowercase().into()
}
