//! What other lexemes make of one form of a lexeme, as a guide to another.

use std::rc::Rc;

use datr_morph::{Alphabet, Rule};
use datr_table::CellId;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::paradigms::{Distance, Form, Paradigm};
use crate::pool::{Candidate, Pool};
use crate::rank::Rank;
use crate::route::back_off;
use crate::sounds::{DEPTH, depth};

/// How many models a context needs to count for as much as all shorter ones.
const CAUTION: f32 = 2.0;

/// A lexeme that has the cell being assessed.
pub(super) struct Model<'a> {
    pub(super) paradigm: Rc<Paradigm<'a>>,
    /// How alike it inflects in the other cells.
    pub(super) kinship: usize,
}

/// The forms that the models derive from one guide.
pub(super) struct Vote<'p> {
    pub(super) guide: &'p Form<'p>,
    /// Only a few candidates get votes, so a list is quicker than a map.
    pub(super) supports: Vec<(Candidate, Support)>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Support {
    /// The probability of the candidate, given the guide alone.
    pub(super) share: f32,
    pub(super) models: usize,
    /// The likeness of the nearest of them, and its position among all the models.
    pub(super) nearest: (usize, usize),
}

/// The rules that lead from one cell to another in each lexeme, found when first needed.
#[derive(Default)]
pub(super) struct Rules {
    rules: IndexSet<Rule, FxBuildHasher>,
    links: FxHashMap<(Option<CellId>, CellId), FxHashMap<Rank, Option<Link>>>,
}

/// Two cells of one model.
struct Link {
    /// The end of its form in the first.
    suffix: u64,
    rules: SmallVec<[u32; 4]>,
}

impl Rules {
    /// Applies to `guide` the rules by which `models` get from its cell to `cell`.
    pub(super) fn vote<'p>(
        &mut self,
        guide: &'p Form<'p>,
        cell: CellId,
        models: &[Model],
        pool: &mut Pool,
    ) -> Vote<'p> {
        let links = self.links.entry((guide.cell, cell)).or_default();
        let mut results = FxHashMap::with_capacity_and_hasher(models.len() / 2, FxBuildHasher);
        let mut weights = [0.0; DEPTH + Distance::CLOSEST + 1];
        let mut proposals = Vec::with_capacity(models.len());
        for (position, Model { paradigm, kinship }) in models.iter().enumerate() {
            let find = || Link::new(paradigm, (guide.cell, cell), &mut self.rules, pool.alphabet);
            let Some(link) = links.entry(paradigm.rank).or_insert_with(find) else { continue };
            let (shared, first) = (depth(guide.suffix, link.suffix), proposals.len());
            let nearest = (shared + kinship, position);
            for &rule in &link.rules {
                let apply = || pool.apply(&self.rules[rule as usize], &guide.word);
                let result = results.entry(rule).or_insert_with(apply).map(|it| (it, nearest));
                proposals.extend(result.filter(|it| !proposals[first..].contains(it)));
            }
            // A model that ends alike, but whose rule does not fit, shows that the guide is poor.
            weights[nearest.0] += f32::from(proposals.len() > first || shared >= 2);
        }
        back_off(&mut weights, CAUTION);
        let mut supports: Vec<_> = pool.candidates().map(|it| (it, Support::default())).collect();
        for (candidate, nearest) in proposals {
            let support = &mut supports[candidate.index()].1;
            support.share += weights[nearest.0];
            support.models += 1;
            support.nearest = support.nearest.max(nearest);
        }
        supports.retain(|(_, support)| support.models > 0);
        Vote { guide, supports }
    }
}

impl Link {
    fn new(
        model: &Paradigm,
        (from, to): (Option<CellId>, CellId),
        known: &mut IndexSet<Rule, FxBuildHasher>,
        alphabet: &Alphabet,
    ) -> Option<Self> {
        let sources = model.variants(from);
        let mut link = Self { suffix: sources.first()?.suffix, rules: SmallVec::new() };
        for source in sources {
            for target in model.variants(Some(to)) {
                let rules = Rule::explaining(&source.word, &target.word, alphabet);
                link.rules.extend(rules.into_iter().map(|it| known.insert_full(it).0 as u32));
            }
        }
        Some(link)
    }
}

impl Vote<'_> {
    pub(super) fn support(&self, candidate: Candidate) -> Support {
        let found = self.supports.binary_search_by_key(&candidate, |it| it.0);
        found.map_or_else(|_| Support::default(), |at| self.supports[at].1)
    }

    /// The candidate with the greatest share.
    pub(super) fn winner(&self) -> Option<(Candidate, f32)> {
        let shares = self.supports.iter().map(|(candidate, it)| (*candidate, it.share));
        shares.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// How much the vote counts among others: the odds that its winner is right.
    pub(super) fn weight(&self) -> f32 {
        let share = self.winner().map_or(0.0, |(_, share)| share.min(1.0));
        share / (1.02 - share)
    }
}

/// The probability of `candidate` by all the `votes` together.
pub(super) fn probability(votes: &[Vote], weights: &[f32], candidate: Candidate) -> f32 {
    votes.iter().zip(weights).map(|(vote, weight)| weight * vote.support(candidate).share).sum()
}

/// The weight of each of `votes`. They sum to one, or to less if all the votes are weak.
pub(super) fn weights(votes: &[Vote]) -> Vec<f32> {
    let mut weights: Vec<f32> = votes.iter().map(Vote::weight).collect();
    let sum = weights.iter().sum::<f32>().max(1.0);
    weights.iter_mut().for_each(|weight| *weight /= sum);
    weights
}
