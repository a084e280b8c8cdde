//! Induced theories state sound rules and stem patterns, where those pay.

use std::collections::BTreeMap;

use crate::grammars::{added, entry, grammar, induce, table};
use crate::support::{Sandbox, data, repository};

/// The rules and patterns, as the theory's comments state them.
pub(crate) fn rules(theory: &str) -> Vec<&str> {
    let comments = theory.lines().filter_map(|line| line.trim().strip_prefix("% "));
    comments.filter(|comment| comment.contains(" → ")).collect()
}

/// The share of the lexemes that state nothing but their root and the commonest class.
pub(crate) fn plain_share(theory: &str) -> f64 {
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
    assert_eq!(added, ["Boyun:", "<> == WORD", "<root> == boyun", "<root for_sg> == boyn"]);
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

/// A table of singulars, which are the lemmas, and the `plurals` given.
fn numbers(plurals: &[(&str, &str)]) -> String {
    let rows = plurals.iter().map(|(lemma, plural)| format!("{lemma},{lemma},{plural}\n"));
    String::from("lemma,sg,pl\n") + &rows.collect::<String>()
}

/// The theory of `table`, and the lines that `--extend` adds to it for the rows `new`.
pub(crate) fn extended(table: &str, new: &str) -> (String, Vec<String>) {
    let header = table.lines().next().unwrap();
    let sandbox = Sandbox::new().with("old.csv", table).with("new.csv", format!("{header}\n{new}"));
    sandbox.run(&["induce", "old.csv", "-o", "old.dtr"]).success();
    let old = sandbox.read("old.dtr");
    let both = sandbox.run(&["induce", "new.csv", "--extend", "old.dtr"]).success();
    let added = both.split("\n\n").filter(|block| !old.contains(block)).flat_map(str::lines);
    let added = added.map(|line| line.trim().trim_end_matches('.').to_owned()).collect();
    (old, added)
}

#[test]
fn the_syllable_before_the_last_may_be_the_one_repeated() {
    let lemmas = "nofo moe tusi pese savali manatu galue malosi maliu punou matua alofa";
    let plural = |lemma: &str| {
        let (end, _) = lemma.rmatch_indices(['a', 'e', 'i', 'o', 'u']).nth(1).unwrap();
        format!("{}{}", &lemma[..=end], &lemma[end - 1..])
    };
    let plurals = Vec::from_iter(lemmas.split(' ').map(plural));
    let table = numbers(&Vec::from_iter(lemmas.split(' ').zip(plurals.iter().map(String::as_str))));
    let (theory, added) = extended(&table, "manava,manava,mananava\n");
    assert_eq!(rules(&theory), ["… C₃ V₂ C₂ V₁ C₁ → … C₃ V₂ C₃ V₂ C₂ V₁ C₁"]);
    assert_eq!(added, ["Manava:", "<> == WORD", "<root> == manava"]);
}

#[test]
fn a_repeated_syllable_is_closed_by_one_consonant_of_a_cluster() {
    let lemmas = "bato pusa saba dalan tugaw manok lugar bulan sida kaldiŋ karton libro";
    let plurals = Vec::from_iter(lemmas.split(' ').map(|it| format!("{}{it}", &it[..3])));
    let table = numbers(&Vec::from_iter(lemmas.split(' ').zip(plurals.iter().map(String::as_str))));
    assert!(plain_share(&extended(&table, "piŋgan,piŋgan,piŋpiŋgan\n").0) > 0.99);
}

#[test]
fn a_repeated_syllable_may_take_a_whole_cluster() {
    let lemmas = "bantu karsa pildo sumba tenka lomsi gato pusa dalan minu";
    let plural = |lemma: &str| {
        let (end, _) = lemma.match_indices(['a', 'e', 'i', 'o', 'u']).nth(1).unwrap();
        format!("{}{lemma}", &lemma[..end])
    };
    let plurals = Vec::from_iter(lemmas.split(' ').map(plural));
    let table = numbers(&Vec::from_iter(lemmas.split(' ').zip(plurals.iter().map(String::as_str))));
    assert!(plain_share(&extended(&table, "kurta,kurta,kurtkurta\n").0) > 0.99);
}

#[test]
fn a_doubled_consonant_makes_no_class_though_unicode_puts_its_vowel_first() {
    let row = |root: &str| format!("{root},{root}\u{64c},{root}\u{64d},{root}\u{64e}ات\n");
    let roots = ["قَلَم", "جَبَل", "وَلَد", "بَيْت", "حَقّ", "خَطّ", "فَنّ", "سُكَّر"];
    let table = String::from("lemma,nom,gen,pl\n") + &roots.map(row).concat();
    let (theory, added) = extended(&table, &row("حَدّ"));
    assert!(plain_share(&theory) > 0.99 && rules(&theory).is_empty(), "{theory}");
    assert_eq!(added[1..], ["<> == WORD", "<root> == حَدّ"]);
}

#[test]
fn a_pattern_takes_a_shin_and_its_dot_for_one_cluster() {
    let row = |radicals: &str| {
        let [a, b, c] = Vec::from_iter(radicals.split(' '))[..] else { panic!("{radicals}") };
        let (past, present) = (format!("{a}\u{5b8}{b}\u{5b7}{c}"), format!("{a}וֹ{b}\u{5b5}{c}"));
        format!("{past},{past},{present},יִ{a}\u{5b0}{b}\u{5b9}{c}\n")
    };
    let roots = ["שׁ מ ר", "ק שׁ ר", "מ ס ר", "ק ט ל", "ר ק ד", "מ שׁ ל", "שׁ ט ר", "ל מ ד", "ק צ ר"];
    let table = String::from("lemma,pst,prs,fut\n") + &roots.map(row).concat();
    let (theory, added) = extended(&table, &row("שׁ ק ל"));
    assert!(plain_share(&theory) > 0.99 && !theory.contains("SOUNDS"), "{theory}");
    assert_eq!(added.len(), 3, "{added:?}");
}

#[test]
fn a_new_word_takes_an_alternation_that_the_theory_has_under_its_rules() {
    let row = |stems: &str| {
        let (strong, weak) = stems.split_once('/').unwrap_or((stems, stems));
        let vowel = if strong.contains(['a', 'o', 'u']) { 'a' } else { 'ä' };
        let weak = ["ss", "st", "ll", "lt", "tt"].map(|it| format!("{weak}{it}{vowel}")).join(",");
        format!("{strong},{strong},{strong}n{vowel},{weak}\n")
    };
    let words = "talo kala muna sana auto radio video moodi kylä pesä isä hylly sänky \
        sota/soda katu/kadu pöytä/pöydä äiti/äidi koti/kodi veto/vedo";
    let table = String::from("lemma,nom,ess,ine,ela,ade,abl,abe\n");
    let (theory, added) =
        extended(&(table + &words.split(' ').map(row).collect::<String>()), &row("pata/pada"));
    assert!(theory.contains("HARMONY"), "{theory}");
    assert_eq!(added, ["Pata:", "<> == WORD", "<root> == pa ALT_ine_t_d a"]);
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
