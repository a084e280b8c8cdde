//! An edit as one or two choices, each among few options.

use std::cmp::Reverse;
use std::ops::Range;

use datr_morph::{Kind, Unit};

use super::edits::Edit;
use crate::corpus::Corpus;
use crate::numbers::softmax;

/// The number of options that all choices have between them. A model scores each in a column.
pub(super) const COLUMNS: usize = 64;

/// The columns of each choice. The first is among copying, deleting, doubling and inserting a mark,
/// a vowel or a consonant; the other three choose which. The last column of each of these stands
/// for all units too rare to have their own.
pub(super) const CHOICES: [Range<usize>; 4] = [0..6, 8..16, 16..32, 32..COLUMNS];

/// The score or the probability of each option of one choice, from the start of the array.
pub(super) type Odds = [f32; COLUMNS / 2];

/// An option taken.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decision {
    pub(super) choice: u8,
    pub(super) option: u8,
}

/// The units that can be inserted.
#[derive(Debug)]
pub(super) struct Choices {
    /// The units that the options of each choice insert.
    pub(super) units: [Vec<Unit>; 4],
    by_unit: Vec<Decision>,
}

impl Choices {
    /// The units that `edits` insert most often get an option of their own.
    pub(super) fn new(corpus: &Corpus, edits: impl Iterator<Item = Edit>) -> Self {
        let mut counts: Vec<(Unit, usize)> =
            (0..corpus.alphabet.len() as Unit).map(|unit| (unit, 0)).collect();
        for edit in edits {
            if let Edit::Insert(unit) = edit {
                counts[unit as usize].1 += 1;
            }
        }
        counts.sort_by_key(|&(_, count)| Reverse(count));
        let mut units: [Vec<Unit>; 4] = Default::default();
        let mut by_unit = vec![Decision::rare(3); counts.len()];
        for (unit, count) in counts {
            let choice = match corpus.alphabet.kind(unit) {
                Kind::Accent | Kind::Gap => 1,
                Kind::Letter | Kind::Sign => 3 - usize::from(corpus.vowels.has(unit)),
            };
            let mut decision = Decision::rare(choice);
            if count > 0 && units[choice].len() < decision.option.into() {
                decision.option = units[choice].len() as u8;
                units[choice].push(unit);
            }
            by_unit[unit as usize] = decision;
        }
        Self { units, by_unit }
    }

    /// What makes up `edit`.
    pub(super) fn decisions(&self, edit: Edit) -> impl Iterator<Item = Decision> + use<> {
        let (kind, which) = match edit {
            Edit::Insert(unit) => {
                let which = self.by_unit.get(unit as usize).copied().unwrap_or(Decision::rare(3));
                (2 + which.choice, Some(which))
            }
            Edit::Copy(_) | Edit::Delete | Edit::Double(_) => (edit.code() as u8, None),
        };
        [Decision { choice: 0, option: kind }].into_iter().chain(which)
    }

    /// The options of `choice` that stand for no unit.
    pub(super) fn vacant(&self, choice: usize) -> Range<usize> {
        if choice == 0 { 0..0 } else { self.units[choice].len()..CHOICES[choice].len() - 1 }
    }

    /// Turns the scores of the options of `choice` into probabilities.
    pub(super) fn normalise(&self, choice: usize, mut scores: Odds) -> Odds {
        scores[self.vacant(choice)].fill(f32::MIN);
        softmax(&mut scores[..CHOICES[choice].len()]);
        scores
    }
}

impl Decision {
    fn rare(choice: usize) -> Self {
        Self { choice: choice as u8, option: CHOICES[choice].len() as u8 - 1 }
    }

    /// The probability that `odds` gave this option, and by how much they missed in each column.
    pub(super) fn errors(self, mut odds: Odds) -> (f32, impl Iterator<Item = (usize, f32)>) {
        let sureness = odds[usize::from(self.option)];
        odds[usize::from(self.option)] -= 1.0;
        (sureness, CHOICES[usize::from(self.choice)].clone().zip(odds))
    }
}
