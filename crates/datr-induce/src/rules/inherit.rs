//! The local-node and referring rules: a right side becomes a reference to a class that gives it.
//!
//! Applied to `<>` they move a node to a better parent; applied to a longer path they give
//! multiple inheritance.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::exceptions::{Exception, exceptions};
use crate::search::dia::{Dia, Donor, Standing};
use crate::search::hypothesis::{Hypothesis, Node, NodeId};
use crate::search::need::{Need, Offer};
use crate::search::problem::Problem;

/// How many of the largest classes any node considers, besides its parent's recent heirs.
const POOL: usize = 768;
const SIBLINGS: usize = 48;
/// How many exceptions stand for all of them when classes are compared.
const SAMPLE: usize = 24;
/// How many classes are compared on every path, and how many are tried in each role.
const SHORTLIST: usize = 40;
const TRIED: usize = 3;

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
    order: Vec<NodeId>,
    offers: Vec<Vec<Offer>>,
    children: Vec<Vec<NodeId>>,
}

/// Rewrites every node, top down, as the fewest sentences given the classes above it.
///
/// A node still gives all that its heirs rely on, so no node grows.
pub(crate) fn inherit(problem: &Problem, hypothesis: &mut Hypothesis, parents: Parents) {
    let top_down = hypothesis.top_down(problem);
    let needs = hypothesis.needs(problem, &top_down);
    let count = hypothesis.nodes.len();
    let (offers, children) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    let mut settled = Settled { problem, parents, order: Vec::new(), offers, children };
    let mut dia = Dia::new(problem);
    for class in top_down {
        let node = settled.rewrite(hypothesis.node(class), needs.of(class), &mut dia);
        settled.offers[class as usize] = node.offers(problem, &settled.offers);
        settled.order.push(class);
        if let Some(parent) = node.parent() {
            settled.children[parent as usize].push(class);
        }
        hypothesis.nodes[class as usize] = node;
    }
    let paradigms = hypothesis.nodes.par_iter_mut().zip(&problem.needs).with_min_len(256);
    paradigms.for_each_init(
        || Dia::new(problem),
        |dia, (node, needs)| *node = settled.rewrite(node, needs, dia),
    );
    hypothesis.remove_unused(problem);
}

impl Settled<'_> {
    fn rewrite(&self, node: &Node, needs: &[Need], dia: &mut Dia) -> Node {
        let exceptions = exceptions(self.problem, node, needs);
        let parent = node.parent();
        if exceptions.is_empty() && parent.is_some() && node.sentences.len() == 1 {
            return node.clone();
        }
        let mut classes = node.donors();
        for class in self.promising(parent, needs, &exceptions) {
            if !classes.contains(&class) {
                classes.push(class);
            }
        }
        let donor = |class: NodeId| {
            let standing = match self.parents {
                _ if Some(class) != parent => Standing::Stranger,
                Parents::Fixed => Standing::FixedParent,
                Parents::Free => Standing::Ancestor,
            };
            Donor { node: class, offers: &self.offers[class as usize], standing }
        };
        // Any donor could end up under `<>`, so a top node that must stay one gets none.
        let stays_top = parent.is_none() && self.parents == Parents::Fixed;
        let donors: Vec<Donor> = classes.into_iter().filter(|_| !stays_top).map(donor).collect();
        dia.reduce(needs, &donors)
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
