//! Training the perceptron, by stochastic gradient descent.

use std::array;

use multiversion::multiversion;

use super::lessons::{Cues, Lesson, plan};
use super::{Layer, Perceptron};
use crate::numbers::{add_scaled, mix, shuffle};
use crate::transducer::choices::{COLUMNS, Choices};
use crate::transducer::derivation::Derivation;
use crate::transducer::edits::Edit;
use crate::transducer::gate::CopyGate;

/// It goes over its examples until it has seen about this many, within these bounds on the passes.
const EXAMPLES_SEEN: usize = 140_000;
const PASSES: (usize, usize) = (3, 36);

/// The rates of learning in the first pass. In the last they are about a fifth of this.
const EMBEDDING_RATE: f32 = 0.06;
const OUTPUT_RATE: f32 = 0.025;

/// A smaller error is not worth a step.
const NEGLIGIBLE: f32 = 0.005;

/// An edit foreseen with this probability rests for a pass.
const SURE: f32 = 0.98;

/// Lessons are shuffled in runs of this length, which lie together in memory.
const RUN: usize = 32;

impl Perceptron {
    pub(in crate::transducer) fn new(
        derivations: &[Derivation],
        choices: &Choices,
        gate: &CopyGate,
    ) -> Self {
        let (mut lessons, mut cues) = plan(derivations, gate);
        let numbers = std::mem::take(&mut cues.by_hash);
        let mut perceptron = Self {
            outputs: (0..COLUMNS).map(|seed| Layer::random(seed, 0.15)).collect(),
            embeddings: (0..numbers.len()).map(|cue| Layer::random(COLUMNS + cue, 0.1)).collect(),
            numbers,
        };
        let passes = (EXAMPLES_SEEN / derivations.len().max(1)).clamp(PASSES.0, PASSES.1);
        train(&mut perceptron, &mut lessons, &cues, choices, passes);
        perceptron
    }
}

/// Wider vectors change no result, as every sum is taken in a fixed order.
#[multiversion(targets("x86_64+avx2"))]
fn train(
    perceptron: &mut Perceptron,
    lessons: &mut [Lesson],
    cues: &Cues,
    choices: &Choices,
    passes: usize,
) {
    let mut runs: Vec<_> = lessons.chunks_mut(RUN).collect();
    let (mut shown, mut seed) = (Vec::new(), 0);
    for pass in 0..passes {
        let pace = 1.0 - 0.8 * pass as f32 / passes as f32;
        shuffle(&mut runs, pass as u64);
        for lesson in runs.iter_mut().flat_map(|run| run.iter_mut()) {
            lesson.is_resting = !lesson.is_resting && {
                seed = mix(seed, 0);
                cues.show(lesson, seed, &mut shown);
                step(perceptron, &shown, lesson.edit, choices, pace) > SURE
            };
        }
    }
}

/// Learns from one edit, and gives the probability that it had.
#[inline(always)]
fn step(
    perceptron: &mut Perceptron,
    cues: &[u32],
    edit: Edit,
    choices: &Choices,
    pace: f32,
) -> f32 {
    let (hidden, mut blame, mut probability) = (perceptron.hidden(cues), Layer::ZERO, 1.0);
    for right in choices.decisions(edit) {
        let choice = right.choice.into();
        let scores = perceptron.scores(&hidden, choices, choice);
        let (sureness, errors) = right.errors(choices.normalise(choice, scores));
        for (column, error) in errors.filter(|(_, error)| error.abs() > NEGLIGIBLE) {
            let weights = &mut perceptron.outputs[column].0;
            add_scaled(&mut blame.0, weights, error);
            add_scaled(weights, &hidden.0, -OUTPUT_RATE * pace * error);
        }
        probability *= sureness;
    }
    if probability < 1.0 - NEGLIGIBLE {
        let rate = |unit: usize| if hidden.0[unit] > 0.0 { -EMBEDDING_RATE * pace } else { 0.0 };
        let change = Layer(array::from_fn(|unit| rate(unit) * blame.0[unit]));
        for &cue in cues {
            add_scaled(&mut perceptron.embeddings[cue as usize].0, &change.0, 1.0);
        }
    }
    probability
}
