//! Templates, tables and the index, held to the machine on random lexicons.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};

use super::paradigm::{MOST_STEPS, Outcome};
use crate::machine::Machine;
use crate::shown::ShownPath;
use crate::{NoValue, ReverseIndex, Theory};

/// Rules of the kinds that the inducer writes, and some that no table can hold.
const RULES: &str = r#"
    #uses Explode Implode Sed Idem First Reverse GlobalNode QueryPath UNDEF.
    #vars $n: sg pl. #vars $c: nom gen. #vars $v: a e i ä. #vars $stop: t k. #vars $edge: '#' +.
    #show <$n $c> <sg> <stem> <root alt>.
    END: <> == <$1> == UNDEF.
    ALT: <> == a <root alt> == e '\u{301}'.
    ECHO: <> == Idem:<>.
    COPY: <> == <$1> == $1 "<>".
    VOICING: <> == COPY <$v t + $1> == $v d <+ $1>.
    DELETION: <> == <$1> == $1 <> <$stop + $stop> == <+ $stop>.
    HARMONY: <$p $l> == <$p $l $1> == $1 <$p $l> <$p $l $v> == $v <$p $v>
        <$p $l $edge> == $edge <$edge $l> <+ ä a> == ä <+ ä>.
    UNLESS: <> == '#' HARMONY:<'#' Idem:<> .> <no> == Idem:<>.
    UMLAUT: <> == Idem <um> == UNDEF <um $stop> == $stop <um> <um $v> == ä Idem:<>.
    PICKY: <> == <$1> == $1 <> <k k> == UNDEF.
    BACKWARDS: <> == <$1> == <> $1.
    NOSY: <> == <$1> == $1 "<harmony .>" <>.
    PASSING: <> == <$1> == "COPY".
    SILENT: <> == .
    NO_GEN: <> == NOUN <$n gen> == UNDEF.
    NOUN: <$n $c> == "<stem $n $c>" "<ending $n $c>" END:<> <stem> == "<root>" <ending> ==
        <harmony> == <type> == one <one> == s <two> == t <stem pl> == "<root alt>".
"#;

fn sounds() -> impl Strategy<Value = String> {
    let rule = select(vec![
        "\"VOICING:<@ .>\"",
        "DELETION:<'#' @ '#' .>",
        "HARMONY:<'#' '#' @ .>",
        "UNLESS:<\"<harmony .>\" '#' @ '#' .>",
        "Sed:</ + / / @ .>",
        "Sed:</ a / i i / @ .>",
        "Sed:</ '#' / / t @ .>",
        "Sed:</ t a / | / @ .>",
        "UMLAUT:<um @ .>",
        "UMLAUT:<@ .>",
        "PICKY:<@ .>",
        "BACKWARDS:<@ .>",
        "NOSY:<@ .>",
        "\"PASSING:<@ .>\"",
        "SILENT:<PICKY:<@ .>>",
        "Reverse:<@ .>",
        "Reverse:<ta HARMONY:<'#' '#' Reverse:<@ + .> .> .>",
        "Sed:</ k / '' / @ .>",
    ]);
    vec(rule, 0..3).prop_map(|rules| {
        let word = r#"Explode:<"<stem $n $c>" + "<ending $n $c>" .>"#.to_owned();
        let applied = rules.iter().fold(word, |inner, rule| rule.replace('@', &inner));
        format!("<$n $c> == Implode:<{applied} .>")
    })
}

fn equations(most: usize) -> impl Strategy<Value = String> {
    let left = select(vec![
        "sg",
        "pl gen",
        "stem",
        "stem pl nom",
        "ending",
        "ending pl",
        "ending sg gen",
        "root alt",
        "root sg",
        "harmony",
        "type",
    ]);
    let right = select(vec![
        "",
        "ta",
        "ka",
        "no",
        "two",
        "|",
        "''",
        "'\u{301}'",
        "ALT",
        "UNDEF",
        "NOUN",
        "\"NOUN\"",
        "\"<root>\"",
        "\"<root alt .>\"",
        "\"<ending pl nom>\"",
        "<sg nom .>",
        "\"<\"<type .>\">\"",
        "SILENT:<\"<root>\">",
        "First:<\"<root>\">",
        "GlobalNode",
        "QueryPath",
        "ECHO",
    ]);
    proptest::collection::btree_map(left, vec(right, 1..3), 0..=most).prop_map(|equations| {
        equations.iter().map(|(left, right)| format!(" <{left}> == {}", right.join(" "))).collect()
    })
}

fn lexicon() -> impl Strategy<Value = String> {
    let morph = select(vec!["kat", "äk", "ti", "a", "жу", "ALT", "ALT", "|", "''", "ECHO"]);
    let referrals = select(vec![
        "<pl> == NO_GEN",
        "<pl> == UNDEF",
        "<pl> == C1 <pl gen> == ta",
        "<pl> == \"NO_GEN\"",
        "<stem> == NOUN",
    ]);
    let own = prop_oneof![
        3 => Just(String::new()),
        2 => referrals.prop_map(str::to_owned),
        1 => equations(2),
    ];
    let lexeme = (0..2, vec(morph, 1..3), own);
    (proptest::option::of(sounds()), equations(3), equations(3), vec(lexeme, 4..10)).prop_map(
        |(sounds, first, second, lexemes)| {
            let mut text = RULES.replace(r"\u{301}", "\u{301}");
            text += &format!("C0: <> == NOUN {first} {}.\n", sounds.unwrap_or_default());
            text += &format!("C1: <> == C0 {second}.\n");
            for (number, (class, root, own)) in lexemes.iter().enumerate() {
                text += &format!("L{number}: <> == C{class} <root> == {} {own}.\n", root.join(" "));
            }
            text + "#hide END ALT ECHO COPY VOICING DELETION HARMONY UNLESS UMLAUT PICKY BACKWARDS NOSY PASSING."
        },
    )
}

