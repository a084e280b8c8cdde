//! Whether a form is a mistake for another, or only irregular.
//!
//! Networks like the inflector's decide. Their weights are the same for every language, and
//! `examples/fit_audit.rs` fits them on tables that are spoilt on purpose.

use std::sync::LazyLock;

use datr_morph::Unit;

use super::{Analogy, Reason};
use crate::features::Name;
use crate::network::{Ensemble, Inputs};

pub(super) const WEIGHTS: &str = include_str!("weights.txt");

static FITTED: LazyLock<Ensemble> = LazyLock::new(|| Ensemble::parse(WEIGHTS));

/// That a form may be a mistake for `expected`.
pub(super) struct Doubt {
    pub(super) expected: String,
    pub(super) reason: Reason,
    pub(super) analogy: Option<Analogy>,
    pub(super) features: Vec<(Name, f32)>,
    /// What the form lacks of the one expected, and what it has instead.
    pub(super) change: [Vec<Unit>; 2],
}

impl Doubt {
    pub(super) fn add<const N: usize>(
        &mut self,
        group: &'static str,
        values: [(&'static str, f32); N],
    ) {
        self.features.extend(values.map(|(name, value)| ((group, name), value)));
    }
}

/// The probability that any of `doubts` about one form is right, and the likeliest of them.
pub(super) fn gravest(doubts: Vec<Doubt>) -> Option<(f32, Doubt)> {
    let mut probabilities = FITTED.probabilities(&inputs(&doubts)?);
    let none_right = probabilities.pop()?;
    let (_, doubt) = probabilities.into_iter().zip(doubts).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((1.0 - none_right, doubt))
}

/// A row for each of `doubts`, if there are any, and a last one for the form being right.
pub(super) fn inputs(doubts: &[Doubt]) -> Option<Inputs> {
    let row = |doubt: &Doubt| doubt.features.iter().map(|&(_, value)| value).collect();
    let rows: Vec<Vec<f32>> = doubts.iter().map(row).collect();
    Some(Inputs::new(Vec::new(), &rows, rows.first()?.len()))
}
