//! Queries that never end, and long ones that do.

use datr_eval::{Limit, NoValue, Theory};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::check;

/// The length of the value of `A` for a path of `length` atoms `a`.
fn run(theory: &str, length: usize) -> Result<usize, NoValue> {
    let theory = Theory::from_text(theory).unwrap();
    theory.evaluator().query("A", vec!["a"; length]).map(|value| value.ids().len())
}

#[test]
fn loops_are_proved() {
    for theory in [
        "A: <> == A.",
        "A: <> == x B y. B: <> == \"A\".",
        "A: <> == <a>.",
        "A: <> == x <a b> y.",
        "A: <> == \"<root>\".",
        "A: <> == <<>>.",
        "#uses Gpath. A: <> == Gpath:<.> x. Gpath: <> == A.",
    ] {
        assert_eq!(run(theory, 1), Err(NoValue::Loop), "{theory}");
    }
}

#[test]
fn explosions_reach_a_limit() {
    assert_eq!(run("A: <> == x y z w <a> == <> <>.", 60), Err(NoValue::Limit(Limit::Atoms)));
    assert_eq!(run("A: <> == <a> == <> <>.", 60), Err(NoValue::Limit(Limit::Steps)));
    let doubling_atom = "#uses Implode. A: <> == B:<x>. B: <$x> == <Implode:<$x $x .> .>.";
    assert_eq!(run(doubling_atom, 0), Err(NoValue::Limit(Limit::Steps)));
}

#[test]
fn long_honest_recursion_works() {
    assert_eq!(run("A: <> == <$x> == $x <>.", 100_000), Ok(100_000));
    assert_eq!(run("A: <> == <$x> == <> $x.", 100_000), Ok(100_000));
    assert_eq!(run("A: <> == <a> == b <b> <b> == <>.", 100_000), Ok(100_000));
    let chain: String =
        (0..10_000).map(|level| format!("N{level}: <> == N{} x. ", level + 1)).collect();
    assert_eq!(run(&format!("A: <> == N0. {chain} N10000: <> == ."), 0), Ok(10_000));
}

#[test]
fn a_path_that_grows_for_a_while_is_no_loop() {
    let long = "a ".repeat(3_000);
    assert_eq!(run(&format!("A: <> == <a> <{long}> == done."), 0), Ok(1));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Each equation shortens the path or moves an `a` rightwards, so every query ends, though the
    /// long stretches of one atom make its contexts look alike.
    #[test]
    fn a_query_that_ends_is_never_called_a_loop(
        swap in select(vec!["<b a>", "\"<b a>\"", "x \"B:<b a>\"", "B:<b a> y"]),
        skip in select(vec!["<>", "\"B:<>\" z", "B:<> \"B:<.>\""]),
        stretches in proptest::collection::vec((select(vec!["a", "b"]), 0..600_usize), 1..6),
    ) {
        let theory = format!("A: <> == <a b> == {swap} <$x> == {skip}. B: <> == A.");
        let theory = Theory::from_text(theory).unwrap();
        let path = stretches.iter().flat_map(|&(atom, count)| vec![atom; count]);
        prop_assert_eq!(theory.evaluator().query("A", path).err(), None);
    }
}

#[test]
fn a_shown_path_of_a_lexeme_has_the_same_limits() {
    let (roots, root) = (r#""<root>" "#.repeat(90), "a ".repeat(120_000));
    let theory = format!(
        "#show <f>. C: <f> == {roots}. A: <> == C <root> == {root}. B: <> == C <root> == b."
    );
    check(&theory, &[("A f", "no value: evaluation grows past 10 million atoms")]);
}
