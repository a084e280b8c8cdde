//! Induced theories state sound rules and stem patterns, where those pay.

use std::collections::BTreeMap;

use crate::grammars::{added, entry, grammar, induce, table};
use crate::support::{Sandbox, data, repository};

/// The rules and patterns, as the theory's comments state them.
fn rules(theory: &str) -> Vec<&str> {
    let comments = theory.lines().filter_map(|line| line.trim().strip_prefix("% "));
    comments.filter(|comment| comment.contains(" → ")).collect()
}

/// The share of the lexemes that state nothing but their root and the commonest class.
fn plain_share(theory: &str) -> f64 {
    let blocks = theory.split_once("% Lexemes.\n\n").unwrap().1.split("\n\n");
    let entries = Vec::from_iter(blocks.filter(|block| !block.starts_with('#')));
    let mut sizes = BTreeMap::<&str, usize>::new();
    for entry in entries.iter().filter(|it| !it.contains("ALT")) {
        if let [_, class, _] = Vec::from_iter(entry.lines())[..] {
            *sizes.entry(class).or_default() += 1;
        }
    }
    sizes.into_values().max().unwrap_or(0) as f64 / entries.len() as f64
}

#[test]
fn turkish_has_one_declension() {
    let theory = induce(&table("turkish"));
    assert!(!theory.contains("CLASS") && grammar(&theory).matches("==").count() <= 65);
    assert_eq!(entry(&theory, "Kitap"), ["<> == WORD", "<root> == kitab"]);
    insta::assert_snapshot!(grammar(&theory));
}

#[test]
fn a_new_word_may_have_two_stems_under_the_rules() {
    let added = added(&table("turkish"), "burun", ("bur", "boy"));
    assert_eq!(added, ["Boyun:", "<> == WORD", "<root> == boyun", "<root alt> == boyn"]);
}

#[test]
fn russian_has_one_spelling_rule_for_its_velars() {
    let theory = induce(&table("russian"));
    assert_eq!(rules(&theory), ["ы → и / {г к х} + _"]);
    assert_eq!(entry(&theory, "Kniga")[0], entry(&theory, "Karta")[0]);
}

#[test]
fn tagalog_has_an_infix_and_reduplication() {
    let patterns = ["C₁ … → C₁ um …", "C₁ V₁ … → C₁ V₁ C₁ V₁ …", "C₁ V₁ … → C₁ um V₁ C₁ V₁ …"];
    assert_eq!(rules(&induce(&table("tagalog"))), patterns);
}

#[test]
fn the_stem_that_a_pattern_makes_is_one_atom() {
    let sandbox = Sandbox::new().with("tagalog.dtr", induce(&table("tagalog")));
    assert!(sandbox.run(&["lookup", "tagalog.dtr", "sumulat"]).success().ends_with("= sumulat.\n"));
}

#[test]
fn a_tone_is_no_part_of_the_root() {
    let theory = induce(&table("tone"));
    assert_eq!(entry(&theory, "Kat"), ["<> == WORD", "<root> == kat"]);
    assert!(plain_share(&theory) > 0.99);
}

#[test]
fn the_vowel_of_an_arabic_imperfect_is_a_class_and_no_sound_rule() {
    let theory = induce(&table("arabic"));
    assert!(!theory.contains("SOUNDS"));
    assert_eq!(entry(&theory, "Kataba")[1..], ["<root> == katab"]);
    assert_eq!(entry(&theory, "Kataba")[0], entry(&theory, "Darasa")[0]);
    assert_ne!(entry(&theory, "Kataba")[0], entry(&theory, "Jalasa")[0]);
}

#[test]
fn classes_that_no_sound_explains_get_no_rule() {
    let latin = std::fs::read_to_string(repository("fixtures/latin-nouns.csv")).unwrap();
    for table in [latin, table("accidents"), table("german")] {
        assert_eq!(rules(&induce(&table)), [""; 0]);
    }
}

#[test]
fn theories_with_rules_give_their_tables_and_draw_no_warning() {
    for language in ["swahili", "russian", "tagalog", "tone", "arabic"] {
        let sandbox = Sandbox::new().with("table.csv", table(language));
        sandbox.run(&["induce", "table.csv", "-o", "theory.dtr"]).success();
        let check = ["check", "theory.dtr", "table.csv", "--format", "json"];
        assert_eq!(sandbox.run(&check).success(), "", "{language}");
    }
}

#[test]
fn a_word_may_have_the_letters_that_mark_boundaries() {
    let theory = induce(&table("swahili").replace("pend", "pe#+^"));
    assert_eq!(rules(&theory), ["w → ∅ / _ ~ C"]);
}

#[test]
fn no_word_takes_the_name_of_a_library_node_that_the_rules_use() {
    let swahili = table("swahili");
    assert_eq!(entry(&induce(&swahili.replace("penda", "sed")), "Sed_2")[1], "<root> == sed");
    assert_eq!(
        added(&swahili, "penda", ("penda", "sed")),
        ["Sed_2:", "<> == WORD", "<root> == sed"]
    );
}

#[test]
#[cfg_attr(not(has_data), ignore = "needs DATR_DATA")]
fn most_words_of_a_textbook_problem_are_plain() {
    let paths = std::fs::read_dir(data("phonology")).unwrap().map(|it| it.unwrap().path());
    let problems = paths.filter(|path| path.extension().is_some_and(|it| it == "tsv"));
    let share = |path| plain_share(&induce(&std::fs::read_to_string(path).unwrap()));
    let shares = Vec::from_iter(problems.map(share));
    assert!(shares.iter().sum::<f64>() >= 0.88 * shares.len() as f64 && !shares.is_empty());
}
