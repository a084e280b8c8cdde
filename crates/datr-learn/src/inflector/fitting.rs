//! Fitting the weights that all languages share.

use std::fmt::Write;

use datr_table::{Table, Value};

use super::evidence::Evidence;
use super::features::describe;
use super::network::{FIRST, Network, SECOND};
use super::numbers::{add_scaled, mix, shuffle, softmax};
use super::tags::Tags;
use super::{Inflector, Known};

/// A question with a known answer, and the evidence for each candidate.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The rows one after another, the last standing for none of the candidates.
    features: Vec<f32>,
    rows: usize,
    right: usize,
    pub spelt: [bool; 2],
    pub words: Vec<String>,
}

impl Trial {
    /// A trial for each form of `hidden`.
    pub fn for_each_form(inflector: &Inflector, hidden: &Table) -> Vec<Self> {
        let mut trials = Vec::new();
        for lexeme in &hidden.lexemes {
            let subject = inflector.subject(&lexeme.lemma, &[] as &[Known]);
            for entry in &lexeme.entries {
                let Value::Form(answer) = &entry.value else { continue };
                let tags = Tags::new(&hidden.cells[entry.cell as usize].tags);
                if subject.paradigm.position(tags.key).is_some() {
                    continue;
                }
                let mut evidence = Evidence::gather(inflector, &subject.alphabet, &subject.paradigm, &tags);
                let candidates = evidence.shortlist();
                let rows = describe(&mut evidence, &candidates);
                let is_right = |&candidate: &u32| subject.alphabet.write(evidence.pool.word(candidate)) == *answer;
                let right = candidates.iter().position(is_right).unwrap_or(candidates.len());
                let spelt = [0, 1].map(|d| (0..candidates.len()).max_by(|&a, &b| rows[a][64 + 4 * d].total_cmp(&rows[b][64 + 4 * d])) == Some(right));
                let mut words: Vec<String> = candidates.iter().map(|&c| subject.alphabet.write(evidence.pool.word(c))).collect();
                words.push(format!("{} {} {} [{}]", lexeme.lemma, answer, hidden.cells[entry.cell as usize].tags.join(";"), subject.paradigm.forms.len()));
                trials.push(Self { features: rows.concat(), rows: rows.len(), right, spelt, words });
            }
        }
        trials
    }

    /// Whether the right form is among the candidates.
    pub fn is_winnable(&self) -> bool {
        self.right + 1 < self.rows
    }

    fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.features.chunks(self.features.len() / self.rows)
    }
}

/// Weights for the inflector.
#[derive(Clone, Debug)]
pub struct Weights(Network);

impl Weights {
    /// Maximises the likelihood of the right answers, by Adam with weight decay.
    pub fn fit(trials: &[&Trial], passes: usize) -> Self {
        const BATCH: usize = 128;
        let width = trials.first().map_or(0, |trial| trial.features.len() / trial.rows);
        let size = Network::LAYERS[1] + (1 + width) * FIRST;
        let random = |index| (mix(mix(7, index), 0) >> 40) as f32 / (1 << 23) as f32 - 1.0;
        let mut network = Network((0..size as u64).map(|index| 0.2 * random(index)).collect());
        let (mut mean, mut square) = (vec![0.0f32; size], vec![0.0f32; size]);
        let mut trials = trials.to_vec();
        let (steps, mut step) = ((passes * trials.len().div_ceil(BATCH)) as f32, 0.0);
        for pass in 0..passes {
            shuffle(&mut trials, pass as u64);
            for batch in trials.chunks(BATCH) {
                let gradient = gradient(&network, batch);
                let rate = crate::knob("LR", 0.004) * (1.0 - step / steps) * (step / 100.0).min(1.0);
                let decay = crate::knob("WD", 0.05);
                step += 1.0;
                for (index, weight) in network.0.iter_mut().enumerate() {
                    mean[index] += 0.1 * (gradient[index] - mean[index]);
                    square[index] += 0.01 * (gradient[index] * gradient[index] + 1e-8 - square[index]);
                    *weight -= rate * (mean[index] / square[index].sqrt() + decay * *weight);
                    if mean[index].abs() < 1e-20 { mean[index] = 0.0; }
                }
            }
        }
        Self(network)
    }

    /// Whether these weights put the right form first, and their confidence in the first.
    pub fn judge(&self, trial: &Trial) -> (bool, f32, usize) {
        let rows: Vec<_> = trial.rows().map(<[f32]>::to_vec).collect();
        let probabilities = self.0.probabilities(&rows);
        let best = (0..trial.rows - 1).max_by(|&a, &b| probabilities[a].total_cmp(&probabilities[b]));
        best.map_or((false, 0.0, 0), |best| (best == trial.right, probabilities[best], best))
    }

    /// The content of `weights.txt`.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for (index, weight) in self.0.0.iter().enumerate() {
            let end = if (index + 1) % SECOND == 0 { '\n' } else { ' ' };
            let _ = write!(text, "{weight:.3}{end}");
        }
        text
    }
}

fn gradient(network: &Network, trials: &[&Trial]) -> Vec<f32> {
    let mut gradient = vec![0.0; network.0.len()];
    let [second_at, first_at] = Network::LAYERS;
    for trial in trials {
        let activities: Vec<_> = trial.rows().map(|row| network.run(row)).collect();
        let mut errors: Vec<f32> = activities.iter().map(|activity| activity.score).collect();
        softmax(&mut errors);
        errors[trial.right] -= 1.0;
        for ((row, activity), error) in trial.rows().zip(&activities).zip(errors) {
            if error.abs() < 0.002 {
                continue;
            }
            add_scaled(&mut gradient, &activity.second, error);
            let second: [f32; SECOND] = std::array::from_fn(|unit| {
                if activity.second[unit] > 0.0 { error * network.0[unit] } else { 0.0 }
            });
            let first: [f32; FIRST] = std::array::from_fn(|unit| {
                let weights = &network.0[second_at + (1 + unit) * SECOND..];
                let blame = second.iter().zip(weights).map(|(error, weight)| error * weight);
                if activity.first[unit] > 0.0 { blame.sum() } else { 0.0 }
            });
            add_layer(&mut gradient[second_at..first_at], &activity.first, &second);
            add_layer(&mut gradient[first_at..], row, &first);
        }
    }
    gradient
}

fn add_layer<const N: usize>(gradient: &mut [f32], inputs: &[f32], errors: &[f32; N]) {
    for (weights, &input) in gradient.as_chunks_mut::<N>().0.iter_mut().zip([1.0].iter().chain(inputs)) {
        add_scaled(weights, errors, input);
    }
}
