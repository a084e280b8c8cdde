//! A perceptron with one hidden layer for the next edit. It needs more examples than the regression,
//! but finds out which letters and tags behave alike.

mod cues;
mod lessons;
mod training;

use std::array;

use rustc_hash::FxHashMap;

use self::cues::find_cues;
use super::choices::{CHOICES, Choices, Odds};
use super::input::{Input, State};
use super::judge::Judge;
use crate::numbers::{add_scaled, dot, noise};

/// The number of hidden units.
const WIDTH: usize = 128;

/// So many sums fit in registers.
const BLOCK: usize = 64;

#[derive(Debug)]
pub(super) struct Perceptron {
    /// By the hash of a cue, the number of its embedding.
    numbers: FxHashMap<u64, u32>,
    embeddings: Vec<Layer>,
    /// The weights of each column.
    outputs: Vec<Layer>,
}

/// A number for each hidden unit. It starts a cache line, so that no vector straddles two.
#[derive(Debug)]
#[repr(align(64))]
struct Layer([f32; WIDTH]);

/// A perceptron, and what it makes of one state.
struct Reading<'a> {
    perceptron: &'a Perceptron,
    choices: &'a Choices,
    hidden: Layer,
}

impl Perceptron {
    pub(super) fn judge<'a>(&'a self, choices: &'a Choices) -> impl Judge {
        Reading { perceptron: self, choices, hidden: Layer::ZERO }
    }

    /// The sum of the embeddings of `cues`, rectified. Training must inline this to widen it.
    #[inline(always)]
    fn hidden(&self, cues: &[u32]) -> Layer {
        let mut hidden = Layer::ZERO;
        for (block, units) in hidden.0.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut sums = [0.0; BLOCK];
            for &cue in cues {
                let blocks = self.embeddings[cue as usize].0.as_chunks::<BLOCK>().0;
                add_scaled(&mut sums, &blocks[block], 1.0);
            }
            for (unit, sum) in units.iter_mut().zip(sums) {
                *unit = if sum > 0.0 { sum } else { 0.0 };
            }
        }
        hidden
    }

    #[inline(always)]
    fn scores(&self, hidden: &Layer, choices: &Choices, choice: usize) -> Odds {
        let (mut scores, vacant) = (Odds::default(), choices.vacant(choice));
        for (option, weights) in self.outputs[CHOICES[choice].clone()].iter().enumerate() {
            if !vacant.contains(&option) {
                scores[option] = dot(&hidden.0, &weights.0);
            }
        }
        scores
    }
}

impl Layer {
    const ZERO: Self = Self([0.0; WIDTH]);

    fn random(seed: usize, size: f32) -> Self {
        Self(array::from_fn(|unit| size * noise(seed as u64, unit as u64)))
    }
}

impl Judge for Reading<'_> {
    fn look(&mut self, input: &Input, state: &State) {
        let mut cues = Vec::with_capacity(64);
        find_cues(input, state, |cue| cues.extend(self.perceptron.numbers.get(&cue.hash)));
        self.hidden = self.perceptron.hidden(&cues);
    }

    fn scores(&self, choice: usize) -> Odds {
        self.perceptron.scores(&self.hidden, self.choices, choice)
    }
}
