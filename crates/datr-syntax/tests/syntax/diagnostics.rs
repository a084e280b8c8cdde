//! What the parser says of bad text. Each message quotes its source line.

use datr_syntax::{FileId, Source, Sources, parse};

fn messages(text: &str) -> String {
    let sources = Sources::from(Source::new("test.dtr", text));
    let diagnostics = parse(FileId::default(), text).diagnostics;
    diagnostics.iter().map(|diagnostic| diagnostic.render(&sources) + "\n\n").collect()
}

#[test]
fn one_run_reports_every_bad_sentence() {
    insta::assert_snapshot!(messages(
        r#"A: <a> == b
B: <a> = "<b>".
C: <Nom> == b.
D: <a> == “<root>”.
E: <a == b.
F: <a> == "<b> c.
G: {a b} == c.
h: <a> == b.
I: <a> == b. <c> == d.
J: <a .> == b.
#hide A
K: <a> == 'b.
#shwo <a>.
#sandhi a => b.
L: <a> == b"#
    ));
}

#[test]
fn doubtful_text_draws_warnings() {
    insta::assert_snapshot!(messages(
        "#spy A.\nA: <a> == (b c) <d> == e (f).\nB: <a> == b\u{a0}c\n#show <a>.\n"
    ));
}

#[test]
fn a_bad_sentence_keeps_its_good_equations_and_its_neighbours() {
    let parsed = parse(FileId::default(), "A: <a> == b <c> == : d.\nB: <> == A.");
    let expected = parse(FileId::default(), "A: <a> == b <c> == . B: <> == A.");
    assert_eq!((parsed.diagnostics.len(), parsed.document), (1, expected.document));
}

#[test]
fn deep_nesting_is_one_short_error() {
    let messages = messages(&format!("A: <> == {}{}.", "<".repeat(200_000), ">".repeat(200_000)));
    assert!(messages.starts_with("error: paths nest more than 200 deep"));
    assert!(messages.len() < 1_000, "{} bytes", messages.len());
}

#[test]
fn a_no_break_space_is_named_where_it_causes_an_error() {
    assert!(messages("#vars\u{a0}$v: a.").contains("there is a space U+00A0 here"));
}
