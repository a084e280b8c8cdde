//! Paths during evaluation.
//!
//! A step drops a few atoms from the front of a path and puts a few others there. As linked lists
//! that share their tails, paths make that cost nothing for the atoms behind, which is why a
//! transducer runs in linear time. The links live in one array, freed like a stack.

use crate::Atom;

/// A path in [`Paths`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PathId(u32);

impl PathId {
    pub(crate) const EMPTY: Self = Self(u32::MAX);
}

#[derive(Clone, Copy, Debug)]
struct Link {
    atom: Atom,
    rest: PathId,
    len: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Paths(Vec<Link>);

impl Paths {
    /// The path of `atoms` followed by `rest`.
    #[inline]
    pub(crate) fn prepend(&mut self, atoms: &[Atom], mut rest: PathId) -> PathId {
        for (&atom, len) in atoms.iter().rev().zip(self.len(rest) + 1..) {
            self.0.push(Link { atom, rest, len });
            rest = PathId(self.0.len() as u32 - 1);
        }
        rest
    }

    #[inline]
    pub(crate) fn split_first(&self, path: PathId) -> Option<(Atom, PathId)> {
        self.0.get(path.0 as usize).map(|link| (link.atom, link.rest))
    }

    #[inline]
    pub(crate) fn len(&self, path: PathId) -> u32 {
        self.0.get(path.0 as usize).map_or(0, |link| link.len)
    }

    #[inline]
    pub(crate) fn iter(&self, mut path: PathId) -> impl Iterator<Item = Atom> + Clone {
        std::iter::from_fn(move || {
            let (atom, rest) = self.split_first(path)?;
            path = rest;
            Some(atom)
        })
    }

    /// The number of links in use.
    #[inline]
    pub(crate) fn size(&self) -> u32 {
        self.0.len() as u32
    }

    /// Frees the paths made since the size was `size`.
    #[inline]
    pub(crate) fn truncate(&mut self, size: u32) {
        self.0.truncate(size as usize);
    }
}
