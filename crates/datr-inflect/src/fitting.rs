//! Fitting the weights that all languages share.

use std::fmt;

use datr_table::{Table, Value};
use rayon::prelude::*;

use crate::Inflector;
use crate::evidence::Evidence;
use crate::features;
use crate::network::{Ensemble, FIRST, Inputs, Network, SECOND, layout};
use crate::numbers::{add_scaled, mix, noise, shuffle, softmax};
use crate::subject::feature_names;

const NETWORKS: u64 = 3;

/// How often the inflector's networks go over the trials.
const PASSES: usize = 6;

/// A question with a known answer, and the evidence for each candidate.
#[derive(Clone, Debug)]
pub struct Trial {
    pub(crate) inputs: Inputs,
    /// The row of the right form, or else the last.
    pub(crate) right: usize,
}

impl Trial {
    /// A trial for each form of `hidden`.
    pub fn for_each_form(inflector: &Inflector, hidden: &Table) -> Vec<Self> {
        let mut trials = Vec::new();
        for lexeme in &hidden.lexemes {
            let subject = inflector.subject(&lexeme.lemma, &[]);
            for entry in &lexeme.entries {
                let Value::Form(answer) = &entry.value else { continue };
                let tags = inflector.corpus.contrasts.tags(&hidden.cells[entry.cell.index()].tags);
                if subject.paradigm.position(tags.key).is_some() {
                    continue;
                }
                let likeliest = subject.analyses(&tags).max_by(|a, b| a.1.total_cmp(&b.1));
                let paradigm = likeliest.map_or(&subject.paradigm, |(paradigm, _)| paradigm);
                let mut evidence = Evidence::gather(inflector, &subject.alphabet, paradigm, &tags);
                let shortlist = evidence.shortlist();
                let inputs = features::describe(&mut evidence, &shortlist).into_inputs();
                let right = shortlist.iter().position(|it| evidence.write(it.0) == *answer);
                trials.push(Self { inputs, right: right.unwrap_or(shortlist.len()) });
            }
        }
        trials
    }
}

/// Weights for the inflector, or for the audit.
#[derive(Clone, Debug)]
pub struct Weights {
    networks: Ensemble,
    layout: Vec<(String, usize)>,
}

impl Weights {
    /// The inflector's weights that do best on `trials`.
    pub fn fit(trials: &[&Trial]) -> Self {
        Self::with_names(trials, feature_names(), PASSES)
    }

    /// `names` are those of the inputs of `trials`, which are gone over in so many `passes`.
    pub(crate) fn with_names(trials: &[&Trial], names: Vec<String>, passes: usize) -> Self {
        let layout = layout(names);
        let size = layout.iter().map(|line| line.1).sum();
        let networks = (0..NETWORKS)
            .into_par_iter()
            .map(|seed| fit_network(trials.to_vec(), size, passes, seed));
        Self { networks: Ensemble(networks.collect()), layout }
    }

    /// The share of `trials` in which these weights put the right form first.
    pub fn accuracy(&self, trials: &[Trial]) -> f64 {
        let is_won = |trial: &&Trial| {
            let mut odds = self.networks.probabilities(&trial.inputs);
            odds.pop();
            let best = odds.into_iter().enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
            best.is_some_and(|(best, _)| best == trial.right)
        };
        trials.iter().filter(is_won).count() as f64 / trials.len().max(1) as f64
    }
}

/// The content of `weights.txt`.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for network in &self.networks.0 {
            let mut weights = network.0.iter();
            for (name, width) in &self.layout {
                f.write_str(name)?;
                weights.by_ref().take(*width).try_for_each(|weight| write!(f, " {weight:.3}"))?;
                writeln!(f)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// Maximises the likelihood of the right answers, by Adam with weight decay.
fn fit_network(mut trials: Vec<&Trial>, size: usize, passes: usize, seed: u64) -> Network {
    const BATCH: usize = 128;
    const DECAY: f32 = 0.12;
    let mut network = Network((0..size as u64).map(|index| 0.15 * noise(seed, index)).collect());
    let (mut mean, mut square) = (vec![0.0f32; size], vec![0.0f32; size]);
    let (steps, mut step) = ((passes * trials.len().div_ceil(BATCH)) as f32, 0.0);
    for pass in 0..passes {
        shuffle(&mut trials, mix(seed, pass as u64));
        for batch in trials.chunks(BATCH) {
            let gradient = gradient(&network, batch);
            let rate = 0.003 * (1.0 - step / steps) * (step / 100.0).min(1.0);
            step += 1.0;
            for (index, weight) in network.0.iter_mut().enumerate() {
                mean[index] += 0.1 * (gradient[index] - mean[index]);
                square[index] += 0.01 * (gradient[index] * gradient[index] + 1e-8 - square[index]);
                *weight -= rate * (mean[index] / square[index].sqrt() + DECAY * *weight);
                // The mean of an idle unit would decay into subnormal numbers, which are slow.
                if mean[index].abs() < 1e-20 {
                    mean[index] = 0.0;
                }
            }
        }
    }
    // What is measured must be what `weights.txt` will hold.
    network.0.iter_mut().for_each(|weight| *weight = (*weight * 1e3).round() / 1e3);
    network
}

fn gradient(network: &Network, trials: &[&Trial]) -> Vec<f32> {
    let mut gradient = vec![0.0; network.0.len()];
    let [second_at, first_at] = Network::LAYERS;
    for trial in trials {
        let activities: Vec<_> = network.run(&trial.inputs).collect();
        let mut errors: Vec<f32> = activities.iter().map(|activity| activity.score).collect();
        softmax(&mut errors);
        // Slight errors are skipped for speed. The rest must still sum to zero, or all scores
        // drift up together until rounding swamps their differences.
        errors[trial.right] = 0.0;
        errors.iter_mut().filter(|error| **error < 0.002).for_each(|error| *error = 0.0);
        errors[trial.right] = -errors.iter().sum::<f32>();
        let (shared, mut of_all_rows) = (&trial.inputs.shared, [0.0; FIRST]);
        let rows = trial.inputs.rows().zip(&activities).zip(errors);
        for ((row, activity), error) in rows.filter(|&(_, error)| error != 0.0) {
            add_scaled(&mut gradient, &activity.second, error);
            let second: [f32; SECOND] = std::array::from_fn(|unit| {
                if activity.second[unit] > 0.0 { error * network.0[unit] } else { 0.0 }
            });
            let first: [f32; FIRST] = std::array::from_fn(|unit| {
                let weights = &network.0[second_at + (1 + unit) * SECOND..];
                let blame = second.iter().zip(weights).map(|(error, weight)| error * weight);
                if activity.first[unit] > 0.0 { blame.sum() } else { 0.0 }
            });
            add_scaled(&mut gradient[second_at..], &second, 1.0);
            add_inputs(&mut gradient[second_at + SECOND..], &activity.first, &second);
            add_inputs(&mut gradient[first_at + (1 + shared.len()) * FIRST..], row, &first);
            add_scaled(&mut of_all_rows, &first, 1.0);
        }
        add_scaled(&mut gradient[first_at..], &of_all_rows, 1.0);
        add_inputs(&mut gradient[first_at + FIRST..], shared, &of_all_rows);
    }
    gradient
}

fn add_inputs<const N: usize>(gradient: &mut [f32], inputs: &[f32], errors: &[f32; N]) {
    for (weights, &input) in gradient.as_chunks_mut::<N>().0.iter_mut().zip(inputs) {
        if input != 0.0 {
            add_scaled(weights, errors, input);
        }
    }
}
