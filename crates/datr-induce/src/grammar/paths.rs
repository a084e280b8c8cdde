//! Every path that a grammar speaks of: each cell's own, and its path in each slot.

use std::ops::Range;

use crate::corpus::{Cell, Corpus};
use crate::features::{Key, Tag};
use crate::id::id;
use crate::slots::Template;

id! {
    /// A position among the paths, which are sorted. So those that extend a left side are a range.
    PathId
}

/// Paths that follow each other.
#[derive(Clone, Copy)]
pub(crate) struct PathRange {
    pub(crate) start: PathId,
    pub(crate) end: PathId,
}

impl PathRange {
    fn new(indices: Range<usize>) -> Self {
        Self { start: PathId::new(indices.start), end: PathId::new(indices.end) }
    }

    #[inline]
    pub(crate) fn indices(self) -> Range<usize> {
        self.start.index()..self.end.index()
    }

    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = PathId> {
        self.indices().map(PathId::new)
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.indices().len()
    }

    pub(crate) fn is_empty(self) -> bool {
        self.indices().is_empty()
    }

    pub(crate) fn contains(self, path: PathId) -> bool {
        self.indices().contains(&path.index())
    }
}

/// The slot of a path, or `None` for the path of a whole form.
pub(crate) type Tier = Option<usize>;

pub(crate) struct Paths {
    keys: Vec<Key>,
    places: Vec<(Tier, Cell)>,
    /// For the whole forms and then each slot, the path of each cell.
    ids: Vec<Vec<Option<PathId>>>,
    /// The atom that starts the paths of the first slot. The others follow it.
    first_slot: Tag,
}

impl Paths {
    pub(crate) fn new(corpus: &Corpus, template: &Template) -> Self {
        let first_slot = Tag::new(corpus.features.tag_count());
        let mut all: Vec<(Key, Tier, Cell)> =
            Cell::enumerate(&corpus.cells).map(|(cell, key)| (key.clone(), None, cell)).collect();
        for slot in 0..template.slots.len() {
            all.extend(template.cells.iter().map(|&cell| {
                let tags =
                    template.arguments(corpus, slot, cell).map(|place| corpus.cells[cell][place]);
                (
                    [Tag::new(first_slot.index() + slot)].into_iter().chain(tags).collect(),
                    Some(slot),
                    cell,
                )
            }));
        }
        all.sort_unstable();
        let mut ids = vec![vec![None; corpus.cells.len()]; template.slots.len() + 1];
        for (id, (_, tier, cell)) in PathId::enumerate(&all) {
            ids[tier.map_or(0, |slot| slot + 1)][*cell] = Some(id);
        }
        let (keys, places) = all.into_iter().map(|(key, tier, cell)| (key, (tier, cell))).unzip();
        Self { keys, places, ids, first_slot }
    }

    pub(crate) fn len(&self) -> usize {
        self.keys.len()
    }

    #[inline]
    pub(crate) fn key(&self, path: PathId) -> &[Tag] {
        &self.keys[path]
    }

    #[inline]
    pub(crate) fn place(&self, path: PathId) -> (Tier, Cell) {
        self.places[path]
    }

    #[inline]
    pub(crate) fn of_form(&self, cell: Cell) -> PathId {
        self.ids[0][cell].unwrap_or_default()
    }

    #[inline]
    pub(crate) fn of_slot(&self, slot: usize, cell: Cell) -> Option<PathId> {
        self.ids[slot + 1][cell]
    }

    pub(crate) fn slot_atom(&self, slot: usize) -> Tag {
        Tag::new(self.first_slot.index() + slot)
    }

    /// The slot whose paths `left` starts.
    pub(crate) fn tier(&self, left: &[Tag]) -> Tier {
        left.first()?.index().checked_sub(self.first_slot.index())
    }

    /// The paths that start with `left`.
    pub(crate) fn under(&self, left: &[Tag]) -> PathRange {
        let start = self.keys.partition_point(|key| key[..] < *left);
        PathRange::new(
            start..start + self.keys[start..].partition_point(|key| key.starts_with(left)),
        )
    }

    pub(crate) fn all(&self) -> PathRange {
        PathRange::new(0..self.len())
    }

    /// The paths of whole forms.
    pub(crate) fn forms(&self) -> PathRange {
        PathRange::new(0..self.ids[0].len())
    }

    /// The paths of `range`, which share `depth` atoms, by their next atom.
    pub(crate) fn branches(
        &self,
        range: PathRange,
        depth: usize,
    ) -> impl Iterator<Item = PathRange> {
        let range = range.indices();
        let mut start =
            range.start + usize::from(!range.is_empty() && self.keys[range.start].len() == depth);
        std::iter::from_fn(move || {
            let atom = self.keys[start..range.end].first()?[depth];
            let end = start + self.keys[start..range.end].partition_point(|key| key[depth] == atom);
            Some(PathRange::new(std::mem::replace(&mut start, end)..end))
        })
    }

    pub(crate) fn is_leaf(&self, path: PathId) -> bool {
        self.keys.get(path.index() + 1).is_none_or(|next| !next.starts_with(&self.keys[path]))
    }

    /// `path` with its first `depth` atoms replaced by those of `target`, if there is such a path.
    pub(crate) fn transposed(&self, path: PathId, depth: usize, target: PathId) -> Option<PathId> {
        let key: Key =
            self.keys[target][..depth].iter().chain(&self.keys[path][depth..]).copied().collect();
        self.keys.binary_search(&key).ok().map(PathId::new)
    }
}
