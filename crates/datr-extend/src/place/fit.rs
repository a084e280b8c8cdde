//! How well each model fits a new lexeme, judged on its patterns alone.

use datr_induce::cost::{self, Cost};

use super::catalogue::Catalogue;
use super::goal::{Constraint, Goal};
use super::model::Model;
use super::pattern::Votes;
use crate::notation::Notation;
use crate::request::Cell;

/// A given form outvotes any number of guesses.
const GIVEN_VOTES: u32 = 1 << 12;

/// However many cells must be emptied, a default or two will do it.
const MOST_SENTENCES_FOR_GAPS: usize = 2;

pub(super) struct Fit<'a> {
    pub(super) model: &'a Model,
    pub(super) fillers: Vec<Option<&'a str>>,
    /// The cells that need a value and do not get it.
    pub(super) wrong: Vec<Cell>,
    /// How many sentences the lexeme would have if each of those took one.
    pub(super) estimate: usize,
    /// How many of the unknown cells it can be expected to get right.
    pub(super) support: f32,
}

/// The fits that could lead to the fewest sentences, the most promising first.
pub(super) fn rank<'a>(
    catalogue: &'a Catalogue,
    goal: &'a Goal,
    notation: Notation,
) -> Vec<Fit<'a>> {
    let (mut fits, mut best) = (Vec::new(), usize::MAX / 4);
    for model in catalogue.models() {
        // With room for a sentence or two, a default may still put many cells right.
        let tolerance = match best.checked_sub(model.equations.len()) {
            None => break,
            Some(room @ (0 | 1)) => room,
            Some(room) => 3 * room,
        };
        if let Some(fit) = Fit::new(model, goal, tolerance, notation) {
            best = best.min(fit.estimate);
            fits.push(fit);
        }
    }
    fits.sort_by(|a, b| {
        let habit = |fit: &Fit| {
            catalogue.choice(fit.model)
                + fit.fillers.iter().flatten().map(|it| cost::letters(it)).sum::<Cost>()
        };
        let by_size = (a.estimate, a.wrong.len()).cmp(&(b.estimate, b.wrong.len()));
        by_size.then(b.support.total_cmp(&a.support)).then_with(|| habit(a).cmp(&habit(b)))
    });
    fits
}

impl<'a> Fit<'a> {
    /// The fit, unless it is plain that more than `tolerance` cells will be wrong.
    fn new(model: &'a Model, goal: &'a Goal, tolerance: usize, notation: Notation) -> Option<Self> {
        let cells = || goal.constraints.iter().zip(&model.patterns);
        let mut hopeless = cells().filter(|(constraint, pattern)| match constraint {
            Constraint::Value(value) => !pattern.could_give(value),
            Constraint::Something(_) => !pattern.has_value(),
            Constraint::Nothing | Constraint::NoFault | Constraint::Anything => false,
        });
        if hopeless.nth(tolerance).is_some() {
            return None;
        }
        let mut fillers = vec![None; model.hole_count()];
        for hole in &model.holes {
            let mut votes = Votes::default();
            for &cell in &hole.cells {
                let Some(value) = goal.constraints[cell].value() else { continue };
                let weight = if matches!(goal.constraints[cell], Constraint::Value(_)) {
                    GIVEN_VOTES
                } else {
                    1
                };
                votes.cast(
                    model.patterns[cell].solve(value, hole.index, &fillers, notation),
                    weight,
                );
            }
            fillers[hole.index] = votes.winner();
            // A hole that shows in just one cell, as a gloss does, can be left out with that cell.
            if fillers[hole.index].is_none() && hole.cells.len() > 1 {
                return None;
            }
        }
        let (mut wrong, mut gaps, mut support) = (Vec::new(), 0, 0.0);
        for (cell, (constraint, pattern)) in Cell::below(goal.constraints.len()).zip(cells()) {
            match constraint {
                Constraint::Value(value) if pattern.fill(&fillers).as_ref() != Some(value) => {
                    wrong.push(cell)
                }
                Constraint::Something(_) if !pattern.has_value() => wrong.push(cell),
                Constraint::Nothing if pattern.has_value() => gaps += 1,
                Constraint::Value(_)
                | Constraint::Something(_)
                | Constraint::Nothing
                | Constraint::NoFault
                | Constraint::Anything => {}
            }
            if !goal.guesses[cell].is_empty() {
                support += goal.support(cell, pattern.fill(&fillers).as_ref());
            }
        }
        let estimate = model.equations.len() + wrong.len() + gaps.min(MOST_SENTENCES_FOR_GAPS);
        Some(Self { model, fillers, wrong, estimate, support })
    }
}
