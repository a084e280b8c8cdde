//! Two ways of taking steps: widely among few words, and one by one among any.
//!
//! A model's own cost is only an estimate, and quick. A *judge* gives the cost of the real grammar.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::founding::{self, Group};
use super::lexemes::Word;
use super::model::Model;
use super::search::{Breadth, Measured, Search};
use crate::Phonology;
use crate::cost::{self, Cost};

/// The most words that are searched widely, as the problems of a textbook are.
pub const FEW_WORDS: usize = 64;

/// The like for their forms.
const FEW_FORMS: usize = 1_500;

/// The beam has room for this many forms, and is no wider than this.
const BEAM: (usize, usize) = (2_400, 8);

/// After steps over this many forms in all, one way alone is followed, and not for long.
const EFFORT: usize = 12_000;

const MOST_STEPS: usize = 24;

/// How many steps the judge may turn down.
const PATIENCE: usize = 3;

/// With no more cells than this, one word is evidence enough for a rule. With more, any accident of
/// one word would pay.
const FEW_CELLS: usize = 6;

pub(super) struct Sample<'s> {
    pub(super) phonology: &'s Phonology,
    pub(super) words: &'s [Word],
    pub(super) groups: &'s [Group],
}

impl Sample<'_> {
    /// Ever better models, each with a cost below `limit`.
    pub(super) fn search(
        &self,
        judge: impl Fn(&[Measured]) -> Vec<Cost>,
        limit: Cost,
        confirms: impl Fn(&Model) -> bool,
    ) -> Vec<(Cost, Model)> {
        let one_class = self.widely(&judge, limit);
        one_class.map_or_else(|| self.step_by_step(judge, limit, confirms), |it| vec![it])
    }

    fn is_small(&self) -> bool {
        self.forms() <= FEW_FORMS
            && (self.cells().div_ceil(2)..=FEW_WORDS).contains(&self.words.len())
    }

    /// With many cells, classes that only rules keep apart are twins, and most words are in one.
    fn may_be_one_class(&self) -> bool {
        if self.cells() <= FEW_CELLS {
            return true;
        }
        let entries = self.with_classes(self.phonology).entries;
        let members = |class| entries.iter().filter(|it| it.class == class).count();
        entries.iter().any(|it| 3 * members(it.class) >= 2 * entries.len())
    }

    /// Seeks the rules with which one class will do. It follows several ways to their end, since
    /// such rules may pay only together, and then has the judge choose among the models on the best.
    /// What it gives costs less than `limit`.
    fn widely(
        &self,
        judge: impl Fn(&[Measured]) -> Vec<Cost>,
        limit: Cost,
    ) -> Option<(Cost, Model)> {
        if !self.is_small() || !self.may_be_one_class() {
            return None;
        }
        let support = 1 + usize::from(self.cells() > FEW_CELLS);
        let breadth = Breadth {
            readings: 4,
            changes: 12,
            trials: 48,
            finalists: 6,
            support,
            doubts: false,
            tires: false,
            slack: 0,
        };
        let width = (BEAM.0 / self.forms().max(1)).clamp(1, BEAM.1);
        let starts = founding::with_one_class(self.phonology, self.words, self.groups, width);
        let path = self.beam(starts, width, breadth)?;
        let rivals = Vec::from_iter(
            path.into_iter().rev().filter(|it| !it.model.phonology.rules.is_empty()),
        );
        let judged = Vec::from_iter(judge(&rivals).into_iter().zip(rivals));
        let best_by = |doubt: fn(&Model) -> Cost| {
            judged
                .iter()
                .map(|(cost, it)| (cost + doubt(&it.model), &it.model))
                .min_by_key(|it| it.0)
        };
        // With few cells a rule may rest on a word or two, so long as the rules pay well together. One
        // plain rule is what such a table is likeliest to have, so the first line of doubt is waived.
        let together = best_by(|_| 0).filter(|(cost, it)| {
            support == 1 && cost + it.doubt_of_arbitrary_rules() < limit + cost::LINE
        });
        let (cost, best) = together.or_else(|| best_by(Model::doubt))?;
        (cost < limit).then(|| (cost, best.clone()))
    }

    /// Takes each step that the judge finds shorter than the last, starting from the cost `limit`.
    /// Among many words or classes, much that the estimate favours is an accident.
    fn step_by_step(
        &self,
        judge: impl Fn(&[Measured]) -> Vec<Cost>,
        mut limit: Cost,
        confirms: impl Fn(&Model) -> bool,
    ) -> Vec<(Cost, Model)> {
        // The judge of few words is quick, and so may hear more.
        let (trials, finalists, slack) =
            if self.is_small() { (48, 12, cost::LINE) } else { (16, 2, 0) };
        let breadth = Breadth {
            readings: 3,
            changes: 24,
            trials,
            finalists,
            support: 3,
            doubts: self.words.len() > FEW_WORDS,
            tires: true,
            slack,
        };
        let mut search = Search::new(self.words, breadth);
        let (mut current, mut patience) =
            (search.measure(self.with_classes(self.phonology)), PATIENCE);
        let mut taken = Vec::new();
        for _ in 0..MOST_STEPS {
            let mut steps = search.step(&current, true);
            if self.is_small() {
                steps.extend(search.narrowings(&current));
            }
            let steps: Vec<_> =
                steps.into_par_iter().map(|it| self.refounded(&search, it)).collect();
            let mut judged = Vec::from_iter(judge(&steps).into_iter().zip(steps));
            // The judge may be out by a few sentences, so of close rivals the plainer is taken.
            judged.sort_by_key(|(cost, it)| cost + it.model.doubt());
            // Among few words, a rule must also save its doubt.
            let (paying, others): (Vec<_>, Vec<_>) = judged
                .into_iter()
                .map(|(cost, it)| (cost + Cost::from(self.is_small()) * it.model.doubt(), it))
                .partition(|it| it.0 < limit);
            for (_, refused) in &others {
                search.refuse(&current.model, &refused.model);
            }
            match paying.into_iter().next() {
                Some((_, first)) if taken.is_empty() && !confirms(&first.model) => break,
                Some((cost, next)) => {
                    taken.push((cost, next.model.clone()));
                    (limit, current) = (cost, next);
                }
                None if patience > 1 && !others.is_empty() => patience -= 1,
                None => break,
            }
        }
        taken
    }

    /// The best way on from any of `starts`, with `width` ways followed at a time.
    fn beam(&self, starts: Vec<Model>, width: usize, breadth: Breadth) -> Option<Vec<Measured>> {
        let mut search = Search::new(self.words, breadth);
        let mut open = Vec::from_iter(starts.into_iter().map(|start| vec![search.measure(start)]));
        let (mut best, mut seen, mut effort) = (None, FxHashSet::default(), 0);
        let cost = |path: &Vec<Measured>| path.last().map(Measured::rank);
        while !open.is_empty() {
            effort += open.len() * self.forms();
            let (width, mut longer) = (if effort > EFFORT { 1 } else { width }, Vec::new());
            for path in open {
                let last = path.last().filter(|_| path.len() <= MOST_STEPS);
                let steps =
                    last.map(|it| search.step(it, 2 * effort <= 3 * EFFORT)).unwrap_or_default();
                let steps = steps.into_iter().take(width).map(|it| self.refounded(&search, it));
                let steps = Vec::from_iter(steps.filter(|it| !seen.contains(&Some(it.rank()))));
                // Doubt chooses among the ways, but stops none short.
                let has_ended = steps.is_empty() && path.len() > 1;
                longer.extend(steps.into_iter().map(|it| [&path[..], &[it]].concat()));
                best = best.into_iter().chain(has_ended.then_some(path)).min_by_key(cost);
            }
            longer.sort_by_cached_key(cost);
            // Models that rank the same are nearly always the same but for an idle order.
            open = longer.into_iter().filter(|it| seen.insert(cost(it))).take(width).collect();
        }
        best
    }

    /// A rule may have made twins of classes that were too far apart.
    fn refounded(&self, search: &Search, old: Measured) -> Measured {
        let new = (old.model.classes.len() > 1).then(|| self.with_classes(&old.model.phonology));
        new.filter(|it| it.classes.len() < old.model.classes.len())
            .map_or(old, |it| search.measure(it))
    }

    fn with_classes(&self, phonology: &Phonology) -> Model {
        founding::with_classes(phonology, self.words, self.groups)
    }

    fn forms(&self) -> usize {
        self.words.iter().map(|word| word.forms.len()).sum()
    }

    fn cells(&self) -> usize {
        self.words.iter().map(|word| word.forms.len()).max().unwrap_or(0)
    }
}
