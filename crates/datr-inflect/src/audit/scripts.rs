//! Letters that look like those of the table's script, but are of another.

use rustc_hash::FxHashMap;
use unicode_script::{Script, UnicodeScript};
use unicode_security::skeleton;

use super::index::Index;
use super::{Reason, Suspect};
use crate::rank::Rank;

/// Such a letter is hardly ever meant.
const CONFIDENCE: f32 = 0.999;

/// For a letter and a script, the letter of that script that looks the same and is commoner.
///
/// An orthography may borrow a letter for good, as Ossetic does with Latin `æ`. Then the table has
/// no commoner twin of it.
type Twins = FxHashMap<(char, Script), char>;

/// The forms and lemmas that would be in one script but for look-alike letters.
pub(super) fn look_alikes(index: &Index) -> Vec<Suspect> {
    let (twins, mut suspects) = (twins(index), Vec::new());
    for lexeme in index.ranks().take_while(|_| !twins.is_empty()) {
        let suspect = |entry, word| {
            let (expected, reason) = mend(word, &twins)?;
            Some(index.suspect((lexeme, entry), expected, CONFIDENCE, reason))
        };
        let lemma = &index.lexeme(lexeme).lemma;
        let first = index.forms(lexeme).map(|(entry, _)| entry).min_by_key(|entry| entry.place);
        let of_lemma = first.and_then(|entry| suspect(entry, lemma));
        let (tags, form) = ("lemma".into(), lemma.to_string());
        suspects.extend(of_lemma.map(|it| Suspect { cell: None, tags, form, ..it }));
        suspects.extend(index.forms(lexeme).filter_map(|(entry, form)| suspect(entry, form)));
    }
    suspects
}

fn twins(index: &Index) -> Twins {
    let words = |lexeme: Rank| {
        index.forms(lexeme).map(|(_, form)| form).chain([index.lexeme(lexeme).lemma.as_str()])
    };
    let (mut ascii, mut counts) = ([0; 128], FxHashMap::<char, usize>::default());
    for letter in index.ranks().flat_map(words).flat_map(str::chars) {
        *ascii.get_mut(letter as usize).unwrap_or_else(|| counts.entry(letter).or_default()) += 1;
    }
    counts.extend(('\0'..).zip(ascii).filter(|&(_, count)| count > 0));
    let mut by_shape = FxHashMap::<(String, bool), Vec<(usize, char)>>::default();
    for (letter, count) in counts.into_iter().filter(|&(letter, _)| script(letter).is_some()) {
        let shape = (skeleton(&letter.to_string()).collect(), letter.is_uppercase());
        by_shape.entry(shape).or_default().push((count, letter));
    }
    let mut twins = Twins::default();
    for letters in by_shape.values_mut() {
        letters.sort_unstable();
        for (at, &(_, rare)) in letters.iter().enumerate() {
            let commoner = letters[at..].iter().filter(|it| it.1.script() != rare.script());
            twins.extend(commoner.map(|&(_, twin)| ((rare, twin.script()), twin)));
        }
    }
    twins
}

/// `text` with each word of mixed scripts put in one, if twins can do that for some word.
fn mend(text: &str, twins: &Twins) -> Option<(String, Reason)> {
    let words = text.split_inclusive(|it: char| it.is_whitespace() || it.is_ascii_punctuation());
    let mended: String = words.map(|it| in_one_script(it, twins).unwrap_or(it.into())).collect();
    let (found, meant) = text.chars().zip(mended.chars()).find(|(a, b)| a != b)?;
    Some((mended, Reason::LookAlike(found, meant)))
}

fn in_one_script(word: &str, twins: &Twins) -> Option<String> {
    let mut scripts: Vec<Script> = Vec::new();
    for script in word.chars().filter_map(script) {
        scripts.extend((!scripts.contains(&script)).then_some(script));
    }
    let rewritten = |&wanted: &Script| {
        let letter = |letter| match script(letter) {
            Some(other) if other != wanted => twins.get(&(letter, wanted)).copied(),
            Some(_) | None => Some(letter),
        };
        word.chars().map(letter).collect::<Option<String>>()
    };
    scripts.iter().filter(|_| scripts.len() > 1).find_map(rewritten)
}

/// The script of a letter, unless several share it.
fn script(letter: char) -> Option<Script> {
    let shared = [Script::Common, Script::Inherited, Script::Unknown];
    Some(letter.script()).filter(|script| letter.is_alphabetic() && !shared.contains(script))
}
