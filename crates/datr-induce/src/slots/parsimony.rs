//! How many sentences a class needs in a slot.
//!
//! This is the DIA with one price for all sentences, which makes it Hartigan's parsimony: a branch
//! only has to know the right sides that most of its children would like to inherit. So a changed
//! affix is counted again along its own path alone.

use smallvec::SmallVec;

use super::trie::Trie;

/// Right sides, by number.
pub(super) type Choices = SmallVec<[u32; 4]>;

/// What one class has on a trie.
pub(super) struct Defaults {
    branches: Vec<Weighed>,
    /// The sum of the branches' overrides.
    overrides: usize,
}

#[derive(Default)]
struct Weighed {
    /// The right sides that serve most of its children. With none, any would do.
    best: Choices,
    /// How many children they do not serve.
    overrides: u32,
    is_stale: bool,
}

/// Counters for each right side, which are all zero between uses.
#[derive(Default)]
pub(super) struct Votes {
    counts: Vec<u32>,
    voted: Vec<u32>,
}

impl Defaults {
    /// For a class of which nothing is known yet.
    pub(super) fn new(trie: &Trie) -> Self {
        let branches = std::iter::repeat_with(Weighed::default).take(trie.branch_count()).collect();
        Self { branches, overrides: 0 }
    }

    /// The same class, weighed on a trie with another order. Only the cells that it knows take time.
    pub(super) fn on(&self, trie: &Trie, votes: &mut Votes) -> Self {
        let mut new = Self::new(trie);
        let cells = self.branches[..trie.cell_count()].iter().enumerate();
        for (cell, known) in cells.filter(|(_, it)| !it.best.is_empty()) {
            new.set(trie, cell, Choices::from_slice(&known.best));
        }
        new.weigh(trie, trie.branch_count() - 1, votes);
        new
    }

    /// Notes the right sides that would be correct for `cell`.
    pub(super) fn set(&mut self, trie: &Trie, cell: usize, choices: Choices) {
        if self.branches[cell].best != choices {
            self.branches[cell].best = choices;
            for branch in trie.lineage(cell).skip(1) {
                if std::mem::replace(&mut self.branches[branch].is_stale, true) {
                    break;
                }
            }
        }
    }

    /// The fewest sentences that are correct for all cells, if `given` holds without one.
    pub(super) fn sentences(&mut self, trie: &Trie, given: u32, votes: &mut Votes) -> usize {
        let root = self.branches.len() - 1;
        self.weigh(trie, root, votes);
        let best = &self.branches[root].best;
        self.overrides + usize::from(!best.is_empty() && !best.contains(&given))
    }

    #[inline]
    fn weigh(&mut self, trie: &Trie, branch: usize, votes: &mut Votes) {
        if self.branches[branch].is_stale {
            self.count_votes(trie, branch, votes);
        }
    }

    fn count_votes(&mut self, trie: &Trie, branch: usize, votes: &mut Votes) {
        let children = trie.children(branch);
        children.clone().for_each(|child| self.weigh(trie, child, votes));
        let (mut voters, mut most) = (0, 0);
        for child in children {
            let best = &self.branches[child].best;
            voters += u32::from(!best.is_empty());
            best.iter().for_each(|&choice| most = most.max(votes.add(choice)));
        }
        let weighed = &mut self.branches[branch];
        weighed.best.clear();
        for choice in votes.voted.drain(..) {
            if std::mem::take(&mut votes.counts[choice as usize]) == most {
                weighed.best.push(choice);
            }
        }
        self.overrides = self.overrides + (voters - most) as usize - weighed.overrides as usize;
        (weighed.overrides, weighed.is_stale) = (voters - most, false);
    }
}

impl Votes {
    /// Counts one more for `choice`, and tells how many it has.
    #[inline]
    fn add(&mut self, choice: u32) -> u32 {
        if self.counts.len() <= choice as usize {
            self.counts.resize(choice as usize + 1, 0);
        }
        let count = &mut self.counts[choice as usize];
        if *count == 0 {
            self.voted.push(choice);
        }
        *count += 1;
        *count
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::{btree_set, vec};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::features::{Key, Tag};

    const RIGHT_SIDES: u32 = 3;

    /// The fewest sentences for `branch` and below, by trying every right side at every branch.
    fn fewest(trie: &Trie, cells: &[Choices], branch: usize, inherited: u32) -> usize {
        let is_correct =
            |it: &u32| cells.get(branch).is_none_or(|cell| cell.is_empty() || cell.contains(it));
        let with = |right: u32| {
            let below: usize = trie.children(branch).map(|it| fewest(trie, cells, it, right)).sum();
            usize::from(right != inherited) + below
        };
        (0..RIGHT_SIDES).filter(is_correct).map(with).min().unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_count_is_the_least_after_every_change(
            paths in btree_set(vec((0..3_usize).prop_map(Tag::new), 0..4), 1..9),
            changes in vec((0..9_usize, btree_set(0..RIGHT_SIDES, 0..3)), 1..20),
        ) {
            let paths = Vec::from_iter(paths.into_iter().map(Key::from_iter));
            let trie = Trie::of_paths(&paths, Vec::new());
            let (mut defaults, mut votes) = (Defaults::new(&trie), Votes::default());
            let mut cells = vec![Choices::new(); paths.len()];
            for (cell, choices) in changes {
                let cell = cell % cells.len();
                cells[cell] = choices.into_iter().collect();
                defaults.set(&trie, cell, cells[cell].clone());
                let least = fewest(&trie, &cells, trie.branch_count() - 1, 0);
                prop_assert_eq!(defaults.sentences(&trie, 0, &mut votes), least);
            }
        }
    }
}
