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
use super::prices::{REINHERITING, RIVALRY, SENTENCE};
use super::problem::Problem;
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
    /// The surcharge for what the node would override if this were its parent, if it may be.
    pub(crate) as_parent: Option<i64>,
}

impl<'a> Donor<'a> {
    pub(crate) fn new(node: NodeId, offers: &'a [Offer], standing: Standing) -> Self {
        Self { node, offers, standing, as_parent: Some(0) }
    }
}

/// How readily a donor is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// `<>` inherits from it, come what may.
    FixedParent,
    /// It is used rather than restating a global descriptor.
    Parent,
    /// It is used only where that saves a sentence.
    Stranger,
    /// It is used only where that saves several, since a main class should speak for itself.
    Rival,
}

impl Standing {
    /// The standing of `donor` with `node`, whose parent is now `parent`.
    pub(crate) fn of(
        problem: &Problem,
        node: NodeId,
        donor: NodeId,
        parent: Option<NodeId>,
    ) -> Self {
        match (Some(donor) == parent, problem.frame.classes().contains(&node)) {
            (true, true) => Self::FixedParent,
            (true, false) => Self::Parent,
            (false, true) => Self::Rival,
            (false, false) => Self::Stranger,
        }
    }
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
    savings: Vec<Saving>,
    voted: Vec<Label>,
    /// For all branches, the labels that are as good as a new sentence, and by how much better.
    survivors: Vec<(Label, Saving)>,
    verdicts: Vec<Verdict>,
    /// What each sentence of the node at hand costs on top of its price.
    surtax: i64,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Saving {
    cost: i64,
    /// Between equal savings, the right side that suits more paths makes the better default.
    paths: u32,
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
            savings: vec![Saving::default(); problem.sides.len()],
            voted: Vec::new(),
            surtax: 0,
            survivors: Vec::new(),
            verdicts: vec![Verdict::default(); problem.trie.branches.len()],
        }
    }

    /// The smallest node that meets every one of `needs`.
    pub(crate) fn reduce(&mut self, needs: &[Need], donors: &[Donor]) -> Node {
        self.surtax = 0;
        self.weigh(donors, |dia, path| dia.vote(needs[path], path, REQUIRED, donors));
        self.choose(donors)
    }

    /// The class whose sentences save its heirs most, less their own cost. `admit` narrows a need
    /// to what this class may state for a path.
    pub(crate) fn compromise(
        &mut self,
        wishes: &[Wish],
        donors: &[Donor],
        surtax: i64,
        admit: impl Fn(usize, Need) -> Need,
    ) -> Node {
        self.surtax = surtax;
        self.weigh(donors, |dia, path| {
            for wish in wishes {
                dia.vote(admit(path, wish.needs[path]), path, wish.weights[path], donors);
            }
        });
        self.choose(donors)
    }

    fn weigh(&mut self, donors: &[Donor], mut hear: impl FnMut(&mut Self, usize)) {
        let trie = &self.problem.trie;
        self.savings.resize(self.problem.sides.len() + donors.len(), Saving::default());
        self.survivors.clear();
        for branch in (0..trie.branches.len() as BranchId).rev() {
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
                self.credit(
                    self.problem.sides.len() as Label,
                    Saving { cost: KEEP_PARENT, paths: 0 },
                );
            }
            self.verdicts[branch as usize] = self.judge(branch, donors);
        }
    }

    fn vote(&mut self, need: Need, path: usize, weight: i64, donors: &[Donor]) {
        if need.is_free() || weight == 0 {
            return;
        }
        let weight = Saving { cost: weight, paths: 1 };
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

    fn credit(&mut self, label: Label, saving: Saving) {
        let total = &mut self.savings[label as usize];
        if saving.cost > 0 {
            self.voted.extend((total.cost == 0).then_some(label));
            *total = Saving { cost: total.cost + saving.cost, paths: total.paths + saving.paths };
        }
    }

    /// Settles a branch from the votes gathered, and clears them.
    fn judge(&mut self, branch: BranchId, donors: &[Donor]) -> Verdict {
        let mut best = None;
        let mut best_gain = Saving::default();
        for &label in &self.voted {
            let saving = self.savings[label as usize];
            if branch != ROOT && saving.cost - SENTENCE < best_gain.cost {
                continue;
            }
            let Some(cost) = self.cost(label, branch, donors) else { continue };
            let gain = Saving { cost: saving.cost - cost - self.surtax, ..saving };
            if gain > best_gain {
                (best, best_gain) = (Some(label), gain);
            }
        }
        let start = self.survivors.len();
        for label in self.voted.drain(..) {
            let saving = std::mem::take(&mut self.savings[label as usize]);
            if saving.cost >= best_gain.cost {
                self.survivors
                    .push((label, Saving { cost: saving.cost - best_gain.cost, ..saving }));
            }
        }
        Verdict { survivors: start..self.survivors.len(), best, pays: best_gain.cost > 0 }
    }

    /// The cost of stating `label` at `branch`, if it can stand there.
    fn cost(&self, label: Label, branch: BranchId, donors: &[Donor]) -> Option<i64> {
        let depth = self.problem.trie[branch].depth;
        let Some(rank) = (label as usize).checked_sub(self.problem.sides.len()) else {
            return self.problem.side_cost(label, branch);
        };
        let prices = &self.problem.prices;
        let extra = match donors[rank].standing {
            _ if depth == 0 => donors[rank].as_parent? - prices.orphan + rank.min(40) as i64,
            Standing::FixedParent | Standing::Parent => REINHERITING,
            Standing::Rival => RIVALRY + rank.min(40) as i64,
            Standing::Stranger => prices.borrowing + rank.min(40) as i64,
        };
        Some(SENTENCE + extra)
    }

    fn choose(&self, donors: &[Donor]) -> Node {
        let trie = &self.problem.trie;
        let mut in_force = vec![UNDEFINED; trie.branches.len()];
        let mut sentences = Vec::new();
        for (left, (branch, verdict)) in (0..).zip(trie.branches.iter().zip(&self.verdicts)) {
            let mut label = in_force[branch.parent as usize];
            if let Some(best) = verdict.best {
                let survivors = &self.survivors[verdict.survivors.clone()];
                let margin = survivors.iter().find(|(other, _)| *other == label).map(|s| s.1.cost);
                let shorten = || self.problem.analysis.reach == Reach::Maximal || !branch.forks;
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
