//! Choosing the order of features in a slot's paths.
//!
//! A default covers the paths that start alike, so the features that an affix least depends on
//! should come last.

use rustc_hash::FxHashSet;

use super::{Position, Template, projection};
use crate::classes::{Affixes, Alternant, Classes};
use crate::corpus::{Cell, Corpus};
use crate::features::Feature;

impl<'a> Template<'a> {
    /// Reorders every slot to suit the classes.
    pub(crate) fn reordered(mut self, corpus: &Corpus, classes: &Classes<'a>) -> Self {
        (0..self.slots.len()).for_each(|slot| self.reorder(corpus, classes, slot));
        self
    }

    /// Reorders the slots that only minor classes use.
    pub(crate) fn reorder_minor(&mut self, corpus: &Corpus, classes: &Classes<'a>) {
        let minor: Vec<usize> =
            (0..self.slots.len()).filter(|&slot| self.is_minor(classes, slot)).collect();
        minor.into_iter().for_each(|slot| self.reorder(corpus, classes, slot));
    }

    fn is_minor(&self, classes: &Classes<'a>, slot: usize) -> bool {
        let is_default = |class, cell| {
            self.value(classes, slot, class, cell).is_none_or(|it| it == ("", Alternant::ROOT))
        };
        (0..classes.main).all(|class| self.cells.iter().all(|&cell| is_default(class, cell)))
    }

    /// The affix or the alternant that a class is known to have in a slot.
    fn value(
        &self,
        classes: &Classes<'a>,
        slot: usize,
        class: usize,
        cell: Cell,
    ) -> Option<(&'a str, Alternant)> {
        match self.slots[slot].position {
            Position::Stem => {
                let exponent = classes.all[class].cells[cell]
                    .as_ref()
                    .filter(|it| it.alternant_support > 0)?;
                Some(("", Affixes::of(&exponent.pattern)?.1))
            }
            Position::Prefix | Position::Pattern | Position::Suffix => {
                Some((self.slots[slot].affixes[class][cell]?, Alternant::ROOT))
            }
        }
    }

    pub(super) fn reorder(&mut self, corpus: &Corpus, classes: &Classes<'a>, slot: usize) {
        let count = if self.is_minor(classes, slot) { classes.all.len() } else { classes.main };
        let value = |class: usize, cell: Cell| self.value(classes, slot, class, cell);
        // How many sentences there would be if paths had only these features.
        let size = |features: &[Feature]| {
            let mut sentences = FxHashSet::default();
            for &cell in &self.cells {
                let left = projection(corpus, cell, features);
                sentences.extend(
                    (0..count).filter_map(|class| Some((class, left, value(class, cell)?))),
                );
            }
            sentences.len()
        };
        let (mut rest, mut last_first) = (self.slots[slot].order.clone(), Vec::new());
        while rest.len() > 1 {
            let without = |place: usize| size(&[&rest[..place], &rest[place + 1..]].concat());
            let sizes: Vec<usize> = (0..rest.len()).map(without).collect();
            // The order in hand is the customary one, so only a clear gain is a reason to leave it.
            let least = sizes.iter().copied().min().unwrap_or(0);
            let place = sizes.iter().rposition(|&size| size <= least + least / 10).unwrap_or(0);
            last_first.push(rest.remove(place));
        }
        rest.extend(last_first.into_iter().rev());
        self.slots[slot].order = rest;
    }
}