fn for_each_lexicon(check: impl Fn(&Theory) -> Result<(), TestCaseError>) {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    let config =
        ProptestConfig { rng_seed, failure_persistence, ..ProptestConfig::with_cases(2_000) };
    let check = |text| {
        let theory = Theory::from_text(text).unwrap();
        if runs_away(&theory) { Ok(()) } else { check(&theory) }
    };
    TestRunner::new(config).run(&lexicon(), check).unwrap();
}

/// Whether some query goes on for long. Seeing such a one to its end takes a second.
fn runs_away(theory: &Theory) -> bool {
    let mut machine = Machine::new(theory);
    theory.shown_nodes().into_iter().any(|node| {
        theory.declared_paths().iter().any(|path| {
            let outcome = machine.run(node, path, 10 * MOST_STEPS, &mut ());
            outcome.is_err_and(|stop| matches!(stop.reason, NoValue::Limit(_)))
        })
    })
}

#[test]
fn a_template_answers_as_the_machine_does() {
    let counts = [const { Cell::new(0) }; 3];
    let [values, words, gaps] = &counts;
    for_each_lexicon(|theory| {
        let (mut fast, mut general) = (theory.evaluator(), theory.evaluator());
        for node in theory.shown_nodes() {
            let asked = Vec::from_iter(fast.filler.cells(&mut fast.machine, node));
            for cell in (0..theory.declared_paths().len()).map(ShownPath::new) {
                fast.prepare_shown(node, cell);
                general.prepare_shown(node, cell);
                let expected = general.run_machine().map(|value| value.to_vec());
                match if asked.contains(&cell) { fast.run_template() } else { Outcome::NoValue } {
                    Outcome::Value => {
                        let value = fast.answer().value;
                        prop_assert_eq!(value.map(|value| value.to_vec()), expected);
                        values.update(|count| count + 1);
                        words.update(|count| {
                            count + usize::from(!theory.owns(value.unwrap().ids()))
                        });
                    }
                    Outcome::NoValue => {
                        prop_assert!(expected.is_err_and(|reason| !reason.is_fault()));
                        gaps.update(|count| count + 1);
                    }
                    Outcome::Unknown => {}
                }
            }
        }
        Ok(())
    });
    assert!(counts.iter().all(|count| count.get() > 1_000), "too few used a template: {counts:?}");
}

#[test]
fn the_index_finds_what_the_machine_gives() {
    for_each_lexicon(|theory| {
        let (mut evaluator, mut expected) = (theory.evaluator(), BTreeMap::<_, Vec<_>>::new());
        for node in theory.shown_nodes() {
            for path in theory.declared_paths() {
                evaluator.prepare(node, path);
                let Ok(value) = evaluator.run_machine() else { continue };
                let forms = BTreeSet::from_iter(value.forms().into_iter().chain([value.joined()]));
                for form in forms {
                    expected.entry(form.clone() + "x").or_default();
                    expected.entry(form).or_default().push(evaluator.answer().to_string());
                }
            }
        }
        let index = ReverseIndex::new(theory);
        let forms = Vec::from_iter(expected.keys().map(String::as_str));
        for (analyses, answers) in
            index.analyses_of_each(theory, &forms).into_iter().zip(expected.values())
        {
            prop_assert_eq!(
                &Vec::from_iter(analyses.map(|(_, answer)| answer.to_string())),
                answers
            );
        }
        Ok(())
    });
}

#[test]
fn referrals_and_stem_patterns_need_no_machine() {
    let lexicon = r#"
        C: <> == NOUN <stem pl> == Implode:<UMLAUT:<um Explode:<"<root>" .> .> .>.
        A: <> == C <root> == kat <pl> == NO_GEN.
        B: <> == C <root> == tik <pl> == NO_GEN.
        D: <> == C <root> == tat <pl> == NO_GEN.
        E: <> == C <root> == kek."#;
    let theory = Theory::from_text(RULES.to_owned() + lexicon).unwrap();
    let mut evaluator = theory.evaluator();
    let mut ask = |node, path| {
        evaluator.prepare_shown(theory.node(node).unwrap(), theory.shown_path(path).unwrap());
        (evaluator.run_template(), evaluator.answer().value.unwrap().joined())
    };
    assert_eq!(ask("A", "pl nom"), (Outcome::Value, "kät".into()));
    assert_eq!(ask("A", "pl gen").0, Outcome::NoValue);
    assert_eq!(ask("E", "pl gen"), (Outcome::Value, "käk".into()));
}

#[test]
fn a_rule_that_reads_from_the_right_needs_no_machine() {
    let lexicon = r#"
        C: <> == NOUN <sg> == Implode:<Reverse:<UMLAUT:<um Reverse:<Explode:<"<root>" .> .> .> .> .>.
        A: <> == C <root> == жukatak.
        B: <> == C <root> == tik."#;
    let theory = Theory::from_text(RULES.to_owned() + lexicon).unwrap();
    let mut evaluator = theory.evaluator();
    evaluator.prepare_shown(theory.node("A").unwrap(), theory.shown_path("sg nom").unwrap());
    assert_eq!(evaluator.run_template(), Outcome::Value);
    assert_eq!(evaluator.answer().value.unwrap().joined(), "жukatäk");
}
