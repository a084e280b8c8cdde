//! The abstracting rule for nodes: the most similar nodes get a new node for what they share.

use std::collections::BinaryHeap;

use rayon::prelude::*;

use super::neighbours::likely_pairs;
use crate::search::dia::{Dia, Donor, Standing};
use crate::search::frame::Frame;
use crate::search::hypothesis::{Hypothesis, Node, NodeId};
use crate::search::need::Need;
use crate::search::problem::Problem;

/// How many likely partners a node remembers.
const PARTNERS: usize = 12;

/// How similar nodes are gathered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grouping {
    /// Barg's way. Similarity is the number of sentences in common, equally similar nodes make one
    /// class, and a node joins a class of a higher level rather than founding another.
    Whole,
    /// Two at a time, counting the sentences that referrals could make equal. Most of these classes
    /// will not pay, but they leave later steps more to choose from.
    Pairwise,
}

#[derive(Default)]
struct Cluster {
    parent: Option<NodeId>,
    /// A way towards its topmost class, shortened as it is walked.
    shortcut: Option<NodeId>,
    level: u32,
    /// The head of its division.
    head: Option<NodeId>,
    /// What it is to state.
    holds: Vec<Need>,
    /// What all below it share, which is less once others have joined it.
    shared: Vec<Need>,
    partners: Vec<NodeId>,
}

struct Forest {
    clusters: Vec<Cluster>,
    /// The classes of the frame, which take no part until the end.
    fixed: std::ops::Range<NodeId>,
    grouping: Grouping,
    /// Pairs by similarity. Outdated ones are skipped when they come up.
    queue: BinaryHeap<(usize, std::cmp::Reverse<[NodeId; 2]>)>,
}

/// A hierarchy over the problem's paradigms, built from the bottom up.
pub(crate) fn build_hierarchy(problem: &Problem, grouping: Grouping) -> Hypothesis {
    let leaf = |(paradigm, needs): (NodeId, &Vec<Need>)| {
        let shared: Vec<Need> = needs.iter().map(|&need| problem.shareable(need)).collect();
        Cluster {
            holds: shared.clone(),
            shared,
            head: problem.frame.head_of(paradigm),
            ..Cluster::default()
        }
    };
    let fixed = |needs: &Vec<Need>| Cluster { holds: needs.clone(), ..Cluster::default() };
    let clusters =
        (0..).zip(&problem.needs).map(leaf).chain(problem.frame.needs.iter().map(fixed)).collect();
    let mut forest =
        Forest { clusters, fixed: problem.frame.classes(), grouping, queue: BinaryHeap::new() };
    for (paradigm, &weight) in (0..).zip(&problem.weights) {
        if weight > 1 {
            forest.found_class(&[paradigm]);
        }
    }
    while forest.find_partners() {
        while let Some(groups) = forest.most_similar() {
            for group in groups {
                forest.merge(&group);
            }
        }
    }
    forest.hang_from(&problem.frame);
    state_sentences(problem, &forest.clusters)
}

impl Forest {
    /// Queues likely pairs among the tops, and says whether any has something in common.
    fn find_partners(&mut self) -> bool {
        let tops = self.tops();
        let rows: Vec<&[Need]> = tops.iter().map(|&top| &self.cluster(top).shared[..]).collect();
        let mut partners = vec![Vec::new(); tops.len()];
        for (a, b) in likely_pairs(&rows) {
            partners[a].push(tops[b]);
            partners[b].push(tops[a]);
        }
        let ranked: Vec<_> =
            tops.par_iter().zip(partners).map(|(&top, others)| self.rank(top, others)).collect();
        for (top, ranked) in tops.into_iter().zip(ranked) {
            self.queue_partners(top, ranked);
        }
        !self.queue.is_empty()
    }

    /// Puts each top under the head of its division, or else under the trunk.
    fn hang_from(&mut self, frame: &Frame) {
        let Some(trunk) = frame.trunk() else { return };
        for id in self.tops().into_iter().chain(frame.classes().skip(1)) {
            let cluster = &mut self.clusters[id as usize];
            cluster.parent = cluster.head.or(Some(trunk));
        }
        for class in frame.classes().rev() {
            let mut shared = vec![Need::FREE; self.cluster(class).holds.len()];
            let children = self.clusters.iter().filter(|it| it.parent == Some(class));
            children.for_each(|child| narrow(&mut shared, &child.holds));
            let holds = self.clusters[class as usize].holds.iter_mut().zip(shared);
            holds.filter(|(need, _)| need.is_free()).for_each(|(need, shared)| *need = shared);
        }
    }

    fn tops(&self) -> Vec<NodeId> {
        (0..self.clusters.len() as NodeId)
            .filter(|id| self.cluster(*id).parent.is_none() && !self.fixed.contains(id))
            .collect()
    }

    fn rank(&self, top: NodeId, others: Vec<NodeId>) -> Vec<(usize, NodeId)> {
        let scored = others.into_iter().map(|other| (self.similarity(top, other), other));
        let mut ranked: Vec<_> = scored.filter(|(similarity, _)| *similarity > 0).collect();
        ranked.sort_unstable_by_key(|&(similarity, other)| (std::cmp::Reverse(similarity), other));
        ranked.truncate(PARTNERS);
        ranked
    }

    fn queue_partners(&mut self, top: NodeId, ranked: Vec<(usize, NodeId)>) {
        self.clusters[top as usize].partners = ranked.iter().map(|(_, other)| *other).collect();
        let pairs = ranked.into_iter().map(|(similarity, other)| {
            (similarity, std::cmp::Reverse([top.min(other), top.max(other)]))
        });
        self.queue.extend(pairs);
    }

