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
    order.sort_by_key(|&id| tree[id].specificity());
    let mut rivals = IndexMap::<_, Vec<NodeId>, FxBuildHasher>::default();
    for &id in order.iter().filter(|&&id| !tree[id].is_example()) {
        let Rule { front, back, .. } = &tree[id].rule;
        rivals.entry((&front.from, &back.from)).or_default().push(id);
    }

    let index = Index::new(taught);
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
    forwards: Sorted,
    backwards: Sorted,
}

struct Sorted {
    words: Vec<(Word, usize)>,
    /// The place of each in the other order, which tells its other end without reading the word.
    other_places: Vec<u32>,
}

impl<'a> Index<'a> {
    fn new(taught: &'a Examples) -> Self {
        let mut forwards: Vec<(Word, usize)> = taught.pairs.keys().cloned().zip(0..).collect();
        let mut backwards = forwards.clone();
        backwards.iter_mut().for_each(|(word, _)| word.reverse());
        forwards.sort_unstable();
        backwards.sort_unstable();
        let (in_backwards, in_forwards) =
            (places(&forwards, &backwards), places(&backwards, &forwards));
        Self {
            taught,
            forwards: Sorted { words: forwards, other_places: in_backwards },
            backwards: Sorted { words: backwards, other_places: in_forwards },
        }
    }

    /// The examples that the left side of `rule` matches.
    fn matching(&self, rule: &Rule) -> Vec<usize> {
        let ending: Word = rule.back.from.iter().rev().copied().collect();
        let (a, b) = (self.forwards.starting(&rule.front.from), self.backwards.starting(&ending));
        let (sorted, fewer, more) =
            if a.len() < b.len() { (&self.forwards, a, b) } else { (&self.backwards, b, a) };
        let in_both = fewer.filter(|&place| more.contains(&(sorted.other_places[place] as usize)));
        let examples = in_both.map(|place| sorted.words[place].1);
        examples.filter(|&example| rule.fits_ends(self.taught.pair(example).0)).collect()
    }
}

impl Sorted {
    fn starting(&self, start: &[Unit]) -> Range<usize> {
        let first = self.words.partition_point(|(word, _)| word[..] < *start);
        first..first + self.words[first..].partition_point(|(word, _)| word.starts_with(start))
    }
}

/// The place in `other` of each of `examples`.
fn places(examples: &[(Word, usize)], other: &[(Word, usize)]) -> Vec<u32> {
    let mut place_of = vec![0; other.len()];
    (0..).zip(other).for_each(|(place, &(_, example))| place_of[example] = place);
    examples.iter().map(|&(_, example)| place_of[example]).collect()
}
