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

/// The slots of a template, apart from the classes that they were cut for.
pub(crate) struct Layout<'a>([Side<'a>; Position::ALL.len()]);

/// The slots at one position.
struct Side<'a> {
    orders: Vec<Vec<Feature>>,
    known: KnownCuts<'a>,
}

impl<'a> Layout<'a> {
    /// The template for `classes`, with as many slots as these, all cut afresh.
    pub(crate) fn recut(
        &self,
        corpus: &Corpus<'a>,
        classes: &Classes<'a>,
        effort: Effort,
    ) -> Template<'a> {
        let mut new = self.fitted(corpus, classes, effort);
        for position in Position::ALL.into_iter().filter(|_| corpus.positions.is_none()) {
            if new.at(position).len() > 1 {
                new = new.with(position, new.annealed((corpus, classes), position, effort));
            }
        }
        new.layout(classes).fitted(corpus, classes, effort)
    }

    /// The template for `classes`. A known affix is cut as it was, and then each class is cut to suit
    /// those before it.
    pub(crate) fn fitted(
        &self,
        corpus: &Corpus<'a>,
        classes: &Classes<'a>,
        effort: Effort,
    ) -> Template<'a> {
        let mut new = Template::new(corpus, &classes.all);
        for (position, Side { orders, known }) in Position::ALL.into_iter().zip(&self.0) {
            let slots = new.at(position);
            let orders = Vec::from_iter(orders.iter().map(|it| new.completed(it)));
            if orders.len() == slots.len() {
                new.slots[slots]
                    .iter_mut()
                    .zip(orders)
                    .for_each(|(slot, order)| slot.order = order);
            } else if !orders.is_empty() && !slots.is_empty() {
                let cut = new.cut_like((corpus, classes), (position, orders), known, effort);
                new.slots.splice(slots, cut);
            }
        }
        new
    }
}

impl<'a> Template<'a> {
    /// Its slots, and how those cut the affixes of the main ones among its `classes`.
    pub(crate) fn layout(&self, classes: &Classes<'a>) -> Layout<'a> {
        Layout(Position::ALL.map(|position| {
            let slots = &self.slots[self.at(position)];
            let known = (slots.len() > 1).then(|| self.known_cuts(position, classes));
            let orders = slots.iter().map(|it| it.order.clone()).collect();
            Side { orders, known: known.unwrap_or_default() }
        }))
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
