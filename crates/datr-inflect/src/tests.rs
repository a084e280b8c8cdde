//! What holds of the inflector's guesses, whatever the examples.

use datr_table::Table;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::Inflector;

fn learn(pairs: impl IntoIterator<Item = (String, String)>) -> Inflector {
    let rows = pairs.into_iter().map(|(lemma, form)| format!("{lemma}\t{form}\tN;PL\n"));
    Inflector::new(&Table::parse(&rows.collect::<String>()).unwrap())
}

fn plurals(inflector: &Inflector, lemma: &str) -> Vec<String> {
    let guesses = inflector.subject(lemma, &[]).inflect(&["n", "pl"]);
    guesses.into_iter().map(|guess| guess.form).collect()
}

fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

/// A few words that change at both ends.
fn examples() -> impl Strategy<Value = Vec<(String, String)>> {
    let pair = ("[ptk][aoā][ptk]", "[ao]?", "(ge)?", "(s|ēn|im)").prop_map(
        |(stem, lost, prefix, suffix)| (format!("{stem}{lost}"), format!("{prefix}{stem}{suffix}")),
    );
    vec(pair, 1..6)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn forms_take_the_case_of_the_word(pairs in examples(), word in "[ptkd][aoā][ptkd][ao]?") {
        let inflector = learn(pairs);
        for recase in [str::to_uppercase, capitalised] {
            let expected: Vec<_> = plurals(&inflector, &word).iter().map(|it| recase(it)).collect();
            prop_assert_eq!(plurals(&inflector, &recase(&word)), expected);
        }
    }

    #[test]
    fn the_case_that_lemmas_are_cited_in_leaves_no_trace(
        pairs in examples(),
        word in "[bd][aoā][bd][ao]?",
    ) {
        let expected = plurals(&learn(pairs.clone()), &word);
        for recase in [str::to_uppercase, capitalised] {
            let inflector = learn(pairs.iter().map(|(lemma, form)| (recase(lemma), form.clone())));
            prop_assert_eq!(plurals(&inflector, &word).remove(0), &*expected[0]);
            prop_assert_eq!(plurals(&inflector, &recase(&word)).remove(0), &*expected[0]);
        }
    }

    #[test]
    fn a_letter_that_no_example_loses_is_kept(
        pairs in vec(("[a-m]{2,5}", "[a-m]{2,5}"), 1..4),
        word in "[n-z]{1,5}",
    ) {
        for form in plurals(&learn(pairs), &word) {
            let mut letters = form.chars();
            prop_assert!(word.chars().all(|letter| letters.any(|it| it == letter)), "{form}");
        }
    }
}
