//! The default-inference algorithm: the fewest sentences that give a node the right sides it needs.
//!
//! Barg's DIA shortens one sentence at a time, and its result depends on the order of equally long
//! paths. The smallest longest-prefix table has an exact solution in two passes over the path trie
//! (Fitch's small parsimony, known in routing as ORTC). Going up, each branch records how much each
//! right side would save if it were in force there. Going down, a sentence is stated wherever the
//! one in force is not among the best.
//!
//! With weights in place of requirements, the same passes find the defaults that serve a class's
//! heirs best.

use super::hypothesis::{Node, NodeId, Right, Sentence};
use super::need::{Need, Offer};
use super::problem::{Problem, SENTENCE};
use super::side::UNDEFINED;
use super::trie::{BranchId, ROOT};
use crate::analysis::Reach;

/// The weight of a need that must be met: more than any number of sentences.
const REQUIRED: i64 = 1 << 36;
/// The reward for keeping a parent: more than any saving, but less than a fact.
const KEEP_PARENT: i64 = 1 << 32;

/// A class that the node may inherit from. Among equally good donors the earlier wins.
#[derive(Clone, Copy)]
pub(crate) struct Donor<'a> {
    pub(crate) node: NodeId,
    pub(crate) offers: &'a [Offer],
    pub(crate) standing: Standing,
}

/// How readily a donor is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// `<>` inherits from it, come what may.
    FixedParent,
    /// It is used rather than restating a global descriptor.
    Ancestor,
    /// It is used only where that saves a sentence.
    Stranger,
}

/// What an heir would like a class to give.
pub(crate) struct Wish<'a> {
    pub(crate) needs: &'a [Need],
    /// For each path, what the heir saves if the class meets its need.
    pub(crate) weights: Vec<i64>,
}

/// A right side: a side of the problem or, counting on from those, a donor.
type Label = u32;

/// The algorithm's working memory, kept from one node to the next.
pub(crate) struct Dia<'p> {
    problem: &'p Problem<'p>,
    /// For the branch at hand, what each label saves, and the labels that save anything.
    savings: Vec<i64>,
    voted: Vec<Label>,
    /// For all branches, the labels that are as good as a new sentence, and by how much better.
    survivors: Vec<(Label, i64)>,
    verdicts: Vec<Verdict>,
}

#[derive(Clone, Default)]
struct Verdict {
    survivors: std::ops::Range<usize>,
    /// The best label to state here, unless every one costs more than it saves.
    best: Option<Label>,
    /// Whether stating it saves more than it costs.
    pays: bool,
}

impl<'p> Dia<'p> {
    pub(crate) fn new(problem: &'p Problem<'p>) -> Self {
        Self {
            problem,
            savings: vec![0; problem.sides.len()],
            voted: Vec::new(),
            survivors: Vec::new(),
            verdicts: vec![Verdict::default(); problem.trie.branches.len()],
        }
    }

    /// The smallest node that meets every one of `needs`.
    pub(crate) fn reduce(&mut self, needs: &[Need], donors: &[Donor]) -> Node {
        self.weigh(donors, |dia, path| dia.vote(needs[path], path, REQUIRED, donors));
        self.choose(donors)
    }

    /// The class whose sentences save its heirs most, less their own cost.
    pub(crate) fn compromise(&mut self, wishes: &[Wish], donors: &[Donor]) -> Node {
        self.weigh(donors, |dia, path| {
            for wish in wishes {
                dia.vote(dia.problem.shareable(wish.needs[path]), path, wish.weights[path], donors);
            }
        });
        self.choose(donors)
    }

