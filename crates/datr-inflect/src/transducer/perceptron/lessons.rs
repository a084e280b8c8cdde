//! The edits of the examples, laid out to be gone over many times.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cues::find_cues;
use crate::numbers::{mix, shuffle};
use crate::transducer::derivation::Derivation;
use crate::transducer::edits::Edit;
use crate::transducer::gate::CopyGate;

/// A cue that may be hidden, and is met this seldom, is hidden half of the remaining time too.
const SELDOM: f32 = 6.0;

/// One edit to be learnt.
pub(super) struct Lesson {
    /// Its part of [`Cues::numbers`].
    cues: Range<usize>,
    pub(super) edit: Edit,
    /// Whether the next pass may skip it.
    pub(super) is_resting: bool,
}

/// The cues of all lessons.
pub(super) struct Cues {
    /// In the order of the lessons, since fetching them at random takes a fifth of the time.
    numbers: Vec<u32>,
    /// By number, how many times in 256 a cue is hidden.
    dropouts: Vec<u8>,
    pub(super) by_hash: FxHashMap<u64, u32>,
}

/// A lesson for each edit that `gate` leaves to others, shuffled.
pub(super) fn plan(derivations: &[Derivation], gate: &CopyGate) -> (Vec<Lesson>, Cues) {
    let (mut lessons, mut as_met) = (Vec::new(), Vec::new());
    let mut counts = IndexMap::<u64, (f32, f32), FxBuildHasher>::default();
    for derivation @ Derivation { input, .. } in derivations {
        for (state, edit) in derivation.steps().filter(|(at, it)| !gate.foresees(input, at, *it)) {
            let start = as_met.len();
            find_cues(input, &state, |cue| {
                let entry = counts.entry(cue.hash);
                as_met.push(entry.index() as u32);
                entry.or_insert((cue.dropout, 0.0)).1 += 1.0;
            });
            lessons.push(Lesson { cues: start..as_met.len(), edit, is_resting: false });
        }
    }
    shuffle(&mut lessons, 0);
    let mut numbers = Vec::with_capacity(as_met.len());
    for lesson in &mut lessons {
        let start = numbers.len();
        numbers.extend_from_slice(&as_met[lesson.cues.clone()]);
        lesson.cues = start..numbers.len();
    }
    let dropout = |&(least, count): &(f32, f32)| {
        let trust = if least > 0.0 { count / (count + SELDOM) } else { 1.0 };
        (256.0 * (1.0 - (1.0 - least) * trust)) as u8
    };
    let dropouts = counts.values().map(dropout).collect();
    (lessons, Cues { numbers, dropouts, by_hash: counts.into_keys().zip(0..).collect() })
}

impl Cues {
    /// Replaces the content of `shown` with the cues of `lesson` that `seed` does not hide.
    pub(super) fn show(&self, lesson: &Lesson, seed: u64, shown: &mut Vec<u32>) {
        shown.resize(lesson.cues.len(), 0);
        let mut count = 0;
        // A branch here could not be foreseen.
        for (index, &cue) in (0..).zip(&self.numbers[lesson.cues.clone()]) {
            shown[count] = cue;
            count += usize::from((mix(seed, index) >> 56) as u8 >= self.dropouts[cue as usize]);
        }
        shown.truncate(count);
    }
}