    fn similarity(&self, a: NodeId, b: NodeId) -> usize {
        if self.cluster(a).head.zip(self.cluster(b).head).is_some_and(|(a, b)| a != b) {
            return 0;
        }
        let pairs = self.cluster(a).shared.iter().zip(&self.cluster(b).shared);
        match self.grouping {
            Grouping::Whole => pairs.filter(|(a, b)| a.equals_literally(**b)).count(),
            Grouping::Pairwise => {
                let points = |(a, b): (&Need, &Need)| {
                    2 * usize::from(a.overlaps(*b)) + usize::from(a.equals_literally(*b))
                };
                pairs.map(points).sum()
            }
        }
    }

    /// The next groups to merge.
    fn most_similar(&mut self) -> Option<Vec<Vec<NodeId>>> {
        let mut groups: Vec<Vec<NodeId>> = Vec::new();
        let mut group_of = rustc_hash::FxHashMap::<NodeId, usize>::default();
        let mut level = None;
        while let Some(&(similarity, std::cmp::Reverse(pair))) = self.queue.peek() {
            if level.is_some_and(|level| similarity < level || self.grouping == Grouping::Pairwise)
            {
                break;
            }
            self.queue.pop();
            let current = pair.iter().all(|&id| self.cluster(id).parent.is_none());
            if !current || self.similarity(pair[0], pair[1]) != similarity {
                continue;
            }
            level = Some(similarity);
            let mut ends = pair.map(|id| {
                *group_of.entry(id).or_insert_with(|| {
                    groups.push(vec![id]);
                    groups.len() - 1
                })
            });
            ends.sort_by_key(|&group| groups[group].len());
            if ends[0] != ends[1] {
                let moved = std::mem::take(&mut groups[ends[0]]);
                group_of.extend(moved.iter().map(|&id| (id, ends[1])));
                groups[ends[1]].extend(moved);
            }
        }
        groups.retain(|group| !group.is_empty());
        level.map(|_| groups)
    }

    fn merge(&mut self, group: &[NodeId]) {
        let highest = group.iter().map(|&id| self.cluster(id).level).max().unwrap_or(0);
        let hosts: Vec<_> = group.iter().filter(|&&id| self.cluster(id).level == highest).collect();
        let class = match (self.grouping, &hosts[..]) {
            (Grouping::Whole, &[&host]) => {
                group.iter().filter(|&&id| id != host).for_each(|&id| self.adopt(host, id));
                host
            }
            _ => self.found_class(group),
        };
        let mut others: Vec<NodeId> =
            group.iter().flat_map(|&id| self.cluster(id).partners.clone()).collect();
        others.iter_mut().for_each(|other| *other = self.top(*other));
        others.sort_unstable();
        others.dedup();
        others.retain(|&other| other != class);
        self.queue_partners(class, self.rank(class, others));
    }

    fn found_class(&mut self, members: &[NodeId]) -> NodeId {
        let class = self.clusters.len() as NodeId;
        let free = vec![Need::FREE; self.cluster(members[0]).holds.len()];
        let mut cluster = Cluster { holds: free.clone(), shared: free, ..Cluster::default() };
        for member in members.iter().map(|&member| self.cluster(member)) {
            cluster.level = cluster.level.max(member.level + 1);
            narrow(&mut cluster.holds, &member.holds);
        }
        self.clusters.push(cluster);
        members.iter().for_each(|&member| self.adopt(class, member));
        class
    }

    fn adopt(&mut self, class: NodeId, member: NodeId) {
        let member = &mut self.clusters[member as usize];
        (member.parent, member.shortcut) = (Some(class), Some(class));
        let (shared, head) = (std::mem::take(&mut member.shared), member.head);
        let class = &mut self.clusters[class as usize];
        narrow(&mut class.shared, &shared);
        class.head = class.head.or(head);
    }

    fn top(&mut self, id: NodeId) -> NodeId {
        let upwards = std::iter::successors(Some(id), |&id| self.cluster(id).shortcut);
        let top = upwards.last().unwrap_or(id);
        if top != id {
            self.clusters[id as usize].shortcut = Some(top);
        }
        top
    }

    fn cluster(&self, id: NodeId) -> &Cluster {
        &self.clusters[id as usize]
    }
}

fn narrow(needs: &mut [Need], others: &[Need]) {
    for (need, other) in needs.iter_mut().zip(others) {
        *need = need.meet(*other);
    }
}

/// Gives each node the sentences that its parent does not supply.
fn state_sentences(problem: &Problem, clusters: &[Cluster]) -> Hypothesis {
    let nodes = clusters.iter().map(|cluster| Node::child_of(cluster.parent)).collect();
    let mut hypothesis = Hypothesis { nodes };
    let mut offers = vec![Vec::new(); clusters.len()];
    let mut dia = Dia::new(problem);
    let paradigms = 0..problem.paradigm_count() as NodeId;
    for id in hypothesis.top_down(problem).into_iter().chain(paradigms).map(|id| id as usize) {
        let parent = clusters[id]
            .parent
            .map(|node| Donor::new(node, &offers[node as usize], Standing::FixedParent));
        let node = if let Some(needs) = problem.needs.get(id) {
            dia.reduce(needs, parent.as_slice())
        } else {
            let shared_only = |need: &Need| if need.is_empty() { Need::FREE } else { *need };
            let needs: Vec<Need> = clusters[id].holds.iter().map(shared_only).collect();
            let class = dia.reduce(&needs, parent.as_slice());
            offers[id] = class.offers(problem, &offers);
            class
        };
        hypothesis.nodes[id] = node;
    }
    hypothesis
}
