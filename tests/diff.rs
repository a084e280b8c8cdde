//! `datr diff`.

use crate::support::{Run, Sandbox};

const OLD: &str = r#"#show <sg> <pl>. #hide S EN.
S: <sg> == "<root>" <pl> == "<root>" s.
EN: <> == S <pl> == "<root>" en.
Cat: <> == S <root> == cat.
Dog: <> == S <root> == dog.
Ox: <> == EN <root> == ox.
Box: <> == EN <root> == box.
"#;

fn diff(old: &str, new: &str) -> Run {
    Sandbox::new().with("new.dtr", new).run_with_input(&["diff", "-", "new.dtr"], old)
}

#[test]
fn layout_and_class_names_make_no_difference() {
    let renamed =
        |theory: &str| theory.replace('S', "X").replace("EN", "S").replace('\n', "\n\n  ");
    assert_eq!(diff(OLD, &renamed(OLD)).success(), "");
    let bare = OLD.replace("#show <sg> <pl>. #hide S EN.", "S: <gender> == n.");
    assert_eq!(diff(&bare, &bare.replace("EN", "WEAK")).success(), "");
}

#[test]
fn answers_that_changed_appeared_or_went_are_listed_with_the_moves() {
    let new =
        OLD.replace("Box: <> == EN", "Box: <> == S").replace("Dog", "Hog").replace("EN", "WEAK");
    let run = diff(OLD, &new);
    assert_eq!(
        (run.status, run.stderr.as_str()),
        (1, "10 answers compared: 1 changed, 2 appeared, 2 went\n")
    );
    let expected = "\
- Dog:<sg> = dog.
- Dog:<pl> = dog s.
- Box:<pl> = box en.
+ Box:<pl> = box s.
+ Hog:<sg> = dog.
+ Hog:<pl> = dog s.

removed Dog: 2 answers
changed Box: 1 answer
added Hog: 2 answers
moved Box: from EN to S
";
    assert_eq!(run.stdout, expected);
}

#[test]
fn lexicons_are_compared_by_their_forms_and_other_theories_by_their_atoms() {
    let (old, new) = ("#show <n pl>. A: <n pl> == a b | c", "#show <pl n>. A: <pl n> == c | ab");
    assert_eq!(
        diff(&format!("{old} <lemma> == a."), &format!("{new} <lemma> == a.")).success(),
        ""
    );
    assert_eq!(diff("A: <x> == a b.", "A: <x> == ab.").status, 1);
}

#[test]
fn without_show_both_are_asked_the_left_sides_of_both() {
    assert_eq!(diff("A: <x> == a.", "A: <x> == a <x y> == a.").success(), "");
    let run = diff("A: <x> == a.", "A: <x> == a <x y> == b.");
    assert!(
        run.stdout.starts_with("- A:<x y> = a.\n+ A:<x y> = b.\n")
            && run.stderr.contains("no #show")
    );
}

#[test]
fn it_never_says_equal_having_asked_nothing() {
    assert_eq!(diff("A: <$x> == a.", "A: <$x> == b.").status, 2);
}
