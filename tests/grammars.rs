//! Induced theories are the grammars that a linguist would write.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::support::{Sandbox, data, repository};

pub(crate) fn table(language: &str) -> String {
    std::fs::read_to_string(repository(&format!("fixtures/grammars/{language}.csv"))).unwrap()
}

pub(crate) fn induce(table: &str) -> String {
    Sandbox::new().run_with_input(&["induce", "-"], table).success()
}

/// What a theory says outside its lexemes.
pub(crate) fn grammar(theory: &str) -> &str {
    theory.split_once("% Lexemes.").unwrap().0
}

/// The equations of `node`, without the closing stop.
pub(crate) fn entry<'t>(theory: &'t str, node: &str) -> Vec<&'t str> {
    let body = theory.split_once(&format!("\n{node}:\n")).unwrap().1;
    body.split_once(".\n").unwrap().0.lines().map(str::trim).collect()
}

/// The lines that `--extend` adds for a word that is `model` with other letters in its root.
pub(crate) fn added(table: &str, model: &str, (old, new): (&str, &str)) -> Vec<String> {
    let row = table.lines().find(|row| row.starts_with(&format!("{model},"))).unwrap();
    added_row(table, &row.replace(old, new))
}

/// The lines that `--extend` adds for `row`.
fn added_row(table: &str, row: &str) -> Vec<String> {
    let new = format!("{}\n{row}\n", table.lines().next().unwrap());
    let theory = induce(table);
    let sandbox = Sandbox::new().with("old.dtr", &theory).with("new.csv", new);
    let extended = sandbox.run(&["induce", "new.csv", "--extend", "old.dtr"]).success();
    let diff = similar::TextDiff::from_lines(&theory, &extended);
    let changes = diff.iter_all_changes().filter(|it| it.tag() != similar::ChangeTag::Equal);
    changes
        .map(|it| it.value().trim().trim_end_matches('.').to_owned())
        .filter(|it| !it.is_empty())
        .collect()
}

#[test]
fn swahili_states_each_prefix_once() {
    let theory = induce(&table("swahili"));
    assert!(grammar(&theory).matches("==").count() <= 35);
    insta::assert_snapshot!(grammar(&theory));
}

#[test]
fn russian_states_the_rule_of_animacy_once() {
    let theory = induce(&table("russian"));
    assert!(grammar(&theory).matches("==").count() <= 70);
    assert_eq!(theory.matches("\"<animacy>\"").count(), 1);
    assert_eq!(entry(&theory, "Kot")[0], entry(&theory, "Stol")[0]);
    insta::assert_snapshot!(grammar(&theory));
}

#[test]
fn an_attribute_that_marks_only_one_kind_is_a_condition_too() {
    let table = table("russian").replace(",inan,", ",,");
    let theory = induce(&table);
    assert_eq!(entry(&theory, "Kot")[0], entry(&theory, "Stol")[0]);
    assert_eq!(entry(&theory, "Stol")[1..], ["<root> == стол", "<gender> == m"]);
    assert_eq!(
        added(&table, "стол", ("стол", "ствол"))[1..],
        entry(&theory.replace("стол", "ствол"), "Stol")
    );
    assert_eq!(
        added(&table, "кот", ("кот", "крот"))[1..],
        entry(&theory.replace("кот", "крот"), "Kot")
    );
}

#[test]
fn cells_that_are_the_same_by_accident_make_no_condition() {
    let theory = induce(&table("accidents"));
    let rules = entry(&theory, "BY_ANIMACY");
    assert_eq!(rules[0], "<anim $number acc> == \"<ending $number gen>\"");
    assert_eq!(rules[1..], ["<inan $number acc> == \"<ending $number nom>\""]);
}

#[test]
fn new_words_with_the_same_attributes_make_no_class() {
    let table = table("russian");
    let row = table.lines().find(|row| row.starts_with("кот,")).unwrap();
    let rows = ["крот", "енот", "пилот", "бегемот", "кашалот"].map(|it| row.replace("кот", it));
    let new = format!("{}\n{}\n", table.lines().next().unwrap(), rows.join("\n"));
    let theory = induce(&table);
    let sandbox = Sandbox::new().with("old.dtr", &theory).with("new.csv", new);
    let extended = sandbox.run(&["induce", "new.csv", "--extend", "old.dtr"]).success();
    assert_eq!(entry(&extended, "Enot")[0], entry(&theory, "Kot")[0]);
}

