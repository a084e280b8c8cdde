//! Sorting paradigms into classes, so that classes, stems and exceptions together cost least.
//!
//! Round after round, members with like exceptions leave for a class of their own, each paradigm
//! moves to the class that suits it best, classes that no longer pay are given up, and the rest are
//! voted on afresh.

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::affinity::{MOST_COMPARED, likeliest};
use super::paradigms::Model;
use super::vote::{Voter, vote};
use super::{Analysis, Class, Conditions};
use crate::corpus::{Corpus, Lexeme};
use crate::cost::{self, Cost, magnitude};
use crate::tally::commonest;

/// Each round can split every class many ways, so few tables need half as many.
const MOST_ROUNDS: usize = 10;

/// How many forms the rounds may go through between them, once there has been one.
const EFFORT: usize = 200_000;

/// When lexemes get a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Threshold {
    /// Where that shortens the theory.
    Pays,
    /// Wherever two have the same paradigm, as in Barg's paper.
    Shared,
}

/// For a paradigm, the new class that was founded for it.
pub(super) type NewClasses = FxHashMap<usize, usize>;

/// Another way to cut a lexeme's forms than this analysis, if there is one.
type Recut<'a> = fn(&Analysis<'a>, &Corpus, &Lexeme<'a>) -> Option<Analysis<'a>>;

/// Where a paradigm is.
#[derive(Clone)]
pub(super) struct Place<'a> {
    pub(super) class: usize,
    pub(super) analysis: Analysis<'a>,
    /// With the choice of its class.
    pub(super) cost: Cost,
    /// The next best class, with the cost there.
    fallback: Option<(Cost, usize)>,
}

pub(super) struct Grouping<'g, 'a> {
    pub(super) corpus: &'g Corpus<'a>,
    pub(super) models: &'g [Model<'g, 'a>],
    pub(super) conditions: &'g Conditions<'a>,
    threshold: Threshold,
    /// Whether most words seem on their own to have several stems. What changes in those may then
    /// well be affixes.
    most_stems_change: bool,
    pub(super) classes: Vec<Class<'a>>,
    /// How many of the first classes are settled. They learn only what they do not yet know.
    settled: usize,
    /// One for each model.
    pub(super) places: Vec<Place<'a>>,
}