    fn weigh(&mut self, donors: &[Donor], mut hear: impl FnMut(&mut Self, usize)) {
        let trie = &self.problem.trie;
        self.savings.resize(self.problem.sides.len() + donors.len(), 0);
        self.survivors.clear();
        for branch in (0..trie.branches.len() as BranchId).rev() {
            let depth = trie[branch].depth;
            for child in trie.children(branch) {
                for index in self.verdicts[child as usize].survivors.clone() {
                    let (label, saving) = self.survivors[index];
                    self.credit(label, saving);
                }
            }
            if let Some(path) = trie[branch].path {
                hear(self, path as usize);
            }
            if branch == ROOT && donors.first().is_some_and(|d| d.standing == Standing::FixedParent)
            {
                self.credit(self.problem.sides.len() as Label, KEEP_PARENT);
            }
            self.verdicts[branch as usize] = self.judge(depth, donors);
        }
    }

    fn vote(&mut self, need: Need, path: usize, weight: i64, donors: &[Donor]) {
        if need.is_free() {
            return;
        }
        let mut literal = need.literal();
        let mut bits = need.alternatives;
        while bits != 0 {
            let side = self.problem.alternatives[path][bits.trailing_zeros() as usize];
            literal.take_if(|literal| *literal == side);
            self.credit(side, weight);
            bits &= bits - 1;
        }
        if let Some(literal) = literal {
            self.credit(literal, weight);
        }
        for (label, donor) in (self.problem.sides.len() as Label..).zip(donors) {
            if need.accepts(donor.offers[path]) {
                self.credit(label, weight);
            }
        }
    }

    fn credit(&mut self, label: Label, saving: i64) {
        let total = &mut self.savings[label as usize];
        if *total == 0 && saving > 0 {
            self.voted.push(label);
        }
        *total += saving;
    }

    /// Settles a branch from the votes gathered, and clears them.
    fn judge(&mut self, depth: u32, donors: &[Donor]) -> Verdict {
        let mut best = None;
        let mut best_gain = -1;
        for &label in &self.voted {
            let Some(cost) = self.cost(label, depth, donors) else { continue };
            let gain = self.savings[label as usize] - cost;
            if gain > best_gain {
                (best, best_gain) = (Some(label), gain);
            }
        }
        let start = self.survivors.len();
        for label in self.voted.drain(..) {
            let margin = std::mem::take(&mut self.savings[label as usize]) - best_gain.max(0);
            if margin >= 0 {
                self.survivors.push((label, margin));
            }
        }
        Verdict { survivors: start..self.survivors.len(), best, pays: best_gain > 0 }
    }

    /// The cost of stating `label` under a left side of `depth` atoms, if it can stand there.
    fn cost(&self, label: Label, depth: u32, donors: &[Donor]) -> Option<i64> {
        if let Some(terms) = self.problem.terms.get(label as usize) {
            return (depth >= terms.min_depth).then_some(terms.cost);
        }
        let rank = label as usize - self.problem.terms.len();
        let extra = match donors[rank].standing {
            _ if depth == 0 => rank.min(40),
            Standing::FixedParent | Standing::Ancestor => 6,
            Standing::Stranger => 110 + rank.min(40),
        };
        Some(SENTENCE + extra as i64)
    }

    fn choose(&self, donors: &[Donor]) -> Node {
        let trie = &self.problem.trie;
        let mut in_force = vec![UNDEFINED; trie.branches.len()];
        let mut sentences = Vec::new();
        for (left, (branch, verdict)) in (0..).zip(trie.branches.iter().zip(&self.verdicts)) {
            let mut label = in_force[branch.parent as usize];
            if let Some(best) = verdict.best {
                let survivors = &self.survivors[verdict.survivors.clone()];
                let margin = survivors.iter().find(|(other, _)| *other == label).map(|s| s.1);
                let shorten = || {
                    self.problem.analysis.reach == Reach::Maximal
                        || trie.children(left).nth(1).is_none()
                };
                let state = match margin {
                    None => verdict.pays || shorten(),
                    Some(margin) => margin == 0 && shorten(),
                };
                if state {
                    label = best;
                    let donor = (label as usize).checked_sub(self.problem.sides.len());
                    let right = donor.map_or(Right::Side(label), |i| Right::Node(donors[i].node));
                    sentences.push(Sentence { left, right });
                }
            }
            in_force[left as usize] = label;
        }
        Node { sentences }
    }
}
