//! The local-node and referring rules: a right side becomes a reference to a class that gives it.
//!
//! Applied to `<>` they move a node to a better parent; applied to a longer path they give
//! multiple inheritance.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::exceptions::{Exception, exceptions};
use crate::search::dia::{Dia, Donor, Standing};
use crate::search::frame::Standings;
use crate::search::hypothesis::{Hypothesis, Node, NodeId};
use crate::search::need::{Need, Offer};
use crate::search::prices::SENTENCE;
use crate::search::problem::Problem;

/// How many of the largest classes any node considers, besides its parent's recent heirs.
const POOL: usize = 768;
const SIBLINGS: usize = 48;
/// How many exceptions stand for all of them when classes are compared.
const SAMPLE: usize = 24;
/// How many classes are compared on every path, and how many are tried in each role.
const SHORTLIST: usize = 40;
const TRIED: usize = 3;

/// Of two equally good parents the higher wins, by this much for each level.
const LEVEL: i64 = 15;

/// Whether nodes may change their parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parents {
    Fixed,
    Free,
}

/// The classes whose sentences are settled, which later nodes may therefore inherit from.
struct Settled<'a> {
    problem: &'a Problem<'a>,
    parents: Parents,
    standings: Standings,
    order: Vec<NodeId>,
    offers: Vec<Vec<Offer>>,
    parents_of: Vec<Option<NodeId>>,
    children: Vec<Vec<NodeId>>,
}

/// Rewrites every node, top down, as the fewest sentences given the classes above it.
///
/// A node still gives all that its heirs rely on, so no node grows.
pub(crate) fn inherit(problem: &Problem, hypothesis: &mut Hypothesis, parents: Parents) {
    rewrite_in_order(problem, hypothesis, hypothesis.top_down(problem), parents);
}

/// Rewrites the classes in the order of their commonest paradigm, so that where a rare variety has
/// become the parent of the usual one, they change places.
pub(crate) fn invert(problem: &Problem, hypothesis: &mut Hypothesis) {
    let mut members = vec![0; hypothesis.nodes.len()];
    for (paradigm, &weight) in hypothesis.nodes.iter().zip(&problem.weights) {
        paradigm.parent().into_iter().for_each(|parent| members[parent as usize] += weight);
    }
    let mut order = hypothesis.top_down(problem);
    // A class with no members of its own only serves its subclasses, and stays before them.
    let mut priorities = members.clone();
    for &class in order.iter().rev() {
        match hypothesis.node(class).parent().map(|parent| parent as usize) {
            None => priorities[class as usize] = u32::MAX,
            Some(_) if problem.frame.classes().contains(&class) => {
                priorities[class as usize] = u32::MAX - 1
            }
            Some(parent) if members[parent] == 0 => {
                priorities[parent] = priorities[parent].max(priorities[class as usize]);
            }
            Some(_) => {}
        }
    }
    order.sort_by_key(|&class| Reverse(priorities[class as usize]));
    rewrite_in_order(problem, hypothesis, order, Parents::Free);
}

fn rewrite_in_order(
    problem: &Problem,
    hypothesis: &mut Hypothesis,
    order: Vec<NodeId>,
    parents: Parents,
) {
    let needs = hypothesis.needs(problem, &hypothesis.top_down(problem));
    let count = hypothesis.nodes.len();
    let (offers, children) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    let mut settled = Settled {
        problem,
        parents,
        standings: Standings::new(problem, hypothesis),
        order: Vec::new(),
        parents_of: vec![None; count],
        offers,
        children,
    };
    let mut dia = Dia::new(problem);
    for class in order {
        let node = settled.rewrite(class, hypothesis.node(class), needs.of(class), &mut dia);
        settled.offers[class as usize] = node.offers(problem, &settled.offers);
        settled.order.push(class);
        settled.parents_of[class as usize] = node.parent();
        if let Some(parent) = node.parent() {
            settled.children[parent as usize].push(class);
        }
        hypothesis.nodes[class as usize] = node;
    }
    let paradigms =
        hypothesis.nodes.par_iter_mut().zip(&problem.needs).enumerate().with_min_len(256);
    paradigms.for_each_init(
        || Dia::new(problem),
        |dia, (id, (node, needs))| *node = settled.rewrite(id as NodeId, node, needs, dia),
    );
    hypothesis.remove_unused(problem);
}

