//! Which morphs of a form are its stem, which a table's cuts do not say.
//!
//! A stem is like its lemma, recurs in its lexeme's forms, and is rare in other lexemes. No one of
//! these is enough: the ending of *i-re* is most of the lemma, and *wen-t* is nothing like *go*.

use rustc_hash::{FxHashMap, FxHashSet};

use super::paradigm::{Paradigm, Word};

/// A morph that at most one lexeme in this many has is taken for a part of a compound.
const RARE: usize = 10;

type Counts<'t> = FxHashMap<&'t str, usize>;

/// Sets the stem of each word in the paradigms that are cut.
pub(super) fn find(paradigms: &mut [Paradigm<'_>]) {
    let cut = || paradigms.iter().filter(|it| it.is_cut());
    let lexemes = count(cut().map(|it| it.words.iter().flat_map(|word| &word.morphs)));
    let all = cut().count();
    for Paradigm { lemma, words } in paradigms.iter_mut().filter(|it| it.is_cut()) {
        let forms = count(words.iter().map(|word| &word.morphs));
        let weight = |morph: &str| {
            let likeness = if morph == " " { 0 } else { 1 + shared_letters(morph, lemma) };
            (likeness * forms[morph]) as f64 / lexemes[morph] as f64
        };
        let weights: FxHashMap<&str, f64> = forms.keys().map(|&it| (it, weight(it))).collect();
        let size = words.iter().filter(|word| word.is_cut).count();
        let is_lexical = |morph: &str| {
            let is_rare = all > 1 && lexemes[morph] <= (all / RARE).max(1);
            lemma.contains(morph) && (morph == " " || is_rare && forms[morph] >= size)
        };
        let core = |Word { morphs, .. }: &Word| {
            let heavier = |&a: &usize, &b: &usize| {
                let by_weight = weights[morphs[a]].total_cmp(&weights[morphs[b]]);
                by_weight.then(morphs[a].len().cmp(&morphs[b].len())).then(b.cmp(&a))
            };
            (0..morphs.len()).max_by(heavier).unwrap_or(0)
        };
        // The stem of a compound reaches as far from its core as it does in every form that is cut.
        let reach = |word: &Word| reach(&word.morphs, core(word), is_lexical);
        let reaches = words.iter().filter(|word| word.is_cut).map(reach);
        let [before, after] =
            reaches.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]).unwrap_or_default();
        for word in words {
            let core = core(word);
            word.stem = core.saturating_sub(before)..(core + 1 + after).min(word.morphs.len());
        }
    }
}

/// For each morph, how many of the groups have it.
fn count<'m, 't: 'm>(
    groups: impl Iterator<Item = impl IntoIterator<Item = &'m &'t str>>,
) -> Counts<'t> {
    let mut counts = Counts::default();
    for morph in groups.flat_map(FxHashSet::from_iter) {
        *counts.entry(morph).or_default() += 1;
    }
    counts
}

/// How many letters of `morph` are in its longest start or end that `lemma` holds.
fn shared_letters(morph: &str, lemma: &str) -> usize {
    let starts = morph.char_indices().map(|(at, letter)| &morph[..at + letter.len_utf8()]);
    let ends = morph.char_indices().rev().map(|(at, _)| &morph[at..]);
    let is_held = |part: &&str| lemma.contains(part);
    starts.take_while(is_held).count().max(ends.take_while(is_held).count())
}

/// How many morphs before and after the one at `core` belong to the lexeme, and not to its cell.
fn reach(morphs: &[&str], core: usize, is_lexical: impl Fn(&str) -> bool) -> [usize; 2] {
    let (belongs, is_word) =
        (|&it: &usize| is_lexical(morphs[it]), |&it: &usize| morphs[it] != " ");
    let first = (0..core).rev().take_while(belongs).filter(is_word).last();
    let last = (core + 1..morphs.len()).take_while(belongs).filter(is_word).last();
    [core - first.unwrap_or(core), last.unwrap_or(core) - core]
}
