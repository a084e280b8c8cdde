//! The search for ordered rules. Each step adds, widens, regrows or drops one, and then chooses
//! roots and affixes afresh.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::evidence::{CandidateChange, Evidence};
use super::growth::Grower;
use super::lexemes::Word;
use super::model::{self, Model, WordFaults};
use crate::cost::{self, Cost};
use crate::{SoundChange, SoundRule, SoundSet};

/// More rules than this would not be read.
const MOST_RULES: usize = 16;

/// A rule must save this share of the description, so that it seldom hangs on one word of many.
const MARGIN: Cost = 100;

/// Among rivals, one part in this many of their doubt counts, and two where a rule is no assimilation.
/// All of it would bar true rules with long contexts.
const DOUBT: Cost = 10;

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
    /// How many words a new rule must serve.
    pub(super) support: usize,
    /// Whether one word is too little evidence for any part of a context.
    pub(super) doubts: bool,
    /// Whether it spares itself the unlikelier steps, and those that failed before.
    pub(super) tires: bool,
    /// By how much a step may seem worse and still be offered.
    pub(super) slack: Cost,
}

impl Breadth {
    /// Where one word is too little evidence, `rule` also needs more words than it has conditions, each
    /// of which could have been made to fit one.
    fn support_for(&self, rule: &SoundRule) -> usize {
        if self.support > 1 { self.support.max(rule.conditions().count() + 1) } else { 1 }
    }
}

#[derive(Clone)]
pub(super) struct Measured {
    pub(super) model: Model,
    faults: Vec<WordFaults>,
    pub(super) cost: Cost,
}

impl Measured {
    /// What ranks it among rivals. Of contexts that fit about as well, the plainer is the likelier.
    pub(super) fn rank(&self) -> Cost {
        self.cost + (self.model.doubt() + self.model.doubt_of_arbitrary_rules()) / DOUBT
    }
}

/// The rules that a reading might have.
struct Trial<'t> {
    reading: &'t Model,
    rules: Vec<SoundRule>,
    /// The candidate from which a new rule was grown, with about what that would save.
    origin: Option<((bool, CandidateChange), Cost)>,
}

pub(super) struct Search<'s> {
    words: &'s [Word],
    breadth: Breadth,
    /// The candidates that led nowhere. They are not tried again while they stay as they are. Each
    /// comes with whether it arose in the model itself, and not in another reading.
    spent: FxHashSet<(bool, CandidateChange)>,
    /// The changes of the rules that were turned down.
    refused: Vec<SmallVec<[SoundChange; 4]>>,
}

impl<'s> Search<'s> {
    pub(super) fn new(words: &'s [Word], breadth: Breadth) -> Self {
        Self { words, breadth, spent: FxHashSet::default(), refused: Vec::new() }
    }

    /// Proposes nothing more like what `refused` has and `current` lacks.
    pub(super) fn refuse(&mut self, current: &Model, refused: &Model) {
        self.refused.extend(
            refused
                .phonology
                .rules()
                .filter(|&new| current.phonology.rules().all(|old| old != new))
                .map(|rule| rule.changes.clone()),
        );
    }

    /// Some models that are better than `current` by one move, the best first.
    pub(super) fn step(&mut self, current: &Measured, may_add: bool) -> Vec<Measured> {
        may_add
            .then(|| self.add(current))
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| self.revise(current))
    }

    /// The models in which a context is simpler for leaving one sound out, better or not.
    pub(super) fn narrowings(&self, current: &Measured) -> Vec<Measured> {
        let (reading, mut trials) = (&current.model, Vec::new());
        let inventory = reading.phonology.inventory();
        for (index, rule) in reading.phonology.rules().enumerate() {
            for (place, &set) in rule.context.iter().enumerate().filter(|it| !it.1.is_open()) {
                let narrower = set.iter().map(|sound| set.without(SoundSet::from_iter([sound])));
                let is_simpler =
                    |it: &SoundSet| !it.is_empty() && inventory.cost(*it) < inventory.cost(set);
                for narrower in narrower.filter(is_simpler) {
                    let mut rules = Vec::from_iter(reading.phonology.rules().cloned());
                    rules[index].context[place] = narrower;
                    trials.push(Trial { reading, rules, origin: None });
                }
            }
        }
        trials.par_iter().map(|it| self.refit(self.attempt(current, it))).collect()
    }
}

