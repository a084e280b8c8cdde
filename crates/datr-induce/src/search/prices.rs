//! What the search takes each part of a theory to cost, in thousandths of a sentence.
//!
//! The theory with the very fewest sentences is a tangle: one declension poses as an odd case of
//! another, and classes borrow from each other to save a line. Small surcharges on such things give
//! the hierarchy that a linguist would have drawn, for a few more sentences.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::hypothesis::{Node, NodeId, Right};
use super::need::{Need, Offer};
use super::problem::Problem;
use super::side::{EMPTY, SideId, UNDEFINED};
use super::trie::{BranchId, ROOT};
use crate::analysis::{Family, Path, Reach};

pub(crate) const SENTENCE: i64 = 1000;

/// What is added to the cost of a sentence. Even [`Prices::BARE`] has a little, to break ties.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prices {
    /// For each quoted path in a right side.
    pub(crate) referral: i64,
    /// For inheriting a path from another class than the parent.
    pub(crate) borrowing: i64,
    /// For overriding a sentence of the parent.
    pub(crate) overriding: i64,
    /// For a default that refers to one of the paths under it, as in `<pl> == "<pl nom>"`.
    pub(crate) inward: i64,
    /// For a node with no parent.
    pub(crate) orphan: i64,
    /// For each sentence of a large class, which should not be cluttered for the sake of a few.
    pub(crate) prominence: i64,
    /// For a class.
    pub(crate) class: i64,
    /// Whether the [main divisions](super::frame) are kept apart at any price.
    pub(crate) divisions: bool,
}

impl Prices {
    pub(crate) const BARE: Self = Self {
        referral: 16,
        borrowing: 110,
        overriding: 0,
        inward: 0,
        orphan: 0,
        prominence: 0,
        class: 400,
        divisions: false,
    };
    pub(crate) const READABLE: Self = Self {
        referral: 120,
        borrowing: 600,
        overriding: 150,
        inward: 1200,
        orphan: 8000,
        prominence: 80,
        class: 400,
        divisions: true,
    };
}

impl Problem<'_> {
    /// The cost of stating `side` under the left side `left`, if it can stand there.
    pub(crate) fn side_cost(&self, side: SideId, left: BranchId) -> Option<i64> {
        let (terms, branch) = (&self.terms[side as usize], &self.trie[left]);
        let is_default = branch.forks && self.analysis.reach != Reach::Maximal;
        let is_inward = terms.target.is_some_and(|target| (left..branch.end).contains(&target));
        (branch.depth >= terms.min_depth).then(|| {
            terms.cost
                + self.prices.inward * i64::from(is_inward)
                + i64::from(is_default) * DEFAULTING
        })
    }

    /// The surcharge for a node with `needs` whose parent gives `inherited`.
    pub(crate) fn overriding_cost(&self, bulk: i64, needs: &[Need], inherited: &[Offer]) -> i64 {
        let paths = needs.iter().zip(inherited).zip(&self.stakes);
        let cost = |((need, offer), stake): ((&Need, &Offer), &Stake)| {
            stake.of_overriding(*offer) * i32::from(!need.accepts(*offer))
        };
        bulk * paths.map(cost).map(i64::from).sum::<i64>()
    }

    /// What each sentence of a class costs on top of its price.
    pub(crate) fn surtax(&self, bulk: i64) -> i64 {
        self.prices.prominence * (bulk - 1).max(0)
    }

    /// The cost of one copy of `node`, given what each class offers.
    pub(crate) fn cost(
        &self,
        id: NodeId,
        node: &Node,
        bulk: i64,
        needs: &[Need],
        offers: &[Vec<Offer>],
    ) -> i64 {
        let parent = node.parent();
        let sentences = node.sentences.iter().map(|sentence| match sentence.right {
            Right::Side(side) => self.side_cost(side, sentence.left).unwrap_or(SENTENCE),
            Right::Node(_) if sentence.left == ROOT => SENTENCE,
            Right::Node(class) if Some(class) == parent => SENTENCE + REINHERITING,
            Right::Node(_) if self.frame.classes().contains(&id) => SENTENCE + RIVALRY,
            Right::Node(_) | Right::NodePath(..) => SENTENCE + self.prices.borrowing,
            Right::Path(_) => SENTENCE + self.prices.referral,
        });
        let overriding = |parent| self.overriding_cost(bulk, needs, &offers[parent as usize]);
        sentences.map(|cost| cost + self.surtax(bulk)).sum::<i64>()
            + parent.map_or(self.prices.orphan, overriding)
    }
}

/// For the head of a division inheriting a path from another class than the trunk.
pub(crate) const RIVALRY: i64 = 4 * SENTENCE;

/// For a table's sentence that covers several branches: enough to lose a tie with one for each.
const DEFAULTING: i64 = 5;

/// For going back to the parent under a longer path: more than an atom, less than a reference.
pub(crate) const REINHERITING: i64 = 6;

/// The surcharges for overriding one path. They are shares, since one sentence covers several.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stake {
    pub(crate) usual: i32,
    /// For giving a value where the parent has none. That is free if the parent has merely said
    /// nothing, and dear if it is a defective class, which should be the child.
    pub(crate) of_nothing: i32,
}

impl Stake {
    pub(super) fn for_each_path(problem: &Problem) -> Vec<Self> {
        let (paths, price) = (&problem.analysis.paths, problem.prices.overriding);
        // The commonest paradigms show how many paths of each family share a right side.
        let mut samples = BTreeMap::<Option<Family>, (i64, FxHashSet<(usize, Need)>)>::new();
        for (paradigm, needs) in problem.needs.iter().take(8).enumerate() {
            for (need, path) in needs.iter().zip(paths).filter(|(need, _)| !need.is_free()) {
                let (count, sides) = samples.entry(path.family).or_default();
                *count += 1;
                sides.insert((
                    paradigm,
                    if path.parts.is_empty() { need.only_literal() } else { Need::FREE },
                ));
            }
        }
        let stake = |(index, path): (usize, &Path)| {
            let (count, sides) =
                samples.get(&path.family).map_or((1, 1), |it| (it.0, it.1.len() as i64));
            let usual = price * sides / count;
            let may_be_gap =
                problem.needs.iter().any(|needs| needs[index].literal() == Some(UNDEFINED));
            let of_nothing = match (may_be_gap, path.parts.is_empty()) {
                (false, _) => 0,
                (true, true) => usual,
                // One sentence joins all forms, but a gap seldom takes more than a quarter of them.
                (true, false) => price * 4 / (count / 8).clamp(4, 16),
            };
            Self { usual: usual as i32, of_nothing: of_nothing as i32 }
        };
        paths.iter().enumerate().map(stake).collect()
    }

    pub(crate) fn of_overriding(self, offer: Offer) -> i32 {
        match offer.side {
            UNDEFINED => self.of_nothing,
            EMPTY => 0,
            _ => self.usual,
        }
    }
}
