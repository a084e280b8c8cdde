//! What `#show`, `#showif`, `#hide` and `#query` have said.

use std::sync::OnceLock;

use datr_syntax::Location;
use rustc_hash::FxHashMap;

use crate::atom::{AtomPath, distinct};
use crate::interner::Interner;
use crate::{Atom, NodeId};

/// One of the [paths that a theory declares](crate::Theory::declared_paths), by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShownPath(pub(crate) u32);

impl ShownPath {
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Default)]
pub(crate) struct Shown {
    /// One for each `#show` and `#showif`.
    pub(crate) groups: Vec<Group>,
    /// The paths of all groups, without repeats.
    pub(crate) paths: Vec<AtomPath>,
    numbers: FxHashMap<AtomPath, ShownPath>,
    /// Each path as an answer writes it; found when first needed.
    pub(crate) written: OnceLock<Interner>,
    pub(crate) is_hidden: Vec<bool>,
    pub(crate) hidden: Vec<(NodeId, Location)>,
    pub(crate) queries: Vec<(NodeId, AtomPath, Location)>,
}

#[derive(Debug)]
pub(crate) struct Group {
    pub(crate) condition: Option<Condition>,
    pub(crate) paths: Vec<AtomPath>,
}

/// Holds where one of the paths has the value.
#[derive(Debug)]
pub(crate) struct Condition {
    pub(crate) paths: Vec<AtomPath>,
    pub(crate) value: AtomPath,
}

impl Shown {
    pub(crate) fn new(
        groups: Vec<Group>,
        hidden: Vec<(NodeId, Location)>,
        queries: Vec<(NodeId, AtomPath, Location)>,
        node_count: usize,
    ) -> Self {
        let mut is_hidden = vec![false; node_count];
        hidden.iter().for_each(|(node, _)| is_hidden[node.index()] = true);
        let mut shown = Self { is_hidden, hidden, queries, ..Self::default() };
        shown.declare(groups.iter().flat_map(|group| &group.paths).cloned());
        Self { groups, ..shown }
    }

    pub(crate) fn declare(&mut self, paths: impl Iterator<Item = AtomPath>) {
        self.paths = distinct(paths);
        self.numbers = self.paths.iter().cloned().zip((0..).map(ShownPath)).collect();
        self.written.take();
    }

    #[inline]
    pub(crate) fn find(&self, path: &[Atom]) -> Option<ShownPath> {
        self.numbers.get(path).copied()
    }

    /// Whether every node shows all the declared paths.
    #[inline]
    pub(crate) fn is_uniform(&self) -> bool {
        !self.paths.is_empty() && self.groups.iter().all(|group| group.condition.is_none())
    }

    /// The paths that `#showif` asks in order to choose others.
    pub(crate) fn condition_paths(&self) -> impl Iterator<Item = &AtomPath> {
        self.groups.iter().flat_map(|group| &group.condition).flat_map(|condition| &condition.paths)
    }
}
