//! Guesses that follow the sounds of a word: patterns, mutation and harmony.

use crate::support::Sandbox;

/// The forms guessed for `lemma` from `examples`, in the order of the table's columns.
fn guessed(examples: &str, lemma: &str) -> Vec<String> {
    let rows = Sandbox::new().with("t.csv", examples).run(&["inflect", "t.csv", lemma]).success();
    rows.lines().map(|row| row.split('\t').nth(1).unwrap().to_owned()).collect()
}

/// A table with a row for each of the words in `lemmas`.
fn table(header: &str, lemmas: &str, forms: impl Fn(&str) -> String) -> String {
    let rows = lemmas.split(' ').map(|lemma| format!("{lemma},{}\n", forms(lemma)));
    format!("lemma,{header}\n") + &rows.collect::<String>()
}

#[test]
fn a_repeated_syllable_is_that_of_the_new_word() {
    let forms = |it: &str| format!("{}um{}{it},nag{}{it}", &it[..1], &it[1..2], &it[..2]);
    let examples = table("ipfv,cont", "sulat takbo balik gawa hiram pili tulong dalaw", forms);
    assert_eq!(guessed(&examples, "kain"), ["kumakain", "nagkakain"]);
}

#[test]
fn a_template_takes_the_consonants_of_the_new_word() {
    let forms = |lemma: &str| {
        let [a, b, c] = Vec::from_iter(lemma.chars().step_by(2))[..] else { panic!("{lemma}") };
        format!("ya{a}{b}u{c}u,ma{a}{b}ū{c}")
    };
    let examples = table("ipfv,ptcp", "kataba darasa šakara daxala qatala hakama", forms);
    assert_eq!(guessed(&examples, "balaġa"), ["yabluġu", "mablūġ"]);
}

#[test]
fn a_first_letter_mutates_as_in_the_words_that_start_alike() {
    let forms = |lemma: &str| match lemma.split_at(1) {
        ("c", rest) => format!("ch{rest}"),
        ("p", rest) => format!("ph{rest}"),
        _ => lemma.to_owned(),
    };
    let lemmas = "cath car cadair ceffyl pen plant pont bys bara drws dinas merch gardd llaw mam";
    assert_eq!(guessed(&table("aspirate", lemmas, forms), "coes"), ["choes"]);
}

#[test]
fn a_paradigm_has_one_harmony_throughout() {
    let forms = |lemma: &str| {
        let is_back = lemma.contains(['a', 'á', 'o', 'u']);
        let endings = if is_back { "nak ban ból nál ra" } else { "nek ben ből nél re" };
        Vec::from_iter(endings.split(' ').map(|it| format!("{lemma}{it}"))).join(",")
    };
    let lemmas = "ház vár asztal ablak bot kalap város kert ember szék kép gyerek föld tök bőr";
    let examples = table("dat,ine,ela,ade,subl", lemmas, forms);
    for lemma in ["pad", "gyűrűs"] {
        let (mut found, expected) = (guessed(&examples, lemma), forms(lemma));
        let mut expected = Vec::from_iter(expected.split(','));
        found.sort();
        expected.sort_unstable();
        assert_eq!(found, expected);
    }
}
