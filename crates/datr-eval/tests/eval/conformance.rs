//! The answers that Sussex DATR gives.

use datr_eval::Theory;
use datr_syntax::parse_query;

/// Asks the query on each line of `expected`, and expects that line as the answer.
fn assert_answers(theory: &str, expected: &str) {
    let theory = Theory::from_text(theory).expect("the theory parses");
    let mut evaluator = theory.evaluator();
    for line in expected.lines() {
        let query = line.trim_start_matches("% ").split_inclusive('>').next().unwrap_or(line);
        let query = parse_query(query).ok().flatten().expect("the line starts with a query");
        let _ = evaluator.query(&query.node, query.path.unwrap_or_default());
        assert_eq!(evaluator.answer().to_string(), line);
    }
}

#[test]
fn generated_theories_agree_with_sussex() {
    assert_answers(
        include_str!("../../../../fixtures/conformance/random.dtr"),
        include_str!("../../../../fixtures/conformance/random.expected"),
    );
}

#[test]
fn library_nodes_agree_with_sussex() {
    assert_answers(
        include_str!("../../../../fixtures/conformance/library.dtr"),
        include_str!("../../../../fixtures/conformance/library.expected"),
    );
}
