//! `datr check`.

use crate::support::{Run, Sandbox, repository};

const NOUNS: &str = "#show <sg nom> <pl nom>. #hide NOUN.
NOUN: <sg> == \"<root>\" <pl> == \"<root>\" s.
Cat: <> == NOUN <root> == cat.
Fish: <> == NOUN <root> == fish <pl> == fish es | fish.";

fn check_nouns(file: &str, facts: &str) -> Run {
    Sandbox::new().with("t.dtr", NOUNS).with(file, facts).run(&["check", "t.dtr", file])
}

#[test]
fn every_theory_in_the_repository_is_sound_and_formatted() {
    for entry in std::fs::read_dir(repository("theories")).unwrap() {
        let path = entry.unwrap().path().display().to_string();
        if path.ends_with(".dtr") {
            assert_eq!(Sandbox::new().run(&["check", &path]).success(), "", "{path}");
            assert_eq!(Sandbox::new().run(&["fmt", "--check", &path]).success(), "");
        }
    }
}

#[test]
fn bargs_hierarchy_gives_her_facts() {
    let files = ["fixtures/german-nouns.fig5.dtr", "fixtures/german-nouns.dtr"].map(repository);
    let run = Sandbox::new().run(&["check", &files[0], &files[1]]);
    assert_eq!((run.status, run.stderr.as_str()), (0, "150 facts checked: none fails\n"));
}

#[test]
fn a_fact_is_inconsistent_or_incomplete() {
    let run = check_nouns("f.dtr", "Cat:<pl> = cat s.\nCat:<sg> = kitten.\nCat:<du> = cat u.\n");
    assert_eq!(
        run.stdout,
        "f.dtr:2: inconsistent: Cat:<sg> should be `kitten`, but is `cat`\n\
         f.dtr:3: incomplete: Cat:<du> should be `cat u`, but has no value: \
         no equation of `NOUN` matches <du>\n"
    );
    assert_eq!(
        (run.status, run.stderr.as_str()),
        (1, "3 facts checked: 1 inconsistent, 1 incomplete\n")
    );
}

#[test]
fn a_file_that_is_not_facts_is_refused() {
    assert_eq!(check_nouns("f.dtr", "Cat: <sg> == cat.").status, 2);
    assert_eq!(check_nouns("f.dtr", "% nothing").status, 2);
}

#[test]
fn a_table_is_matched_by_name_and_by_tags_in_any_order() {
    let table = "cat\tcats\tN;NOM;PL\nfish\tfish\tN;NOM;PL\nfish\tfishes\tN;NOM;PL\n";
    assert_eq!(check_nouns("t.tsv", table).success(), "");
    let without_show = NOUNS.replace("#show <sg nom> <pl nom>.", "");
    let sandbox = Sandbox::new().with("t.dtr", without_show).with("t.tsv", table);
    assert_eq!(sandbox.run(&["check", "t.dtr", "t.tsv"]).success(), "");
}

#[test]
fn each_way_of_failing_a_table_is_named() {
    let table = "cat\tcatz\tN;NOM;SG\ncat\t#DEF#\tN;NOM;PL\ncat\tcatu\tN;NOM;DU\n\
                 fish\tfish\tN;NOM;PL\ndog\tdog\tN;NOM;SG\n";
    let run = check_nouns("t.tsv", table);
    assert_eq!(run.status, 1);
    insta::assert_snapshot!(format!("{NOUNS}\n\n{table}\n{}", run.stdout));
}

#[test]
fn homonyms_each_find_their_own_node() {
    let theory =
        "#show <pl>. Bank1: <lemma> == bank <pl> == banken. Bank2: <lemma> == bank <pl> == bänke.";
    let sandbox =
        Sandbox::new().with("t.dtr", theory).with("t.csv", "lemma,pl\nbank,bänke\nbank,banken\n");
    assert_eq!(sandbox.run(&["check", "t.dtr", "t.csv", "--table", "wide"]).success(), "");
}

#[test]
fn warnings_alone_exit_0_and_errors_1() {
    let check = |theory| Sandbox::new().with("t.dtr", theory).run(&["check", "t.dtr"]);
    assert!(check("A: <> == B.").success().starts_with("warning: the node `B` is not defined"));
    let run = check("A: <> == : .\nB: <> == > .");
    assert_eq!((run.status, run.stderr.as_str()), (1, "2 errors\n"));
}

#[test]
fn json_has_an_object_for_each_finding() {
    let sandbox = Sandbox::new()
        .with("t.dtr", "#show <a>.\nÄ: <a> == x <b> == y.")
        .with("f.dtr", "Ä:<a> = z.");
    let run = sandbox.run(&["check", "t.dtr", "f.dtr", "--unused", "--format", "json"]);
    let objects: Vec<serde_json::Value> =
        run.stdout.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!([&objects[0]["code"], &objects[1]["code"]], ["unused", "inconsistent"]);
    assert_eq!([&objects[0]["labels"][0]["line"], &objects[0]["labels"][0]["column"]], [2, 13]);
    assert_eq!([&objects[1]["expected"], &objects[1]["actual"]], ["z", "x"]);
}
