//! Guesses from a few examples.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Lemmatiser, Paradigm};

/// Each example is a lemma and its forms, with commas between them. `_` is a gap.
fn lemmatiser(examples: &[impl AsRef<str>]) -> Lemmatiser {
    let paradigms = examples.iter().map(|example| {
        let mut words = example.as_ref().split(',');
        let lemma = words.next().unwrap();
        let forms = words.enumerate().filter(|it| it.1 != "_").collect();
        Paradigm { lemma, part_of_speech: None, class: 0, forms }
    });
    Lemmatiser::new(&Vec::from_iter(paradigms), Default::default())
}

#[track_caller]
fn check(examples: &[&str], form: &str, expected: (&str, usize)) {
    let guesses = lemmatiser(examples).guesser().guess(form, 1).likeliest;
    assert_eq!((guesses[0].lemma.as_str(), guesses[0].cell), expected);
}

#[test]
fn a_change_may_be_at_either_edge_or_inside() {
    check(&["soma,nisoma,tusoma", "pika,nipika,tupika"], "tucheza", ("cheza", 1));
    check(&["sulat,sumulat", "basa,bumasa"], "kumain", ("kain", 0));
    check(&["Ball,Bälle", "Gast,Gäste"], "Köpfe", ("Kopf", 0));
}

#[test]
fn an_unseen_particle_goes_back_to_the_front() {
    check(&["abholen,holt ab", "zumachen,macht zu"], "stellt weg", ("wegstellen", 0));
}

#[test]
fn an_accent_that_no_lemma_has_is_left_out() {
    check(&["rosa,rosa,rosā", "fama,fāma,fāmā"], "fābulā", ("fabula", 1));
}

#[test]
fn a_known_lemma_is_preferred_only_where_it_has_a_gap() {
    let regular = ["bake,baked,bakes", "walk,walked,walks", "jump,jumped,jumps"];
    check(&[&regular[..], &["plumpe,_,plumpes"]].concat(), "plumped", ("plumpe", 0));
    check(&[&regular[..], &["plumpe,plomp,plumpes"]].concat(), "plumped", ("plump", 0));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 200, ..Default::default() })]

    #[test]
    fn guesses_are_probabilities_that_do_not_depend_on_the_order_of_the_examples(
        mut examples in prop::collection::vec("[abé ]{1,4}(,[abé \u{301}]{1,5}){1,3}", 1..8),
        form in "[abcé ]{0,6}",
    ) {
        let guesses = |examples: &[String]| {
            let guesses = lemmatiser(examples).guesser().guess(&form, 100).likeliest;
            Vec::from_iter(guesses.into_iter().map(|it| (it.lemma, it.cell, it.confidence)))
        };
        let first = guesses(&examples);
        prop_assert!(first.is_sorted_by(|a, b| a.2 >= b.2));
        prop_assert!(first.iter().map(|it| it.2).sum::<f32>() <= 1.001);
        examples.reverse();
        prop_assert_eq!(first, guesses(&examples));
    }
}
