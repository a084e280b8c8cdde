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