impl<'g, 'a> Grouping<'g, 'a> {
    /// Groups `models`, starting from `classes`, of which the first are `settled`. With none, all
    /// start in one class.
    pub(super) fn run(
        (corpus, models): (&'g Corpus<'a>, &'g [Model<'g, 'a>]),
        (conditions, threshold): (&'g Conditions<'a>, Threshold),
        classes: Vec<Class<'a>>,
        settled: usize,
    ) -> Self {
        let place = |it: &Model<'_, 'a>| Place {
            class: 0,
            analysis: it.alone.clone(),
            cost: Cost::MAX,
            fallback: None,
        };
        let places = models.iter().map(place).collect();
        let changing = models.iter().map(|it| (it.alone.stems.has_others(), it.weight));
        let most_stems_change = commonest(changing).is_some_and(|it| it.0);
        let mut grouping = Self {
            corpus,
            models,
            conditions,
            threshold,
            most_stems_change,
            classes,
            settled,
            places,
        };
        if grouping.classes.is_empty() {
            grouping.classes.push(Class {
                cells: vec![None; corpus.paradigm_size()],
                alternants: 1,
                members: 0,
            });
        } else {
            grouping.assign();
        }
        grouping.revote();
        grouping.assign();
        let (mut cost, mut effort) = (Cost::MAX, 0);
        for _ in 0..MOST_ROUNDS {
            let new_classes = grouping.split();
            grouping.assign_with(&new_classes);
            grouping.prune();
            grouping.revote();
            grouping.assign();
            let new_cost = grouping.cost_beyond(0);
            effort += (0..models.len())
                .filter(|&it| !grouping.is_at_rest(it))
                .map(|it| models[it].lexeme.forms.len())
                .sum::<usize>();
            if std::mem::replace(&mut cost, new_cost) - new_cost < cost::LETTER || effort > EFFORT {
                break;
            }
        }
        grouping.prune();
        grouping.revote();
        grouping.assign();
        grouping
    }

    /// Whether a paradigm is regular in a settled class, and so has no reason to move.
    fn is_at_rest(&self, paradigm: usize) -> bool {
        let Place { class, cost, .. } = &self.places[paradigm];
        *class < self.settled && *cost < Cost::MAX && self.is_regular(paradigm)
    }

    pub(super) fn is_regular(&self, paradigm: usize) -> bool {
        let analysis = &self.places[paradigm].analysis;
        analysis.is_regular() && !self.models[paradigm].is_overfitted(analysis)
    }

    /// Moves each paradigm to the class in which it costs least.
    fn assign(&mut self) {
        self.assign_with(&NewClasses::default());
    }

    fn assign_with(&mut self, new_classes: &NewClasses) {
        let place = |index: usize| {
            let mut candidates =
                likeliest(self.lexeme(index), &self.classes, self.places[index].class);
            candidates.extend(new_classes.get(&index).filter(|&&class| class >= MOST_COMPARED));
            let analyse = |class: usize| {
                let analysis = self.analyse(index, &self.classes[class]);
                Place {
                    class,
                    cost: self.cost(index, &analysis, &self.classes[class]),
                    analysis,
                    fallback: None,
                }
            };
            let mut places: Vec<Place> = candidates.into_iter().map(analyse).collect();
            places.sort_by_key(|place| (place.cost, place.class));
            let fallback = places.get(1).map(|place| (place.cost, place.class));
            (index, Place { fallback, ..places.swap_remove(0) })
        };
        let moved: Vec<_> = (0..self.places.len())
            .into_par_iter()
            .filter(|&it| !self.is_at_rest(it))
            .map(place)
            .collect();
        moved.into_iter().for_each(|(index, place)| self.places[index] = place);
    }

    /// Makes each class of its members, drops the empty ones, and sorts the rest.
    fn revote(&mut self) {
        let voted = self.members().into_par_iter().zip(&self.classes).enumerate().map(
            |(index, (members, class))| {
                let voters: Vec<_> =
                    members.iter().map(|&it| self.voter(it, &self.places[it].analysis)).collect();
                let is_settled = index < self.settled;
                let class = if is_settled {
                    class.completed_by(vote(class, self.conditions, &voters))
                } else {
                    self.best_vote(index, &members, self.vote(class, &voters))
                };
                (is_settled || !members.is_empty()).then_some((class, members))
            },
        );
        let mut voted: Vec<_> = voted.flatten_iter().collect();
        voted[self.settled..].sort_by(|a, b| rank(&a.0, &b.0));
        self.classes.clear();
        for (class, members) in voted {
            members.into_iter().for_each(|member| self.places[member].class = self.classes.len());
            self.classes.push(class);
        }
    }

    /// The cheapest of `voted` and the classes of the members' own analyses, with all their stems or
    /// fewer. Stems that were cut to suit a class vote for it again, though they may hold its endings.
    fn best_vote(&self, index: usize, members: &[usize], voted: Class<'a>) -> Class<'a> {
        if !members.iter().any(|&it| self.places[it].analysis.stems.has_others()) {
            return voted;
        }
        let own = |member: usize| self.models[member].alone;
        let vote = |recut: &[Option<Analysis<'a>>]| {
            let voters = members.iter().zip(recut);
            let voters = voters.map(|(&it, new)| self.voter(it, new.as_ref().unwrap_or(own(it))));
            self.vote(&self.classes[index], &Vec::from_iter(voters))
        };
        let vote_if_recut = |recut: Recut<'a>| {
            let recut = members.iter().map(|&it| recut(own(it), self.corpus, self.lexeme(it)));
            let recut = Vec::from_iter(recut);
            recut.iter().any(Option::is_some).then(|| vote(&recut))
        };
        let mut classes = vec![voted, vote(&vec![None; members.len()])];
        classes.extend(vote_if_recut(Analysis::with_fewer_stems));
        if self.most_stems_change {
            classes.extend(vote_if_recut(Analysis::with_one_stem));
        }
        classes.dedup_by(|a, b| a.patterns().eq(b.patterns()));
        let cost = |class: &Class<'a>| {
            let entries = members
                .iter()
                .map(|&it| self.weight(it) * self.cost(it, &self.analyse(it, class), class));
            let others = self.classes.iter().enumerate().filter(|it| it.0 != index).map(|it| it.1);
            entries.sum::<Cost>() + self.price(class, others)
        };
        classes.sort_by_cached_key(cost);
        classes.swap_remove(0)
    }

