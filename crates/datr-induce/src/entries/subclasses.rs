//! Giving a class to exceptions that several lexemes share, by what their entries really cost.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use rayon::prelude::*;

use super::Entry;
use super::choice::Placed;
use crate::cost::{self, Cost};
use crate::grammar::{Grammar, Node, NodeId, Right, Sentence};

/// The exceptions of a lexeme are compared with those of this many others, in their sorted order.
const NEIGHBOURS: usize = 8;

/// A class that might be, with the lexemes that could join it.
struct Candidate<'a> {
    node: Node<'a>,
    joiners: Vec<usize>,
}

/// Gives a class to each set of exceptions for which that pays, the most profitable first.
pub(super) fn add<'a>(grammar: &mut Grammar<'a>, placed: &mut [Placed<'a>]) {
    let mut candidates = candidates(grammar, placed);
    let gain = |grammar: &Grammar<'a>,
                placed: &[Placed<'a>],
                Candidate { node, joiners }: &Candidate<'a>| {
        let saving = |&it: &usize| {
            Some(placed[it].entry.cost - cheapest_within(&placed[it], node)?.1).filter(|&it| it > 0)
        };
        let (size, saving) =
            joiners.iter().filter_map(saving).fold((0, 0), |(size, sum), it| (size + 1, sum + it));
        if size > 1 {
            saving - cost::NODE - node.cost() - cost::LEVEL * grammar.depth(node.parent).min(2)
        } else {
            0
        }
    };
    let mut queue: BinaryHeap<_> = candidates
        .par_iter()
        .enumerate()
        .map(|(index, it)| (gain(grammar, placed, it), Reverse(index)))
        .filter(|it| it.0 > 0)
        .collect();
    while let Some((expected, Reverse(index))) = queue.pop() {
        // Others may have taken its members meanwhile.
        let actual = gain(grammar, placed, &candidates[index]);
        if actual < expected {
            queue.extend((actual > 0).then_some((actual, Reverse(index))));
            continue;
        }
        let node = std::mem::take(&mut candidates[index].node);
        let class = grammar.add(node.clone());
        for &joiner in &candidates[index].joiners {
            let placed = &mut placed[joiner];
            if let Some((entry, cost)) =
                cheapest_within(placed, &node).filter(|it| it.1 < placed.entry.cost)
            {
                let mut entry = Entry { cost, ..entry.clone() };
                entry.node.sentences.retain(|it| !node.states(it));
                entry.node.parent = Some(class);
                let old = std::mem::replace(&mut placed.entry, entry);
                placed.rivals.push(old);
            }
        }
    }
}

/// Each set of exceptions that an entry has, or that two like ones have in common.
fn candidates<'a>(grammar: &Grammar<'a>, placed: &[Placed<'a>]) -> Vec<Candidate<'a>> {
    let mut holders = BTreeMap::<(NodeId, &Sentence), Vec<usize>>::new();
    let mut sets = BTreeSet::<(NodeId, Vec<&Sentence>)>::new();
    let exceptions = |entry: &'_ Entry<'a>| {
        let is_exception = |it: &&Sentence| grammar.is_exception(it);
        Some((
            entry.node.parent?,
            entry
                .node
                .sentences
                .iter()
                .enumerate()
                .filter(|(_, it)| is_exception(it))
                .map(|it| it.0)
                .collect::<Vec<_>>(),
        ))
    };
    let entries = || {
        placed
            .iter()
            .flat_map(|it| it.rivals.iter().chain([&it.entry]).map(|entry| (it.lexeme, entry)))
    };
    for (lexeme, entry) in entries() {
        let Some((class, positions)) = exceptions(entry) else { continue };
        for position in positions {
            let holders = holders.entry((class, &entry.node.sentences[position])).or_default();
            holders.extend((holders.last() != Some(&lexeme)).then_some(lexeme));
        }
    }
    holders.retain(|_, holders| holders.len() > 1);
    for (_, entry) in entries() {
        let Some(class) = entry.node.parent else { continue };
        sets.insert((
            class,
            entry.node.sentences.iter().filter(|it| holders.contains_key(&(class, it))).collect(),
        ));
    }
    let whole = Vec::from_iter(sets.iter().cloned());
    for (index, (class, set)) in whole.iter().enumerate() {
        let others = whole[index + 1..].iter().take(NEIGHBOURS).filter(|other| other.0 == *class);
        sets.extend(others.map(|(_, other)| {
            (*class, set.iter().copied().filter(|it| other.binary_search(it).is_ok()).collect())
        }));
    }
    sets.extend(holders.keys().map(|&(class, sentence)| (class, vec![sentence])));
    let candidate = |(class, set): (NodeId, Vec<&Sentence<'a>>)| {
        let joiners =
            set.iter().map(|&it| &holders[&(class, it)]).min_by_key(|it| it.len())?.clone();
        Some(Candidate {
            node: Node { parent: Some(class), sentences: set.into_iter().cloned().collect() },
            joiners,
        })
    };
    sets.into_iter().filter_map(candidate).collect()
}

/// The entry of the lexeme that would cost least if `class` took its sentences, with that cost.
fn cheapest_within<'p, 'a>(
    placed: &'p Placed<'a>,
    class: &Node<'a>,
) -> Option<(&'p Entry<'a>, Cost)> {
    let can_join = |Entry { node, .. }: &&Entry<'a>| {
        // A sentence left behind must neither hide one that moves, nor now inherit from it.
        let clashes = |left: &Sentence| {
            let next = class.sentences.partition_point(|moved| moved.left < left.left);
            class.sentences.get(next).is_some_and(|moved| moved.left.starts_with(&left.left))
                || left.right == Right::Parent
                    && class.sentences.iter().any(|moved| left.left.starts_with(&moved.left))
        };
        node.parent == class.parent
            && class.sentences.len() <= node.sentences.len()
            && class.sentences.iter().all(|it| node.states(it))
            && !node.sentences.iter().filter(|it| !class.states(it)).any(clashes)
    };
    let entry = [&placed.entry]
        .into_iter()
        .chain(&placed.rivals)
        .filter(can_join)
        .min_by_key(|it| it.cost)?;
    Some((entry, entry.cost - class.sentences.iter().map(Sentence::cost).sum::<Cost>()))
}
