//! Cells as multisets of tags.

use smallvec::SmallVec;

use super::numbers::hash_text;

/// The sum of the hashes of a cell's tags.
///
/// Sums make analogies between cells a matter of arithmetic: `a` is to `b` as `c` is to the cell
/// whose key is `c + b - a`.
pub(super) type Key = u64;

/// The tags of a cell, in no order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Tags {
    pub(super) key: Key,
    /// Sorted.
    pub(super) hashes: SmallVec<[u64; 8]>,
}

impl Tags {
    pub(super) fn new(tags: &[impl AsRef<str>]) -> Self {
        let mut hashes: SmallVec<[u64; 8]> =
            tags.iter().map(|tag| hash_text(&tag.as_ref().to_lowercase())).collect();
        hashes.sort_unstable();
        Self { key: hashes.iter().fold(0, |sum, &hash| sum.wrapping_add(hash)), hashes }
    }

    /// How many tags only one of the two cells has.
    pub(super) fn distance(&self, other: &Self) -> usize {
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
