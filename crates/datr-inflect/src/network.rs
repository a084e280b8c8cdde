//! The weighing of evidence: small networks that score a candidate by its features.
//!
//! Their weights are the same for every language. `examples/fit` makes `weights.txt`, which has a
//! line for each input of each layer: its name, and then its weight for each unit. A blank line
//! ends a network.

use std::sync::LazyLock;

use crate::numbers::{add_scaled, largest, softmax};

/// The widths of the two hidden layers.
pub(crate) const FIRST: usize = 64;
pub(crate) const SECOND: usize = 16;

const WEIGHTS: &str = include_str!("weights.txt");

pub(crate) static FITTED: LazyLock<Ensemble> = LazyLock::new(|| Ensemble::parse(WEIGHTS));

/// Networks fitted from different starts. Their mean is steadier than any one of them.
#[derive(Clone, Debug)]
pub(crate) struct Ensemble(pub(crate) Vec<Network>);

/// The output's weights, then the second layer's and the first's. In a layer, the biases come
/// first, and then the weights of each input in turn.
#[derive(Clone, Debug)]
pub(crate) struct Network(pub(crate) Vec<f32>);

/// The inputs of the network for one question.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs {
    /// What is the same for all candidates.
    pub(crate) shared: Vec<f32>,
    /// A row for each candidate, and a last one that stands for none of them being right.
    rows: Vec<f32>,
    width: usize,
}

/// What each layer made of one row.
#[cfg_attr(not(feature = "fit"), expect(dead_code, reason = "only fitting looks inside"))]
pub(crate) struct Activity {
    pub(crate) first: [f32; FIRST],
    pub(crate) second: [f32; SECOND],
    pub(crate) score: f32,
}

impl Inputs {
    /// Each of `candidates` is a row of so many `columns`.
    pub(crate) fn new(shared: Vec<f32>, candidates: &[Vec<f32>], columns: usize) -> Self {
        let width = columns + 1;
        let mut rows = Vec::with_capacity(width * (candidates.len() + 1));
        let mut greatest = vec![f32::MIN; columns];
        for row in candidates {
            rows.extend_from_slice(row);
            rows.push(0.0);
            greatest.iter_mut().zip(row).for_each(|(top, &value)| *top = largest([*top, value]));
        }
        rows.extend(greatest);
        rows.push(1.0);
        Self { shared, rows, width }
    }

    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.rows.chunks(self.width)
    }
}

impl Ensemble {
    pub(crate) fn parse(weights: &str) -> Self {
        let network = |text: &str| {
            let numbers = text.lines().flat_map(|line| line.split(' ').skip(1));
            Network(numbers.filter_map(|number| number.parse().ok()).collect())
        };
        Self(weights.split_terminator("\n\n").map(network).collect())
    }

    /// The probability that each row is the right one.
    pub(crate) fn probabilities(&self, inputs: &Inputs) -> Vec<f32> {
        let mut scores = vec![0.0; inputs.rows().len()];
        for network in &self.0 {
            for (score, activity) in scores.iter_mut().zip(network.run(inputs)) {
                *score += activity.score / self.0.len() as f32;
            }
        }
        softmax(&mut scores);
        scores
    }
}

impl Network {
    /// Where the second layer's weights and the first's start.
    pub(crate) const LAYERS: [usize; 2] = [SECOND, SECOND + (1 + FIRST) * SECOND];

    pub(crate) fn run(&self, inputs: &Inputs) -> impl Iterator<Item = Activity> {
        let [second, first] = Self::LAYERS.map(|start| &self.0[start..]);
        let shared = weigh(biases(first), &first[FIRST..], &inputs.shared);
        let of_rows = &first[(1 + inputs.shared.len()) * FIRST..];
        inputs.rows().map(move |row| {
            let first = weigh(shared, of_rows, row).map(|sum| sum.max(0.0));
            let second = weigh(biases(second), &second[SECOND..], &first).map(|sum| sum.max(0.0));
            let score = second.iter().zip(&self.0).map(|(unit, weight)| unit * weight).sum();
            Activity { first, second, score }
        })
    }
}

/// The name of each line of a network with these `inputs`, and how many weights it has.
#[cfg(any(test, feature = "fit"))]
pub(crate) fn layout(inputs: Vec<String>) -> Vec<(String, usize)> {
    let hidden = (0..FIRST).map(|unit| format!("first.{unit}"));
    let second = ["output", "second.bias"].map(str::to_owned).into_iter().chain(hidden);
    let first = ["first.bias".to_owned()].into_iter().chain(inputs);
    second.map(|name| (name, SECOND)).chain(first.map(|name| (name, FIRST))).collect()
}

fn biases<const N: usize>(layer: &[f32]) -> [f32; N] {
    std::array::from_fn(|unit| layer[unit])
}

fn weigh<const N: usize>(mut sums: [f32; N], weights: &[f32], inputs: &[f32]) -> [f32; N] {
    for (weights, &input) in weights.as_chunks::<N>().0.iter().zip(inputs) {
        if input != 0.0 {
            add_scaled(&mut sums, weights, input);
        }
    }
    sums
}

/// Fails unless `weights` were fitted for these `inputs`. The `example` would fit them again.
#[cfg(test)]
pub(crate) fn assert_fitted(weights: &str, inputs: Vec<String>, example: &str) {
    let line =
        |line: &str| line.split_once(' ').map(|it| (it.0.to_owned(), it.1.split(' ').count()));
    let (fitted, needed): (Vec<_>, _) = (weights.lines().map_while(line).collect(), layout(inputs));
    let difference = (0..).find(|&at| at >= needed.len() || fitted.get(at) != needed.get(at));
    assert!(
        fitted == needed,
        "weights.txt was fitted for other features: it has {:?} where {:?} is needed. \
         Run the example `{example}`, as its first lines say.",
        difference.and_then(|at| fitted.get(at)),
        difference.and_then(|at| needed.get(at)),
    );
    let size: usize = needed.iter().map(|line| line.1).sum();
    assert!(Ensemble::parse(weights).0.iter().all(|network| network.0.len() == size));
    let mut seen = std::collections::BTreeSet::new();
    needed.iter().for_each(|(name, _)| assert!(seen.insert(name), "two inputs are {name}"));
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_weights_are_those_of_these_features() {
        super::assert_fitted(super::WEIGHTS, crate::subject::feature_names(), "fit");
    }
}
