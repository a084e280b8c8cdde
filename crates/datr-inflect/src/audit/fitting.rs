//! Fitting the networks that weigh doubts.

use super::auditor::{Auditor, feature_names};
use super::index::Index;
use super::{Reason, Spoilt, doubt, screen};
use crate::{Trial, Weights};

impl Spoilt {
    /// A trial for each form about which there is some doubt.
    pub fn trials(&self) -> Vec<Trial> {
        let (index, mut trials) = (Index::new(&self.table), Vec::new());
        let mut auditor = Auditor::new(&index);
        for lexeme in screen::unusual_lexemes(&index) {
            for ((entry, _), assessment) in index.forms(lexeme).zip(auditor.assess(lexeme)) {
                let Some(inputs) = doubt::inputs(&assessment.doubts) else { continue };
                let form = index.suspect((lexeme, entry), String::new(), 0.0, Reason::Unexpected);
                // A mistake is to be found even if what was meant is not.
                let row = |meant| assessment.doubts.iter().position(|it| it.expected == meant);
                let right = self.original(&form).map(|meant| row(meant).unwrap_or(0));
                trials.push(Trial { inputs, right: right.unwrap_or(assessment.doubts.len()) });
            }
        }
        trials
    }
}

/// The audit's weights that do best on `trials`.
pub fn fit(trials: &[&Trial]) -> Weights {
    const PASSES: usize = 4;
    Weights::with_names(trials, feature_names(), PASSES)
}
