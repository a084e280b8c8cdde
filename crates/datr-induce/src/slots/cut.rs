//! Cutting the affixes of the main classes into one slot more.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::segmentation::{Bounds, Segmentation, bounds};
use super::{Effort, Position, Slot, Template};
use crate::classes::{Affixes, Class, Classes};
use crate::corpus::{Cell, Corpus};

/// More slots than this on one side of the stem would be hard to read.
const MOST_SLOTS: usize = 6;

/// A new slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cut {
    pub(crate) position: Position,
    /// How many there then are at that position.
    pub(crate) count: usize,
}

impl<'a> Template<'a> {
    /// The slots that could be added.
    pub(crate) fn cuts(&self, corpus: &Corpus) -> Vec<Cut> {
        let cut = |position| Cut { position, count: self.at(position).len() + 1 };
        let all = [Position::Prefix, Position::Suffix].into_iter().map(cut);
        all.filter(|it| corpus.positions.is_none() && (2..=MOST_SLOTS).contains(&it.count))
            .collect()
    }

    /// The template with other `slots` at `position`.
    pub(crate) fn with(&self, position: Position, slots: Vec<Slot<'a>>) -> Self {
        let mut new = self.clone();
        new.slots.splice(self.at(position), slots);
        new
    }

    /// The slots on one side, with an empty one added beside that which has most affixes, and then all
    /// cut afresh. They know only the main classes.
    pub(crate) fn cut(
        mut self,
        (corpus, classes): (&Corpus, &Classes<'a>),
        position: Position,
        effort: Effort,
    ) -> Vec<Slot<'a>> {
        let old = self.at(position);
        let variety = |&slot: &usize| {
            FxHashSet::from_iter(self.slots[slot].affixes[..classes.main].iter().flatten()).len()
        };
        let fullest = old.clone().max_by_key(variety).unwrap_or(old.start);
        let empty = |class: &Vec<Option<&str>>| class.iter().map(|it| it.map(|_| "")).collect();
        let affixes = self.slots[old.start].affixes.iter().map(empty).collect();
        let slot = Slot { position, order: self.customary.clone(), affixes };
        self.slots.insert(fullest + usize::from(position == Position::Prefix), slot);

        self.annealed((corpus, classes), position, effort)
    }

    /// The slots on one side, cut afresh for the main classes.
    pub(super) fn annealed(
        &self,
        (corpus, classes): (&Corpus, &Classes<'a>),
        position: Position,
        effort: Effort,
    ) -> Vec<Slot<'a>> {
        let slots = self.at(position);
        let orders = self.slots[slots.clone()].iter().map(|it| it.order.clone());
        let mut segmentation = Segmentation::new(corpus, self, orders);
        for (index, class) in classes.all[..classes.main].iter().enumerate() {
            segmentation.add_class(&self.wholes(position, index, class), |cell, _, _| {
                self.bounds(slots.clone(), index, self.cells[cell])
            });
        }
        let before = segmentation.cost();
        let former = self.slots_of(corpus, &segmentation, position);
        segmentation.anneal(effort);
        // The heat may have undone good cuts that the cold did not find again.
        if segmentation.cost() < before {
            self.slots_of(corpus, &segmentation, position)
        } else {
            former
        }
    }

    /// For each cell, all that the class at `index` is known to have at `position`.
    pub(super) fn wholes(
        &self,
        position: Position,
        index: usize,
        class: &Class<'a>,
    ) -> Vec<Option<&'a str>> {
        let known = &self.slots[self.at(position).start].affixes[index];
        let whole = |&cell: &Cell| {
            known[cell].and(Affixes::of(&class.cells[cell].as_ref()?.pattern)?.0.at(position))
        };
        self.cells.iter().map(whole).collect()
    }

    /// Where `slots` cut the affix that `class` has in `cell`.
    pub(super) fn bounds(&self, slots: Range<usize>, class: usize, cell: Cell) -> Bounds {
        bounds(self.slots[slots].iter().filter_map(|it| it.affixes[class][cell]))
    }

    pub(super) fn slots_of(
        &self,
        corpus: &Corpus,
        segmentation: &Segmentation<'_, 'a>,
        position: Position,
    ) -> Vec<Slot<'a>> {
        let slot = |slot: usize| {
            let mut affixes = vec![vec![None; corpus.inflected]; segmentation.class_count()];
            for affix in &segmentation.affixes {
                for &class in &affix.classes {
                    affixes[class][self.cells[affix.cell]] = Some(affix.part(slot));
                }
            }
            Slot { position, order: segmentation.trie(slot).order.clone(), affixes }
        };
        (0..segmentation.slot_count()).map(slot).collect()
    }
}
