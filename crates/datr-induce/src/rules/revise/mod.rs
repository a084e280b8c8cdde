//! Revising classes from the bottom up: giving them better defaults, and dropping those that do
//! not pay.
//!
//! A change to a class is tried by reducing its heirs again, and kept only if the sum is smaller.

mod defaults;

use crate::search::dia::{Dia, Donor, Standing};
use crate::search::frame::Standings;
use crate::search::hypothesis::{Hypothesis, Needs, Node, NodeId, Right};
use crate::search::need::{Need, Offer};
use crate::search::prices::SENTENCE;
use crate::search::problem::Problem;

/// What may happen to a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Revision {
    /// It takes over what its heirs state, even if some of them must then override it.
    Generalise,
    /// The same, but it goes if the theory is no longer without it.
    GeneraliseOrDrop,
}

struct Reviser<'a> {
    problem: &'a Problem<'a>,
    hypothesis: &'a mut Hypothesis,
    dia: Dia<'a>,
    standings: Standings,
    offers: Vec<Vec<Offer>>,
    needs: Needs<'a>,
    heirs: Vec<Vec<NodeId>>,
    /// The classes already revised. They promise only what their heirs relied on at the time.
    done: Vec<bool>,
}

pub(crate) fn revise(problem: &Problem, hypothesis: &mut Hypothesis, revision: Revision) {
    let top_down = hypothesis.top_down(problem);
    let mut reviser = Reviser {
        problem,
        dia: Dia::new(problem),
        standings: Standings::new(problem, hypothesis),
        offers: hypothesis.offers(problem, &top_down),
        needs: Needs::new(problem, hypothesis.nodes.len()),
        heirs: hypothesis.heirs(),
        done: vec![false; hypothesis.nodes.len()],
        hypothesis,
    };
    for &class in top_down.iter().rev() {
        let heirs = reviser.current_heirs(class);
        let may_go =
            revision == Revision::GeneraliseOrDrop && !problem.frame.classes().contains(&class);
        if !(may_go && reviser.try_dropping(class, &heirs)) {
            reviser.generalise(class, &heirs);
            reviser.settle(class, &heirs);
        }
    }
    hypothesis.remove_unused(problem);
}

impl Reviser<'_> {
    fn current_heirs(&mut self, class: NodeId) -> Vec<NodeId> {
        let mut heirs = std::mem::take(&mut self.heirs[class as usize]);
        heirs.sort_unstable();
        heirs.dedup();
        heirs.retain(|&heir| self.hypothesis.node(heir).donors().contains(&class));
        heirs
    }

    fn try_dropping(&mut self, class: NodeId, heirs: &[NodeId]) -> bool {
        let successors = self.hypothesis.node(class).donors();
        let budget =
            self.class_cost(class, self.hypothesis.node(class)) + self.problem.prices.class;
        let dropped =
            self.try_rewriting(heirs, class, &successors, budget + self.total_cost(heirs));
        if dropped {
            self.hypothesis.nodes[class as usize] = Node::default();
        }
        dropped
    }

    /// Reduces `heirs` with `successors` in place of `class`, if they then cost less than `budget`.
    fn try_rewriting(
        &mut self,
        heirs: &[NodeId],
        class: NodeId,
        successors: &[NodeId],
        mut budget: i64,
    ) -> bool {
        let dropping = successors != [class];
        let mut rewritten = Vec::new();
        // Heirs hardly ever gain from losing a class, so those still to come will cost no less.
        let mut to_come = if dropping { self.total_cost(heirs) - SENTENCE } else { 0 };
        for &heir in heirs {
            let new = self.rewrite(heir, class, successors);
            budget -= self.cost(heir, &new);
            to_come -= if dropping { self.total_cost(&[heir]) } else { 0 };
            if budget <= to_come.max(0) {
                return false;
            }
            rewritten.push(new);
        }
        if budget <= 0 {
            return false;
        }
        for (&heir, new) in heirs.iter().zip(rewritten) {
            for &successor in successors.iter().filter(|_| dropping) {
                self.heirs[successor as usize].push(heir);
            }
            self.hypothesis.nodes[heir as usize] = new;
        }
        true
    }

    fn rewrite(&mut self, heir: NodeId, class: NodeId, successors: &[NodeId]) -> Node {
        let node = self.hypothesis.node(heir);
        let mut classes = Vec::new();
        for old in node.donors() {
            let replacements = if old == class { successors } else { std::slice::from_ref(&old) };
            for new in replacements {
                if !classes.contains(new) {
                    classes.push(*new);
                }
            }
        }
        let promised = |donor: NodeId| {
            let rights = node.rights(&self.problem.trie).into_iter();
            let relied_on = |(right, offer): (Right, &Offer)| {
                if right == Right::Node(donor) { *offer } else { Offer::NOTHING }
            };
            rights.zip(&self.offers[donor as usize]).map(relied_on).collect::<Vec<Offer>>()
        };
        let promises: Vec<Option<Vec<Offer>>> =
            classes.iter().map(|&id| self.done[id as usize].then(|| promised(id))).collect();
        let parent = node.parent().and(classes.first().copied());
        let donor = |(&id, only): (&NodeId, _)| {
            let offers = &self.offers[id as usize];
            let as_parent = (self.standings.may_inherit(heir, id)).then(|| {
                self.problem.overriding_cost(self.standings.bulk(heir), self.needs.of(heir), offers)
            });
            let offers = Option::unwrap_or(only, offers);
            Donor {
                node: id,
                offers,
                standing: Standing::of(self.problem, heir, id, parent),
                as_parent,
            }
        };
        let donors: Vec<Donor> =
            classes.iter().zip(promises.iter().map(Option::as_ref)).map(donor).collect();
        self.dia.reduce(self.needs.of(heir), &donors)
    }

    /// Records what the heirs rely on, which the class must go on giving.
    fn settle(&mut self, class: NodeId, heirs: &[NodeId]) {
        let mut needs = self.needs.of(class).to_vec();
        for &heir in heirs {
            let rights = self.hypothesis.node(heir).rights(&self.problem.trie);
            for (path, need) in self.needs.of(heir).iter().enumerate() {
                if rights[path] == Right::Node(class) {
                    needs[path] = needs[path].meet(self.problem.shareable(*need));
                }
            }
        }
        self.needs.of_class(class).copy_from_slice(&needs);
        self.done[class as usize] = true;
    }

    fn weight(&self, node: NodeId) -> i64 {
        self.problem.weights.get(node as usize).map_or(1, |&weight| i64::from(weight))
    }

    fn total_cost(&self, heirs: &[NodeId]) -> i64 {
        heirs.iter().map(|&heir| self.cost(heir, self.hypothesis.node(heir))).sum()
    }

    fn cost(&self, heir: NodeId, node: &Node) -> i64 {
        // A class that only passes on its parent will be dropped.
        if self.done[heir as usize]
            && node.sentences.len() == 1
            && node.parent().is_some()
            && !self.problem.frame.classes().contains(&heir)
        {
            return -self.problem.prices.class;
        }
        self.weight(heir)
            * self.problem.cost(
                heir,
                node,
                self.standings.bulk(heir),
                self.needs.of(heir),
                &self.offers,
            )
    }

    /// The cost of the class under revision, whose needs are not yet known.
    fn class_cost(&self, class: NodeId, node: &Node) -> i64 {
        let given: Vec<Need> =
            self.offers[class as usize].iter().copied().map(Need::from).collect();
        self.problem.cost(class, node, self.standings.bulk(class), &given, &self.offers)
    }
}
