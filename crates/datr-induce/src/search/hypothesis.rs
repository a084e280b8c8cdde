//! A theory under construction.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::need::{Need, Offer};
use super::problem::Problem;
use super::side::{SideId, UNDEFINED};
use super::trie::{BranchId, ROOT, Trie};

/// A position in [`Hypothesis::nodes`].
pub(crate) type NodeId = u32;

/// A right side for every node and path.
///
/// It is kept in the reduced form that the DIA gives it, which is smaller than Barg's monotonic
/// theory and says the same: [`Node::governors`] spells it out again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hypothesis {
    /// The problem's paradigms, and then the classes. Nothing inherits from a paradigm.
    pub(crate) nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Node {
    /// Sorted by left side.
    pub(crate) sentences: Vec<Sentence>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sentence {
    pub(crate) left: BranchId,
    pub(crate) right: Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Right {
    Side(SideId),
    /// `N`
    Node(NodeId),
    /// `<p>`, always a leaf of the trie.
    Path(BranchId),
    /// `N:<p>`, always a leaf of the trie.
    NodePath(NodeId, BranchId),
}

impl Right {
    pub(crate) fn node(self) -> Option<NodeId> {
        match self {
            Self::Node(node) | Self::NodePath(node, _) => Some(node),
            Self::Side(_) | Self::Path(_) => None,
        }
    }
}

impl Node {
    pub(crate) fn child_of(parent: Option<NodeId>) -> Self {
        let inherit = parent.map(|parent| Sentence { left: ROOT, right: Right::Node(parent) });
        Self { sentences: inherit.into_iter().collect() }
    }

    /// The node that `<>` inherits from.
    pub(crate) fn parent(&self) -> Option<NodeId> {
        self.sentences.first().filter(|first| first.left == ROOT)?.right.node()
    }

    /// The nodes that it inherits from, each once, its parent first.
    pub(crate) fn donors(&self) -> Vec<NodeId> {
        let mut donors = Vec::new();
        for donor in self.sentences.iter().filter_map(|sentence| sentence.right.node()) {
            if !donors.contains(&donor) {
                donors.push(donor);
            }
        }
        donors
    }

    /// For each path, the position of the sentence with its longest prefix.
    pub(crate) fn governors(&self, trie: &Trie) -> Vec<Option<u32>> {
        let mut governors = vec![None; trie.path_count()];
        // A longer left side comes later, and so overwrites a shorter one.
        for (index, sentence) in (0..).zip(&self.sentences) {
            let covered = &trie.branches[sentence.left as usize..trie[sentence.left].end as usize];
            for path in covered.iter().filter_map(|branch| branch.path) {
                governors[path as usize] = Some(index);
            }
        }
        governors
    }

    /// For each path, the right side of the sentence with its longest prefix.
    pub(crate) fn rights(&self, trie: &Trie) -> Vec<Right> {
        let right = |index: u32| self.sentences[index as usize].right;
        let governors = self.governors(trie).into_iter();
        governors.map(|governor| governor.map_or(Right::Side(UNDEFINED), right)).collect()
    }

    /// What it gives for each path, if its donors give `offers`.
    pub(crate) fn offers(&self, problem: &Problem, offers: &[Vec<Offer>]) -> Vec<Offer> {
        let offer = |(path, right)| match right {
            Right::Side(side) => problem.offer(side, path),
            Right::Node(donor) => offers[donor as usize][path],
            Right::Path(_) | Right::NodePath(..) => Offer::NOTHING,
        };
        self.rights(&problem.trie).into_iter().enumerate().map(offer).collect()
    }
}

impl Hypothesis {
    pub(crate) fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node as usize]
    }

    pub(crate) fn add(&mut self, class: Node) -> NodeId {
        self.nodes.push(class);
        self.nodes.len() as NodeId - 1
    }

    pub(crate) fn classes(&self, problem: &Problem) -> std::ops::Range<NodeId> {
        problem.paradigm_count() as NodeId..self.nodes.len() as NodeId
    }

    /// For each node, those that inherit anything from it.
    pub(crate) fn heirs(&self) -> Vec<Vec<NodeId>> {
        let mut heirs = vec![Vec::new(); self.nodes.len()];
        for (id, node) in (0..).zip(&self.nodes) {
            for donor in node.donors() {
                heirs[donor as usize].push(id);
            }
        }
        heirs
    }

    /// The classes, each after its donors, and otherwise the one with most members first.
    pub(crate) fn top_down(&self, problem: &Problem) -> Vec<NodeId> {
        let weights = self.weights(problem);
        let heirs = self.heirs();
        let mut waiting: Vec<usize> = self.nodes.iter().map(|node| node.donors().len()).collect();
        let entry = |class: NodeId| (weights[class as usize], Reverse(class));
        let classes = self.classes(problem);
        let tops = classes.clone().filter(|&class| waiting[class as usize] == 0);
        let mut ready: BinaryHeap<_> = tops.map(entry).collect();
        let mut order = Vec::new();
        while let Some((_, Reverse(class))) = ready.pop() {
            order.push(class);
            for &heir in heirs[class as usize].iter().filter(|heir| classes.contains(heir)) {
                waiting[heir as usize] -= 1;
                if waiting[heir as usize] == 0 {
                    ready.push(entry(heir));
                }
            }
        }
        order
    }

    /// For each class, the weight of the paradigms below it.
    pub(crate) fn weights(&self, problem: &Problem) -> Vec<u64> {
        let mut weights = vec![0; self.nodes.len()];
        for (paradigm, &weight) in (0..).zip(&problem.weights) {
            for class in self.lineage(paradigm).skip(1) {
                weights[class as usize] += u64::from(weight);
            }
        }
        weights
    }

    /// A node, its parent, and so on up.
    pub(crate) fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.node(node).parent())
    }

    /// What each class gives for each path.
    pub(crate) fn offers(&self, problem: &Problem, top_down: &[NodeId]) -> Vec<Vec<Offer>> {
        let mut offers = vec![Vec::new(); self.nodes.len()];
        for &class in top_down {
            offers[class as usize] = self.node(class).offers(problem, &offers);
        }
        offers
    }

    /// What each node must give for the facts to hold, if its heirs stay as they are.
    pub(crate) fn needs<'p>(&self, problem: &'p Problem, top_down: &[NodeId]) -> Needs<'p> {
        let mut needs = Needs::new(problem, self.nodes.len());
        let paradigms = 0..problem.paradigm_count() as NodeId;
        for heir in paradigms.chain(top_down.iter().rev().copied()) {
            for (path, right) in self.node(heir).rights(&problem.trie).into_iter().enumerate() {
                if let Right::Node(donor) = right {
                    let need = problem.shareable(needs.of(heir)[path]);
                    let all = &mut needs.of_class(donor)[path];
                    *all = all.meet(need);
                }
            }
        }
        needs
    }

    /// Takes out the references to classes that say nothing, since those cannot be written.
    pub(crate) fn bypass_empty(&mut self, problem: &Problem) {
        for id in self.top_down(problem).into_iter().chain(0..problem.paradigm_count() as NodeId) {
            let mut sentences = std::mem::take(&mut self.nodes[id as usize].sentences);
            sentences.retain_mut(|sentence| {
                let is_void =
                    sentence.right.node().is_some_and(|it| self.node(it).sentences.is_empty());
                if is_void {
                    sentence.right = Right::Side(UNDEFINED);
                }
                !is_void || sentence.left != ROOT
            });
            self.nodes[id as usize].sentences = sentences;
        }
    }

    /// Removes the classes that no paradigm inherits from.
    pub(crate) fn remove_unused(&mut self, problem: &Problem) {
        let mut used = vec![false; self.nodes.len()];
        let mut pending: Vec<NodeId> =
            (0..problem.paradigm_count() as NodeId).chain(problem.frame.classes()).collect();
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut used[node as usize], true) {
                pending.extend(self.node(node).donors());
            }
        }
        let count_before = |count: &mut NodeId, &used: &bool| {
            Some(std::mem::replace(count, *count + NodeId::from(used)))
        };
        let new_ids: Vec<NodeId> = used.iter().scan(0, count_before).collect();
        let mut used = used.into_iter();
        self.nodes.retain(|_| used.next() == Some(true));
        for sentence in self.nodes.iter_mut().flat_map(|node| &mut node.sentences) {
            if let Right::Node(node) | Right::NodePath(node, _) = &mut sentence.right {
                *node = new_ids[*node as usize];
            }
        }
    }
}

/// The needs of paradigms, which are the problem's, and of classes, which change.
pub(crate) struct Needs<'p> {
    paradigms: &'p [Vec<Need>],
    classes: Vec<Vec<Need>>,
}

impl<'p> Needs<'p> {
    /// Nothing is needed of any class but those of the frame.
    pub(crate) fn new(problem: &'p Problem, node_count: usize) -> Self {
        let free = vec![Need::FREE; problem.trie.path_count()];
        let mut classes = problem.frame.needs.clone();
        classes.resize(node_count - problem.needs.len(), free);
        Self { paradigms: &problem.needs, classes }
    }

    pub(crate) fn of(&self, node: NodeId) -> &[Need] {
        let class = || &self.classes[node as usize - self.paradigms.len()];
        self.paradigms.get(node as usize).unwrap_or_else(class)
    }

    pub(crate) fn of_class(&mut self, class: NodeId) -> &mut [Need] {
        &mut self.classes[class as usize - self.paradigms.len()]
    }
}
