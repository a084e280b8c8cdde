//! Finding the defaults that serve a class's heirs best.

use rustc_hash::FxHashMap;

use super::Reviser;
use crate::analysis::Family;
use crate::rules::exceptions::exceptions;
use crate::search::dia::{Donor, Standing, Wish};
use crate::search::hypothesis::{Node, NodeId, Right};
use crate::search::need::{Need, Offer};
use crate::search::prices::SENTENCE;
use crate::search::side::{EMPTY, SideId, UNDEFINED};

/// How the heirs' wishes are weighed. No one estimate is right for all changes, so each is tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Estimate {
    /// An heir loses a sentence for each inherited path that changes.
    Cautious,
    /// It loses a share of one, which is right when a default for many paths changes.
    Bold,
    /// Like `Cautious`, but this subclass can go if the class takes over all that it states.
    Absorbing(NodeId),
}

/// The weight of a wish that outweighs those of all heirs.
const INSISTENCE: i64 = 1 << 34;

/// A subclass with more sentences than this is not tried for absorbing.
const ABSORBABLE: usize = 5;

impl Reviser<'_> {
    pub(super) fn generalise(&mut self, class: NodeId, heirs: &[NodeId]) {
        for estimate in self.estimates(class, heirs) {
            let new = self.compromise(class, heirs, estimate);
            self.try_defaults(class, heirs, new);
        }
    }

    fn estimates(&self, class: NodeId, heirs: &[NodeId]) -> Vec<Estimate> {
        let is_absorbable = |&heir: &NodeId| {
            let node = self.hypothesis.node(heir);
            self.done[heir as usize]
                && node.parent() == Some(class)
                && node.sentences.len() <= ABSORBABLE
        };
        let absorbable = heirs.iter().copied().filter(is_absorbable).take(3);
        [Estimate::Cautious, Estimate::Bold]
            .into_iter()
            .chain(absorbable.map(Estimate::Absorbing))
            .collect()
    }

    /// The class as its heirs would have it.
    fn compromise(&mut self, class: NodeId, heirs: &[NodeId], estimate: Estimate) -> Node {
        let (problem, offers) = (self.problem, &self.offers[class as usize]);
        // To a child that overrides an affix, the best that a class can do is to say nothing.
        let silences = [UNDEFINED, EMPTY].map(|side| vec![Need::new(side, 0); offers.len()]);
        let mut silence = vec![0; offers.len()];
        let mut wishes = Vec::new();
        for &heir in heirs {
            let mut wish =
                Wish { needs: self.needs.of(heir), weights: self.stakes(heir, class, estimate) };
            if self.hypothesis.node(heir).parent() == Some(class) {
                let times = self.weight(heir) * self.standings.bulk(heir);
                for (path, stake) in problem.stakes.iter().enumerate() {
                    let of_gap = if offers[path].side == UNDEFINED { stake.of_nothing } else { 0 };
                    wish.weights[path] += times * i64::from(stake.usual.max(of_gap));
                    let family = problem.analysis.paths[path].family;
                    if matches!(family, Some(Family::Endings | Family::Prefixes))
                        && !wish.needs[path].is_free()
                    {
                        silence[path] += times * i64::from(stake.usual);
                    }
                }
            }
            wishes.push(wish);
        }
        wishes.extend(silences.iter().map(|needs| Wish { needs, weights: silence.clone() }));
        let fixed = problem.frame.needs_of(class);
        wishes.extend(fixed.map(|needs| Wish { needs, weights: vec![INSISTENCE; needs.len()] }));

        let parent = self.hypothesis.node(class).parent();
        let donor = |node: NodeId| Donor {
            node,
            offers: &self.offers[node as usize],
            standing: Standing::of(problem, class, node, parent),
            as_parent: (Some(node) == parent).then_some(0),
        };
        let donors: Vec<Donor> =
            self.hypothesis.node(class).donors().into_iter().map(donor).collect();

        // The top class keeps the endings that all divisions share, and takes on no others.
        let spans_divisions =
            problem.frame.trunk() == Some(class) && problem.frame.classes().len() > 1;
        let admit = |path: usize, need: Need| {
            let is_new_text =
                |side: SideId| problem.terms[side as usize].is_plain && side != offers[path].side;
            let is_barred = spans_divisions
                && problem.endings.contains(&path)
                && need.literal().is_some_and(is_new_text);
            if is_barred { need.without_literal() } else { problem.shareable(need) }
        };
        self.dia.compromise(&wishes, &donors, problem.surtax(self.standings.bulk(class)), admit)
    }

    /// For each path, what `heir` stands to gain or lose by what `class` gives.
    fn stakes(&self, heir: NodeId, class: NodeId, estimate: Estimate) -> Vec<i64> {
        let node = self.hypothesis.node(heir);
        let offers = &self.offers[class as usize];
        let mut paths_with_side = FxHashMap::<SideId, i64>::default();
        if estimate == Estimate::Bold {
            offers.iter().for_each(|offer| *paths_with_side.entry(offer.side).or_default() += 1);
        }
        let stake = |(right, offer): (Right, &Offer)| match right == Right::Node(class) {
            true => SENTENCE / paths_with_side.get(&offer.side).map_or(1, |&n| n.min(SENTENCE)),
            false => 0,
        };
        let rights = node.rights(&self.problem.trie).into_iter();
        let mut stakes: Vec<i64> = rights.zip(offers).map(stake).collect();
        if node.parent() == Some(class) {
            let urgency = if estimate == Estimate::Absorbing(heir) { 3 } else { 1 };
            for exception in exceptions(self.problem, node, self.needs.of(heir)) {
                stakes[exception.path] = stakes[exception.path].max(urgency * exception.share);
            }
        }
        stakes.iter_mut().for_each(|stake| *stake *= self.weight(heir));
        stakes
    }

    /// Makes `new` the class, if it and its heirs then cost less.
    fn try_defaults(&mut self, class: NodeId, heirs: &[NodeId], new: Node) {
        let old = self.hypothesis.node(class).clone();
        if new == old {
            return;
        }
        let new_offers = new.offers(self.problem, &self.offers);
        let offers = &self.offers[class as usize];
        let changed: Vec<usize> =
            (0..offers.len()).filter(|&p| offers[p] != new_offers[p]).collect();
        let is_affected = |&heir: &NodeId| {
            let needs = self.needs.of(heir);
            changed
                .iter()
                .any(|&p| !(needs[p].accepts(offers[p]) && needs[p].accepts(new_offers[p])))
        };
        let affected: Vec<NodeId> = heirs.iter().copied().filter(is_affected).collect();
        let before = self.class_cost(class, &old) + self.total_cost(&affected);
        let old_offers = std::mem::replace(&mut self.offers[class as usize], new_offers);
        if self.try_rewriting(&affected, class, &[class], before - self.class_cost(class, &new)) {
            self.hypothesis.nodes[class as usize] = new;
        } else {
            self.offers[class as usize] = old_offers;
        }
    }
}