impl Search<'_> {
    /// The best models with a new rule or a wider one.
    fn add(&mut self, current: &Measured) -> Vec<Measured> {
        let (Measured { model, faults, .. }, breadth) = (current, self.breadth);
        let mut readings = model.with_roots_of_cells(self.words, faults, (breadth.readings, true));
        let others =
            model.with_roots_of_cells(self.words, faults, (breadth.readings / 2 + 1, false));
        readings.extend(Vec::from_iter(
            others.into_iter().filter(|new| readings.iter().all(|it| it.entries != new.entries)),
        ));
        readings.extend(model.with_affixes_of_words(self.words, faults, breadth.readings));
        let known = Evidence::at(model.phonology.rules.len(), model, self.words)
            .candidates(model.phonology.inventory());
        let additions = readings.par_iter().map(|it| (it, &known[..])).chain([(model, &[][..])]);
        let (candidates, trials): (Vec<_>, Vec<_>) =
            additions.map(|(reading, known)| self.additions(reading, known)).unzip();

        let mut trials = Vec::from_iter(trials.into_iter().rev().flatten());
        trials.sort_by_key(|it| Reverse(it.origin.map_or(cost::LINE, |it| it.1)));
        trials.retain(|it| {
            it.rules.iter().all(|rule| {
                !self.refused.contains(&rule.changes)
                    || model.phonology.rules().any(|old| old == rule)
            })
        });
        let mut seen = FxHashSet::default();
        trials.retain(|it| seen.insert((std::ptr::from_ref(it.reading), it.rules.clone())));
        let untried = trials.split_off(breadth.trials.min(trials.len()));
        let tried: Vec<_> = trials.par_iter().map(|it| self.attempt(current, it)).collect();

        let useful =
            trials.iter().zip(&tried).filter(|(_, it)| it.cost < current.cost).map(|it| it.0);
        let alive =
            FxHashSet::from_iter(useful.chain(&untried).filter_map(|it| Some(it.origin?.0)));
        self.spent.extend(
            candidates.into_iter().flatten().filter(|it| breadth.tires && !alive.contains(it)),
        );
        self.best(current, tried)
    }

    /// The best models that lack one rule, have it elsewhere in the order or have grown it again.
    fn revise(&self, current: &Measured) -> Vec<Measured> {
        let rules = (0..current.model.phonology.rules.len()).into_par_iter();
        let trials = rules.flat_map_iter(|it| self.revisions(&current.model, it));
        self.best(current, trials.map(|it| self.attempt(current, &it)).collect())
    }

    /// Those of the best models `tried` that are better than `current` once they are refitted.
    fn best(&self, current: &Measured, mut tried: Vec<Measured>) -> Vec<Measured> {
        tried.sort_by_cached_key(Measured::rank);
        tried.dedup_by(|a, b| a.model.phonology.rules().eq(b.model.phonology.rules()));
        tried.truncate(self.breadth.finalists);
        let excess = |it: &Measured| {
            let added = it.model.phonology.rules.len() as Cost
                - current.model.phonology.rules.len() as Cost;
            it.cost + added * (current.cost / MARGIN) - current.cost + current.cost / MARGIN / 4
        };
        let mut better: Vec<_> = tried
            .into_par_iter()
            .map(|it| self.refit(it))
            .filter(|it| excess(it) < self.breadth.slack)
            .collect();
        better.sort_by_cached_key(|it| excess(it) + it.rank() - it.cost);
        better
    }

    /// New rules at either end of the order, and more changes for the old ones; and the candidates
    /// that were tried. A candidate that is `known` under another reading is left to that.
    fn additions<'t>(
        &self,
        reading: &'t Model,
        known: &[CandidateChange],
    ) -> (Vec<(bool, CandidateChange)>, Vec<Trial<'t>>) {
        let (inventory, rules) =
            (reading.phonology.inventory(), Vec::from_iter(reading.phonology.rules().cloned()));
        let (mut tried, mut trials) = (Vec::new(), Vec::new());
        let has_early = !rules.is_empty() && !self.breadth.tires;
        for level in [rules.len()].into_iter().chain(has_early.then_some(0)) {
            let evidence = Evidence::at(level, reading, self.words);
            let mut candidates = evidence.candidates(inventory);
            candidates.retain(|candidate| {
                !known.iter().any(|it| it.change == candidate.change && it.words >= candidate.words)
            });
            for (index, rule) in rules.iter().enumerate() {
                let Some(&rarest) = candidates.last() else { break };
                let grower = Grower::new(inventory, &evidence, rarest, self.breadth.doubts);
                let like = grower.with_more_changes(rule, |new| rule.has_like(new, inventory));
                // One process may do several things, but not to both vowels and consonants.
                let is_vowel = |it: SoundChange| it.input.map(|it| inventory.vowels().contains(it));
                let is_akin =
                    |new| !self.breadth.tires && is_vowel(new) == is_vowel(rule.changes[0]);
                let wider = like.or_else(|| grower.with_more_changes(rule, is_akin));
                trials.extend(wider.map(|it| Trial {
                    reading,
                    rules: spliced(&rules, index..index + 1, it),
                    origin: None,
                }));
            }
            let all = candidates.clone();
            candidates.truncate(if rules.len() < MOST_RULES { self.breadth.changes } else { 0 });
            candidates.retain(|candidate| !self.spent.contains(&(known.is_empty(), *candidate)));
            let grow = |&candidate: &CandidateChange| {
                let grower = Grower::new(inventory, &evidence, candidate, self.breadth.doubts);
                let mut rules = grower.rules(&all);
                rules.retain(|(rule, _)| grower.support(rule) >= self.breadth.support_for(rule));
                rules.into_iter().map(move |it| (candidate, it))
            };
            for (candidate, (rule, saving)) in
                candidates.par_iter().flat_map_iter(grow).collect::<Vec<_>>()
            {
                trials.push(Trial {
                    reading,
                    rules: spliced(&rules, level..level, rule),
                    origin: Some(((known.is_empty(), candidate), saving)),
                });
            }
            tried.extend(candidates.into_iter().map(|candidate| (known.is_empty(), candidate)));
        }
        (tried, trials)
    }

    fn revisions<'t>(&self, reading: &'t Model, index: usize) -> Vec<Trial<'t>> {
        let (inventory, mut others) =
            (reading.phonology.inventory(), Vec::from_iter(reading.phonology.rules().cloned()));
        let (old, mut without) = (others.remove(index), reading.clone());
        without.phonology.rules.remove(index);
        let regrow = |level: usize| {
            let evidence = Evidence::at(level, &without, self.words);
            let mut own = evidence.candidates(inventory);
            own.retain(|it| old.changes.contains(&it.change));
            let rules = (own.iter().take(2))
                .flat_map(|&it| {
                    Grower::new(inventory, &evidence, it, self.breadth.doubts).rules(&own)
                })
                .filter(|(it, _)| *it != old);
            Vec::from_iter(rules.map(|(it, _)| spliced(&others, level..level, it)))
        };
        let regrown =
            (0..=others.len()).filter(|&it| it == index || !self.breadth.tires).flat_map(regrow);
        let places =
            BTreeSet::from([0, index.saturating_sub(1), others.len().min(index + 1), others.len()]);
        let moved = places
            .into_iter()
            .filter(|&it| it != index)
            .map(|it| spliced(&others, it..it, old.clone()));
        let all: IndexSet<_> = [others.clone()].into_iter().chain(regrown).chain(moved).collect();
        all.into_iter().map(|rules| Trial { reading, rules, origin: None }).collect()
    }

    /// The trial's rules, with each root and affix as it is in the reading, or as it was if that is better.
    fn attempt(&self, current: &Measured, Trial { reading, rules, .. }: &Trial) -> Measured {
        let mut model = Model::clone(reading);
        model.phonology.rules = rules.iter().cloned().map(Into::into).collect();
        let mut faults = model.faults(self.words);
        for (index, (word, old)) in self.words.iter().zip(&current.model.entries).enumerate() {
            if *old != model.entries[index] && model::count(&faults[index]) > 0 {
                let before =
                    model.phonology.word_faults(&model.classes[old.class], &old.root, word);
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
        model.settle(self.words);
        std::cmp::min_by_key(self.measure(model), tried, |it| it.cost)
    }

    pub(super) fn measure(&self, model: Model) -> Measured {
        let faults = model.faults(self.words);
        Measured { cost: model.cost(self.words, &faults), model, faults }
    }
}

fn spliced(rules: &[SoundRule], old: std::ops::Range<usize>, new: SoundRule) -> Vec<SoundRule> {
    [&rules[..old.start], &[new], &rules[old.end..]].concat()
}
