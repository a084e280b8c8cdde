//! Theories from tables that cut their own forms.

use std::collections::BTreeSet;

use datr_eval::Theory;
use datr_induce::Options;
use datr_table::{Input, Kind};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;

use crate::seeded;

/// The theory of rows that are each a lemma, a form and tags, with spaces between them.
fn induce(rows: &str, options: &Options) -> String {
    let morphs = vec!["-".into()];
    let reading = datr_table::Options { kind: Some(Kind::UniMorph), morphs, ..Default::default() };
    let input = Input::text("table", rows.replace(' ', "\t").replace(',', "\n").replace('_', " "));
    let (table, _) = datr_table::read(&[input], &reading).unwrap();
    datr_induce::induce_table(&table, options).unwrap().text
}

/// Each shown value, with a hyphen between its atoms.
fn values(text: &str) -> BTreeSet<String> {
    let theory = Theory::from_text(text).unwrap();
    let (mut evaluator, mut values) = (theory.evaluator(), BTreeSet::new());
    for node in theory.shown_nodes() {
        evaluator.for_each_answer(node, |answer| {
            values.insert(Vec::from_iter(answer.value.unwrap().iter()).join("-"));
        });
    }
    values
}

#[track_caller]
fn assert_has(text: &str, equations: &[&str]) {
    equations.iter().for_each(|it| assert!(text.contains(it), "no `{it}` in\n{text}"));
}

#[test]
fn the_stem_is_what_belongs_to_the_lexeme() {
    let rows =
        "ire i-mus PL,ire i-re INF,amare ama-mus PL,amare ama-re INF,dare da-mus PL,dare da-re INF";
    assert_has(&induce(rows, &Options::default()), &["<root> == i.", "<root> == ama."]);
}

#[test]
fn the_parts_of_a_compound_are_one_root() {
    let rows = "teacup tea-cup SG,teacup tea-cup-s PL,cat cat SG,cat cat-s PL,dog dog-s PL";
    assert_has(&induce(rows, &Options::default()), &["<root> == tea cup."]);
}

#[test]
fn an_affix_keeps_its_slot_though_no_form_fills_them_all() {
    let cells = ["ha-u-X NEG;2", "ha-tu-X NEG;1", "u-na-X PRS;2", "tu-na-X PRS;1", "u-li-X PST;2"];
    let rows =
        ["som", "pik"].map(|it| cells.map(|cell| format!("{it} {},", cell.replace('X', it))));
    let text = induce(&rows.concat().concat(), &Options::default());
    assert_eq!(
        text.lines().filter(|it| it.trim_end_matches('.').ends_with("== u")).count(),
        1,
        "{text}"
    );
}

#[test]
fn a_form_without_cuts_is_cut_only_as_others_bear_out() {
    let rows =
        "cat cat SG,cat cat-s PL,dog dog SG,dog dogs PL,bus bus SG,goose goose SG,goose geese PL";
    let found = values(&induce(rows, &Options::default()));
    assert!(
        found.iter().eq(["bus", "cat", "cat-s", "dog", "dog-s", "geese", "goose"]),
        "{found:?}"
    );
}

#[test]
fn a_predicted_form_is_cut_too() {
    let rows = "ev ev SG,ev ev-ler PL,ev ev-ler-de PL;LOC,el el SG,el el-ler PL";
    let text = induce(rows, &Options { predict: true, ..Options::default() });
    assert!(values(&text).contains("el-ler-de"), "{text}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_morph_is_an_atom_in_any_order_of_rows(
        forms in btree_map(
            (select(&["ta", "tak", "a", "ki"][..]), select(&["N;SG", "N;PL", "N;PL;LOC", "V;PST"][..])),
            vec(select(&["ta", "tak", "a", "ki", "k", "é"][..]), 2..5),
            1..14,
        ),
    ) {
        let row = |((lemma, tags), morphs): (&(&str, &str), &Vec<&str>)| format!("{lemma} {} {tags}", morphs.join("-"));
        let mut rows: Vec<String> = forms.iter().map(row).collect();
        let text = induce(&rows.join(","), &Options::default());
        prop_assert_eq!(values(&text), forms.values().map(|it| it.join("-")).collect(), "{}", text);
        rows.reverse();
        prop_assert_eq!(induce(&rows.join(","), &Options::default()), text);
    }

    #[test]
    fn any_forms_give_an_exact_theory(
        rows in vec(("[ab]{1,2}(-[ab]|_a)?", "[ab]([ab|∅é]|-|_[ab]){0,5}", "N;SG|N;PL|V;PST"), 1..12),
        predict: bool,
    ) {
        let rows: String = rows.iter().map(|(lemma, form, tags)| format!("{lemma} {form} {tags},")).collect();
        let text = induce(&rows, &Options { predict, ..Options::default() });
        prop_assert_eq!(Theory::from_text(&text).unwrap().check(), [], "{}", text);
    }
}
