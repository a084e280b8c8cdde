//! The evidence tree: each rule above the rules and examples that it generalises.

use std::ops::{Index, Range};

use datr_morph::{Alignment, Change, Rule, Unit, common_prefix, common_suffix};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::examples::Examples;

/// A rule, by its position in [`Tree::nodes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct NodeId(usize);

#[derive(Debug, Default)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// The most general rule for each change.
    pub(super) roots: Vec<NodeId>,
    /// The numbers of the examples, with those under any one rule side by side.
    pub(super) examples: Vec<usize>,
    /// For each example, the position of its change in `changes`.
    pub(super) change_of: Vec<usize>,
    /// Each change as the most general rule that makes it.
    pub(super) changes: Vec<Rule>,
}

#[derive(Debug)]
pub(super) struct Node {
    /// The maximal common generalisation of its examples. That of a lone example has the whole
    /// word in its back change, and stands for a rule with no star.
    pub(super) rule: Rule,
    /// Its stretch of [`Tree::examples`].
    pub(super) examples: Range<usize>,
    /// Its direct evidence.
    pub(super) evidence: Vec<NodeId>,
}

impl NodeId {
    pub(super) fn index(self) -> usize {
        self.0
    }
}

impl Node {
    pub(super) fn is_example(&self) -> bool {
        self.examples.len() == 1
    }

    /// How specific the left side is. A rule that contains another is lower, so trying rules from
    /// the highest down finds the least general one that matches.
    pub(super) fn specificity(&self) -> (bool, usize, usize) {
        (self.is_example(), self.rule.back.from.len(), self.rule.front.from.len())
    }
}

impl Tree {
    pub(super) fn grow(taught: &Examples) -> Self {
        let mut tree = Self { change_of: vec![0; taught.len()], ..Self::default() };
        let mut pending = Vec::new();
        for (change, examples) in group_by_change(taught) {
            examples.iter().for_each(|&example| tree.change_of[example] = tree.changes.len());
            tree.changes.push(change);
            pending.push((None, tree.examples.len()..tree.examples.len() + examples.len()));
            tree.examples.extend(examples);
        }
        pending.reverse();
        while let Some((parent, examples)) = pending.pop() {
            let id = NodeId(tree.nodes.len());
            parent
                .map_or(&mut tree.roots, |parent: NodeId| &mut tree.nodes[parent.0].evidence)
                .push(id);
            let rule = tree.generalise(taught, examples.clone());
            if examples.len() > 1 {
                let parts = tree.divide(taught, examples.clone(), &rule);
                pending.extend(parts.into_iter().rev().map(|part| (Some(id), part)));
            }
            tree.nodes.push(Node { rule, examples, evidence: Vec::new() });
        }
        tree
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len()).map(NodeId)
    }

    /// The maximal common generalisation of some examples that make one change.
    fn generalise(&self, taught: &Examples, examples: Range<usize>) -> Rule {
        let examples = &self.examples[examples];
        if let &[example] = examples {
            let (word, form) = taught.pair(example);
            return Rule::new(Change::default(), Change::new(word, form));
        }
        let change = &self.changes[self.change_of[examples[0]]];
        let stems = examples.iter().map(|&example| star(change, taught.pair(example).0));
        let first = star(change, taught.pair(examples[0]).0);
        let shared = |measure: fn(&[Unit], &[Unit]) -> usize| {
            stems.clone().map(|stem| measure(first, stem)).min().unwrap_or(0)
        };
        // The two ends may not overlap in the shortest stem. The end that is changed has its pick.
        let shortest = stems.clone().map(<[Unit]>::len).min().unwrap_or(0);
        let (mut front, mut back) = (shared(common_prefix), shared(common_suffix));
        if is_prefixing(change) {
            back = back.min(shortest - front);
        } else {
            front = front.min(shortest - back);
        }
        let mut rule = change.clone();
        for side in [&mut rule.front.from, &mut rule.front.to] {
            side.extend_from_slice(&first[..front]);
        }
        for side in [&mut rule.back.from, &mut rule.back.to] {
            side.insert_from_slice(0, &first[first.len() - back..]);
        }
        rule
    }

    /// Sorts the examples of `rule` into its pieces of direct evidence.
    fn divide(
        &mut self,
        taught: &Examples,
        examples: Range<usize>,
        rule: &Rule,
    ) -> Vec<Range<usize>> {
        let mut parts = IndexMap::<_, Vec<usize>, FxBuildHasher>::default();
        for &example in &self.examples[examples.clone()] {
            parts.entry(self.branch(taught, example, rule)).or_default().push(example);
        }
        // The paper puts a rule before the one that it generalises with, and later ones after.
        parts.swap_indices(0, 1.min(parts.len() - 1));
        let mut end = examples.start;
        let place = |part: Vec<usize>| {
            let range = end..end + part.len();
            self.examples[range.clone()].copy_from_slice(&part);
            end = range.end;
            range
        };
        parts.into_values().map(place).collect()
    }

    /// What tells one piece of direct evidence for `rule` from another: the letter under the star
    /// that is nearest to the example's change.
    pub(super) fn branch(&self, taught: &Examples, example: usize, rule: &Rule) -> Option<Unit> {
        let star = star(rule, taught.pair(example).0);
        let change = &self.changes[self.change_of[example]];
        if is_prefixing(change) { star.first().copied() } else { star.last().copied() }
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

/// What the star stands for in a word that `rule` matches.
fn star<'a>(rule: &Rule, word: &'a [Unit]) -> &'a [Unit] {
    &word[rule.front.from.len()..word.len() - rule.back.from.len()]
}

fn is_prefixing(change: &Rule) -> bool {
    change.back == Change::default() && change.front != Change::default()
}

/// Groups the examples that have a common generalisation. *sing, sang* has one with *ring, rang*
/// and another with *sit, sat*; each example joins the largest group that it can.
fn group_by_change(taught: &Examples) -> IndexMap<Rule, Vec<usize>, FxBuildHasher> {
    let readings: Vec<Vec<Rule>> = (taught.pairs.iter())
        .map(|(word, form)| {
            let (front, back) = (common_prefix(word, form), common_suffix(word, form));
            let longest = Alignment::new(word, form, &taught.alphabet).stem();
            let by_front = (front > 0).then_some((0, 0, front));
            let by_back = (back > 0).then_some((word.len() - back, form.len() - back, back));
            let mut stems = vec![(longest.word, longest.form, longest.len)];
            stems.extend(by_front.into_iter().chain(by_back));
            stems
                .sort_by_key(|&(in_word, in_form, len)| (std::cmp::Reverse(len), in_word, in_form));
            stems.dedup();
            let rule = |(in_word, in_form, len): (usize, usize, usize)| {
                let back = Change::new(&word[in_word + len..], &form[in_form + len..]);
                Rule::new(Change::new(&word[..in_word], &form[..in_form]), back)
            };
            stems.into_iter().map(rule).collect()
        })
        .collect();
    let mut counts = FxHashMap::<&Rule, usize>::default();
    readings.iter().flatten().for_each(|reading| *counts.entry(reading).or_default() += 1);
    let mut groups = IndexMap::<Rule, Vec<usize>, FxBuildHasher>::default();
    for (example, readings) in readings.iter().enumerate() {
        if let Some(reading) = readings.iter().rev().max_by_key(|reading| counts[reading]) {
            groups.entry(reading.clone()).or_default().push(example);
        }
    }
    groups
}
