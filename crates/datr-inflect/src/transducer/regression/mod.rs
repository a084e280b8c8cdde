//! A logistic regression for the next edit, over hashed combinations of circumstances. It learns
//! from a single example, but sees no likeness between two combinations.

mod features;
mod store;

use self::features::find_features;
use self::store::{Rows, Store};
use super::choices::{CHOICES, Choices, Decision, Odds};
use super::derivation::Derivation;
use super::gate::CopyGate;
use super::input::{Input, State};
use super::judge::Judge;
use crate::numbers::shuffle;

/// An edit foreseen with this probability has little left to teach, and rests for so many passes.
const SURE: f32 = 0.95;
const REST: u8 = 3;

#[derive(Debug)]
pub(super) struct Regression {
    store: Store,
    /// The share of examples that it spelt right on first sight, towards the end of the first pass.
    pub(super) accuracy: f32,
}

impl Regression {
    pub(super) fn new(
        derivations: Vec<Derivation>,
        choices: &Choices,
        gate: &CopyGate,
        passes: usize,
    ) -> Self {
        let bits = (derivations.len().max(1).ilog2() + 12).min(20);
        let mut regression = Self { store: Store::new(bits), accuracy: 0.0 };
        // Each example, and for each of its edits how many more passes may skip it.
        let rests = |derivation: &Derivation| {
            let rest =
                |(state, edit)| u8::MAX * u8::from(gate.foresees(&derivation.input, &state, edit));
            Vec::from_iter(derivation.steps().map(rest))
        };
        let mut lessons: Vec<_> = derivations.into_iter().map(|it| (rests(&it), it)).collect();
        let mut rows = Rows::default();
        for pass in 0..passes {
            let rate = 0.05 * (1.0 - 0.8 * pass as f32 / passes as f32);
            let train = |(index, (rests, derivation)): (usize, &mut (Vec<u8>, Derivation))| {
                // Some examples pose as being of an unseen cell, so that single tags learn the work.
                derivation.input.is_seen_cell = index % 3 > 0;
                regression.train(derivation, rests, choices, rate, &mut rows)
            };
            let odds: Vec<f32> = lessons.iter_mut().enumerate().map(train).collect();
            if pass == 0 {
                let late = &odds[odds.len() / 2..];
                regression.accuracy = late.iter().sum::<f32>() / (late.len() + 1) as f32;
            }
            shuffle(&mut lessons, pass as u64);
        }
        regression
    }

    pub(super) fn judge(&self) -> impl Judge {
        (self, Rows::default())
    }

    /// Learns from one example, and gives the probability that it had.
    fn train(
        &mut self,
        derivation: &Derivation,
        rests: &mut [u8],
        choices: &Choices,
        rate: f32,
        rows: &mut Rows,
    ) -> f32 {
        let mut probability = 1.0;
        for ((state, edit), rest) in derivation.steps().zip(rests) {
            if *rest > 0 {
                *rest -= 1;
                continue;
            }
            self.find_rows(&derivation.input, &state, rows);
            let correct = |decision| self.correct(rows, choices, decision, rate);
            let sureness: f32 = choices.decisions(edit).map(correct).product();
            *rest = if sureness > SURE { REST } else { 0 };
            probability *= sureness;
        }
        probability
    }

    /// Moves the weights towards the `right` option, and gives the probability that it had.
    fn correct(&mut self, rows: &mut Rows, choices: &Choices, right: Decision, rate: f32) -> f32 {
        let choice = right.choice.into();
        let (sureness, errors) = right.errors(choices.normalise(choice, self.scores(rows, choice)));
        for (column, error) in errors.filter(|(_, error)| error.abs() > 0.03) {
            self.store.admit(rows);
            self.store.add(rows, column, -rate * error);
        }
        sureness
    }

    fn find_rows(&self, input: &Input, state: &State, rows: &mut Rows) {
        find_features(input, state, &mut rows.hashes);
        self.store.locate(rows);
    }

    fn scores(&self, rows: &Rows, choice: usize) -> Odds {
        let (columns, mut scores) = (&CHOICES[choice], Odds::default());
        match columns.len() {
            ..=8 => self.store.sums::<8>(rows, columns.start, &mut scores),
            9..=16 => self.store.sums::<16>(rows, columns.start, &mut scores),
            _ => self.store.sums::<32>(rows, columns.start, &mut scores),
        }
        scores
    }
}

impl Judge for (&Regression, Rows) {
    fn look(&mut self, input: &Input, state: &State) {
        self.0.find_rows(input, state, &mut self.1);
    }

    fn scores(&self, choice: usize) -> Odds {
        self.0.scores(&self.1, choice)
    }
}
