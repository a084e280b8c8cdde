//! The search for ordered rules. Each step adds, widens, regrows or drops one, and then chooses
//! roots and affixes afresh.

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::evidence::Evidence;
use super::growth::Grower;
use super::lexemes::Word;
use super::model::{self, Model, WordFaults};
use crate::SoundRule;
use crate::cost::Cost;

/// More rules than this would not be read.
const MOST_RULES: usize = 16;

/// A rule must save this share of the description, so that it seldom hangs on one word of many.
const MARGIN: Cost = 100;

/// How widely each step looks.
#[derive(Clone, Copy)]
pub(super) struct Breadth {
    /// Readings of roots, and as many of affixes.
    pub(super) readings: usize,
    /// Changes from which rules are grown under each reading.
    pub(super) changes: usize,
    /// Proposals that are tried on the forms.
    pub(super) trials: usize,
    /// Those of them for which roots and affixes are chosen afresh.
    pub(super) finalists: usize,
}

#[derive(Clone)]
pub(super) struct Measured {
    pub(super) model: Model,
    faults: Vec<WordFaults>,
    pub(super) cost: Cost,
}

/// The rules that a reading might have.
struct Trial<'t> {
    reading: &'t Model,
    rules: Vec<SoundRule>,
    promise: Cost,
}

pub(super) struct Search<'s> {
    pub(super) words: &'s [Word],
    pub(super) breadth: Breadth,
}

