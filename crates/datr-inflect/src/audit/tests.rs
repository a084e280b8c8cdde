use datr_table::Table;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

#[test]
fn the_weights_are_those_of_these_features() {
    crate::network::assert_fitted(doubt::WEIGHTS, auditor::feature_names(), "fit_audit");
}

#[test]
fn each_kind_of_slip_is_named() {
    use datr_table::Spelling::{Letters, Phonemes};
    let slip =
        |meant, typed, spelling| Slip::between(meant, typed, spelling).map(|it| it.to_string());
    for (meant, typed, spelling, words) in [
        ("rosam", "rosa", Letters, "it lacks `m`"),
        ("rosam", "ros\u{ad}am", Letters, "it has an extra U+00AD"),
        ("rosā", "rosa", Letters, "it has `a` for `ā`"),
        ("rosam", "rsoam", Letters, "it has `so` the wrong way round"),
        ("r eː ks", "r e ks", Phonemes, "it has `e` for `eː`"),
    ] {
        assert_eq!(slip(meant, typed, spelling).as_deref(), Some(words));
    }
    assert_eq!(slip("rosam", "rosīs", Letters), None);
}

/// Rows of two classes, of which `odd` replace some forms or add variants.
fn rows(stems: &[String], odd: &[(usize, String, bool)]) -> Vec<String> {
    let mut rows = Vec::new();
    for (stem, endings) in
        stems.iter().zip([["a", "ae", "am", "is"], ["us", "i", "um", "os"]].iter().cycle())
    {
        let cells = endings.iter().zip(["N;NOM;SG", "N;GEN;SG", "N;ACC;SG", "N;ACC;PL"]);
        rows.extend(cells.map(|(it, tags)| {
            [format!("{stem}{}", endings[0]), format!("{stem}{it}"), tags.into()]
        }));
    }
    for (at, form, is_variant) in odd {
        let at = at % rows.len();
        rows.extend(is_variant.then(|| rows[at].clone()));
        rows[at][1].clone_from(form);
    }
    rows.iter().map(|row| row.join("\t") + "\n").collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn suspects_are_ranked_whatever_the_order_of_rows_and_include_the_quick_one(
        stems in prop::collection::vec("[ptkr][aeo][mnl]{1,2}", 1..40),
        odd in prop::collection::vec((any::<usize>(), "[aаeptm\u{301}]{1,6}", any::<bool>()), 0..5),
    ) {
        let mut rows = rows(&stems, &odd);
        let table = Table::parse(&rows.concat()).unwrap();
        let found = suspects(&table);
        prop_assert!(found.is_sorted_by(|a, b| a.confidence >= b.confidence));
        for suspect in &found {
            prop_assert!(suspect.form != suspect.expected && suspect.confidence < 1.0);
        }
        if let Some(quick) = quick_suspect(&table) {
            let likely = found.iter().filter(|it| it.is_likely());
            let mut forms = likely.flat_map(|it| it.others.iter().chain([it]));
            prop_assert!(forms.any(|it| (it.place, &it.form) == (quick.place, &quick.form)));
        }
        rows.reverse();
        let gist = |it: &Suspect| (it.lemma.clone(), it.form.clone(), it.confidence, it.why());
        let reversed = suspects(&Table::parse(&rows.concat()).unwrap());
        prop_assert_eq!(Vec::from_iter(found.iter().map(gist)), Vec::from_iter(reversed.iter().map(gist)));
    }
}
