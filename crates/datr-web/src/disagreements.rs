//! Where the theory and the table differ.

use std::collections::BTreeMap;

use datr_eval::Mismatch;
use datr_syntax::parse_query;
use serde_json::{Value, json};

/// So many disagreements are listed. The others are shown with their lexemes.
pub(crate) const MOST_LISTED: usize = 100;

/// The facts that the theory does not give, by the name of their node.
#[derive(Debug, Default)]
pub(crate) struct Disagreements(pub(crate) BTreeMap<String, Vec<Mismatch>>);

impl Disagreements {
    pub(crate) fn new(mismatches: Vec<Mismatch>) -> Self {
        let mut by_node = BTreeMap::<_, Vec<_>>::new();
        for mismatch in mismatches {
            let node = parse_query(&mismatch.query).ok().flatten().map(|it| it.node.into_owned());
            if let Some(node) = node {
                by_node.entry(node).or_default().push(mismatch);
            }
        }
        Self(by_node)
    }

    pub(crate) fn of(&self, node: &str) -> Vec<Value> {
        self.0.get(node).into_iter().flatten().map(disagreement).collect()
    }
}

pub(crate) fn disagreement(mismatch: &Mismatch) -> Value {
    let query = parse_query(&mismatch.query).ok().flatten();
    json!({
        "node": query.as_ref().map(|query| &query.node),
        "cell": query.as_ref().and_then(|query| query.path.as_deref()).unwrap_or_default(),
        "expected": mismatch.expected,
        "text": mismatch.to_string(),
    })
}
