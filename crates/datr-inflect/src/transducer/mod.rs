//! A model that spells a form out from its lemma, edit by edit.
//!
//! A rule needs an example of the very cell and the very combination of changes. The transducer
//! instead learns which tags and which neighbouring letters call for each single edit, and so can
//! join a stem change seen in one cell to an ending seen in another. It is a logistic regression
//! over hashed features, trained on the user's examples.

mod context;
mod decoder;
mod edits;
mod endings;
mod store;

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashSet;

use self::context::{Input, State};
pub(crate) use self::decoder::Decoder;
use self::edits::Edit;
pub(crate) use self::edits::{Direction, is_short};
use self::endings::CitationEndings;
use self::store::{ROW, Rows, Store};
use crate::corpus::{Corpus, FormId};
use crate::numbers::{shuffle, softmax};
use datr_morph::{Kind, Unit};

/// The most examples that a transducer is trained on.
const EXAMPLES: usize = 30_000;

/// It goes over its examples until it has seen about this many, within these bounds on the passes.
const LESSONS: usize = 20_000;
const PASSES: (usize, usize) = (3, 10);

/// An edit foreseen with this probability has little left to teach.
const SURE: f32 = 0.95;

/// An edit is chosen in up to two steps, each among one range of a row of weights. The first is
/// among copying, deleting, doubling and inserting a mark, a vowel or a consonant; the other three
/// choose which. The last column of each of these stands for all units too rare to have their own.
const CHOICES: [Range<usize>; 4] = [0..6, 8..16, 16..32, 32..64];

/// The probability of each option of one choice, from the start of the array.
type Odds = [f32; ROW / 2];

#[derive(Debug)]
pub(crate) struct Transducer {
    direction: Direction,
    endings: CitationEndings,
    /// The units that the columns of each choice insert.
    units: [Vec<Unit>; 4],
    /// For each unit, its choice and its option there.
    options: Vec<(u8, u8)>,
    /// The units that some example's lemma loses. The weights alone would drop any letter that
    /// stands where those do, and make *doies* of *dog* after *city, cities*.
    deletable: FxHashSet<Unit>,
    store: Store,
    /// The share of examples that it spelt right on first sight, towards the end of the first pass.
    pub(crate) accuracy: f32,
    /// A far smaller model of whether the next edit is a plain copy, as most are. Where it is
    /// sure, the large one is spared.
    copy_gate: Vec<f32>,
}

/// An example, and for each of its edits how many more passes may skip it.
struct Derivation<'a> {
    input: Input<'a>,
    edits: Vec<(Edit, u8)>,
}

impl Transducer {
    pub(crate) fn new(corpus: &Corpus, direction: Direction) -> Self {
        let mut ids: Vec<FormId> =
            corpus.cells.values().flat_map(|cell| &cell.forms).copied().collect();
        ids.retain(|&id| is_short(&corpus.form(id).word) && is_short(&corpus.paradigm(id).lemma));
        shuffle(&mut ids, direction as u64);
        ids.truncate(EXAMPLES);
        // Only one of the two takes endings off, so that they seldom make the same mistake.
        let endings = match direction {
            Direction::Forwards => CitationEndings::new(corpus, &ids),
            Direction::Backwards => CitationEndings::default(),
        };
        let mut derivations: Vec<_> =
            ids.iter().filter_map(|&id| Derivation::new(corpus, id, direction, &endings)).collect();
        let mut transducer = Self::untrained(corpus, &derivations, direction, endings);

        let passes = (LESSONS / derivations.len().max(1)).clamp(PASSES.0, PASSES.1);
        for _ in 0..(passes + 1) / 3 {
            derivations.iter().for_each(|derivation| transducer.train_copy_gate(derivation));
        }
        let mut rows = Rows::default();
        for pass in 0..passes {
            // Some examples pose as being of an unseen cell, so that single tags learn the work.
            for (index, derivation) in derivations.iter_mut().enumerate() {
                derivation.input.is_seen_cell = index % 3 > 0;
            }
            let rate = 0.05 * (1.0 - 0.8 * pass as f32 / passes as f32);
            let train = |derivation: &mut Derivation| transducer.train(derivation, rate, &mut rows);
            let odds: Vec<f32> = derivations.iter_mut().map(train).collect();
            if pass == 0 {
                let late = &odds[odds.len() / 2..];
                transducer.accuracy = late.iter().sum::<f32>() / (late.len() + 1) as f32;
            }
            shuffle(&mut derivations, pass as u64);
        }
        transducer
    }

    fn untrained(
        corpus: &Corpus,
        derivations: &[Derivation],
        direction: Direction,
        endings: CitationEndings,
    ) -> Self {
        let mut counts: Vec<(Unit, usize)> =
            (0..corpus.alphabet.len() as Unit).map(|unit| (unit, 0)).collect();
        for (edit, _) in derivations.iter().flat_map(|derivation| &derivation.edits) {
            if let Edit::Insert(unit) = *edit {
                counts[unit as usize].1 += 1;
            }
        }
        counts.sort_by_key(|&(_, count)| Reverse(count));
        let mut units: [Vec<Unit>; 4] = Default::default();
        let mut options = vec![(0, 0); counts.len()];
        for (unit, count) in counts {
            let choice = match corpus.alphabet.kind(unit) {
                Kind::Accent | Kind::Gap => 1,
                Kind::Letter | Kind::Sign => 3 - usize::from(corpus.vowels.has(unit)),
            };
            let mut option = CHOICES[choice].len() - 1;
            if count > 0 && units[choice].len() < option {
                option = units[choice].len();
                units[choice].push(unit);
            }
            options[unit as usize] = (choice as u8, option as u8);
        }
        let bits = (derivations.len().max(1).ilog2() + 12).min(20);
        Self {
            direction,
            endings,
            units,
            options,
            deletable: derivations.iter().flat_map(Derivation::deleted).collect(),
            store: Store::new(bits),
            accuracy: 0.0,
            copy_gate: vec![0.0; 1 << 16],
        }
    }

