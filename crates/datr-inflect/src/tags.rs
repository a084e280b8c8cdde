//! Cells as multisets of tags.

use smallvec::SmallVec;

/// The sum of the hashes of a cell's tags.
///
/// Sums make analogies between cells a matter of arithmetic: `a` is to `b` as `c` is to the cell
/// whose key is `c + b - a`.
pub(crate) type Key = u64;

/// The tags of a cell, in no order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tags {
    pub(crate) key: Key,
    /// Sorted.
    pub(crate) hashes: SmallVec<[u64; 8]>,
}

impl Tags {
    /// The cell whose tags have these hashes, which [`super::contrasts::Contrasts`] supplies.
    pub(crate) fn new(hashes: impl IntoIterator<Item = u64>) -> Self {
        let mut hashes: SmallVec<[u64; 8]> = hashes.into_iter().collect();
        hashes.sort_unstable();
        Self { key: hashes.iter().fold(0, |sum, &hash| sum.wrapping_add(hash)), hashes }
    }

    /// How many tags only one of the two cells has.
    pub(crate) fn distance(&self, other: &Self) -> usize {
        let (ours, theirs) = (&self.hashes[..], &other.hashes[..]);
        let (mut i, mut j, mut shared) = (0, 0, 0);
        while let (Some(a), Some(b)) = (ours.get(i), theirs.get(j)) {
            shared += usize::from(a == b);
            i += usize::from(a <= b);
            j += usize::from(b <= a);
        }
        ours.len() + theirs.len() - 2 * shared
    }
}