impl Settled<'_> {
    fn rewrite(&self, id: NodeId, node: &Node, needs: &[Need], dia: &mut Dia) -> Node {
        let parent = node.parent().filter(|&parent| self.is_settled(parent));
        if let (Some(parent), [_]) = (parent, &node.sentences[..]) {
            return Node::child_of(Some(self.highest_sufficient(id, parent, needs)));
        }
        let exceptions = if parent == node.parent() {
            exceptions(self.problem, node, needs)
        } else {
            let needed = (0..needs.len()).filter(|&path| !needs[path].is_free());
            needed.map(|path| Exception { path, share: 1 }).collect()
        };
        // These are where to go from a parent that fits badly.
        let upwards =
            [self.lineage(parent).nth(1), self.standings.head_of(id), self.order.first().copied()];
        let (present, mut classes) = (node.donors(), Vec::new());
        let promising = self.promising(parent, needs, &exceptions);
        for class in present.iter().copied().chain(promising).chain(upwards.into_iter().flatten()) {
            if self.is_settled(class) && !classes.contains(&class) {
                classes.push(class);
            }
        }
        let donor = |class: NodeId| {
            let offers = &self.offers[class as usize];
            let surcharge = || {
                self.problem.overriding_cost(self.standings.bulk(id), needs, offers)
                    + LEVEL * self.lineage(Some(class)).count() as i64
            };
            let (standing, as_parent) = match self.parents {
                Parents::Free => (
                    Standing::of(self.problem, id, class, parent),
                    self.standings.may_inherit(id, class).then(surcharge),
                ),
                // The parent stays unless `<>` can save a whole sentence in some other way.
                Parents::Fixed if Some(class) == parent => (Standing::Parent, Some(-SENTENCE / 2)),
                Parents::Fixed if present.contains(&class) => (Standing::Parent, None),
                Parents::Fixed => (Standing::Stranger, None),
            };
            Donor { node: class, offers, standing, as_parent }
        };
        dia.reduce(needs, &classes.into_iter().map(donor).collect::<Vec<_>>())
    }

    fn is_settled(&self, class: NodeId) -> bool {
        !self.offers[class as usize].is_empty()
    }

    /// The highest of `parent` and its ancestors that gives all that a node needs.
    fn highest_sufficient(&self, id: NodeId, parent: NodeId, needs: &[Need]) -> NodeId {
        let suffices = |&class: &NodeId| {
            let mut pairs = needs.iter().zip(&self.offers[class as usize]);
            self.parents == Parents::Free
                && self.standings.may_inherit(id, class)
                && pairs.all(|(need, offer)| need.accepts(*offer))
        };
        self.lineage(Some(parent)).skip(1).filter(suffices).last().unwrap_or(parent)
    }

    /// A settled class and those above it, as far up as is worth looking.
    fn lineage(&self, class: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        std::iter::successors(class, |&class| self.parents_of[class as usize]).take(8)
    }

    /// The classes most likely to spare a node its exceptions, as its parent or for some paths.
    fn promising(&self, parent: Option<NodeId>, needs: &[Need], all: &[Exception]) -> Vec<NodeId> {
        let sample: Vec<&Exception> =
            all.iter().step_by(all.len().div_ceil(SAMPLE).max(1)).collect();
        let siblings = parent.filter(|_| self.order.len() > POOL);
        let siblings = siblings.map_or(&[][..], |parent| &self.children[parent as usize]);
        let pool = self.order.iter().take(POOL).chain(siblings.iter().rev().take(SIBLINGS));

        let supplied = |&class: &NodeId| {
            let offers = &self.offers[class as usize];
            let (mut bits, mut worth) = (0_u32, 0);
            for (bit, exception) in sample.iter().enumerate() {
                if needs[exception.path].accepts(offers[exception.path]) {
                    bits |= 1 << bit;
                    worth += exception.share;
                }
            }
            (bits != 0).then_some((worth, bits, class))
        };
        let mut useful: Vec<(i64, u32, NodeId)> = pool.filter_map(supplied).collect();
        useful.sort_by_key(|(worth, ..)| Reverse(*worth));

        let mut promising = Vec::new();
        let mut covered = 0;
        for &(_, bits, class) in &useful {
            if promising.len() <= TRIED && bits & !covered != 0 {
                covered |= bits;
                promising.push(class);
            }
        }
        let mut nearest: Vec<NodeId> = useful.iter().take(SHORTLIST).map(|best| best.2).collect();
        nearest.sort_by_cached_key(|&class| {
            let pairs = needs.iter().zip(&self.offers[class as usize]);
            pairs.filter(|(need, offer)| !need.accepts(**offer)).count()
        });
        promising.extend(nearest.into_iter().take(TRIED));
        promising
    }
}
