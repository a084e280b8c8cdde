//! The standard layout.

use datr_syntax::{
    Descriptor, Directive, Document, Equation, FileId, Item, Name, Path, Sentence, format,
};

#[track_caller]
fn check(messy: &str, expected: &str) {
    assert_eq!(format(FileId::default(), messy).as_deref(), Ok(expected));
    crate::invariants::assert_hold(messy);
}

#[test]
fn each_equation_gets_a_line() {
    check(
        "A:< >==B<a  b>\n==\n( \"< c >\"\n d )<e> == <f.>.B:<>==.",
        "A:\n    <> == B\n    <a b> == \"<c>\" d\n    <e> == <f .>.\n\nB:\n    <> == .\n",
    );
}

#[test]
fn a_lone_fact_is_written_as_a_dump_writes_it() {
    check(
        "A: <a> = (b c). A: <> = ().\n\n\nB:\n<a> = d .",
        "A:<a> = b c.\nA:<> = .\n\nB:<a> = d.\n",
    );
}

#[test]
fn comments_stay_where_they_are() {
    check(
        "% title\n\n\n% about A\nA: % name\n% first\n<a> == b % one\n\n<c> == d % two\n e. % three\n% end",
        "% title\n\n% about A\nA: % name\n    % first\n    <a> == b % one\n\n    <c> == d % two\n        e. % three\n\n% end\n",
    );
    check("A: <a> == b\n% <c> == d\n.", "A:\n    <a> == b\n    % <c> == d\n    .\n");
    check("#vars $v: a % first\n% b\n c.", "#vars $v: a % first\n    % b\n    c.\n");
}

#[test]
fn names_keep_their_quotes() {
    check("#atom B. A: <'a'> == B 'Ä' Ä a\\ b.", "#atom B.\n\nA:\n    <'a'> == B 'Ä' Ä 'a b'.\n");
}

#[test]
fn line_breaks_keep_their_kind() {
    check("A: <> == b.\r\n", "A:\r\n    <> == b.\r\n");
}

#[test]
fn a_long_right_side_wraps() {
    let words = |count| vec!["abcdefghi"; count].join(" ");
    check(
        &format!("A: <> == {}.", words(12)),
        &format!("A:\n    <> == {}\n        {}.\n", words(9), words(3)),
    );
}

#[test]
fn a_long_list_takes_a_line_for_each_item() {
    let names = || (0..20).map(|number| format!("CLASS_{number}"));
    let hide = Document::new(vec![Directive::Hide(names().map(Name::bare).collect()).into()]);
    let lines: String = names().map(|name| format!("    {name}\n")).collect();
    assert_eq!(hide.to_string(), format!("#hide\n{lines}    .\n"));
}

#[test]
fn a_tree_built_by_hand_quotes_what_could_be_misread() {
    let atoms =
        ["a", "|", "l'eau", "A", "Ä", "a b", "3.5", "#", "(x", "", "$"].map(Descriptor::atom);
    let equation = Equation::new(Path::default(), atoms.into()).with_trailing_comment("x\ny");
    let item = Item::from(Sentence::new("N", vec![equation])).with_comment("one\ntwo");
    let expected =
        "% one\n% two\nN:\n    <> == a | l'eau 'A' 'Ä' 'a b' '3.5' '#' '(x' '' '$'. % x y\n";
    assert_eq!(Document::new(vec![item]).to_string(), expected);
    check(expected, expected);
}

/// The fuzzer found that this took two rounds to settle.
#[test]
fn an_escaped_name_in_a_list_stays_unquoted() {
    check("#node #a.", "#node \\#a.\n");
}
