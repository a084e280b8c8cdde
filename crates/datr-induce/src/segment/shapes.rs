//! Lexemes whose forms are the same but for their anchors. They are all cut alike.

use std::ops::Range;

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::anchors::{Anchors, anchors};
use super::{Lexeme, Slot};
use crate::analysis::steady_weight;
use crate::units::Unit;

/// A lemma helps to find the stem only where there are fewer different forms than this.
const FEW_FORMS: usize = 4;

/// Units from here up stand for anchors.
const FIRST_ANCHOR: Unit = Unit::MAX - 15;

pub(super) struct Shape {
    pub(super) forms: Vec<Form>,
    pub(super) members: Vec<ShapeMember>,
}

/// One of a shape's different forms.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Form {
    /// The cells that it fills. The lemma has none, unless it is also a form.
    pub(super) slots: Vec<Slot>,
    /// With one unit for each anchor.
    pub(super) units: Vec<Unit>,
}

pub(super) struct ShapeMember {
    pub(super) lexeme: usize,
    anchors: Vec<Vec<Unit>>,
}

impl Form {
    /// From the first anchor to the last. Every stem includes this.
    pub(super) fn core(&self) -> Option<Range<usize>> {
        let is_anchor = |unit: &Unit| *unit >= FIRST_ANCHOR;
        Some(self.units.iter().position(is_anchor)?..self.units.iter().rposition(is_anchor)? + 1)
    }
}

impl ShapeMember {
    /// `units` with this member's anchors put back.
    pub(super) fn spell(&self, units: &[Unit]) -> Vec<Unit> {
        let mut spelt = Vec::new();
        for &unit in units {
            match unit.checked_sub(FIRST_ANCHOR) {
                Some(anchor) => spelt.extend_from_slice(&self.anchors[anchor as usize]),
                None => spelt.push(unit),
            }
        }
        spelt
    }
}

/// The shapes of `lexemes`, the commonest first.
pub(super) fn shapes(lexemes: &[Lexeme]) -> Vec<Shape> {
    let mut shapes = IndexMap::<Vec<Form>, Vec<ShapeMember>, FxBuildHasher>::default();
    // In batches, so that the forms of a million lexemes are never all held at once.
    for (batch, first) in lexemes.chunks(4096).zip((0..).step_by(4096)) {
        let abstracted: Vec<_> = batch.par_iter().with_min_len(256).map(abstract_forms).collect();
        for ((forms, anchors), lexeme) in abstracted.into_iter().zip(first..) {
            shapes.entry(forms).or_default().push(ShapeMember { lexeme, anchors });
        }
    }
    let weight = |members: &Vec<ShapeMember>| steady_weight(members.len());
    shapes.sort_by(|a, of_a, b, of_b| weight(of_b).cmp(&weight(of_a)).then_with(|| a.cmp(b)));
    shapes.into_iter().map(|(forms, members)| Shape { forms, members }).collect()
}

fn abstract_forms(lexeme: &Lexeme) -> (Vec<Form>, Vec<Vec<Unit>>) {
    let mut slots = IndexMap::<&[Unit], Vec<Slot>, FxBuildHasher>::default();
    for (slot, form) in lexeme.forms() {
        slots.entry(form).or_default().push(slot);
    }
    if let Some(lemma) = lexeme.lemma().filter(|_| slots.len() < FEW_FORMS) {
        let related = |form: &&[Unit]| !anchors(&[form, lemma])[0].is_empty();
        if !slots.contains_key(lemma) && slots.keys().all(related) {
            slots.insert(lemma, Vec::new());
        }
    }
    let texts: Vec<&[Unit]> = slots.keys().copied().collect();
    let anchors = anchors(&texts);
    let runs = texts.first().map_or(Vec::new(), |first| {
        anchors[0].iter().map(|anchor| first[anchor.clone()].to_vec()).collect()
    });
    let mut forms: Vec<Form> = (slots.into_iter().zip(&anchors))
        .map(|((text, slots), anchors)| Form { slots, units: replace_anchors(text, anchors) })
        .collect();
    forms.sort_unstable();
    (forms, runs)
}

fn replace_anchors(text: &[Unit], anchors: &Anchors) -> Vec<Unit> {
    let mut units = Vec::new();
    let mut done = 0;
    for (anchor, unit) in anchors.iter().zip(FIRST_ANCHOR..) {
        units.extend_from_slice(&text[done..anchor.start]);
        units.push(unit);
        done = anchor.end;
    }
    units.extend_from_slice(&text[done..]);
    units
}
