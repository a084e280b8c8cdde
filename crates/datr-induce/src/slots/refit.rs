//! Sharing out the affixes of other classes among slots that have been cut.

use rustc_hash::FxHashMap;

use super::segmentation::{Bounds, Segmentation, bounds};
use super::{Effort, Position, Slot, Template};
use crate::Notation;
use crate::classes::Classes;
use crate::corpus::{Cell, Corpus};
use crate::features::Feature;

/// How the affix of a cell is cut.
type KnownCuts<'a> = FxHashMap<(Cell, &'a str), Bounds>;

impl<'a> Template<'a> {
    /// The template for `classes`. What the main ones among the `former` have is cut as it was, and
    /// then each class is cut to suit those before it.
    pub(crate) fn refitted(
        &self,
        corpus: &Corpus<'a>,
        (former, classes): (&Classes<'a>, &Classes<'a>),
        effort: Effort,
    ) -> Self {
        let mut new = Self::new(corpus, &classes.all);
        for position in Position::ALL {
            let (old, slots) = (&self.slots[self.at(position)], new.at(position));
            let orders = Vec::from_iter(old.iter().map(|it| new.completed(&it.order)));
            if old.len() == slots.len() {
                new.slots[slots]
                    .iter_mut()
                    .zip(orders)
                    .for_each(|(slot, order)| slot.order = order);
            } else if !old.is_empty() && !slots.is_empty() {
                let known = self.known_cuts(position, former);
                let cut = new.cut_like((corpus, classes), (position, orders), &known, effort);
                new.slots.splice(slots, cut);
            }
        }
        new
    }

    /// `order` with any features that it lacks.
    fn completed(&self, order: &[Feature]) -> Vec<Feature> {
        let others = self.customary.iter().filter(|it| !order.contains(it));
        order.iter().chain(others).copied().collect()
    }

    fn known_cuts(&self, position: Position, classes: &Classes<'a>) -> KnownCuts<'a> {
        let mut known = KnownCuts::default();
        for (index, class) in classes.all[..classes.main].iter().enumerate() {
            let cut = |(&cell, whole): (&Cell, Option<&'a str>)| {
                Some(((cell, whole?), self.bounds(self.at(position), index, cell)))
            };
            known
                .extend(self.cells.iter().zip(self.wholes(position, index, class)).filter_map(cut));
        }
        known
    }

    /// The one slot at `position`, cut into as many as there are `orders`.
    fn cut_like(
        &self,
        (corpus, classes): (&Corpus<'a>, &Classes<'a>),
        (position, orders): (Position, Vec<Vec<Feature>>),
        known: &KnownCuts<'a>,
        effort: Effort,
    ) -> Vec<Slot<'a>> {
        let mut segmentation = Segmentation::new(corpus, self, orders.into_iter());
        for (index, class) in classes.all.iter().enumerate() {
            let (first, mut has_new) = (segmentation.affixes.len(), false);
            segmentation.settle();
            segmentation.add_class(&self.wholes(position, index, class), |cell, text, model| {
                let known = known.get(&(self.cells[cell], text));
                has_new |= known.is_none();
                known.cloned().unwrap_or_else(|| like(corpus.notation, text, model))
            });
            if has_new && index >= classes.main {
                segmentation.anneal_from(first, effort);
            }
        }
        self.slots_of(corpus, &segmentation, position)
    }
}

/// The bounds that give `text` as many parts of `model` as it has at its edges.
fn like(notation: Notation, text: &str, model: &[&str]) -> Bounds {
    let (mut rest, mut open) = (text, 0..model.len());
    while open.len() > 1 {
        if let Some(shorter) = notation.between(rest, "", model[open.end - 1]) {
            (rest, open.end) = (shorter, open.end - 1);
        } else if let Some(shorter) = notation.between(rest, model[open.start], "") {
            (rest, open.start) = (shorter, open.start + 1);
        } else {
            break;
        }
    }
    let mut parts = model.to_vec();
    parts[open.clone()].fill("");
    parts[open.start] = rest;
    bounds(parts)
}
