//! Induction of small, exact DATR theories from facts and inflection tables.

mod analysis;
mod criteria;
mod derivation;
mod error;
mod facts;
mod induced;
mod options;
mod progress;
mod rules;
mod search;
mod segment;
mod table;
mod units;
mod write;

pub use criteria::{Criteria, Criterion, UnknownCriterion};
pub use derivation::{Derivation, Rule, Step};
pub use error::Error;
pub use facts::{Facts, induce_facts};
pub use induced::Induced;
pub use options::Options;
pub use progress::{Progress, Stage};
pub use table::induce_table;
pub use write::names::{Names, name_part};
