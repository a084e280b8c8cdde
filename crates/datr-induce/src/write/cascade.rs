//! What tells whether two hierarchies can share the node that applies their sound rules.

use std::collections::BTreeMap;

use compact_str::CompactString;
use datr_morph::Phonology;
use datr_syntax::{Descriptor, Path};

/// How a hierarchy applies its sound rules.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Usage {
    /// Whether a boundary stands before the stem.
    pub(super) marks_prefix: bool,
    /// The node that reorders marks for them, if any must be.
    pub(super) dots: Option<CompactString>,
    /// For each rule that has exceptions, the path at which they say so.
    pub(super) features: BTreeMap<usize, CompactString>,
}

impl Usage {
    /// What asks for the letters of `word`, in the order in which rules and patterns read them.
    pub(super) fn letters(&self, word: Vec<Descriptor>) -> Descriptor {
        let letters = Descriptor::node_path("Explode", Path::new(word));
        self.dots.iter().fold(letters, |letters, node| {
            Descriptor::node_path(node.clone(), Path::new(vec![letters]).with_cut())
        })
    }
}

/// A node that applies sound rules, which another hierarchy may name too.
pub(super) struct Cascade {
    pub(super) name: CompactString,
    pub(super) phonology: Phonology,
    pub(super) usage: Usage,
}
