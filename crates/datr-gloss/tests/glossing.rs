//! Glosses of small theories, written as DATR text.

#![allow(clippy::unwrap_used, reason = "these are tests")]

use datr_eval::{ReverseIndex, Theory};
use datr_gloss::{Analyser, Format, Options, Status};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn with_analyser<T>(theory: &str, work: impl FnOnce(&Analyser) -> T) -> T {
    let theory = Theory::from_text(theory).unwrap();
    work(&Analyser::new(&theory, ReverseIndex::new(&theory)))
}

/// `expected` has the morphs and the gloss of each reading of each token that has any.
#[track_caller]
fn check(theory: &str, text: &str, expected: &[&str]) {
    let found: Vec<String> = with_analyser(theory, |analyser| {
        let glossed = analyser.gloss(text, Options::default());
        let tokens = glossed.sentences.iter().flat_map(|sentence| &sentence.tokens);
        let readings = tokens.flat_map(|token| &glossed.words[token.word].readings);
        readings.map(|it| format!("{} {}", it.segmented(), it.gloss())).collect()
    });
    assert_eq!(found, expected);
}

#[track_caller]
fn check_tokens(theory: &str, text: &str, expected: &[&str]) {
    let found: Vec<String> = with_analyser(theory, |analyser| {
        let sentences = analyser.gloss(text, Options::default()).sentences.into_iter();
        sentences.map(|it| Vec::from_iter(it.tokens.iter().map(|it| it.form)).join("|")).collect()
    });
    assert_eq!(found, expected);
}

const NOUNS: &str = r#"
    NOUN: <sg> == "<root>" <pl> == "<root>" s.
    Cat: <> == NOUN <root> == cat.
    Mail: <> == NOUN <root> == 'e-mail'.
    Ice_cream: <> == NOUN <root> == 'ice cream'.
    Foot: <> == NOUN <root> == foot <pl> == feet.
    The: <sg> == 'l’'.
    #show <sg> <pl>. #hide NOUN."#;

#[test]
fn what_no_affix_expresses_is_in_brackets_or_on_a_changed_stem() {
    check(NOUNS, "cat cats feet", &["cat cat[SG]", "cat-s cat-PL", "feet foot.PL"]);
}

#[test]
fn a_form_of_several_words_is_glossed_word_by_word() {
    check(NOUNS, "Ice creams", &["ice ice", "cream-s cream-PL"]);
}

#[test]
fn a_word_of_the_lemma_is_no_ending() {
    let theory =
        "A: <lemma> == 'passer by' <root> == passer <pl> == N. N: <pl> == \"<root>\" 's by'.
        #show <pl>. #hide N.";
    check(theory, "passers by", &["passer-s passer-PL", "by by"]);
}

#[test]
fn a_verb_before_its_particle_keeps_its_own_analysis() {
    let theory = "A: <lemma> == kaufen <x> == kaufe <gloss> == buy.
        B: <lemma> == einkaufen <x> == 'kaufe ein' <gloss> == 'shop, go shopping'. #show <x>.";
    let firsts = |text| {
        with_analyser(theory, |analyser| {
            let glossed = analyser.gloss(text, Options::default());
            Vec::from_iter(glossed.words[0].readings.iter().map(|it| it.lemma.to_string()))
        })
    };
    assert_eq!(firsts("kaufe ein Buch"), ["kaufen", "einkaufen"]);
    assert_eq!(firsts("kaufe heute ein."), ["einkaufen", "kaufen"]);
    assert_eq!(firsts("kaufe heute ein Buch"), ["kaufen"]);
}

#[test]
fn apostrophes_and_ornaments_do_not_hide_a_word() {
    let theory =
        "A: <x> == 'ʼakʼa' <gloss> == 'go (out)'. B: <x> == 'кни' <gloss> == book. #show <x>.";
    check(theory, "'ak’a кни\u{301} к\u{ad}ни", &["ʼakʼa go[X]", "кни book[X]", "кни book[X]"]);
    check_tokens(theory, "ni³po³⁵.", &["ni³po³⁵|."]);
}

#[test]
fn a_guess_is_cut_like_its_model() {
    check(NOUNS, "rats", &["rat-s rat-PL"]);
}

#[test]
fn each_variant_has_its_own_morphs() {
    let theory =
        r#"N: <pl> == "<root>" | "<root>" es. Fish: <> == N <root> == fish. #show <pl>. #hide N."#;
    check(theory, "fish fishes", &["fish fish[PL]", "fish-es fish-PL"]);
}

