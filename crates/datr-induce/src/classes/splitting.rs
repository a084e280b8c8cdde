//! Founding new classes among the irregular members of an old one.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rayon::prelude::*;

use super::affinity::affinity;
use super::grouping::{Grouping, NewClasses};
use super::{Analysis, Class, Pattern};
use crate::corpus::Cell;
use crate::cost::Cost;

/// How many forms a round may analyse in trying new classes among the members of one.
const EFFORT: usize = 150_000;

impl<'a> Grouping<'_, 'a> {
    /// Adds the classes that would pay for some members of an old one.
    pub(super) fn split(&mut self) -> NewClasses {
        let found = self.members().into_par_iter().zip(&self.classes).flat_map_iter(
            |(mut members, class)| {
                members.retain(|&it| !self.is_regular(it));
                self.subclasses(class, &members)
            },
        );
        let mut new_classes = NewClasses::default();
        for (class, gainers) in found.collect::<Vec<_>>() {
            new_classes.extend(gainers.into_iter().map(|member| (member, self.classes.len())));
            self.classes.push(class);
        }
        new_classes
    }

    /// New classes for the `irregular` members of `class`, each with those who gain by it.
    fn subclasses(&self, class: &Class<'a>, irregular: &[usize]) -> Vec<(Class<'a>, Vec<usize>)> {
        let forms: usize = irregular.iter().map(|&it| self.lexeme(it).forms.len()).sum();
        let seeds = self.seeds(class, irregular, (EFFORT / forms.max(1)).clamp(4, 64));
        let mut costs: Vec<Cost> = irregular.iter().map(|&it| self.places[it].cost).collect();
        let mut trials: Vec<_> =
            seeds.par_iter().filter_map(|seed| self.try_class(class, seed, irregular)).collect();
        let mut found = Vec::<(Class, _)>::new();
        // The one that saves most is taken, and the rest must then pay for themselves without it.
        loop {
            let saving = |(new, new_costs): &(Class<'a>, Vec<Cost>)| {
                let gains =
                    irregular.iter().zip(&costs).zip(new_costs).filter(|((_, old), new)| old > new);
                let (size, gain) = gains.fold((0, 0), |(size, gain), ((&it, old), new)| {
                    (size + self.weight(it), gain + (old - new) * self.weight(it))
                });
                let others = [class].into_iter().chain(found.iter().map(|(class, _)| class));
                if size < 2 { 0 } else { gain - self.price(new, others) }
            };
            let best = trials
                .iter()
                .map(saving)
                .zip(0..)
                .filter(|it| it.0 > 0)
                .min_by_key(|&(saving, index)| (-saving, index));
            let Some((_, index)) = best else { return found };
            let (new, new_costs) = trials.remove(index);
            let gainers = (0..costs.len()).filter(|&it| new_costs[it] < costs[it]);
            found.push((new, gainers.map(|it| irregular[it]).collect()));
            costs.iter_mut().zip(new_costs).for_each(|(cost, new)| *cost = new.min(*cost));
        }
    }

    /// Groups of members that might found a class: those with an exception in common, and each
    /// paradigm that several lexemes have. Members come with whether to take their own analysis,
    /// since stems cut to suit the class may hide that the affixes are others.
    fn seeds(
        &self,
        class: &Class<'a>,
        irregular: &[usize],
        most: usize,
    ) -> Vec<(bool, Vec<usize>)> {
        let mut sharing = BTreeMap::<(bool, Cell, &Pattern), Vec<usize>>::new();
        for &member in irregular {
            let lexeme = self.lexeme(member);
            for is_own in [false, true] {
                for (form, pattern) in
                    lexeme.forms.iter().zip(&self.analysis(member, is_own).patterns)
                {
                    if class.pattern(self.conditions, lexeme, form.cell).as_ref() != Some(pattern) {
                        sharing.entry((is_own, form.cell, pattern)).or_default().push(member);
                    }
                }
            }
        }
        let weight = |members: &[usize]| members.iter().map(|&it| self.weight(it)).sum::<Cost>();
        let mut groups: Vec<_> =
            sharing.into_iter().map(|((is_own, ..), members)| (is_own, members)).collect();
        groups.retain(|(_, members)| weight(members) > 1);
        groups.sort_by_cached_key(|(_, members)| {
            -members.iter().map(|&it| self.weight(it) * self.places[it].cost).sum::<Cost>()
                / weight(members).isqrt()
        });
        let groups: IndexSet<_> = groups.into_iter().collect();
        let shared = irregular.iter().filter(|&&it| self.weight(it) > 1);
        let shared = shared.flat_map(|&it| [(true, vec![it]), (false, vec![it])]);
        let seeds: IndexSet<_> = shared.take(most).chain(groups.into_iter().take(most)).collect();
        seeds.into_iter().collect()
    }

    /// The class that grows from a seed, with what each of `irregular` would cost in it.
    fn try_class(
        &self,
        parent: &Class<'a>,
        (is_own, seed): &(bool, Vec<usize>),
        irregular: &[usize],
    ) -> Option<(Class<'a>, Vec<Cost>)> {
        let voters: Vec<_> =
            seed.iter().map(|&it| self.voter(it, self.analysis(it, *is_own))).collect();
        let first = self.vote(parent, &voters);
        let analyses: Vec<_> = seed.iter().map(|&it| (it, self.analyse(it, &first))).collect();
        let gainers = analyses.iter().filter(|(it, analysis)| {
            self.cost(*it, analysis, parent) < self.cost(*it, &self.places[*it].analysis, parent)
        });
        let voters: Vec<_> = gainers.map(|(it, analysis)| self.voter(*it, analysis)).collect();
        let class = self.vote(&first, &voters);
        let cost = |&member: &usize| {
            let lexeme = self.lexeme(member);
            let is_likely = seed.binary_search(&member).is_ok()
                || affinity(lexeme, &class) > affinity(lexeme, parent);
            if is_likely {
                self.cost(member, &self.analyse(member, &class), &class)
            } else {
                Cost::MAX
            }
        };
        let costs = (class.members > 1).then(|| irregular.iter().map(cost).collect())?;
        Some((class, costs))
    }

    fn analysis(&self, paradigm: usize, is_own: bool) -> &Analysis<'a> {
        if is_own { self.models[paradigm].alone } else { &self.places[paradigm].analysis }
    }
}
