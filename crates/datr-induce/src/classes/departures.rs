//! What some departures from a class will cost, before any of them is a sentence.

use smallvec::SmallVec;

use super::pattern::{Affixes, Alternant};
use crate::cost::{self, Cost};

/// How many different departures are remembered.
const MOST_KINDS: usize = 48;

/// However often a departure recurs, one time in this many takes a sentence.
const MOST_CELLS: Cost = 8;

/// Defaults let equal departures share their sentences, so each repeat counts for less.
pub(super) struct Departures<'a> {
    seen: SmallVec<[(Departure<'a>, Cost); 8]>,
    cost: Cost,
    has_stems: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Departure<'a> {
    Prefix(&'a str),
    Stem(Alternant),
    Suffix(&'a str),
}

impl<'a> Departures<'a> {
    /// Where words have stems, a value without one, such as a gender, makes no class.
    pub(super) fn new(has_stems: bool) -> Self {
        Self { seen: SmallVec::new(), cost: 0, has_stems }
    }

    pub(super) fn add(&mut self, found: &[Affixes<'a>], expected: Option<&[Affixes<'a>]>) {
        let Some(expected) = expected else { return self.cost += cost::SENTENCE / 2 };
        if self.has_stems && found.iter().chain(expected).all(|it| it.alternant.is_none()) {
            return;
        }
        let whole = cost::SENTENCE + found.iter().map(Affixes::cost).sum::<Cost>();
        let Some(((found, alternant), (expected, usual))) =
            Affixes::of(found).zip(Affixes::of(expected))
        else {
            return self.cost += whole;
        };
        let departures = [
            (found.prefix != expected.prefix).then_some(Departure::Prefix(found.prefix)),
            (alternant != usual).then_some(Departure::Stem(alternant)),
            (found.suffix != expected.suffix).then_some(Departure::Suffix(found.suffix)),
        ];
        self.cost += departures
            .into_iter()
            .flatten()
            .map(|it| self.count(it))
            .sum::<Cost>()
            .min(whole + cost::SENTENCE / 2);
    }

    fn count(&mut self, departure: Departure<'a>) -> Cost {
        if let Some((_, times)) = self.seen.iter_mut().find(|it| it.0 == departure) {
            *times += 1;
            return cost::SENTENCE / (*times).min(MOST_CELLS);
        }
        self.seen.extend((self.seen.len() < MOST_KINDS).then_some((departure, 1)));
        match departure {
            Departure::Prefix(text) | Departure::Suffix(text) => {
                cost::SENTENCE + cost::letters(text)
            }
            // A stem for one cell is stated in that cell.
            Departure::Stem(_) => 0,
        }
    }

    pub(super) fn cost(&self) -> Cost {
        self.cost
    }
}
