//! Which rules the interpreter sees.

use std::cmp::Reverse;

use datr_morph::{Rule, Unit, Word};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Learner;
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
pub(super) fn settle(tree: &Tree, learner: &Learner) -> Vec<Standing> {
    let mut order: Vec<NodeId> = (0..tree.nodes.len()).collect();
    order.sort_by_key(|&id| tree.nodes[id].specificity());
    let mut rivals = IndexMap::<_, Vec<NodeId>, FxBuildHasher>::default();
    for &id in order.iter().filter(|&&id| !tree.nodes[id].is_example()) {
        let Rule { front, back, .. } = &tree.nodes[id].rule;
        rivals.entry((&front.from, &back.from)).or_default().push(id);
    }

    let index = Index::new(learner);
    let mut standings = vec![Standing::Evidence; tree.nodes.len()];
    let mut is_right = vec![false; learner.len()];
    let examples_of = |id: NodeId| &tree.examples[tree.nodes[id].examples.clone()];
    let mut answer = Word::new();
    for rivals in rivals.values() {
        let is_needed = |id: NodeId| examples_of(id).iter().any(|&example| !is_right[example]);
        if !rivals.iter().copied().any(is_needed) {
            continue;
        }
        let left_side = &tree.nodes[rivals[0]].rule;
        let matching = index.matching(left_side);
        let Some(change) = strongest_change(tree, learner, &matching, left_side) else { continue };
        // The strongest change may have no rule with just this left side.
        let winner =
            rivals.iter().copied().find(|&id| tree.change_of[examples_of(id)[0]] == change);
        for &id in rivals.iter().filter(|&&id| Some(id) != winner) {
            standings[id] = Standing::BlockedBy(winner.unwrap_or(tree.roots[change]));
        }
        if let Some(id) = winner.filter(|&id| is_needed(id)) {
            standings[id] = Standing::Seen;
            for example in matching {
                let (word, form) = learner.example(example);
                tree.nodes[id].rule.apply(word, &learner.alphabet, &mut answer);
                is_right[example] = answer == form;
            }
        }
    }
    for id in order.into_iter().filter(|&id| tree.nodes[id].is_example()) {
        if !is_right[examples_of(id)[0]] {
            standings[id] = Standing::Seen;
        }
    }
    standings
}

/// The change with the best case among the examples `matching` the left side of `rule`.
fn strongest_change(
    tree: &Tree,
    learner: &Learner,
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
        let is_new = branches.insert((change, tree.branch(learner, example, rule)));
        case.direct_evidence += usize::from(is_new);
        case.examples += 1;
        case.first_example = case.first_example.max(Reverse(example));
    }
    cases.into_iter().max_by_key(|&(_, case)| case).map(|(change, _)| change)
}

/// The examples sorted by their words, spelt forwards and spelt backwards.
struct Index<'a> {
    learner: &'a Learner,
    forwards: Vec<(Word, usize)>,
    backwards: Vec<(Word, usize)>,
}

impl<'a> Index<'a> {
    fn new(learner: &'a Learner) -> Self {
        let mut forwards: Vec<(Word, usize)> = learner.examples.keys().cloned().zip(0..).collect();
        let mut backwards = forwards.clone();
        backwards.iter_mut().for_each(|(word, _)| word.reverse());
        forwards.sort_unstable();
        backwards.sort_unstable();
        Self { learner, forwards, backwards }
    }

    /// The examples that the left side of `rule` matches.
    fn matching(&self, rule: &Rule) -> Vec<usize> {
        let ending: Word = rule.back.from.iter().rev().copied().collect();
        let (a, b) =
            (starting(&self.forwards, &rule.front.from), starting(&self.backwards, &ending));
        let examples = if a.len() < b.len() { a } else { b }.iter().map(|&(_, example)| example);
        examples.filter(|&example| rule.fits_ends(self.learner.example(example).0)).collect()
    }
}

fn starting<'a>(sorted: &'a [(Word, usize)], start: &[Unit]) -> &'a [(Word, usize)] {
    let rest = &sorted[sorted.partition_point(|(word, _)| word[..] < *start)..];
    &rest[..rest.partition_point(|(word, _)| word.starts_with(start))]
}
