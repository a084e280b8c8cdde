//! What entries cost together, where those with one alternation share its node.

use rustc_hash::FxHashMap;

use super::Entry;
use super::alternation::Alternation;
use crate::cost::Cost;

/// How many entries have each alternation.
#[derive(Default)]
pub(super) struct Ledger(FxHashMap<u64, usize>);

impl Ledger {
    /// Counts `entry`, and tells by how much all those counted then cost more.
    pub(super) fn add(&mut self, entry: &Entry) -> Cost {
        let added = self.marginal_cost(entry);
        entry.alternation.into_iter().for_each(|it| *self.0.entry(it.key).or_default() += 1);
        added
    }

    /// The reverse of [`add`](Self::add).
    pub(super) fn remove(&mut self, entry: &Entry) -> Cost {
        entry.alternation.into_iter().for_each(|it| *self.0.entry(it.key).or_default() -= 1);
        self.marginal_cost(entry)
    }

    /// What one more such entry would add.
    pub(super) fn marginal_cost(&self, entry: &Entry) -> Cost {
        let count = self.count(entry);
        let saving = |it: Alternation| it.saving_of(count + 1) - it.saving_of(count);
        entry.cost - entry.alternation.map_or(0, saving)
    }

    /// How many have the alternation of `entry`.
    pub(super) fn count(&self, entry: &Entry) -> usize {
        entry.alternation.and_then(|it| self.0.get(&it.key)).copied().unwrap_or(0)
    }
}

impl<'e, 'a: 'e> FromIterator<&'e Entry<'a>> for Ledger {
    fn from_iter<I: IntoIterator<Item = &'e Entry<'a>>>(entries: I) -> Self {
        let mut ledger = Self::default();
        entries.into_iter().for_each(|it| _ = ledger.add(it));
        ledger
    }
}
