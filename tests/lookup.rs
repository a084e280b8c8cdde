//! `datr lookup`.

use crate::support::{Run, Sandbox, repository};

fn lookup(args: &[&str], input: &str) -> Run {
    let theory = "#show <sg> <pl>.
        Fish: <> == fish <pl> == fish | fish es.
        Cafe: <> == café <pl> == café s <lemma> == café.
        Icecream: <sg> == ice ' ' cream.";
    Sandbox::new()
        .with("t.dtr", theory)
        .run_with_input(&[&["lookup", "t.dtr"], args].concat(), input)
}

#[test]
fn a_form_is_found_whole_or_as_a_variant() {
    assert_eq!(lookup(&["fish"], "").success(), "Fish:<sg> = fish.\nFish:<pl> = fish | fish es.\n");
    assert_eq!(lookup(&["ice cream"], "").success(), "Icecream:<sg> = ice ' ' cream.\n");
}

#[test]
fn unimorph_and_json_give_the_form_that_was_sought() {
    let rows = lookup(&["fishes", "cafe\u{301}s", "--format", "unimorph"], "").success();
    assert_eq!(rows, "Fish\tfishes\tPL\ncafé\tcafés\tPL\n");
    let object = r#"{"form":"cafés","node":"Cafe","path":["pl"],"value":["café","s"]}"#;
    assert_eq!(lookup(&["cafés", "--format", "json"], "").success().trim_end(), object);
}

#[test]
fn an_unknown_form_gets_a_line_and_exit_1_however_often_it_comes() {
    let run = lookup(&[], &"cafés \r\n\ncat\n".repeat(2_000));
    assert_eq!((run.status, run.stderr.lines().count()), (1, 2_000));
    assert!(run.stdout == "Cafe:<pl> = café s.\n% cat not found\n".repeat(2_000));
}

#[test]
fn it_never_says_not_found_having_asked_nothing() {
    let run =
        Sandbox::new().with("t.dtr", "A: <a> == x.").run(&["lookup", "t.dtr", "x", "--show", "b"]);
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
}

#[test]
fn a_form_that_a_library_node_makes_is_found() {
    let spelling = repository("theories/english-spelling.dtr");
    let run = Sandbox::new().run(&["lookup", &spelling, "tries", "loving"]);
    assert_eq!(run.success(), "Try:<third> = tries.\nLove:<participle> = loving.\n");
}

fn guess(args: &[&str], input: &str) -> Run {
    let table = repository("fixtures/latin-nouns.csv");
    Sandbox::new().run_with_input(&[&["lookup", &table, "--guess"], args].concat(), input)
}

#[test]
fn a_guess_has_a_lemma_a_cell_a_class_and_a_confidence() {
    let line = guess(&["fābulārum", "--top", "1", "--format", "json"], "").success();
    let guess: serde_json::Value = serde_json::from_str(&line).unwrap();
    assert_eq!((&guess["lemma"], &guess["class"]), (&"fābula".into(), &"CLASS_a_ae".into()));
    assert_eq!(guess["path"], serde_json::json!(["pl", "gen"]));
    assert!(guess["confidence"].as_f64().unwrap() > 0.8, "{line}");
}

#[test]
fn only_a_form_that_the_theory_lacks_is_guessed() {
    let rows = guess(&["--format", "unimorph", "--top", "1"], "rosārum\nlupōs\n").success();
    assert_eq!(rows, "rosa\trosārum\tPL;GEN\nlupus\tlupōs\tPL;ACC\n");
}

#[test]
fn guesses_are_comments_in_datr() {
    let text = guess(&["lupōs", "a\nb: <> == c"], "").stdout;
    assert!(text.starts_with("% lupōs may be lupus <pl acc> of CLASS_"), "{text}");
    assert!(text.lines().all(|line| line.starts_with('%')), "{text}");
}

#[test]
fn a_form_that_no_rule_fits_is_not_found() {
    let run = Sandbox::new().run(&[
        "lookup",
        &repository("theories/swahili-verbs.dtr"),
        "--guess",
        "xyz",
    ]);
    assert_eq!((run.status, run.stdout.as_str()), (1, "% xyz not found\n"));
}

#[test]
fn a_format_without_lemmas_is_refused() {
    assert_eq!(guess(&["lupōs", "--format", "value"], "").status, 2);
}
