//! Adding classes on trial. None pays at once: later steps fill them, move other nodes under them,
//! and drop those that still do not.

use std::cmp::Reverse;

use super::exceptions::{Exception, exceptions};
use super::neighbours::likely_pairs;
use crate::search::dia::{Dia, Donor, Standing};
use crate::search::hypothesis::{Hypothesis, Node, NodeId, Right, Sentence};
use crate::search::need::Need;
use crate::search::prices::SENTENCE;
use crate::search::problem::Problem;
use crate::search::trie::ROOT;

/// Gives each paradigm with exceptions a class of its own, so that others can inherit them.
pub(crate) fn promote(problem: &Problem, hypothesis: &mut Hypothesis) {
    let offers = hypothesis.offers(problem, &hypothesis.top_down(problem));
    let mut dia = Dia::new(problem);
    for (paradigm, needs) in problem.needs.iter().enumerate() {
        let node = &hypothesis.nodes[paradigm];
        let worth: i64 = exceptions(problem, node, needs).iter().map(|e| e.share).sum();
        if worth * i64::from(problem.weights[paradigm]) < 2 * SENTENCE {
            continue;
        }
        let shareable = needs.iter().map(|&need| problem.shareable(need));
        let shared: Vec<Need> =
            shareable.map(|need| if need.is_empty() { Need::FREE } else { need }).collect();
        let donor = |class: NodeId| {
            let standing = if Some(class) == node.parent() {
                Standing::FixedParent
            } else {
                Standing::Stranger
            };
            Donor::new(class, &offers[class as usize], standing)
        };
        let class = dia.reduce(&shared, &node.donors().into_iter().map(donor).collect::<Vec<_>>());
        let offers = &class.offers(problem, &offers);
        let parent = Donor::new(hypothesis.add(class), offers, Standing::FixedParent);
        hypothesis.nodes[paradigm] = dia.reduce(needs, &[parent]);
    }
}

/// Puts an empty class above each pair of siblings that share exceptions.
pub(crate) fn pair(problem: &Problem, hypothesis: &mut Hypothesis) {
    let needs = hypothesis.needs(problem, &hypothesis.top_down(problem));
    let mut families = vec![Vec::new(); hypothesis.nodes.len()];
    for (id, node) in (0..).zip(&hypothesis.nodes) {
        let exceptions = exceptions(problem, node, needs.of(id));
        if let Some(parent) = node
            .parent()
            .filter(|_| !exceptions.is_empty() && !problem.frame.classes().contains(&id))
        {
            families[parent as usize].push((id, exceptions));
        }
    }
    for (parent, family) in (0..).zip(families) {
        let rows: Vec<&[Need]> = family.iter().map(|(id, _)| needs.of(*id)).collect();
        let score = |(a, b): (usize, usize)| {
            let overlaps = |path: usize| {
                problem.shareable(rows[a][path]).overlaps(problem.shareable(rows[b][path]))
            };
            let shared = shared_cost(&family[a].1, &family[b].1, overlaps);
            (shared >= SENTENCE).then_some((Reverse(shared), a, b))
        };
        let mut pairs: Vec<_> = likely_pairs(&rows).into_iter().filter_map(score).collect();
        pairs.sort_unstable();

        let mut taken = vec![false; family.len()];
        for (_, a, b) in pairs {
            if !taken[a] && !taken[b] {
                let class = hypothesis.add(Node::child_of(Some(parent)));
                for sibling in [a, b] {
                    taken[sibling] = true;
                    hypothesis.nodes[family[sibling].0 as usize].sentences[0] =
                        Sentence { left: ROOT, right: Right::Node(class) };
                }
            }
        }
    }
}

fn shared_cost(a: &[Exception], b: &[Exception], overlaps: impl Fn(usize) -> bool) -> i64 {
    let mut others = b.iter().peekable();
    let mut total = 0;
    for exception in a {
        while others.next_if(|other| other.path < exception.path).is_some() {}
        if let Some(other) = others.peek().filter(|other| other.path == exception.path)
            && overlaps(exception.path)
        {
            total += exception.share.min(other.share);
        }
    }
    total
}
