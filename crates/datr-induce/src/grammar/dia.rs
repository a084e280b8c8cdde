//! The default-inference algorithm (DIA): the cheapest sentences that give each path a correct
//! right side.
//!
//! Barg's procedure depends on the order of equally long paths. This one is exact, in two passes
//! over the trie of the paths required. Upwards, it finds what each branch would save if a sentence
//! above it had some right side. Downwards, it writes a sentence wherever that in force is no help.

use std::ops::Range;

use crate::cost::Cost;
use crate::features::Tag;

/// A right side, by number. Of two that cost the same, the lower is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Choice(pub(super) u32);

impl Choice {
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

pub(super) struct Demand<'d> {
    pub(super) path: &'d [Tag],
    /// The right sides that would do.
    pub(super) choices: &'d [Choice],
    /// The cost of having none of them.
    pub(super) penalty: Cost,
    /// Whether a sentence for just this path may be closed.
    pub(super) may_close: bool,
}

/// A sentence that was chosen.
pub(super) struct Stated<'d> {
    pub(super) left: &'d [Tag],
    pub(super) choice: Choice,
    /// Whether it holds for its left side alone, and leaves longer paths with nothing.
    pub(super) is_closed: bool,
}

/// The right sides that hold without being stated.
#[derive(Clone, Copy)]
pub(super) struct Implicit {
    /// Where no sentence does.
    pub(super) given: Choice,
    /// Beyond a closed sentence, with the cost of closing it. With none, all sentences are open.
    pub(super) nothing: Option<(Choice, Cost)>,
}

/// The sentences for `demands`, which are sorted by path, with their cost and that of any unmet.
///
/// `price` has the cost of a sentence, if it is allowed, and is told whether its left side is the
/// whole path of a demand.
pub(super) fn reduce<'d>(
    demands: &[Demand<'d>],
    Implicit { given, nothing }: Implicit,
    price: impl Fn(&[Tag], bool, Choice) -> Option<Cost>,
) -> (Vec<Stated<'d>>, Cost) {
    if demands.is_empty() {
        return (Vec::new(), 0);
    }
    let mut trie = Trie { branches: Vec::new(), savings: Vec::new(), pending: Vec::new(), nothing };
    let root = trie.weigh(demands, 0, &price);
    let cost = trie.branches[root].cost - trie.saving(root, given).unwrap_or(0);
    let mut sentences = Vec::new();
    trie.write(root, given, &mut sentences);
    (sentences, cost)
}

/// Branches in preorder.
struct Trie<'d> {
    branches: Vec<Branch<'d>>,
    savings: Vec<(Choice, Cost)>,
    /// The savings of the branches whose parents are still being weighed.
    pending: Vec<(Choice, Cost)>,
    nothing: Option<(Choice, Cost)>,
}

#[derive(Default)]
struct Branch<'d> {
    left: &'d [Tag],
    /// One past its last descendant.
    end: usize,
    /// The least cost, if the right side in force is no help.
    cost: Cost,
    /// The right side to state here in that case, and whether to close the sentence.
    stated: Option<(bool, Choice)>,
    /// The right sides that would do at least as well if they were in force, and by how much.
    savings: Range<usize>,
}

