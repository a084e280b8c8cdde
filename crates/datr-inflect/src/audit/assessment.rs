//! What is found of each form of a lexeme, and how those findings bear on each other.

use datr_morph::Word;

use super::Reason;
use super::doubt::Doubt;
use super::index::{Index, around};
use super::paradigms::{MOST_COMPARED, Paradigm};
use crate::features::count;

/// What the votes say of one form.
pub(super) struct Assessment {
    /// The probability of the form, given the rest of the table.
    pub(super) probability: f32,
    /// The forms that the lemma alone makes at all likely there, the likeliest first. They stand
    /// when many of the other forms are wrong.
    pub(super) from_lemma: Vec<(Word, f32)>,
    /// The forms that it may be a mistake for.
    pub(super) doubts: Vec<Doubt>,
}

impl Assessment {
    /// Whether the rest of the table makes the form unlikely.
    pub(super) fn is_surprise(&self) -> bool {
        self.probability < 0.2
    }
}

/// Adds to each doubt what the assessments of the lexeme's other forms show. A slip stands alone,
/// whereas an irregular word surprises in several cells, often in the same way.
pub(super) fn compare(index: &Index, paradigm: &Paradigm, assessments: &mut [Assessment]) {
    for (position, form) in paradigm.forms.iter().enumerate() {
        let mut doubts = std::mem::take(&mut assessments[position].doubts);
        if doubts.is_empty() {
            continue;
        }
        let others = around(position, MOST_COMPARED, assessments.len());
        let others = others.map(|at| (&paradigm.forms[at], &assessments[at]));
        let others: Vec<_> = others.filter(|(other, _)| other.cell != form.cell).collect();
        let twins: Vec<_> = others.iter().filter(|(it, _)| it.word == form.word).collect();
        let rightful = twins.iter().max_by(|a, b| a.1.probability.total_cmp(&b.1.probability));
        let surprises = others.iter().filter(|(_, it)| it.is_surprise()).count();
        let fit: f32 = others.iter().map(|(_, it)| it.probability).sum();
        for doubt in &mut doubts {
            let is_alike =
                |it: &Assessment| it.doubts.first().is_some_and(|it| it.change == doubt.change);
            let alike = others.iter().filter(|(_, assessment)| is_alike(assessment)).count();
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
        assessments[position].doubts = doubts;
    }
}
