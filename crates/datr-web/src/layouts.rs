//! The layouts that the page offers for a table.

use datr_table::Kind;
use serde_json::{Value, json};

use crate::reply::{Outcome, plain};

/// The layouts that a table may be said to have.
pub(crate) fn layouts() -> Outcome {
    let layout = |kind: Kind| json!({ "option": kind.option(), "description": kind.description() });
    plain(Value::from_iter(Kind::ALL.map(layout)))
}