impl<'d> Trie<'d> {
    fn weigh(
        &mut self,
        demands: &[Demand<'d>],
        depth: usize,
        price: &impl Fn(&[Tag], bool, Choice) -> Option<Cost>,
    ) -> usize {
        let (id, first_pending) = (self.branches.len(), self.pending.len());
        self.branches.push(Branch::default());
        let left = &demands[0].path[..depth];
        let is_whole = demands[0].path.len() == depth;
        let (own, below) = demands.split_at(usize::from(is_whole));
        let mut without_help: Cost = own.iter().map(|it| it.penalty).sum();
        self.pending
            .extend(own.iter().flat_map(|own| own.choices.iter().map(|&it| (it, own.penalty))));
        let mut if_closed =
            self.nothing.filter(|_| own.iter().any(|it| it.may_close)).map(|(_, closing)| closing);
        for demands in below.chunk_by(|a, b| a.path[depth] == b.path[depth]) {
            let child = self.weigh(demands, depth + 1, price);
            without_help += self.branches[child].cost;
            if let Some(((nothing, _), cost)) = self.nothing.zip(if_closed.as_mut()) {
                *cost += self.branches[child].cost - self.saving(child, nothing).unwrap_or(0);
            }
            self.pending.extend_from_slice(&self.savings[self.branches[child].savings.clone()]);
        }
        let pending = &mut self.pending[first_pending..];
        pending.sort_unstable_by_key(|(choice, _)| *choice);
        let totals = || {
            pending
                .chunk_by(|a, b| a.0 == b.0)
                .map(|it| (it[0].0, it.iter().map(|it| it.1).sum::<Cost>()))
        };
        let stating = |(choice, saving)| {
            Some((price(left, is_whole, choice)? + without_help - saving, (false, choice)))
        };
        let closing =
            |&choice: &Choice| Some((if_closed? + price(left, true, choice)?, (true, choice)));
        let closed = own
            .iter()
            .filter(|_| !below.is_empty())
            .flat_map(|own| own.choices)
            .filter_map(closing);
        // On a tie the longer left side wins, so that no single form poses as a default.
        let best = totals()
            .filter_map(stating)
            .chain(closed)
            .min()
            .filter(|(cost, _)| *cost < without_help);
        let cost = best.map_or(without_help, |(cost, _)| cost);
        let start = self.savings.len();
        self.savings.extend(
            totals().map(|(it, saving)| (it, cost - without_help + saving)).filter(|it| it.1 >= 0),
        );
        self.pending.truncate(first_pending);
        let (end, savings) = (self.branches.len(), start..self.savings.len());
        self.branches[id] =
            Branch { left, end, cost, stated: best.map(|(_, choice)| choice), savings };
        id
    }

    fn saving(&self, branch: usize, choice: Choice) -> Option<Cost> {
        let savings = &self.savings[self.branches[branch].savings.clone()];
        savings.binary_search_by_key(&choice, |it| it.0).ok().map(|found| savings[found].1)
    }

    fn write(&self, id: usize, mut in_force: Choice, sentences: &mut Vec<Stated<'d>>) {
        let branch = &self.branches[id];
        if let Some((is_closed, choice)) =
            branch.stated.filter(|_| self.saving(id, in_force).is_none())
        {
            sentences.push(Stated { left: branch.left, choice, is_closed });
            in_force = self.nothing.filter(|_| is_closed).map_or(choice, |(nothing, _)| nothing);
        }
        let mut child = id + 1;
        while child < branch.end {
            self.write(child, in_force, sentences);
            child = self.branches[child].end;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::{btree_map, btree_set, vec};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const NOTHING: Choice = Choice(9);

    fn meets(sentences: &[(&[Tag], Choice)], demand: &Demand) -> bool {
        let matching = sentences.iter().filter(|(left, _)| demand.path.starts_with(left));
        matching
            .max_by_key(|(left, _)| left.len())
            .is_some_and(|(_, it)| demand.choices.contains(it))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn no_fewer_sentences_meet_the_demands(wanted in btree_map(vec((0..2_usize).prop_map(Tag::new), 0..3), btree_set((0..3_u32).prop_map(Choice), 1..3), 1..7)) {
            let wanted: Vec<_> = wanted.into_iter().map(|(path, it)| (path, Vec::from_iter(it))).collect();
            let demands: Vec<_> = wanted.iter().map(|(path, choices)| Demand { path, choices, penalty: 100, may_close: false }).collect();
            let (sentences, cost) = reduce(&demands, Implicit { given: NOTHING, nothing: None }, |_, _, _| Some(1));
            let sentences: Vec<_> = sentences.into_iter().map(|it| (it.left, it.choice)).collect();
            prop_assert!(demands.iter().all(|demand| meets(&sentences, demand)));
            prop_assert_eq!(cost, sentences.len() as Cost);

            let lefts: BTreeSet<&[Tag]> = demands.iter().flat_map(|it| (0..=it.path.len()).map(|end| &it.path[..end])).collect();
            for code in 0..4_u32.pow(lefts.len() as u32) {
                let rival = lefts.iter().zip(0..).map(|(&left, place)| (left, Choice(code >> (2 * place) & 3)));
                let rival: Vec<_> = rival.filter(|(_, choice)| choice.index() < 3).collect();
                prop_assert!(rival.len() >= sentences.len() || !demands.iter().all(|it| meets(&rival, it)));
            }
        }
    }
}