    /// Gives up the classes whose members would cost less in their next best ones.
    fn prune(&mut self) {
        let members = self.members();
        let worth = |class: usize| {
            let loss = |&member: &usize| {
                let Place { cost, fallback, .. } = self.places[member];
                Some((fallback?.0 - cost) * self.weight(member))
            };
            let loss: Cost = members[class].iter().map(loss).sum::<Option<Cost>>()?;
            let size: Cost = members[class].iter().map(|&it| self.weight(it)).sum();
            let others = self.classes.iter().enumerate().filter(|(other, _)| *other != class);
            let price = self.price(&self.classes[class], others.map(|(_, other)| other));
            Some(if size < 2 { Cost::MIN } else { loss - price })
        };
        let mut losing: Vec<_> = (self.settled..self.classes.len())
            .into_par_iter()
            .filter_map(|it| Some((worth(it).filter(|&it| it <= 0)?, Reverse(it))))
            .collect();
        losing.sort_unstable();
        // Of two classes that make each other needless, one must stay.
        let (mut is_gone, mut is_needed) = (vec![false; members.len()], vec![false; members.len()]);
        for (_, Reverse(class)) in losing {
            let fallbacks: Vec<usize> =
                members[class].iter().filter_map(|&it| Some(self.places[it].fallback?.1)).collect();
            if is_needed[class] || fallbacks.iter().any(|&it| is_gone[it]) {
                continue;
            }
            is_gone[class] = true;
            for (&member, fallback) in members[class].iter().zip(fallbacks) {
                is_needed[fallback] = true;
                let analysis = self.analyse(member, &self.classes[fallback]);
                self.places[member] = Place {
                    class: fallback,
                    cost: self.cost(member, &analysis, &self.classes[fallback]),
                    analysis,
                    fallback: None,
                };
            }
        }
    }

    /// The class of `voters`, which were analysed under `old`.
    pub(super) fn vote(&self, old: &Class<'a>, voters: &[Voter<'_, 'a>]) -> Class<'a> {
        vote(old, self.conditions, voters)
            .with_alternants_closed_up(voters.iter().any(|voter| voter.lexeme.root.is_some()))
    }

    /// What `class` costs as an heir of the nearest of `others`.
    pub(super) fn price<'c>(
        &self,
        class: &Class<'a>,
        others: impl Iterator<Item = &'c Class<'a>>,
    ) -> Cost
    where
        'a: 'c,
    {
        let distance = others
            .take(MOST_COMPARED)
            .fold(Cost::MAX / 4, |nearest, other| class.distance(other, nearest));
        match self.threshold {
            Threshold::Pays => cost::CLASS + distance,
            Threshold::Shared => distance.min(cost::SENTENCE),
        }
    }

    /// What the lexemes cost, and the classes from `first` on.
    pub(super) fn cost_beyond(&self, first: usize) -> Cost {
        let price = |class: usize| self.price(&self.classes[class], self.classes[..class].iter());
        let classes: Cost = (first.max(1)..self.classes.len()).into_par_iter().map(price).sum();
        let entry = 2 * cost::SENTENCE + cost::NODE;
        classes
            + self
                .places
                .iter()
                .zip(0..)
                .map(|(place, it)| (entry + place.cost) * self.weight(it))
                .sum::<Cost>()
    }

    /// What each lexeme of a paradigm costs in `class`. If only the model's own root lets it fit, the
    /// others will have to state every form.
    pub(super) fn cost(&self, paradigm: usize, analysis: &Analysis, class: &Class) -> Cost {
        let misfit = if self.models[paradigm].is_overfitted(analysis) {
            analysis.patterns.len() as Cost * cost::SENTENCE
        } else {
            0
        };
        analysis.cost
            + misfit
            + cost::choice(magnitude(class.members), magnitude(self.corpus.lexemes.len()))
    }

    pub(super) fn members(&self) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.classes.len()];
        self.places
            .iter()
            .zip(0..)
            .for_each(|(place, paradigm)| members[place.class].push(paradigm));
        members
    }

    pub(super) fn analyse(&self, paradigm: usize, class: &Class<'a>) -> Analysis<'a> {
        Analysis::under((self.corpus, self.conditions), self.lexeme(paradigm), class, || {
            self.models[paradigm].alone
        })
    }

    pub(super) fn voter<'v>(
        &'v self,
        paradigm: usize,
        analysis: &'v Analysis<'a>,
    ) -> Voter<'v, 'a> {
        Voter { lexeme: self.lexeme(paradigm), analysis, weight: self.models[paradigm].weight }
    }

    pub(super) fn lexeme(&self, paradigm: usize) -> &'g Lexeme<'a> {
        self.models[paradigm].lexeme
    }

    pub(super) fn weight(&self, paradigm: usize) -> Cost {
        self.models[paradigm].weight as Cost
    }
}

/// The order of classes: the larger first, and otherwise by content.
pub(super) fn rank<'a>(a: &Class<'a>, b: &Class<'a>) -> std::cmp::Ordering {
    magnitude(b.members).cmp(&magnitude(a.members)).then_with(|| a.patterns().cmp(b.patterns()))
}
