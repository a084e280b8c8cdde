//! Planted languages of one class, whose forms differ by sound rules and stem patterns.

use proptest::collection::btree_set;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::Language;

const VOWELS: [char; 6] = ['a', 'o', 'u', 'e', 'ö', 'ü'];
const CASES: [&str; 4] = ["nom", "acc", "gen", "dat"];

/// The language in which `form` spells each root, given a value of each of two features.
fn language(
    roots: Vec<String>,
    [first, second]: [&[&str]; 2],
    size: usize,
    form: impl Fn(&str, usize, usize) -> String,
) -> Language {
    let cells = || (0..first.len()).flat_map(|a| (0..second.len()).map(move |b| (a, b)));
    let header = cells().map(|(a, b)| format!(",{}.{}", first[a], second[b]));
    let row = |root: &String| {
        let forms = Vec::from_iter(cells().map(|(a, b)| form(root, a, b)));
        format!("{},{}", forms[0], forms.join(","))
    };
    let mut rows = Vec::from_iter(roots.iter().map(row));
    let mut lemmas = std::collections::BTreeSet::new();
    rows.retain(|row| lemmas.insert(row.split(',').next().map(str::to_owned)));
    Language { header: format!("lemma{}", String::from_iter(header)), rows, attributes: 0, size }
}

fn distinct(shape: &'static str, count: usize) -> impl Strategy<Value = Vec<String>> {
    btree_set(shape, count).prop_map(Vec::from_iter).prop_shuffle()
}

fn translate(text: &str, old: &str, new: &str) -> String {
    let pairs = || old.chars().zip(new.chars());
    text.chars().map(|it| pairs().find(|pair| pair.0 == it).map_or(it, |pair| pair.1)).collect()
}

/// Suffixes agree with a front root, and a consonant keeps two vowels apart.
fn harmony() -> impl Strategy<Value = Language> {
    let roots = distinct("([ptkbdgmns][aou]){2}[ptkmnl]?|([ptkbdgmns][eöü]){2}[ptkmnl]?", 60);
    (roots, distinct("[ptkmns]?[aou][lnrs]", 4)).prop_map(|(roots, suffixes)| {
        language(roots, [&["sg", "pl"], &CASES], 21, |root, number, case| {
            let own = [(number > 0).then(|| &suffixes[0]), (case > 0).then(|| &suffixes[case])];
            own.into_iter().flatten().fold(root.into(), |word: String, suffix| {
                let buffer =
                    if word.ends_with(VOWELS) && suffix.starts_with(VOWELS) { "y" } else { "" };
                let vowels = if root.contains(['e', 'ö', 'ü']) { "eöü" } else { "aou" };
                format!("{word}{buffer}{}", translate(suffix, "aou", vowels))
            })
        })
    })
}

/// A nasal prefix voices the root's first stop, and its last is devoiced unless a vowel follows.
fn edges() -> impl Strategy<Value = Language> {
    let roots = distinct("[ptkbdgmsl][aiu][mnlr][aiu][ptkbdgsl]", 60);
    (roots, "[ptk][aiu]n", distinct("[aiu][mnl]?", 3)).prop_map(|(roots, prefix, suffixes)| {
        language(roots, [&["sg", "pl"], &CASES], 22, |root, number, case| {
            let (first, middle, last) = (&root[..1], &root[1..4], &root[4..]);
            let start = [first.into(), format!("{prefix}{}", translate(first, "ptk", "bdg"))];
            let end = match case {
                0 => translate(last, "bdg", "ptk"),
                _ => format!("{last}{}", suffixes[case - 1]),
            };
            format!("{}{middle}{end}", start[number])
        })
    })
}

/// Each aspect has a template for three radicals.
fn templates() -> impl Strategy<Value = Language> {
    let shapes = distinct("1[aiu]2[aiu]3|[aiu]12[aiu]3|1[aiu]22[aiu]3", 3);
    let roots = distinct("[ptkbmn][dglrs][zfhmb]", 40);
    (roots, shapes, distinct("[tnk][aiu]", 3)).prop_map(|(roots, shapes, suffixes)| {
        language(
            roots,
            [&["pfv", "ipfv", "prosp"], &["1", "2", "3"]],
            13,
            |root, aspect, person| translate(&shapes[aspect], "123", root) + &suffixes[person],
        )
    })
}

/// A voice is an infix after the first consonant, and one aspect doubles the first syllable.
fn infixes() -> impl Strategy<Value = Language> {
    let roots = distinct("([ptkbdgslr][aiu]){2}[ptks]?", 40);
    (roots, distinct("[aiu][mn]", 2)).prop_map(|(roots, infixes)| {
        language(roots, [&["act", "pass"], &["pfv", "ipfv"]], 16, |root, voice, aspect| {
            let stem = [&root[..2 * aspect], root].concat();
            [&stem[..1], &infixes[voice], &stem[1..]].concat()
        })
    })
}

/// Each aspect has a tone on the first vowel.
fn tones() -> impl Strategy<Value = Language> {
    let marks = Just(vec!['\u{300}', '\u{301}', '\u{302}']).prop_shuffle();
    let roots = distinct("[ptkbdgmns][aeiou][ptklr]", 40);
    (roots, marks, "[wj][aiu]").prop_map(|(roots, marks, plural)| {
        language(roots, [&["pfv", "ipfv", "prosp"], &["sg", "pl"]], 14, |root, aspect, number| {
            format!("{}{}{}{}", &root[..2], marks[aspect], &root[2..], plural.repeat(number))
        })
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Config::with_cases(4) })]

    #[test]
    fn harmony_is_found_with_its_buffer_consonant(language in harmony()) {
        language.assert_is_found();
    }

    #[test]
    fn alternations_are_found_at_both_edges(language in edges()) {
        language.assert_is_found();
    }

    #[test]
    fn templates_are_found(language in templates()) {
        language.assert_is_found();
    }

    #[test]
    fn infixes_are_found_inside_reduplication(language in infixes()) {
        language.assert_is_found();
    }

    #[test]
    fn tones_are_found(language in tones()) {
        language.assert_is_found();
    }
}
