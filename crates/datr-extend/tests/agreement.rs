//! `check` and `--extend` see the same lexemes and cells, in any theory and table.

#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};

use datr_eval::Theory;
use datr_extend::{Error, New};
use datr_lexicon::{Lexicon, citation_form};
use datr_table::{Input, Kind, Options, Role, Table, Value};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

const LEMMAS: [&str; 6] = ["kat", "ice cream", "öl", "l'a", "bank", "ox"];
const COLUMNS: [&str; 7] = ["sg", "pl", "gen sg", "pl gen", "du", "gloss", "gender"];
const ATTRIBUTES: [&str; 2] = ["gloss", "gender"];

/// For each lexeme, its lemma and what it has in each cell.
type Dump = Vec<(String, BTreeMap<Vec<String>, String>)>;

fn table() -> impl Strategy<Value = Table> {
    let field = select(&["@", "@", "@s", "@s", "@en", "x", "", "-"][..]);
    let rows = vec((select(&LEMMAS[..]), vec(field, COLUMNS.len())), 1..5);
    (subsequence(&COLUMNS[1..], 0..4), rows).prop_map(|(columns, rows)| {
        let mut text = format!("lemma,{}\n", [&["sg"], &columns[..]].concat().join(","));
        for (lemma, fields) in rows {
            text += &format!("{lemma},{}\n", [&["@"], &fields[..columns.len()]].concat().join(","))
                .replace('@', lemma);
        }
        let attributes = columns.iter().filter(|it| ATTRIBUTES.contains(it));
        let attributes = attributes.map(|it| it.to_string()).collect();
        let options = Options { kind: Some(Kind::Wide), attributes, ..Options::default() };
        datr_table::read(&[Input::text("table", text)], &options).unwrap().0
    })
}

/// A theory as people write them: with comments, no lemmas, and defaults that reach too far.
fn written_theory() -> impl Strategy<Value = String> {
    let default =
        select(&["<sg> == \"<root>\"", "<> == \"<root>\" % any cell\n <root> == UNDEF"][..]);
    let extra = select(
        &["", "<pl> == % odd\n x", "<gloss> == x", "<gender> == m", "<pl> == \"<sg>\" % too\n"][..],
    );
    let lexemes = subsequence(
        &[
            ("Kat", "kat"),
            ("Ice_cream", "'ice cream'"),
            ("Öl", "öl"),
            ("Bank1", "bank"),
            ("Bank2", "bank"),
        ][..],
        1..5,
    );
    let shown = select(&["<sg> <pl>", "<sg> <pl> <pl gen> <gloss>"][..]);
    (default, lexemes, vec(extra, 5), shown).prop_map(|(default, lexemes, extras, shown)| {
        let lexemes = lexemes.iter().zip(extras).map(|((name, root), extra)| {
            format!("{name}: <> == N <root> == {root} {extra}. % {name}\n")
        });
        let lexemes: String = lexemes.collect();
        format!("% Nouns\nN: {default} <pl> == \"<root>\" s.\n{lexemes}#show {shown}.\n#hide N.\n")
    })
}

fn theory() -> impl Strategy<Value = String> {
    let induce =
        |table: Table| datr_induce::induce_table(&table, &Default::default()).unwrap().text;
    prop_oneof![written_theory(), table().prop_map(induce)]
}

fn dump(theory: &Theory) -> Dump {
    let mut evaluator = theory.evaluator();
    let lexeme = |node| {
        let mut cells = BTreeMap::new();
        evaluator.for_each_answer(node, |answer| {
            let tags = BTreeSet::from_iter(answer.path.to_vec());
            cells.insert(Vec::from_iter(tags), answer.value.unwrap().joined());
        });
        (citation_form(&mut evaluator, node), cells)
    };
    theory.shown_nodes().into_iter().map(lexeme).collect()
}

/// The dump of `old` with each lexeme of `table` written over its node, or added.
fn expected_dump(old: &Theory, table: &Table) -> Dump {
    use datr_lexicon::Identity::{Differing, Given};
    let (mut expected, nodes) = (dump(old), old.shown_nodes());
    for (lexeme, identity) in table.lexemes.iter().zip(Lexicon::new(old).correspond(table).lexemes)
    {
        let position = if let Given(node) | Differing(node) = identity {
            nodes.iter().position(|&it| it == node).unwrap()
        } else {
            expected.push((lexeme.lemma.to_string(), BTreeMap::new()));
            expected.len() - 1
        };
        for entry in &lexeme.entries {
            let tags = table.cells[entry.cell.index()].tags.iter().map(|tag| tag.to_string());
            let (tags, cells) =
                (Vec::from_iter(BTreeSet::from_iter(tags)), &mut expected[position].1);
            match &entry.value {
                Value::Form(form) => _ = cells.insert(tags, form.to_string()),
                Value::Defective => _ = cells.remove(&tags),
                Value::Unknown => {}
            }
        }
    }
    expected
}

/// An attribute that a theory stated without showing it comes into view with its column.
fn forms_only(mut dump: Dump, table: &Table) -> Dump {
    for cell in table.cells.iter().filter(|cell| cell.role == Role::Attribute) {
        dump.iter_mut().for_each(|(_, cells)| cells.retain(|tags, _| *tags != cell.tags));
    }
    dump.sort();
    dump
}

fn comments(text: &str) -> BTreeSet<&str> {
    text.lines().filter_map(|line| Some(line.split_once('%')?.1)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 600, ..Default::default() })]

    #[test]
    fn check_passes_exactly_when_extending_adds_nothing(text in theory(), table in table()) {
        let old = Theory::from_text(&text).unwrap();
        let passes = |theory: &Theory| Lexicon::new(theory).check(&table).mismatches.is_empty();
        let extend = |theory| datr_extend::extend(theory, New::Table(&table), &mut |_, _| Err(String::new()));
        let extended = match extend(&old) {
            Err(Error::AmbiguousHomonym { .. }) => { prop_assert!(!passes(&old)); return Ok(()); }
            outcome => outcome.unwrap().text,
        };
        prop_assert_eq!(passes(&old), extended == text, "{}", extended);

        let new = Theory::from_text(&extended).unwrap();
        prop_assert!(passes(&new), "{}", extended);
        prop_assert_eq!(&extend(&new).unwrap().text, &extended);
        prop_assert_eq!(forms_only(dump(&new), &table), forms_only(expected_dump(&old, &table), &table), "{}", extended);
        prop_assert!(comments(&extended).is_superset(&comments(&text)), "{}", extended);
    }
}
