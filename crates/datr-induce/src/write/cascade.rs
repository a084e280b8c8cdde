//! What tells whether two hierarchies can share the node that applies their sound rules.

use std::collections::BTreeMap;

use compact_str::CompactString;
use datr_morph::Phonology;

/// How a hierarchy applies its sound rules.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Usage {
    /// Whether a boundary stands before the stem.
    pub(super) marks_prefix: bool,
    /// For each rule that has exceptions, the path at which they say so.
    pub(super) features: BTreeMap<usize, CompactString>,
}

/// A node that applies sound rules, which another hierarchy may name too.
pub(super) struct Cascade {
    pub(super) name: CompactString,
    pub(super) phonology: Phonology,
    pub(super) usage: Usage,
}
