//! Right sides other than local references, and how path extension bears on them.
//!
//! The reference in `<pl acc> == "<sg acc>"` can be read in two ways once the left side is
//! shortened. *Fixed*, it still names `<sg acc>`. *Parallel*, it becomes `<pl> == "<sg>"` and takes
//! the extension along. The two are different right sides here, each valid for exactly the paths
//! where it gives the right value, so shortening can never change what a reference means.

use smallvec::{SmallVec, smallvec};

use super::trie::{BranchId, ROOT, Trie};
use crate::analysis::{PathId, Symbol};

/// A position among a problem's right sides.
pub(crate) type SideId = u32;

/// `UNDEF`, which is also what a path gets when no sentence covers it.
pub(crate) const UNDEFINED: SideId = 0;

/// The right side with nothing in it.
pub(crate) const EMPTY: SideId = 1;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Side {
    pub(crate) items: SmallVec<[Item; 4]>,
    /// The shortest left side that it can stand under.
    pub(crate) anchor: BranchId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Item {
    /// A [`Symbol::Path`] here is a fixed reference. It is written with a cut unless it is a leaf.
    Symbol(Symbol),
    /// This branch, followed by whatever follows the anchor in the path asked.
    Parallel(BranchId),
}

impl Side {
    pub(crate) fn fixed(value: &[Symbol]) -> Self {
        Self { items: value.iter().copied().map(Item::Symbol).collect(), anchor: ROOT }
    }

    /// The readings of `value` as the right side of `path`: fixed first, most parallel last.
    pub(crate) fn readings(value: &[Symbol], path: PathId, trie: &Trie) -> SmallVec<[Self; 4]> {
        let source = trie.branch_of(path);
        let mut movable = SmallVec::<[(usize, BranchId); 4]>::new();
        for (index, symbol) in value.iter().enumerate() {
            if let Symbol::Path(target) = *symbol {
                let target = trie.branch_of(target);
                // A leaf may be asked with a stray extension, which only another leaf ignores.
                let safe = trie.is_leaf(target) || !trie.is_leaf(source);
                if safe && trie.common_suffix(source, target) > 0 {
                    movable.push((index, target));
                }
            }
        }
        let parallel = |references: &[(usize, BranchId)]| {
            let shared = references.iter().map(|&(_, target)| trie.common_suffix(source, target));
            let shared = shared.min().unwrap_or(0);
            let mut side = Self { anchor: trie.shorten(source, shared), ..Self::fixed(value) };
            for &(index, target) in references {
                side.items[index] = Item::Parallel(trie.shorten(target, shared));
            }
            side
        };
        let mut readings: SmallVec<[Self; 4]> = smallvec![Self::fixed(value)];
        if movable.len() == 2 {
            readings.extend(movable.chunks(1).map(parallel));
        }
        if !movable.is_empty() {
            readings.push(parallel(&movable));
        }
        readings
    }

    pub(crate) fn is_parallel(&self) -> bool {
        self.items.iter().any(|item| matches!(item, Item::Parallel(_)))
    }

    /// Whether it holds text that belongs to one object, which no class can supply.
    pub(crate) fn is_own(&self) -> bool {
        self.items.iter().any(|item| matches!(item, Item::Symbol(Symbol::Own(_))))
    }

    /// Its global descriptors.
    pub(crate) fn references(&self) -> impl Iterator<Item = Item> {
        self.items.iter().copied().filter(|item| {
            matches!(item, Item::Parallel(_) | Item::Symbol(Symbol::Path(_) | Symbol::Root(_)))
        })
    }
}
