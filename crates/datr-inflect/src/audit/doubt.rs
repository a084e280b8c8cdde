//! Whether a form is a mistake for another, or only irregular.
//!
//! Networks like the inflector's decide. Their weights are the same for every language, and
//! `examples/fit_audit.rs` fits them on tables that are spoilt on purpose.

use std::sync::LazyLock;

use datr_morph::Unit;

use super::index::{Index, around};
use super::judge::{MOST_COMPARED, Verdict};
use super::paradigms::Paradigm;
use super::{Analogy, Reason};
use crate::features::{Inputs, Name, count};
use crate::network::Ensemble;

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
    let innocence = probabilities.pop()?;
    let (_, doubt) = probabilities.into_iter().zip(doubts).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((1.0 - innocence, doubt))
}

/// A row for each of `doubts`, if there are any, and a last one for the form being right.
pub(super) fn inputs(doubts: &[Doubt]) -> Option<Inputs> {
    let row = |doubt: &Doubt| doubt.features.iter().map(|&(_, value)| value).collect();
    let rows: Vec<Vec<f32>> = doubts.iter().map(row).collect();
    Some(Inputs::new(Vec::new(), &rows, rows.first()?.len()))
}

/// Adds to each doubt what the verdicts on the lexeme's other forms show. A slip stands alone,
/// whereas an irregular word surprises in several cells, often in the same way.
pub(super) fn compare(index: &Index, paradigm: &Paradigm, verdicts: &mut [Verdict]) {
    for (position, form) in paradigm.forms.iter().enumerate() {
        let mut doubts = std::mem::take(&mut verdicts[position].doubts);
        if doubts.is_empty() {
            continue;
        }
        let others = around(position, MOST_COMPARED, verdicts.len());
        let others = others.map(|at| (&paradigm.forms[at], &verdicts[at]));
        let others: Vec<_> = others.filter(|(other, _)| other.cell != form.cell).collect();
        let twins: Vec<_> = others.iter().filter(|(it, _)| it.word == form.word).collect();
        let rightful = twins.iter().max_by(|a, b| a.1.probability.total_cmp(&b.1.probability));
        let surprises = others.iter().filter(|(_, it)| it.is_surprise()).count();
        let fit: f32 = others.iter().map(|(_, it)| it.probability).sum();
        for doubt in &mut doubts {
            let is_alike =
                |it: &Verdict| it.doubts.first().is_some_and(|it| it.change == doubt.change);
            let alike = others.iter().filter(|(_, verdict)| is_alike(verdict)).count();
            let has_expected = others.iter().any(|(it, _)| it.text == doubt.expected);
            doubt.add(
                "lexeme",
                [
                    ("forms", count(others.len())),
                    ("surprises", count(surprises)),
                    ("fit", (fit + 0.5) / (others.len() as f32 + 1.0)),
                    ("same_change", count(alike)),
                    ("has_twin", f32::from(rightful.is_some())),
                    ("twins", count(twins.len())),
                    ("twin_fits", rightful.map_or(0.0, |it| it.1.probability)),
                    ("has_expected", f32::from(has_expected)),
                ],
            );
            if let Some(cell) = rightful.and_then(|(twin, _)| twin.cell) {
                doubt.reason = Reason::OtherCell(index.cell_name(cell));
            }
        }
        verdicts[position].doubts = doubts;
    }
}

/// The name of each input of the networks.
#[cfg(any(test, feature = "fit"))]
pub(super) fn names() -> Vec<String> {
    // Every doubt has the same features, so any will do.
    let table = datr_table::Table::parse("a\tas\tPL\nb\tbs\tPL\nc\tcx\tPL\n").unwrap_or_default();
    let index = Index::new(&table);
    let doubts = super::judge::Judge::new(&index).verdicts(2).remove(0).doubts;
    crate::features::spelt_out(doubts[0].features.iter().map(|(name, _)| name))
}
