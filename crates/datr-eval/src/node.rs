//! Nodes, by number.

use std::num::NonZeroU32;

/// A node that one [`Theory`](crate::Theory) defines or mentions, by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// A number that no theory reaches.
    pub(crate) const LAST: Self = Self(NonZeroU32::MAX);

    pub(crate) fn new(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    /// A number below [`Theory::node_count`](crate::Theory::node_count), for indexing tables of nodes.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}
