//! Planted languages: a random grammar prints a table, and induction must find one as short, in
//! which words that it never saw get plain entries.

#![allow(clippy::unwrap_used, reason = "a failed test should panic")]

mod sounds;

use datr_eval::Theory;
use datr_extend::{New, extend};
use datr_induce::{Induced, Options, induce_table};
use datr_table::{Input, Table};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const ROOT: &str = "[ptkbdgmnslr][aeiou][ptkbdgmnslr]([aeiou][ptkbdgmnslr]?){1,2}";
const MORPH: &str = "[ptkmnslrwj]?[aeiou][ptkmns]?";

/// How many words are held out.
const UNSEEN: usize = 10;

/// A wide table whose last rows are held out.
struct Language {
    header: String,
    rows: Vec<String>,
    attributes: usize,
    /// The number of its morphs and rules.
    size: usize,
}

impl Language {
    fn table(&self, rows: &[String]) -> Table {
        let text = format!("{}\n{}\n", self.header, rows.join("\n"));
        datr_table::read(&[Input::text("planted.csv", text)], &Default::default()).unwrap().0
    }

    fn induce(&self) -> Induced {
        induce_table(&self.table(&self.rows[..self.rows.len() - UNSEEN]), &Options::default())
            .unwrap()
    }

    fn assert_is_found(&self) {
        let Induced { text, .. } = self.induce();
        let grammar = text.split_once("% Lexemes.").unwrap().0.matches("==").count();
        assert!(
            2 * grammar <= 3 * self.size + 20,
            "{grammar} equations for {}:\n{text}",
            self.size
        );

        let (old, unseen) =
            (Theory::from_text(&text).unwrap(), self.table(&self.rows[self.rows.len() - UNSEEN..]));
        let extended =
            extend(&old, New::Table(&unseen), &mut |_, _| Err(String::new())).unwrap().text;
        let new = Theory::from_text(&extended).unwrap();
        let is_plain = |node: &&_| {
            let is_old = |node| old.node(new.node_name(node)).is_some();
            !is_old(**node)
                && new.class_of(**node).is_some_and(is_old)
                && new.definitions(**node).len() == 2 + self.attributes
        };
        assert!(10 * new.nodes().iter().filter(is_plain).count() >= 9 * UNSEEN, "{extended}");
    }
}

/// Up to four features, each with a slot before or after the root. Its first value may be unmarked.
fn agglutinative() -> impl Strategy<Value = Language> {
    let slot = (btree_set(MORPH, 2..=4), any::<bool>(), any::<bool>(), any::<u8>());
    (vec(slot, 1..=4), roots(30)).prop_map(|(slots, roots)| {
        let mut cells = vec![(Vec::new(), Vec::new())];
        for (feature, (morphs, is_prefix, is_first_bare, distance)) in
            ["ka", "lo", "mu", "ni"].iter().zip(&slots)
        {
            let mark = |(tags, affixes): &(Vec<String>, Vec<_>),
                        (value, morph): (usize, &String)| {
                let morph =
                    if value == 0 && *is_first_bare { String::new() } else { morph.clone() };
                (
                    [&tags[..], &[format!("{feature}{value}")]].concat(),
                    [&affixes[..], &[(*distance, *is_prefix, morph)]].concat(),
                )
            };
            cells = cells
                .iter()
                .flat_map(|cell| morphs.iter().enumerate().map(move |it| mark(cell, it)))
                .collect();
        }
        cells.iter_mut().for_each(|(_, affixes)| affixes.sort_by_key(|it| it.0));
        let row = |root: &String| {
            let attach = |word: String, (_, is_prefix, morph): &(u8, bool, String)| {
                if *is_prefix { format!("{morph}{word}") } else { word + morph }
            };
            let forms = cells.iter().map(|(_, affixes)| affixes.iter().fold(root.clone(), attach));
            Vec::from_iter([root.clone()].into_iter().chain(forms)).join(",")
        };
        Language {
            header: format!(
                "lemma,{}",
                Vec::from_iter(cells.iter().map(|(tags, _)| tags.join("."))).join(",")
            ),
            rows: roots.iter().map(row).collect(),
            attributes: 0,
            size: slots.iter().map(|slot| slot.0.len()).sum(),
        }
    })
}

/// Five declensions, in which the accusative is the genitive of animates and else the nominative.
/// The only animates of the last are among the words held out.
fn fusional() -> impl Strategy<Value = Language> {
    const CASES: [&str; 5] = ["nom", "gen", "dat", "ins", "loc"];
    let endings = btree_set(MORPH, 2 * CASES.len()).prop_map(Vec::from_iter).prop_shuffle();
    (vec(endings, 5), roots(70), vec(any::<bool>(), 70)).prop_map(
        |(declensions, roots, animates)| {
            let row = |(index, root): (usize, &String)| {
                let (endings, is_unseen) = (&declensions[index % 5], index >= roots.len() - UNSEEN);
                let is_animate = if index % 5 == 4 { is_unseen } else { animates[index] };
                let number = |endings: &[String]| {
                    let all = endings.iter().chain([&endings[usize::from(is_animate)]]);
                    Vec::from_iter(all.map(|ending| format!("{root}{ending}"))).join(",")
                };
                let (singular, plural) = endings.split_at(CASES.len());
                let animacy = if is_animate { "anim" } else { "inan" };
                format!("{root}{},{animacy},{},{}", endings[0], number(singular), number(plural))
            };
            let cells = ["sg", "pl"].map(|number| {
                Vec::from_iter(CASES.iter().chain(&["acc"]).map(|case| format!("{case}.{number}")))
                    .join(",")
            });
            Language {
                header: format!("lemma,animacy,{}", cells.join(",")),
                rows: roots.iter().enumerate().map(row).collect(),
                attributes: 1,
                size: 5 * 2 * CASES.len() + 1,
            }
        },
    )
}

fn roots(count: usize) -> impl Strategy<Value = Vec<String>> {
    btree_set(ROOT, count).prop_map(Vec::from_iter).prop_shuffle()
}

impl std::fmt::Debug for Language {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}\n{}", self.header, self.rows.join("\n"))
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Config::with_cases(40) })]

    #[test]
    fn slots_are_found_in_any_order(language in agglutinative()) {
        language.assert_is_found();
    }

    #[test]
    fn declensions_are_found_with_one_rule_of_animacy(language in fusional()) {
        language.assert_is_found();
        let Induced { text, classes, .. } = language.induce();
        prop_assert!(classes <= 6 && text.matches("\"<animacy>\"").count() == 1, "{}", text);
    }
}
