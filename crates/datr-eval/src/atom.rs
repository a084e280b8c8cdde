//! Atoms and paths, by number.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

/// The atom that separates the variants of a form.
pub const VARIANT_SEPARATOR: &str = "|";

/// An atom of one [`Theory`](crate::Theory), by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Atom(pub(crate) u32);

impl Atom {
    /// Stands for any atom that the theory never mentions. It has no text.
    pub(crate) const STRANGER: Self = Self(u32::MAX / 2);
}

/// A path of a theory's own atoms.
pub type AtomPath = SmallVec<[Atom; 6]>;

pub(crate) fn distinct(paths: impl IntoIterator<Item = AtomPath>) -> Vec<AtomPath> {
    paths.into_iter().collect::<IndexSet<_, FxBuildHasher>>().into_iter().collect()
}
