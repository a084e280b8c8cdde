//! How the stems of an entry differ. Entries that are alike in that will share a node for it.

use datr_morph::Fingerprint;

use crate::Notation;
use crate::allomorphy::{Allomorphs, changing_part};
use crate::cost::{self, Cost};

#[derive(Clone, Copy)]
pub(super) struct Alternation {
    /// A hash of the letters that change.
    pub(super) key: u64,
    /// What the entry saves if it names the node, and spells out no stem but its root.
    pub(super) saving: Cost,
    node: Cost,
}

impl Alternation {
    /// That of the `stated` stems, if there are several.
    pub(super) fn of(notation: Notation, stated: &Allomorphs) -> Option<Self> {
        let ((_, root), others) = stated.split_first().filter(|it| !it.1.is_empty())?;
        let parts = changing_part(notation, stated);
        let spelt_out =
            others.iter().map(|it| cost::stem(root, it.1) - cost::hidden_affix(root, it.1));
        let sentences = parts.iter().map(|it| cost::SENTENCE + cost::letters(it.1));
        Some(Self {
            key: Fingerprint::of(&parts),
            saving: spelt_out.sum::<Cost>() - cost::NODE,
            node: cost::NODE + sentences.sum::<Cost>(),
        })
    }

    /// What so many `entries` save between them, once the node is paid for.
    pub(super) fn saving_of(self, entries: usize) -> Cost {
        (entries as Cost * self.saving - self.node).max(0)
    }
}