#[test]
fn a_particle_may_stand_apart_in_one_cell_only() {
    let verbs = ["hör", "sag", "mach", "leg"];
    let mut table = String::from("lemma,inf,prs.3sg,ptcp\n");
    for (particle, root) in
        ["", "auf", "zu", "an"].iter().flat_map(|it| verbs.map(|verb| (it, verb)))
    {
        let (lemma, finite) = (format!("{particle}{root}en"), format!("{root}t {particle}"));
        table += &format!("{lemma},{lemma},{},{particle}ge{root}t\n", finite.trim());
    }
    let theory = induce(&table);
    assert_eq!(entry(&theory, "Zusagen")[1..], ["<root> == sag", "<particle> == zu"]);
    assert_eq!(entry(&theory, "Zusagen")[0], entry(&theory, "Sagen")[0]);
}

#[test]
fn a_letter_that_ends_most_prefixes_is_no_part_of_the_root() {
    let numbers = [("sg", "se"), ("pl", "to"), ("du", "bi")];
    let tenses = ["prs.1", "prs.2", "prs.3", "pst.1", "pst.2", "pst.3"];
    let tenses = tenses.into_iter().zip(["lurun", "parun", "ni", "lulu", "palu", "nenlu"]);
    let moods = [("ind", ""), ("sbjv", "ra"), ("cond", "pu"), ("imp", "tu")];
    let mut cells = Vec::new();
    for tense in tenses {
        for (number, mood) in numbers.iter().flat_map(|number| moods.map(|mood| (number, mood))) {
            let tags = [number.0, tense.0, mood.0].join(".");
            cells.push((tags, [number.1, tense.1, mood.1].concat()));
        }
    }
    let row = |first: &str, cell: &dyn Fn(&(String, String)) -> String| {
        format!("{first},{}\n", Vec::from_iter(cells.iter().map(cell)).join(","))
    };
    let mut table = row("lemma", &|cell| cell.0.clone());
    for root in ["se", "so", "ne", "li", "de"]
        .map(|it| ["mim", "tum", "ka", "pe"].map(|end| [it, end].concat()))
        .concat()
    {
        table += &row(&format!("selurun{root}"), &|cell| format!("{}{root}", cell.1));
    }
    let theory = induce(&table);
    assert_eq!(entry(&theory, "Selurunsoka"), ["<> == WORD", "<root> == soka"]);
    assert_eq!(entry(&theory, "MOOD"), ["<ind> ==", "<sbjv> == ra", "<cond> == pu", "<imp> == tu"]);
}

#[test]
fn a_new_regular_word_gets_the_entry_of_its_model_and_changes_nothing_else() {
    for (language, (model, node), letters, new_node) in [
        ("swahili", ("penda", "Penda"), ("pend", "fung"), "Funga"),
        ("swahili", ("ambia", "Ambia"), ("ambi", "agiz"), "Agiza"),
        ("russian", ("книга", "Kniga"), ("книг", "рек"), "Reka"),
        ("turkish", ("ev", "Ev"), ("ev", "kalem"), "Kalem"),
        ("turkish", ("at", "At"), ("at", "sınıf"), "Sınıf"),
        ("turkish", ("kitap", "Kitap"), ("kita", "dola"), "Dolap"),
        ("tagalog", ("basa", "Basa"), ("asa", "ato"), "Bato"),
        ("tagalog", ("inom", "Inom"), ("nom", "kot"), "Ikot"),
        ("tone", ("dir", "Dir"), ("d", "z"), "Zir"),
        ("arabic", ("kataba", "Kataba"), ("b", "m"), "Katama"),
        ("russian", ("кот", "Kot"), ("кот", "крот"), "Krot"),
        ("russian", ("карта", "Karta"), ("карт", "ламп"), "Lampa"),
        ("russian", ("житель", "Zhitel"), ("жит", "чит"), "Chitel"),
    ] {
        let (table, header) = (table(language), format!("{new_node}:"));
        let theory = induce(&table);
        let own = entry(&theory, node).into_iter().map(|line| line.replace(letters.0, letters.1));
        assert_eq!(added(&table, model, letters), Vec::from_iter([header].into_iter().chain(own)));
    }
}