impl Search<'_> {
    /// Each model on the way from `start` to the best one found.
    pub(super) fn run(&self, start: Model) -> Vec<Measured> {
        let mut path = vec![self.measure(start)];
        while let Some(next) = path.last().and_then(|it| self.step(it)) {
            path.push(next);
        }
        path
    }

    fn step(&self, current: &Measured) -> Option<Measured> {
        let (Measured { model, faults, .. }, breadth) = (current, self.breadth);
        let mut readings = vec![model.clone()];
        readings.extend(model.with_roots_of_cells(self.words, faults, breadth.readings));
        readings.extend(model.with_affixes_of_words(self.words, faults, breadth.readings));
        let mut trials: Vec<Trial> = readings.par_iter().flat_map_iter(|it| self.additions(it)).collect();
        trials.sort_by_key(|it| Reverse(it.promise));
        let mut seen = FxHashSet::default();
        trials.retain(|it| seen.insert((std::ptr::from_ref(it.reading), it.rules.clone())));
        trials.truncate(breadth.trials);
        self.best(current, &trials).or_else(|| {
            let revisions: Vec<_> = (0..model.phonology.rules.len()).into_par_iter().flat_map_iter(|it| self.revisions(model, it)).collect();
            self.best(current, &revisions)
        })
    }

    /// The best outcome of `trials`, if it is better than `current`.
    fn best(&self, current: &Measured, trials: &[Trial]) -> Option<Measured> {
        let mut tried: Vec<_> = trials.par_iter().map(|it| self.attempt(current, it)).collect();
        tried.sort_by_key(|it| it.cost);
        tried.dedup_by(|a, b| a.model.phonology.rules().eq(b.model.phonology.rules()));
        tried.truncate(self.breadth.finalists);
        let excess = |it: &Measured| {
            let added = it.model.phonology.rules.len() as Cost - current.model.phonology.rules.len() as Cost;
            it.cost + added * (current.cost / MARGIN) - current.cost + current.cost / MARGIN / 4
        };
        let refitted: Vec<_> = tried.into_par_iter().map(|it| self.refit(it)).collect();
        refitted.into_iter().min_by_key(excess).filter(|it| excess(it) < 0)
    }

    /// New rules at either end of the order, and more changes for the old ones.
    fn additions<'t>(&self, reading: &'t Model) -> Vec<Trial<'t>> {
        let (inventory, rules) = (reading.phonology.inventory(), Vec::from_iter(reading.phonology.rules().cloned()));
        let mut trials = Vec::new();
        for level in [rules.len()].into_iter().chain((!rules.is_empty()).then_some(0)) {
            let evidence = Evidence::at(level, reading, self.words);
            let changes = evidence.changes(inventory);
            for (index, rule) in rules.iter().enumerate() {
                let Some(&rarest) = changes.get(..self.breadth.changes).unwrap_or(&changes).last() else { break };
                let grower = Grower::new(inventory, &evidence, rarest);
                let like = grower.with_more_changes(rule, |new| rule.changes.iter().any(|it| it.is_like(new, inventory)));
                let wider = like.or_else(|| grower.with_more_changes(rule, |_| true));
                trials.extend(wider.map(|it| Trial { reading, rules: spliced(&rules, index..index + 1, it), promise: 0 }));
            }
            for (rule, promise) in self.grow(reading, &evidence).into_iter().filter(|_| rules.len() < MOST_RULES) {
                trials.push(Trial { reading, rules: spliced(&rules, level..level, rule), promise });
            }
        }
        trials
    }

    /// Doing without one rule, having it elsewhere in the order, and growing it again.
    fn revisions<'t>(&self, reading: &'t Model, index: usize) -> Vec<Trial<'t>> {
        let mut others = Vec::from_iter(reading.phonology.rules().cloned());
        let (old, mut without) = (others.remove(index), reading.clone());
        without.phonology.rules.remove(index);
        let evidence = Evidence::at(index, &without, self.words);
        let changes = evidence.changes(reading.phonology.inventory());
        let own = changes.into_iter().filter(|(it, _)| old.changes.contains(it)).take(2);
        let regrown = own.flat_map(|it| Grower::new(reading.phonology.inventory(), &evidence, it).rules(it.0));
        let regrown = regrown.filter(|(it, _)| *it != old).map(|(it, _)| spliced(&others, index..index, it));
        let places = [0, index.saturating_sub(1), others.len().min(index + 1), others.len()];
        let moved = FxHashSet::from_iter(places).into_iter().filter(|&it| it != index);
        let mut moved = Vec::from_iter(moved);
        moved.sort_unstable();
        let moved = moved.into_iter().map(|it| spliced(&others, it..it, old.clone()));
        [others.clone()].into_iter().chain(regrown).chain(moved).map(|rules| Trial { reading, rules, promise: 0 }).collect()
    }

    fn grow(&self, reading: &Model, evidence: &Evidence) -> Vec<(SoundRule, Cost)> {
        let (inventory, mut grown, mut count) = (reading.phonology.inventory(), Vec::<(SoundRule, Cost)>::new(), 0);
        for change in evidence.changes(inventory) {
            if count < self.breadth.changes && !grown.iter().any(|(it, saving)| *saving > 0 && it.changes.contains(&change.0)) {
                grown.extend(Grower::new(inventory, evidence, change).rules(change.0));
                count += 1;
            }
        }
        grown
    }

    /// The trial's rules, with each root and affix as it is in the reading, or as it was if that is better.
    fn attempt(&self, current: &Measured, Trial { reading, rules, .. }: &Trial) -> Measured {
        let mut model = Model::clone(reading);
        model.phonology.rules = rules.iter().cloned().map(Into::into).collect();
        let mut faults = model.faults(self.words);
        for (index, (word, old)) in self.words.iter().zip(&current.model.entries).enumerate() {
            if *old != model.entries[index] && model::count(&faults[index]) > 0 {
                let before = model.phonology.word_faults(&model.classes[old.class], &old.root, word);
                if model::count(&before) <= model::count(&faults[index]) {
                    (model.entries[index], faults[index]) = (old.clone(), before);
                }
            }
        }
        if model.classes != current.model.classes {
            model.restore_exponents(&current.model.classes, self.words, &mut faults);
        }
        Measured { cost: model.cost(self.words, &faults), model, faults }
    }

    fn refit(&self, tried: Measured) -> Measured {
        let mut model = tried.model.clone();
        model.fit_roots(self.words);
        model.fit_exponents(self.words);
        if model.classes != tried.model.classes {
            model.fit_roots(self.words);
        }
        std::cmp::min_by_key(self.measure(model), tried, |it| it.cost)
    }

    fn measure(&self, model: Model) -> Measured {
        let faults = model.faults(self.words);
        Measured { cost: model.cost(self.words, &faults), model, faults }
    }
}

fn spliced(rules: &[SoundRule], old: std::ops::Range<usize>, new: SoundRule) -> Vec<SoundRule> {
    [&rules[..old.start], &[new], &rules[old.end..]].concat()
}
