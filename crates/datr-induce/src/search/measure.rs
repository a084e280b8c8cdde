//! Scoring a hypothesis by each criterion.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::frame::Standings;
use super::hypothesis::{Hypothesis, NodeId, Right};
use super::prices::SENTENCE;
use super::problem::Problem;
use super::side::Item;
use crate::analysis::Symbol;
use crate::criteria::Criterion;

/// Counts over the theory as it would be written, with every member of every paradigm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Measures {
    pub(crate) sentences: usize,
    pub(crate) classes: usize,
    pub(crate) levels: usize,
    pub(crate) cost: i64,
    nodes: usize,
    different_right_sides: usize,
    different_references: usize,
    right_side_length: usize,
    references: usize,
    reference_length: usize,
    with_node: usize,
    with_path: usize,
    with_node_path: usize,
}

impl Measures {
    pub(crate) fn of(problem: &Problem, hypothesis: &Hypothesis) -> Self {
        let analysis = problem.analysis;
        let alternations = &analysis.roots.alternations;
        let mut top_down = hypothesis.top_down(problem);
        let cost = cost(problem, hypothesis, &top_down);
        top_down.retain(|&class| !hypothesis.node(class).sentences.is_empty());
        let mut measures = Self {
            sentences: problem.root_sentences,
            classes: top_down.len(),
            levels: levels(hypothesis, &top_down),
            cost,
            nodes: alternations.len(),
            ..Self::default()
        };
        let (mut rights, mut globals) = (FxHashSet::default(), FxHashSet::default());
        for (id, node) in hypothesis.nodes.iter().enumerate() {
            let copies = analysis.paradigms.get_index(id).map_or(1, |(_, members)| members.len());
            measures.nodes += copies;
            for sentence in &node.sentences {
                measures.count(problem, sentence.right, copies);
                if rights.insert(sentence.right) {
                    match sentence.right {
                        Right::Side(side) => {
                            globals.extend(problem.sides[side as usize].references())
                        }
                        Right::Node(_) | Right::Path(_) | Right::NodePath(..) => {
                            measures.different_references += 1;
                        }
                    }
                }
            }
        }
        measures.different_right_sides = rights.len();
        measures.different_references += globals.len();
        measures
    }

    /// `Less` if this is the better theory.
    pub(crate) fn compare(&self, other: &Self, criteria: &[Criterion]) -> Ordering {
        let order = |&criterion| self.score(criterion).total_cmp(&other.score(criterion));
        criteria.iter().map(order).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }

    /// Lower is better.
    fn score(&self, criterion: Criterion) -> f64 {
        let ratio = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
        match criterion {
            Criterion::ReadableSize => self.cost as f64,
            Criterion::Sentences => self.sentences as f64,
            Criterion::AverageSize => ratio(self.sentences, self.nodes),
            Criterion::Homogeneity => self.different_right_sides as f64,
            Criterion::Complexity => self.right_side_length as f64,
            Criterion::NodeReferences => -ratio(self.with_node, self.sentences),
            Criterion::PathReferences => -ratio(self.with_path, self.sentences),
            Criterion::References => self.different_references as f64,
            Criterion::DescriptorComplexity => ratio(self.reference_length, self.references),
            Criterion::Levels => self.levels as f64,
            Criterion::NodePathPairs => self.with_node_path as f64,
            Criterion::WithoutNodeReference => 1.0 - ratio(self.with_node, self.sentences),
        }
    }

    fn count(&mut self, problem: &Problem, right: Right, copies: usize) {
        let depth = |branch| problem.trie[branch].depth as usize;
        let path_length = |item| match item {
            Item::Parallel(branch) => depth(branch),
            Item::Symbol(Symbol::Path(path)) => depth(problem.trie.branch_of(path)),
            Item::Symbol(_) => 1,
        };
        let (elements, references, path_atoms) = match right {
            Right::Side(side) => {
                let side = &problem.sides[side as usize];
                let path_atoms = side.references().map(path_length).sum();
                (side.items.len(), side.references().count(), path_atoms)
            }
            Right::Node(_) => (1, 1, 0),
            Right::Path(branch) => (1, 1, depth(branch)),
            Right::NodePath(_, branch) => (1, 1, depth(branch) + 1),
        };
        let copies_if = |condition: bool| copies * usize::from(condition);
        self.sentences += copies;
        self.right_side_length += copies * (elements + path_atoms);
        self.references += copies * references;
        self.reference_length += copies * (references + path_atoms);
        self.with_node += copies_if(right.node().is_some());
        self.with_path += copies_if(references > 0 && right.node().is_none());
        self.with_node_path += copies_if(matches!(right, Right::NodePath(..)));
    }
}

/// The sentences that the theory would have.
pub(crate) fn sentences(problem: &Problem, hypothesis: &Hypothesis) -> usize {
    let copies = problem.analysis.paradigms.values().map(Vec::len).chain(std::iter::repeat(1));
    let nodes = hypothesis.nodes.iter().zip(copies);
    problem.root_sentences
        + nodes.map(|(node, copies)| node.sentences.len() * copies).sum::<usize>()
}

/// The price of the theory, surcharges included.
fn cost(problem: &Problem, hypothesis: &Hypothesis, top_down: &[NodeId]) -> i64 {
    let standings = Standings::new(problem, hypothesis);
    let offers = hypothesis.offers(problem, top_down);
    let needs = hypothesis.needs(problem, top_down);
    let cost = |node: NodeId| {
        problem.cost(node, hypothesis.node(node), standings.bulk(node), needs.of(node), &offers)
    };
    let classes = top_down.iter().map(|&class| cost(class) + problem.prices.class);
    let members = problem.analysis.paradigms.values().map(|members| members.len() as i64);
    let paradigms = (0..).zip(members).map(|(node, members)| cost(node) * members);
    let roots = problem.root_sentences as i64 * SENTENCE;
    roots + classes.chain(paradigms).sum::<i64>()
}

/// The number of classes in the longest chain of parents.
fn levels(hypothesis: &Hypothesis, top_down: &[NodeId]) -> usize {
    let mut levels = vec![0; hypothesis.nodes.len()];
    for &class in top_down {
        let above =
            hypothesis.node(class).donors().first().map_or(0, |&above| levels[above as usize]);
        levels[class as usize] = above + 1;
    }
    levels.into_iter().max().unwrap_or(0)
}
