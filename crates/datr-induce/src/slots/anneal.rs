//! Searching for the cheapest cuts and orders, by simulated annealing.

use std::ops::Range;

use super::dice::Dice;
use super::segmentation::Segmentation;
use super::shift;
use crate::cost::{self, Cost};

struct Schedule {
    /// The first temperature.
    start: Cost,
    /// How many steps an estimate takes for each place where an affix could be cut.
    sweeps: usize,
}

/// For slots that are cut afresh. A step that costs a sentence is at first taken one time in four.
const HOT: Schedule = Schedule { start: cost::SENTENCE / 2, sweeps: 4 };

/// For a class whose affixes start from the cuts of the nearest one.
const WARM: Schedule = Schedule { start: HOT.start / 3, sweeps: 1 };

/// One step in this many tries another order of features.
const STEPS_PER_ORDER: usize = 30;

/// A step may touch every cell. So places to cut count only while they, times the cells, stay within
/// this, and time does not grow with the square of a paradigm.
const MOST_WORK: usize = 200_000;

/// By how much the steps of a schedule are multiplied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// Enough to compare two theories.
    Estimate = 1,
    Full = 5,
}

struct Annealing<'r, 's, 'a> {
    state: &'r mut Segmentation<'s, 'a>,
    /// The affixes that may be cut anew.
    free: Range<usize>,
    dice: Dice,
    cost: Cost,
    temperature: Cost,
}

impl Segmentation<'_, '_> {
    /// Seeks better cuts for all affixes, and better orders for all slots.
    pub(super) fn anneal(&mut self, effort: Effort) {
        Annealing::new(self, 0).cool(HOT, effort, |annealing| {
            if annealing.dice.one_in(STEPS_PER_ORDER) {
                annealing.try_order();
            } else {
                annealing.try_cut();
            }
        });
        (0..self.slot_count()).for_each(|slot| self.improve_order(slot));
    }

    /// Seeks better cuts for the affixes from `first` on.
    pub(super) fn anneal_from(&mut self, first: usize, effort: Effort) {
        Annealing::new(self, first).cool(WARM, effort, Annealing::try_cut);
    }

    /// Moves one feature after another to a better place in the order of `slot`, while there is one.
    pub(super) fn improve_order(&mut self, slot: usize) {
        let (count, mut cost) = (self.trie(slot).order.len(), self.cost());
        let moves = (0..count).flat_map(|from| (0..count).map(move |to| (from, to)));
        let moves = Vec::from_iter(moves.filter(|&(from, to)| to != from && to != from + 1));
        let mut untried = moves.len();
        for &(from, to) in moves.iter().cycle() {
            let former = self.reorder(slot, from, to);
            let new = self.cost();
            if new < cost {
                (cost, untried) = (new, moves.len());
                continue;
            }
            self.restore(former);
            untried -= 1;
            if untried == 0 {
                return;
            }
        }
    }
}

impl<'r, 's, 'a> Annealing<'r, 's, 'a> {
    fn new(state: &'r mut Segmentation<'s, 'a>, first: usize) -> Self {
        let (free, cost) = (first..state.affixes.len(), state.cost());
        Self { state, free, dice: Dice::new(), cost, temperature: 0 }
    }

    /// Takes `step` again and again, while the temperature falls from `start` to nothing. It falls ever
    /// more slowly, as most is gained in the cold.
    fn cool(
        &mut self,
        Schedule { start, sweeps }: Schedule,
        effort: Effort,
        step: impl Fn(&mut Self),
    ) {
        let joints = self.state.affixes[self.free.clone()].iter().map(|it| it.joints.len() - 1);
        let joints = joints.sum::<usize>().min(MOST_WORK / self.state.cells.len().max(1));
        let steps = (joints * sweeps * effort as usize) as Cost;
        for left in (0..steps).rev() {
            self.temperature = start * left * left / (steps * steps);
            step(self);
        }
    }

    /// Whether to keep the state as it now is. The odds halve with each `temperature` that it loses.
    fn accepts(&mut self) -> bool {
        let (cost, dice) = (self.state.cost(), &mut self.dice);
        let tolerance = Cost::from(dice.heads_in_a_row()) * self.temperature
            + dice.below(self.temperature as usize + 1) as Cost;
        let accepts = cost <= self.cost + tolerance;
        if accepts {
            self.cost = cost;
        }
        accepts
    }

    fn try_order(&mut self) {
        let slot = self.dice.below(self.state.slot_count());
        let count = self.state.trie(slot).order.len();
        if count > 1 {
            let former = self.state.reorder(slot, self.dice.below(count), self.dice.below(count));
            if !self.accepts() {
                self.state.restore(former);
            }
        }
    }

    fn try_cut(&mut self) {
        let Some(mut cuts) = shift::propose(self.state, &self.free, &mut self.dice) else { return };
        cuts.iter_mut().for_each(|(affix, bounds)| self.state.recut(*affix, bounds));
        if !self.accepts() {
            cuts.iter_mut().for_each(|(affix, bounds)| self.state.recut(*affix, bounds));
        }
    }
}