    fn train_copy_gate(&mut self, derivation: &Derivation) {
        let mut state = State::default();
        for &(edit, _) in &derivation.edits {
            if let Some(hashes) = derivation.input.gate_features(&state) {
                let error = self.chance_of_change(hashes) - f32::from(edit.code() != 0);
                hashes.iter().for_each(|hash| self.copy_gate[(hash >> 48) as usize] -= 0.3 * error);
            }
            derivation.input.advance(&mut state, edit);
        }
    }

    fn chance_of_change(&self, hashes: [u64; 8]) -> f32 {
        let mut odds = [
            hashes.iter().map(|hash| self.copy_gate[(hash >> 48) as usize]).sum::<f32>() - 2.0,
            0.0,
        ];
        softmax(&mut odds);
        odds[0]
    }

    /// The chance of anything but a copy, if the copy gate shows it to be slight.
    fn slight_chance(&self, input: &Input, state: &State) -> Option<f32> {
        Some(self.chance_of_change(input.gate_features(state)?)).filter(|&chance| chance < 0.02)
    }

    /// Learns from one example, and gives the probability that it had.
    fn train(&mut self, derivation: &mut Derivation, rate: f32, rows: &mut Rows) -> f32 {
        let (mut state, mut probability) = (State::default(), 1.0);
        for (edit, rest) in &mut derivation.edits {
            if *rest > 0 {
                *rest -= 1;
            } else if edit.code() == 0 && self.slight_chance(&derivation.input, &state).is_some() {
                *rest = u8::MAX;
            } else {
                self.find_rows(&derivation.input, &state, rows);
                let steps = self
                    .decisions(*edit)
                    .map(|(choice, right)| self.correct(rows, choice, right, rate));
                let sureness: f32 = steps.product();
                *rest = if sureness > SURE { 3 } else { 0 };
                probability *= sureness;
            }
            derivation.input.advance(&mut state, *edit);
        }
        probability
    }

    /// The choices that make up `edit`, each with the option taken.
    fn decisions(&self, edit: Edit) -> impl Iterator<Item = (usize, usize)> + use<> {
        let Edit::Insert(unit) = edit else {
            return [Some((0, edit.code() as usize)), None].into_iter().flatten();
        };
        let unseen = (3, CHOICES[3].len() as u8 - 1);
        let (choice, option) = self.options.get(unit as usize).copied().unwrap_or(unseen);
        [Some((0, 2 + usize::from(choice))), Some((choice.into(), option.into()))]
            .into_iter()
            .flatten()
    }

    /// Moves the weights towards the `right` option, and gives the probability that it had.
    fn correct(&mut self, rows: &mut Rows, choice: usize, right: usize, rate: f32) -> f32 {
        let mut errors = self.odds(rows, choice);
        let sureness = errors[right];
        errors[right] -= 1.0;
        for (column, error) in CHOICES[choice].clone().zip(errors) {
            if error.abs() > 0.03 {
                self.store.admit(rows);
                self.store.add(rows, column, -rate * error);
            }
        }
        sureness
    }

    fn find_rows(&self, input: &Input, state: &State, rows: &mut Rows) {
        input.features(state, &mut rows.hashes);
        self.store.locate(rows);
    }

    fn odds(&self, rows: &Rows, choice: usize) -> Odds {
        let (columns, mut odds) = (&CHOICES[choice], Odds::default());
        match columns.len() {
            ..=8 => self.store.sums::<8>(rows, columns.start, &mut odds),
            9..=16 => self.store.sums::<16>(rows, columns.start, &mut odds),
            _ => self.store.sums::<32>(rows, columns.start, &mut odds),
        }
        if choice > 0 {
            odds[self.units[choice].len()..columns.len() - 1].fill(f32::MIN);
        }
        softmax(&mut odds[..columns.len()]);
        odds
    }
}

impl<'a> Derivation<'a> {
    /// A suppletive form, which keeps nothing of its lemma, has nothing to teach other words.
    fn new(
        corpus: &'a Corpus,
        id: FormId,
        direction: Direction,
        endings: &CitationEndings,
    ) -> Option<Self> {
        let (paradigm, form) = (corpus.paradigm(id), corpus.form(id));
        let input = Input::new(paradigm, &form.tags, direction, endings, corpus, &corpus.alphabet);
        let edits: Vec<_> = input.edits(&form.word).into_iter().map(|edit| (edit, 0)).collect();
        let keeps_a_unit = edits.iter().any(|(edit, _)| matches!(edit, Edit::Copy(Some(_))));
        keeps_a_unit.then_some(Self { input, edits })
    }

    /// The units of the lemma that the form lacks.
    fn deleted(&self) -> impl Iterator<Item = Unit> {
        let edits = self.edits.iter().map(|&(edit, _)| edit);
        let reading = edits.filter(|edit| matches!(edit, Edit::Copy(_) | Edit::Delete));
        reading
            .zip(&self.input.lemma)
            .filter(|(edit, _)| *edit == Edit::Delete)
            .map(|(_, &unit)| unit)
    }
}
