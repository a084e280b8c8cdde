//! The paths of a slot, for one order of the features.

use std::ops::Range;

use smallvec::SmallVec;

use super::rank;
use crate::features::{Feature, Features, Key, Tag};

/// The first branches are the cells, each child comes before its parent, and the root is last.
pub(super) struct Trie {
    pub(super) order: Vec<Feature>,
    branches: Vec<Branch>,
    /// The cells, sorted by their paths.
    sorted: Vec<usize>,
}

#[derive(Default)]
struct Branch {
    parent: Option<usize>,
    children: SmallVec<[u32; 4]>,
    /// Its part of the sorted cells.
    span: Range<usize>,
}

impl Trie {
    pub(super) fn new(features: &Features, cells: &[Key], order: Vec<Feature>) -> Self {
        let tags = (0..features.tag_count()).map(Tag::new);
        let ranks = Vec::from_iter(tags.map(|tag| rank(features, &order, tag)));
        let path = |tags: &Key| {
            let mut path = Key::from_slice(tags);
            path.sort_by_key(|tag| ranks[tag.index()]);
            path
        };
        Self::of_paths(&Vec::from_iter(cells.iter().map(path)), order)
    }

    /// For cells whose `paths` are already in that `order`.
    pub(super) fn of_paths(paths: &[Key], order: Vec<Feature>) -> Self {
        let branches = paths.iter().map(|_| Branch::default()).collect();
        let mut trie = Self { order, branches, sorted: (0..paths.len()).collect() };
        trie.add(paths, 0..paths.len(), 0);
        trie
    }

    /// Sorts the cells of `span`, whose paths share `depth` tags, and adds their branch.
    fn add(&mut self, paths: &[Key], span: Range<usize>, depth: usize) -> usize {
        let tag = |cell: usize| paths[cell].get(depth).copied();
        self.sorted[span.clone()].sort_by_key(|&cell| tag(cell));
        let (mut children, mut start) = (SmallVec::new(), span.start);
        while start < span.end {
            let first = self.sorted[start];
            let count = self.sorted[start..span.end].partition_point(|&it| tag(it) == tag(first));
            let child = if count == 1 || tag(first).is_none() {
                self.branches[first].span = start..start + 1;
                first
            } else {
                self.add(paths, start..start + count, depth + 1)
            };
            start = self.branches[child].span.end;
            children.push(child as u32);
        }
        if let [only] = children[..] {
            return only as usize;
        }
        let id = self.branches.len();
        children.iter().for_each(|&child| self.branches[child as usize].parent = Some(id));
        self.branches.push(Branch { parent: None, children, span });
        id
    }

    /// For each left side that covers `cell`, the cells that it covers, the fewest first.
    pub(super) fn scopes(&self, cell: usize) -> impl Iterator<Item = &[usize]> + Clone {
        self.lineage(cell).map(|branch| &self.sorted[self.branches[branch].span.clone()])
    }

    pub(super) fn cell_count(&self) -> usize {
        self.sorted.len()
    }

    pub(super) fn branch_count(&self) -> usize {
        self.branches.len()
    }

    #[inline]
    pub(super) fn children(&self, branch: usize) -> impl Iterator<Item = usize> + Clone {
        self.branches[branch].children.iter().map(|&it| it as usize)
    }

    /// The branch of `cell`, and those above it.
    #[inline]
    pub(super) fn lineage(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(cell), |&branch| self.branches[branch].parent)
    }
}
