//! What theories mean, beyond the cases that Sussex DATR confirms.

use datr_eval::{ReverseIndex, Theory};

use crate::{check, dump};

#[test]
fn the_longest_match_is_final() {
    check(
        "A: <> == x <a> == UNDEF <b> == B. B: <c> == y.",
        &[
            ("A z", "x"),
            ("A a", "no value: it is left undefined with `UNDEF`"),
            ("A b", "no value: no equation of `B` matches <b>"),
        ],
    );
}

#[test]
fn a_cut_drops_the_extension_for_its_own_path_alone() {
    check(
        "#uses Idem. A: <kept> == Idem:<x> <cut> == Idem:<x .> <inner> == Idem:<Idem:<x> .>.",
        &[("A kept e", "x e"), ("A cut e", "x"), ("A inner e", "x e")],
    );
}

#[test]
fn a_contradiction_fails_only_the_queries_that_reach_it() {
    check(
        "A: <a> == x <b> == y <b> == y.\nA: <a> == z.",
        &[
            ("A a", "no value: the equations at theory:1 and theory:2 contradict each other"),
            ("A b", "y"),
        ],
    );
}

#[test]
fn facts_alone_are_a_theory_but_beside_definitions_only_goals() {
    check("A:<a> = x.", &[("A a b", "x")]);
    check("A:<a> = x. A:<> == y.", &[("A a", "y")]);
}

#[test]
fn another_capital_is_a_node_only_if_defined() {
    check(
        "A: <a> == Äpfel Öl 'Äpfel' <b> == <Äpfel> <x> == y. Äpfel: <> == x.",
        &[("A a", "x Öl Äpfel"), ("A b", "y")],
    );
}

#[test]
fn a_variable_matches_one_atom_of_its_range() {
    check(
        "A: <> == none <$c> == c $c <$x $x> == twice $x <b $$c> == any. #vars $c: $l - $v. #vars $l: a b. #vars $v: a.",
        &[
            ("A b", "c b"),
            ("A a", "none"),
            ("A q q", "twice q"),
            ("A q r", "none"),
            ("A b q", "any"),
        ],
    );
}

#[test]
fn the_more_specific_left_side_wins_from_the_left_and_then_the_later() {
    check(
        "#vars $small: a. #vars $big: a b. #vars $other: b c.
         A: <$small> == small <$big> == big <$other> == other <$any> == any
            <a $any> == first <$small b> == second.",
        &[("A a", "small"), ("A b", "other"), ("A d", "any"), ("A a b", "first")],
    );
}

#[test]
fn two_dashes_in_a_range_are_the_atom() {
    for (range, members) in [
        ("a b c - - b", "a b c -"),
        ("a b - - - b", "a -"),
        ("a - - b c - c - -", "a b"),
        ("a '-' b", "a b -"),
        ("- '-' a", "b c"),
    ] {
        let theory = Theory::from_text(format!("#vars $v: {range}. A: <$v> == yes.")).unwrap();
        let matches = |atom: &&str| theory.evaluator().query("A", [*atom]).is_ok();
        let found: Vec<_> = ["a", "b", "c", "-"].into_iter().filter(matches).collect();
        assert_eq!(found.join(" "), members, "{range}");
    }
}

#[test]
fn an_unbound_variable_has_no_value() {
    check("A: <> == $x.", &[("A a", "no value: `$x` is not bound")]);
}

#[test]
fn library_nodes_give_way_to_the_theory_and_do_no_harm() {
    check(
        "#uses First Add Compare System. First: <> == mine.",
        &[
            ("First a", "mine"),
            ("Add -0.25 1 0.1", "0.75 -0.15"),
            ("Compare 1.0 1", "equal"),
            ("System ls", "no value: `System` has side effects, and is not offered"),
            ("Last a", "no value: there is no node `Last`"),
        ],
    );
}

#[test]
fn directives_choose_what_is_shown() {
    let theory = "#show <old>. #hide A. #reset. #vars $n: 1 2.
                  #show <cat>. #showif <cat> = noun: <n $n> <cat>. #hide C.
                  A: <> == a <cat> == noun. B: <> == b. C: <> == c.";
    let answers = ["A:<cat> = noun.", "A:<n 1> = a.", "A:<n 2> = a.", "B:<cat> = b."];
    assert_eq!(dump(&Theory::from_text(theory).unwrap()), answers);
}

#[test]
fn without_show_a_node_shows_the_left_sides_that_reach_it() {
    let theory = "#hide B C. A: <x> == B <y> == C:<z>. B: <x 1> == b <w> == never. C: <z 2> == c.";
    assert_eq!(dump(&Theory::from_text(theory).unwrap()), ["A:<x 1> = b.", "A:<y 2> = c."]);
}

#[test]
fn forms_are_joined_composed_and_split_into_variants() {
    let theory =
        Theory::from_text("#show <f>. A: <f> == e '\u{301}' | b c <lemma> == x y. B: <f> == bc.")
            .unwrap();
    let mut evaluator = theory.evaluator();
    assert_eq!(evaluator.query("A", ["f"]).unwrap().forms(), ["é", "bc"]);
    assert_eq!(
        theory.nodes().iter().map(|&node| evaluator.lemma(node)).collect::<Vec<_>>(),
        ["xy", "B"]
    );
    let index = ReverseIndex::new(&theory);
    assert_eq!(
        ["bc", "e\u{301}", "b"].map(|form| index.analyses(&theory, form).count()),
        [2, 1, 0]
    );
}

#[test]
fn a_default_is_no_lemma() {
    let theory = Theory::from_text("A: <> == x.").unwrap();
    assert_eq!(theory.evaluator().lemma(theory.nodes()[0]), "A");
}

#[test]
fn a_compiled_equation_reads_back() {
    let equation = r#"<a $x> == b "N:<$x <c .> "M">" N"#;
    let theory = Theory::from_text(format!("A: {equation}.")).unwrap();
    assert_eq!(
        theory.definitions(theory.nodes()[0]).next().unwrap().to_equation().to_string(),
        equation
    );
}