#[test]
fn the_morphs_of_one_equation_are_told_apart_by_the_others() {
    let theory = r#"
        N: <sg loc> == "<root>" de <pl nom> == "<root>" ler <pl loc> == "<root>" ler de.
        Ev: <> == N <root> == ev. #show <sg loc> <pl nom> <pl loc>. #hide N."#;
    check(theory, "evlerde", &["ev-ler-de ev-PL-LOC"]);
}

#[test]
fn archiphonemes_keep_their_morphs() {
    let theory = r#"
        N: <> == STEM:<SUFFIX .>.
        SUFFIX: <> == <pl> == l _a r <> <loc> == _d _a.
        STEM: <> == "<root>" SPELL:<"<vowel .>">.
        SPELL: <> == <$1 $2> == $2 <$1> <$1 _a> == $1 <$1> <$1 _d> == d <$1>.
        Kol: <> == N <root> == kol <vowel> == a. #show <pl loc> <loc>. #hide N SUFFIX STEM SPELL."#;
    check(theory, "kollarda kolda", &["kol-lar-da kol-PL-LOC", "kol-da kol-LOC"]);
}

#[test]
fn a_value_that_only_chooses_an_ending_is_no_morph() {
    let theory = r#"
        N: <acc> == "<root>" ACC:<"<gender>"> <nom> == "<root>". ACC: <m> == m <f> == n.
        Su: <> == N <root> == su <gender> == m. #show <nom> <acc>. #hide N ACC."#;
    check(theory, "sum", &["su-m su-ACC"]);
}

#[test]
fn a_default_for_forms_is_no_gloss() {
    let theory = r#"V: <> == "<root>" <pst> == "<root>" ed. Go: <> == V <root> == mow.
        Run: <> == V <root> == jog <gloss> == 'run slowly'. #show <prs> <pst>. #hide V."#;
    check(
        theory,
        "mowed jogged joged",
        &["mow-ed mow-PST", "jogg-ed jogg-PST", "jog-ed run.slowly-PST"],
    );
}

#[test]
fn the_commoner_lexeme_comes_first() {
    let theory = "A: <x> == bank <gloss> == shore <frequency> == 2.
        B: <x> == bank <gloss> == money <frequency> == 10. #show <x>.";
    check(theory, "bank", &["bank money[X]", "bank shore[X]"]);
}

#[test]
fn a_capital_may_be_the_sentences_or_the_words_own() {
    let theory = "A: <x> == 'Bill' <gloss> == name. B: <x> == bill <gloss> == beak. #show <x>.";
    check(theory, "Bill, Bill", &["Bill name[X]", "bill beak[X]", "Bill name[X]"]);
}

#[test]
fn the_theory_decides_what_one_word_is() {
    check_tokens(
        NOUNS,
        "e-mails, l'cat cat-foot x-ray (cats...)",
        &["e-mails|,|l'|cat|cat|-|foot|x-ray|(|cats|...|)"],
    );
}

#[test]
fn a_sentence_ends_at_a_stop_before_a_capital_or_with_its_line() {
    let text = "J. Cat got 3. Cats etc. do. “Why?” He\nsaid . So";
    check_tokens(NOUNS, text, &["J|.|Cat|got|3|.|Cats|etc|.|do|.", "“|Why|?|”", "He", "said|.|So"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 200, ..Default::default() })]

    #[test]
    fn no_letter_is_lost_and_each_morph_has_a_gloss(
        text in "(cat|s|ice|cream|e|-|mail|l|'|’|[ .,!\n\t|]|[Iİıß\u{301}ش漢]|\\PC){0,24}",
    ) {
        with_analyser(NOUNS, |analyser| {
            let glossed = analyser.gloss(&text, Options::default());
            let tokens = || glossed.sentences.iter().flat_map(|sentence| &sentence.tokens);
            assert_eq!(String::from_iter(tokens().map(|it| it.form)), text.replace(char::is_whitespace, ""));
            for word in tokens().map(|token| &glossed.words[token.word]) {
                assert_eq!(word.readings.is_empty(), !matches!(word.status, Status::Known | Status::Guessed));
                let mut morphs = word.readings.iter().flat_map(|it| &it.morphs);
                assert!(morphs.all(|it| !it.form.is_empty() && !it.gloss().is_empty()));
            }
            let mut written = Vec::new();
            glossed.write(Format::Conllu, &mut written).unwrap();
            let written = String::from_utf8(written).unwrap();
            let read = datr_table::conllu::sentences("", &written).map(|it| it.unwrap().tokens.len());
            assert_eq!(read.sum::<usize>(), tokens().count());
            glossed.write(Format::Text, &mut Vec::new()).unwrap();
        });
    }
}
