//! Which rules the interpreter sees.

use std::cmp::Reverse;
use std::ops::Range;

use datr_morph::{Rule, Unit, Word};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::examples::Examples;
use super::tree::{NodeId, Tree};

/// What becomes of a rule of the evidence tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    /// The interpreter sees it.
    Seen,
    /// A more general rule already answers for its examples.
    Evidence,
    /// Among the words that it matches, this rule's change has more direct evidence.
    BlockedBy(NodeId),
}

/// The case for one change among the words that a left side matches. The greater wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Case {
    direct_evidence: usize,
    examples: usize,
    /// As in the paper, a tie leaves the older rule in place.
    first_example: Reverse<usize>,
}

/// Goes from the most general rules to the examples themselves, and shows each that would mend a
/// wrong answer and is not blocked. An example is never blocked, so all end up answered rightly.
pub(super) fn settle(tree: &Tree, taught: &Examples) -> Vec<Standing> {
    let mut order: Vec<NodeId> = tree.ids().collect();
    order.sort_by_cached_key(|&id| tree[id].specificity());
    let mut rivals = IndexMap::<_, Vec<NodeId>, FxBuildHasher>::default();
    for &id in order.iter().filter(|&&id| !tree[id].is_example()) {
        let Rule { front, back, .. } = &tree[id].rule;
        rivals.entry((&front.from, &back.from)).or_default().push(id);
    }

    let mut index = Index::new(taught);
    let mut standings = vec![Standing::Evidence; tree.nodes.len()];
    let mut is_right = vec![false; taught.len()];
    let examples_of = |id: NodeId| &tree.examples[tree[id].examples.clone()];
    let mut answer = Word::new();
    for rivals in rivals.values() {
        let is_needed = |id: NodeId| examples_of(id).iter().any(|&example| !is_right[example]);
        if !rivals.iter().copied().any(is_needed) {
            continue;
        }
        let left_side = &tree[rivals[0]].rule;
        let matching = index.matching(left_side);
        let Some(change) = strongest_change(tree, taught, &matching, left_side) else { continue };
        // The strongest change may have no rule with just this left side.
        let winner =
            rivals.iter().copied().find(|&id| tree.change_of[examples_of(id)[0]] == change);
        for &id in rivals.iter().filter(|&&id| Some(id) != winner) {
            standings[id.index()] = Standing::BlockedBy(winner.unwrap_or(tree.roots[change]));
        }
        if let Some(id) = winner.filter(|&id| is_needed(id)) {
            standings[id.index()] = Standing::Seen;
            for example in matching {
                let (word, form) = taught.pair(example);
                tree[id].rule.apply(word, &taught.alphabet, &mut answer);
                is_right[example] = answer == form;
            }
        }
    }
    for id in order.into_iter().filter(|&id| tree[id].is_example()) {
        if !is_right[examples_of(id)[0]] {
            standings[id.index()] = Standing::Seen;
        }
    }
    standings
}

/// The change with the best case among the examples `matching` the left side of `rule`.
fn strongest_change(
    tree: &Tree,
    taught: &Examples,
    matching: &[usize],
    rule: &Rule,
) -> Option<usize> {
    let mut branches = FxHashSet::default();
    let mut cases = FxHashMap::<usize, Case>::default();
    for &example in matching {
        let change = tree.change_of[example];
        let case = cases
            .entry(change)
            .or_insert(Case { first_example: Reverse(example), ..Case::default() });
        let is_new = branches.insert((change, tree.branch(taught, example, rule)));
        case.direct_evidence += usize::from(is_new);
        case.examples += 1;
        case.first_example = case.first_example.max(Reverse(example));
    }
    cases.into_iter().max_by_key(|&(_, case)| case).map(|(change, _)| change)
}

/// The examples sorted by their words, spelt forwards and spelt backwards.
struct Index<'a> {
    taught: &'a Examples,
    forwards: Vec<(Word, usize)>,
    /// Each word backwards, with its place in `forwards`.
    backwards: Vec<(Word, usize)>,
    /// For each ending asked, the places in `forwards` of the words that have it, in order.
    by_ending: FxHashMap<&'a [Unit], Vec<usize>>,
}

impl<'a> Index<'a> {
    fn new(taught: &'a Examples) -> Self {
        let mut forwards: Vec<(Word, usize)> = taught.pairs.keys().cloned().zip(0..).collect();
        forwards.sort_unstable();
        let reversed = forwards.iter().map(|(word, _)| word.iter().rev().copied().collect());
        let mut backwards: Vec<(Word, usize)> = reversed.zip(0..).collect();
        backwards.sort_unstable();
        Self { taught, forwards, backwards, by_ending: FxHashMap::default() }
    }

    /// The examples that the left side of `rule` matches.
    fn matching(&mut self, rule: &'a Rule) -> Vec<usize> {
        let places = self.by_ending.entry(&rule.back.from).or_insert_with(|| {
            let ending: Word = rule.back.from.iter().rev().copied().collect();
            let words = &self.backwards[starting(&self.backwards, &ending)];
            let mut places = Vec::from_iter(words.iter().map(|&(_, place)| place));
            places.sort_unstable();
            places
        });
        let beginning = starting(&self.forwards, &rule.front.from);
        let from = |bound| places.partition_point(|&place| place < bound);
        let examples = places[from(beginning.start)..from(beginning.end)]
            .iter()
            .map(|&it| self.forwards[it].1);
        examples.filter(|&example| rule.fits_ends(self.taught.pair(example).0)).collect()
    }
}

fn starting(sorted: &[(Word, usize)], start: &[Unit]) -> Range<usize> {
    let first = sorted.partition_point(|(word, _)| word[..] < *start);
    first..first + sorted[first..].partition_point(|(word, _)| word.starts_with(start))
}
