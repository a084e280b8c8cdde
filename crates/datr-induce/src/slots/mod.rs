//! The slots into which a form is cut: prefixes, the stem, and suffixes.
//!
//! Every slot has a path for every cell, with the features that matter to it in front. So an affix
//! that marks one tag is one default, and a fused cell overrides it at a longer path.

mod anneal;
mod counter;
mod cut;
mod dice;
mod layout;
mod order;
mod parsimony;
mod position;
mod segmentation;
mod shift;
mod trie;

use rustc_hash::FxHashSet;

pub(crate) use self::anneal::Effort;
pub(crate) use self::counter::StemSentences;
pub(crate) use self::cut::Cut;
pub(crate) use self::layout::Layout;
pub(crate) use self::position::Position;
use crate::classes::{Affixes, Class, Exponent};
use crate::corpus::{Cell, Corpus, Gaps};
use crate::features::{Feature, Features, Key, Tag};
use crate::morphs::Positions;

/// The slots of a form, from left to right. With none, classes state whole forms.
#[derive(Clone, Debug, Default)]
pub(crate) struct Template<'a> {
    pub(crate) slots: Vec<Slot<'a>>,
    /// The cells whose forms are put together from the slots.
    pub(crate) cells: Vec<Cell>,
    /// The tags that all those cells have, which no slot needs to be told.
    constant: Vec<Tag>,
    /// The other tags of each of those cells.
    pub(crate) tags: Vec<Key>,
    /// The order of features in a slot's paths, unless another pays.
    customary: Vec<Feature>,
}

#[derive(Clone, Debug)]
pub(crate) struct Slot<'a> {
    pub(crate) position: Position,
    /// The order of features in its paths.
    order: Vec<Feature>,
    /// The affix for each class and cell. The stem's slot has none.
    pub(crate) affixes: Vec<Vec<Option<&'a str>>>,
}

impl<'a> Template<'a> {
    /// One slot for the stem, one for all that follows it, and one for what any class has before it.
    /// A table that cuts its own forms has one for each affix instead.
    pub(crate) fn new(corpus: &Corpus<'a>, classes: &[Class<'a>]) -> Self {
        let affixes = |class: &Class<'a>, cell: Cell| {
            let is_known = |it: &&Exponent| it.support > 0 || corpus.gaps == Gaps::Predicted;
            Some(Affixes::of(&class.cells[cell].as_ref().filter(is_known)?.pattern)?.0)
        };
        let is_built = |&cell: &Cell| {
            corpus.gaps != Gaps::Open
                || !corpus.cells[cell].is_empty()
                    && classes.iter().any(|class| affixes(class, cell).is_some())
        };
        let (mut cells, whole): (Vec<Cell>, Vec<Cell>) =
            corpus.inflected_cells().partition(is_built);
        // A cell's template would also answer the longer paths.
        cells.retain(|&cell| {
            !whole.iter().any(|&it| corpus.cells[it].starts_with(&corpus.cells[cell]))
        });
        let mut constant = cells.first().map_or(Vec::new(), |&first| corpus.cells[first].to_vec());
        let count =
            |cell: Cell, tag: Tag| corpus.cells[cell].iter().filter(|&&it| it == tag).count();
        constant.retain(|&tag| cells.iter().all(|&cell| count(cell, tag) == 1));
        let others = |&cell: &Cell| {
            Vec::from_iter(corpus.cells[cell].iter().filter(|tag| !constant.contains(tag)))
        };
        // Cells may differ only in where such a tag stands.
        if cells.iter().map(others).collect::<FxHashSet<_>>().len() < cells.len() {
            constant.clear();
        }
        let mut order = Vec::new();
        for &tag in
            cells.iter().flat_map(|&cell| &corpus.cells[cell]).filter(|tag| !constant.contains(tag))
        {
            order.extend(Some(corpus.features.of_tag(tag)).filter(|it| !order.contains(it)));
        }
        // Facts have their own order of tags, and a table's have been put in the customary one.
        if corpus.gaps != Gaps::Open {
            order.sort_unstable();
        }
        let told = |&cell: &Cell| {
            corpus.cells[cell].iter().copied().filter(|tag| !constant.contains(tag)).collect()
        };
        let tags = cells.iter().map(told).collect();
        let slot = |position| {
            let of_class = |class| {
                corpus.inflected_cells().map(|cell| affixes(class, cell)?.at(position)).collect()
            };
            Slot { position, order: order.clone(), affixes: classes.iter().map(of_class).collect() }
        };
        if let Some(given) = &corpus.positions {
            let slots = Position::ALL.into_iter().flat_map(|it| slot(it).shared_out(corpus, given));
            return Self { slots: slots.collect(), cells, constant, tags, customary: order };
        }
        let has_prefix = |it: &Exponent| {
            it.support > 1 && Affixes::of(&it.pattern).is_some_and(|(it, _)| it.has_prefix())
        };
        let has_prefixes = |class: &Class| {
            class.members == 1 || class.cells[..corpus.inflected].iter().flatten().any(has_prefix)
        };
        let prefix = classes.iter().any(has_prefixes).then_some(Position::Prefix);
        let pattern = corpus
            .sounds
            .as_ref()
            .filter(|it| !it.phonology.patterns().is_empty())
            .map(|_| Position::Pattern);
        let positions = prefix.into_iter().chain(pattern).chain([Position::Stem, Position::Suffix]);
        let slots = positions.filter(|_| !cells.is_empty()).map(slot).collect();
        Self { slots, cells, constant, tags, customary: order }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// The slots at `position`.
    pub(crate) fn at(&self, position: Position) -> std::ops::Range<usize> {
        let before =
            self.slots.iter().take_while(|slot| (slot.position as u8) < position as u8).count();
        before..before + self.slots.iter().filter(|slot| slot.position == position).count()
    }

    /// The places in the path of `cell` from which a slot's path takes its tags, in order.
    pub(crate) fn arguments(
        &self,
        corpus: &Corpus,
        slot: usize,
        cell: Cell,
    ) -> impl Iterator<Item = usize> + use<> {
        let tags = &corpus.cells[cell];
        let places = (0..tags.len()).filter(|&place| !self.constant.contains(&tags[place]));
        let mut places = smallvec::SmallVec::<[usize; 8]>::from_iter(places);
        places.sort_by_key(|&place| rank(&corpus.features, &self.slots[slot].order, tags[place]));
        places.into_iter()
    }
}

impl<'a> Slot<'a> {
    /// The slots into which the table's own cuts divide this one.
    fn shared_out(self, corpus: &Corpus, given: &Positions<'a>) -> Vec<Self> {
        let slot = |index: usize| {
            let part = |(cell, whole): (Cell, &Option<&'a str>)| {
                given.parts(&corpus.cells, (self.position, cell), (*whole)?)?.get(index).copied()
            };
            let affixes = self.affixes.iter().map(|it| Cell::enumerate(it).map(part).collect());
            Self { position: self.position, order: self.order.clone(), affixes: affixes.collect() }
        };
        (0..given.count(self.position)).map(slot).collect()
    }
}

/// Where `tag` stands in a path whose features have this `order`.
fn rank(features: &Features, order: &[Feature], tag: Tag) -> Option<usize> {
    order.iter().position(|&it| it == features.of_tag(tag))
}
