//! Putting first in a slot's paths the features that matter to it, with its affixes left as they are.

use super::segmentation::{Segmentation, bounds};
use super::{Position, Template};
use crate::classes::{Affixes, Class, MOST_ALTERNANTS};
use crate::corpus::{Cell, Corpus};

/// A letter for each stem alternant but the root, so that stems can be counted as affixes are.
const ALTERNANT_MARKS: &str = "abcdefghijklmno";
const _: () = assert!(ALTERNANT_MARKS.len() + 1 == MOST_ALTERNANTS);

impl<'a> Template<'a> {
    /// The template with the orders that suit its first `classes`.
    pub(crate) fn reordered(mut self, corpus: &Corpus, classes: &[Class<'a>]) -> Self {
        for slot in 0..self.slots.len() {
            let orders = [self.slots[slot].order.clone()].into_iter();
            let mut segmentation = Segmentation::new(corpus, &self, orders);
            for (index, class) in classes.iter().enumerate() {
                segmentation
                    .add_class(&self.values(slot, index, class), |_, text, _| bounds([text]));
            }
            segmentation.improve_order(0);
            self.slots[slot].order = segmentation.trie(0).order.clone();
        }
        self
    }

    /// For each cell, what the class at `index` is known to have in `slot`.
    fn values(&self, slot: usize, index: usize, class: &Class<'a>) -> Vec<Option<&'a str>> {
        let slot = &self.slots[slot];
        let value = |&cell: &Cell| {
            if slot.position != Position::Stem {
                return slot.affixes[index][cell];
            }
            let exponent = class.cells[cell].as_ref().filter(|it| it.alternant_support > 0)?;
            let number = Affixes::of(&exponent.pattern)?.1.index();
            Some(&ALTERNANT_MARKS[number.saturating_sub(1)..number])
        };
        self.cells.iter().map(value).collect()
    }
}