#[test]
fn a_particle_is_stated_once_and_makes_no_class() {
    let table = table("german");
    let theory = induce(&table);
    assert_eq!(entry(&theory, "Aufhören")[1..], ["<root> == hör", "<particle> == auf"]);
    assert_eq!(entry(&theory, "Aufhören")[0], entry(&theory, "Abholen")[0]);
    assert_eq!(
        added(&table, "aufhören", ("auf", "mit"))[2..],
        ["<root> == hör", "<particle> == mit"]
    );
}

#[test]
fn a_particle_verb_inherits_from_the_irregular_verb_in_it() {
    let new = "mitsingen,mitsingen,singe mit,singst mit,singt mit,singen mit,sang mit,sangst mit,\
               sangen mit,mitgesungen,mitzusingen";
    assert_eq!(
        added_row(&table("german"), new),
        ["Mitsingen:", "<> == Singen", "<particle> == mit", "<prefix inf zu> == zu"]
    );
}

#[test]
fn an_attribute_that_predicts_no_form_makes_no_class() {
    let plain = table("russian");
    let row = |(index, row): (usize, &str)| match index {
        0 => format!("{row},frequency,register\n"),
        _ => format!("{row},{},{}\n", index * 37 % 11, ["high", "low"][index % 2]),
    };
    let with_attributes = induce(&plain.lines().enumerate().map(row).collect::<String>());
    assert_eq!(grammar(&with_attributes), grammar(&induce(&plain)));
}

#[test]
fn a_gap_makes_no_class() {
    let full = std::fs::read_to_string(repository("fixtures/latin-nouns.csv")).unwrap();
    let without_plural =
        |row: &str| Vec::from_iter(row.split(',').take(7).chain(["-"; 6])).join(",");
    let row = |row: &str| {
        if ["rosa,", "via,", "aqua,", "annus,"].iter().any(|it| row.starts_with(it)) {
            without_plural(row)
        } else {
            row.into()
        }
    };
    let theory = induce(&Vec::from_iter(full.lines().map(row)).join("\n"));
    assert_eq!(theory.matches("\nCLASS_").count(), induce(&full).matches("\nCLASS_").count());
    assert_eq!(entry(&theory, "Rosa"), ["<> == CLASS_a_ae", "<root> == ros", "<pl> == UNDEF"]);
}

#[test]
#[cfg_attr(not(has_data), ignore = "needs DATR_DATA")]
fn half_of_a_table_needs_hardly_more_classes_than_the_whole() {
    let whole = std::fs::read_to_string(data("unimorph/isl.tsv")).unwrap();
    let is_kept =
        |row: &&str| BuildHasherDefault::<DefaultHasher>::default().hash_one(row).is_multiple_of(2);
    let half = Vec::from_iter(whole.lines().filter(is_kept)).join("\n");
    let nodes = |table: &str| grammar(&induce(table)).matches(":\n").count();
    assert!(10 * nodes(&half) <= 12 * nodes(&whole));
}

#[test]
#[cfg_attr(not(has_data), ignore = "needs DATR_DATA")]
fn a_sparse_table_takes_little_more_than_a_sentence_for_each_form() {
    let theory = Sandbox::new().run(&["induce", &data("unimorph/swa.sparse.tsv")]).success();
    assert!(theory.matches("==").count() <= 12_000);
}

#[test]
#[cfg_attr(not(has_data), ignore = "needs DATR_DATA")]
fn theories_of_real_tables_draw_no_warning() {
    for language in
        ["arabic", "czech", "finnish", "german", "latin", "russian", "spanish", "turkish"]
    {
        let (table, sandbox) =
            (data(&format!("conll2017/task2/{language}-train-high")), Sandbox::new());
        sandbox.run(&["induce", &table, "-o", "theory.dtr"]).success();
        assert_eq!(
            sandbox.run(&["check", "theory.dtr", "--format", "json"]).success(),
            "",
            "{language}"
        );
    }
}
