//! What hierarchies can share: the node that applies their sound rules, and the one for their marks.

use std::collections::BTreeMap;

use compact_str::CompactString;
use datr_lexicon::Names;
use datr_morph::{Phonology, Pointing};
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

/// The one node that puts marks next to their consonants, with the scripts that it serves.
pub(super) struct Dots {
    pub(super) name: CompactString,
    pub(super) scripts: Vec<Pointing>,
}

impl Dots {
    pub(super) fn new(names: &mut Names) -> Self {
        Self { name: names.claim(["DOTS".into()]), scripts: Vec::new() }
    }

    /// Its name, for words in these `scripts`, which it will then serve too.
    pub(super) fn name_for(&mut self, scripts: &[Pointing]) -> CompactString {
        for script in scripts {
            self.scripts.extend(Some(script).filter(|it| !self.scripts.contains(it)));
        }
        self.name.clone()
    }
}
