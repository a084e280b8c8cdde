//! Putting first in a slot's paths the features that matter to it, with its affixes left as they are.

use super::segmentation::{Segmentation, bounds};
use super::{Position, Slot, Template};
use crate::classes::{Affixes, Alternant, Class, MOST_ALTERNANTS};
use crate::corpus::{Cell, Corpus};
use crate::features::Feature;

/// A letter for each stem alternant but the root, so that stems can be counted as affixes are.
const ALTERNANT_MARKS: &str = "abcdefghijklmnopqrstuvwxyzABCDE";
const _: () = assert!(ALTERNANT_MARKS.len() + 1 == MOST_ALTERNANTS);

impl<'a> Template<'a> {
    /// The template with the orders that suit its first `classes`.
    pub(crate) fn reordered(mut self, corpus: &Corpus, classes: &[Class<'a>]) -> Self {
        for slot in 0..self.slots.len() {
            let Slot { position, affixes, .. } = &self.slots[slot];
            let of_class = |(class, affixes): (&Class, &Vec<Option<&'a str>>)| {
                let value = |&cell: &Cell| {
                    if *position != Position::Stem {
                        return affixes[cell];
                    }
                    let exponent =
                        class.cells[cell].as_ref().filter(|it| it.alternant_support > 0)?;
                    Some(mark(Affixes::of(&exponent.pattern)?.1))
                };
                self.cells.iter().map(value).collect()
            };
            self.slots[slot].order =
                self.best_order(corpus, slot, classes.iter().zip(affixes).map(of_class));
        }
        self
    }

    /// Gives the stem's slot the order that suits `nodes`, each with the alternant of each cell.
    pub(crate) fn reorder_stems(
        &mut self,
        corpus: &Corpus,
        nodes: impl Iterator<Item = Vec<Option<Alternant>>> + Clone,
    ) {
        let marks = nodes.map(|it| it.into_iter().map(|it| it.map(mark)).collect());
        for slot in self.at(Position::Stem) {
            self.slots[slot].order = self.best_order(corpus, slot, marks.clone());
        }
    }

    /// The order in which `slot` takes the fewest sentences for `nodes` with these values.
    fn best_order(
        &self,
        corpus: &Corpus,
        slot: usize,
        nodes: impl Iterator<Item = Vec<Option<&'a str>>>,
    ) -> Vec<Feature> {
        let orders = [self.slots[slot].order.clone()].into_iter();
        let mut segmentation = Segmentation::new(corpus, self, orders);
        nodes.for_each(|values| segmentation.add_class(&values, |_, text, _| bounds([text])));
        segmentation.improve_order(0);
        segmentation.trie(0).order.clone()
    }
}

fn mark<'m>(alternant: Alternant) -> &'m str {
    &ALTERNANT_MARKS[alternant.index().saturating_sub(1)..alternant.index()]
}
