//! Forms that have moved one cell along, as when a field is deleted from a row or put in.
//!
//! This goes by their endings alone, so it also serves for a word with an irregular stem.

use datr_morph::Alphabet;
use datr_table::CellId;
use rustc_hash::FxHashMap;

use super::assessment::Assessment;
use super::index::Index;
use super::paradigms::Paradigm;
use super::rows::{DISORDER, UNFORESEEN};
use super::{Reason, Suspect};
use crate::numbers::{ln, logistic};

/// A shift must account for at least this many forms that are a surprise where they stand.
const LEAST_SURPRISES: usize = 3;

/// A form, by its position in the paradigm, and the cell next to its own.
#[derive(Clone, Copy)]
struct Step {
    position: usize,
    home: CellId,
    /// The log of how much likelier its ending is there.
    gain: f32,
}

/// The forms of the stretch of `paradigm` that would gain most by moving, if a shift is likely.
pub(super) fn shifted(
    index: &Index,
    paradigm: &Paradigm,
    assessments: &[Assessment],
    alphabet: &Alphabet,
) -> Vec<Suspect> {
    let is_surprise = |step: &&Step| assessments[step.position].is_surprise();
    if assessments.iter().filter(|it| it.is_surprise()).count() < LEAST_SURPRISES {
        return Vec::new();
    }
    let stretches = [-1, 1].map(|direction| best_stretch(index, paradigm, direction));
    let Some((gain, steps)) = stretches.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) else {
        return Vec::new();
    };
    let confidence = logistic(ln(DISORDER) + gain);
    if confidence < 0.5 || steps.iter().filter(is_surprise).count() < LEAST_SURPRISES {
        return Vec::new();
    }
    let arrivals: FxHashMap<CellId, usize> =
        steps.iter().map(|it| (it.home, it.position)).collect();
    let suspect = |&Step { position, home, .. }: &Step| {
        let entry = paradigm.entries[position];
        // The form at one end of the stretch is lost, so the lemma must supply it.
        let expected = match arrivals.get(&entry.cell) {
            Some(&from) => paradigm.forms[from].text.to_owned(),
            None => alphabet.write(&assessments[position].from_lemma.first()?.0),
        };
        let reason = Reason::Shifted(Some(index.cell_name(home)));
        let is_wrong = expected != paradigm.forms[position].text;
        is_wrong.then(|| index.suspect((paradigm.rank, entry), expected, confidence, reason))
    };
    steps.iter().filter_map(suspect).collect()
}

/// The consecutive steps in `direction` with the greatest sum of gains, and that sum.
fn best_stretch(index: &Index, paradigm: &Paradigm, direction: isize) -> (f32, Vec<Step>) {
    let step = |position: usize| {
        let (cell, text) = (paradigm.entries[position].cell, paradigm.forms[position].text);
        let home = index.cell_at(index.column(cell).checked_add_signed(direction)?)?;
        let fit = |cell| ln(index.share_ending_like(cell, text, paradigm.rank) + UNFORESEEN);
        Some(Step { position, home, gain: fit(home) - fit(cell) })
    };
    let column = |step: &Step| index.column(paradigm.entries[step.position].cell);
    let mut steps: Vec<Step> = (0..paradigm.forms.len()).filter_map(step).collect();
    steps.sort_by_key(column);
    steps.dedup_by_key(|step| column(step));
    let (mut best, mut start, mut sum) = ((0.0, 0..0), 0, 0.0);
    for (at, step) in steps.iter().enumerate() {
        if sum <= 0.0 || column(&steps[at - 1]) + 1 != column(step) {
            (start, sum) = (at, 0.0);
        }
        sum += step.gain;
        if sum > best.0 {
            best = (sum, start..at + 1);
        }
    }
    (best.0, steps[best.1].to_vec())
}
