//! The weighing of evidence: a small network that scores a candidate's row of features.
//!
//! Its weights are the same for every language. `examples/fit.rs` makes `weights.txt`.

use std::sync::LazyLock;

use crate::features::Row;
use crate::numbers::{add_scaled, softmax};

/// The widths of the two hidden layers.
pub(crate) const FIRST: usize = 64;
pub(crate) const SECOND: usize = 16;

pub(crate) static FITTED: LazyLock<Network> = LazyLock::new(|| {
    let numbers = include_str!("weights.txt").split_ascii_whitespace();
    Network(numbers.filter_map(|number| number.parse().ok()).collect())
});

/// The output's weights, then the second layer's and the first's. In a layer, the bias of each
/// unit comes first, and then its weight for each input in turn.
#[derive(Clone, Debug)]
pub(crate) struct Network(pub(crate) Vec<f32>);

/// What each layer made of one row.
#[cfg_attr(not(feature = "fit"), expect(dead_code, reason = "only fitting looks inside"))]
pub(crate) struct Activity {
    pub(crate) first: [f32; FIRST],
    pub(crate) second: [f32; SECOND],
    pub(crate) score: f32,
}

impl Network {
    /// Where the second layer's weights and the first's start.
    pub(crate) const LAYERS: [usize; 2] = [SECOND, SECOND + (1 + FIRST) * SECOND];

    /// The probability that each row is the right one.
    pub(crate) fn probabilities(&self, rows: &[Row]) -> Vec<f32> {
        let fits = |row: &Row| self.0.len() == Self::LAYERS[1] + (1 + row.len()) * FIRST;
        debug_assert!(rows.iter().all(fits), "the features have changed: fit the weights again");
        let mut scores: Vec<f32> = rows.iter().map(|row| self.run(row).score).collect();
        softmax(&mut scores);
        scores
    }

    pub(crate) fn run(&self, row: &[f32]) -> Activity {
        let first = layer(&self.0[Self::LAYERS[1]..], row);
        let second = layer(&self.0[Self::LAYERS[0]..], &first);
        let score = second.iter().zip(&self.0).map(|(unit, weight)| unit * weight).sum();
        Activity { first, second, score }
    }
}

fn layer<const N: usize>(weights: &[f32], inputs: &[f32]) -> [f32; N] {
    let mut sums = [0.0; N];
    for (weights, &input) in weights.as_chunks::<N>().0.iter().zip([1.0].iter().chain(inputs)) {
        add_scaled(&mut sums, weights, input);
    }
    sums.map(|sum| sum.max(0.0))
}
