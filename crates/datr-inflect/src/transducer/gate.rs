//! A very small model of whether the next edit is a plain copy, as most are. Where it is sure, the
//! large models are spared.

use super::derivation::Derivation;
use super::edits::Edit;
use super::input::{Input, State};
use crate::numbers::{logistic, mix};

/// Below this chance of a change, the gate is sure.
const SLIGHT: f32 = 0.02;

/// There are two to this power weights.
const BITS: u32 = 16;

#[derive(Debug)]
pub(super) struct CopyGate(Vec<f32>);

impl CopyGate {
    pub(super) fn new(derivations: &[Derivation], passes: usize) -> Self {
        let mut gate = Self(vec![0.0; 1 << BITS]);
        for derivation in (0..passes).flat_map(|_| derivations) {
            for (state, edit) in derivation.steps() {
                if let Some(indices) = features(&derivation.input, &state) {
                    let error = gate.chance_of_change(indices) - f32::from(edit.code() != 0);
                    indices.iter().for_each(|&index| gate.0[index] -= 0.3 * error);
                }
            }
        }
        gate
    }

    /// The chance of anything but a copy, if it is slight.
    pub(super) fn slight_chance(&self, input: &Input, state: &State) -> Option<f32> {
        Some(self.chance_of_change(features(input, state)?)).filter(|&chance| chance < SLIGHT)
    }

    /// Whether `edit` is a copy that the gate is sure of, so that no other model need learn it.
    pub(super) fn foresees(&self, input: &Input, state: &State, edit: Edit) -> bool {
        edit.code() == 0 && self.slight_chance(input, state).is_some()
    }

    fn chance_of_change(&self, indices: [usize; 8]) -> f32 {
        logistic(indices.iter().map(|&index| self.0[index]).sum::<f32>() - 2.0)
    }
}

/// A few features that are enough to tell that nothing will happen here, unless the answer is
/// already plainly no.
fn features(input: &Input, state: &State) -> Option<[usize; 8]> {
    let ahead = input.ahead[state.position];
    let left = (input.lemma.len() - state.position) as u64;
    if left == 0 || !state.has_just_copied() || input.hints(state).any(|(_, edit)| edit != 0) {
        return None;
    }
    let (last, place) = (state.written & 0xffff, u64::from(ahead.vowels << 2 | ahead.words));
    let mut index = 0;
    let features = [
        (left.min(8), place),
        (ahead.units >> 48, place),
        (ahead.units >> 32, last),
        (ahead.units, 0),
        (ahead.shape.into(), state.shape & 3),
        (left.min(8), input.endings[1]),
        (state.position.min(5) as u64, last),
        (left.min(6), input.tags.key),
    ];
    Some(features.map(|(a, b)| {
        index += 1;
        (mix(mix(index << 8, a), b) >> (64 - BITS)) as usize
    }))
}
