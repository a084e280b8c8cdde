//! Revising classes from the bottom up: giving them better defaults, and dropping those that do
//! not pay.
//!
//! A change to a class is tried by reducing its heirs again, and kept only if the sum is smaller.

use super::exceptions::exceptions;
use crate::search::dia::{Dia, Donor, Standing, Wish};
use crate::search::hypothesis::{Hypothesis, Needs, Node, NodeId, Right};
use crate::search::need::{Need, Offer};
use crate::search::problem::{Problem, SENTENCE};
use crate::search::trie::ROOT;

/// What may happen to a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Revision {
    /// It takes over what its heirs state, even if some of them must then override it.
    Generalise,
    /// The same, but it goes if the theory is no longer without it.
    GeneraliseOrDrop,
}

/// How much an heir is taken to lose when a path that it inherits changes.
#[derive(Clone, Copy)]
enum Loss {
    /// A sentence for each path, which is right when one path changes.
    Sentence,
    /// A share of one, which is right when a default for many paths changes.
    Share,
}

struct Reviser<'a> {
    problem: &'a Problem<'a>,
    hypothesis: &'a mut Hypothesis,
    dia: Dia<'a>,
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
        offers: hypothesis.offers(problem, &top_down),
        needs: Needs::new(problem, hypothesis.nodes.len()),
        heirs: hypothesis.heirs(),
        done: vec![false; hypothesis.nodes.len()],
        hypothesis,
    };
    for &class in top_down.iter().rev() {
        let heirs = reviser.current_heirs(class);
        if revision == Revision::Generalise || !reviser.try_dropping(class, &heirs) {
            reviser.try_defaults(class, &heirs, Loss::Sentence);
            reviser.try_defaults(class, &heirs, Loss::Share);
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
        let budget = self.cost(class, self.hypothesis.node(class)) + SENTENCE / 2;
        let dropped = self.try_rewriting(heirs, class, &successors, budget);
        if dropped {
            self.hypothesis.nodes[class as usize] = Node::default();
        }
        dropped
    }

    fn try_defaults(&mut self, class: NodeId, heirs: &[NodeId], loss: Loss) {
        let old = self.hypothesis.node(class).clone();
        let mut wishes = Vec::new();
        for &heir in heirs {
            wishes
                .push(Wish { needs: self.needs.of(heir), weights: self.stakes(heir, class, loss) });
        }
        let donors: Vec<Donor> = (old.donors().into_iter())
            .map(|node| donor(node, &self.offers[node as usize], old.parent()))
            .collect();
        let new = self.dia.compromise(&wishes, &donors);
        if new == old {
            return;
        }
        let budget = self.cost(class, &old) - self.cost(class, &new);
        let new_offers = new.offers(self.problem, &self.offers);
        let old_offers = std::mem::replace(&mut self.offers[class as usize], new_offers);
        if self.try_rewriting(heirs, class, &[class], budget) {
            self.hypothesis.nodes[class as usize] = new;
        } else {
            self.offers[class as usize] = old_offers;
        }
    }

    /// For each path, what `heir` stands to gain or lose by what `class` gives.
    fn stakes(&self, heir: NodeId, class: NodeId, loss: Loss) -> Vec<i64> {
        let node = self.hypothesis.node(heir);
        let offers = &self.offers[class as usize];
        let mut paths_with_side = rustc_hash::FxHashMap::<u32, i64>::default();
        if let Loss::Share = loss {
            offers.iter().for_each(|offer| *paths_with_side.entry(offer.side).or_default() += 1);
        }
        let stake = |(right, offer): (Right, &Offer)| match right == Right::Node(class) {
            true => SENTENCE / paths_with_side.get(&offer.side).map_or(1, |&n| n.min(SENTENCE)),
            false => 0,
        };
        let rights = node.rights(&self.problem.trie).into_iter();
        let mut stakes: Vec<i64> = rights.zip(offers).map(stake).collect();
        if node.parent() == Some(class) {
            for exception in exceptions(self.problem, node, self.needs.of(heir)) {
                stakes[exception.path] = stakes[exception.path].max(exception.share);
            }
        }
        stakes.iter_mut().for_each(|stake| *stake *= self.weight(heir));
        stakes
    }

    /// Reduces `heirs` with `successors` in place of `class`, if they grow by less than `budget`.
    fn try_rewriting(
        &mut self,
        heirs: &[NodeId],
        class: NodeId,
        successors: &[NodeId],
        mut budget: i64,
    ) -> bool {
        let dropping = successors != [class];
        let mut rewritten = Vec::new();
        for &heir in heirs {
            let new = self.rewrite(heir, class, successors);
            budget -= self.cost(heir, &new) - self.cost(heir, self.hypothesis.node(heir));
            // Heirs hardly ever gain from losing a class, so the rest cannot make up for this.
            if dropping && budget < -SENTENCE {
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
        let donors: Vec<Donor> = (classes.iter().zip(&promises))
            .map(|(&id, only)| {
                donor(id, only.as_ref().unwrap_or(&self.offers[id as usize]), parent)
            })
            .collect();
        self.dia.reduce(self.needs.of(heir), &donors)
    }

    /// Records what the heirs rely on, which the class must go on giving.
    fn settle(&mut self, class: NodeId, heirs: &[NodeId]) {
        let mut needs = vec![Need::FREE; self.problem.trie.path_count()];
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

    fn cost(&self, id: NodeId, node: &Node) -> i64 {
        let costs = node.sentences.iter().map(|sentence| match sentence.right {
            Right::Side(side) => self.problem.terms[side as usize].cost,
            Right::Node(_) if sentence.left == ROOT || sentence.right.node() == node.parent() => {
                SENTENCE
            }
            Right::Node(_) | Right::Path(_) | Right::NodePath(..) => SENTENCE + SENTENCE / 10,
        });
        self.weight(id) * costs.sum::<i64>()
    }
}

fn donor(node: NodeId, offers: &[Offer], parent: Option<NodeId>) -> Donor<'_> {
    let standing = if Some(node) == parent { Standing::Ancestor } else { Standing::Stranger };
    Donor { node, offers, standing }
}
