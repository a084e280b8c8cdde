//! A path at which lexemes are compared, by number.

use std::ops::{Index, IndexMut};

use indexmap::IndexSet;

/// A position among the paths of a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(usize);

impl Cell {
    pub(crate) fn new(index: usize) -> Self {
        Self(index)
    }

    pub(crate) fn index(self) -> usize {
        self.0
    }

    /// The first `count`, in order.
    pub(crate) fn below(count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(Self)
    }
}

impl<T, S> Index<Cell> for IndexSet<T, S> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self[cell.0]
    }
}

impl<T> Index<Cell> for [T] {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self[cell.0]
    }
}

impl<T> Index<Cell> for Vec<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self[cell.0]
    }
}

impl<T> IndexMut<Cell> for Vec<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self[cell.0]
    }
}
