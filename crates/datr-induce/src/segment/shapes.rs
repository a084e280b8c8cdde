//! Lexemes whose forms are the same but for their anchors. They are all cut alike.

use std::ops::Range;

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::anchors::{Anchors, anchors};
use super::fit::Edge;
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
    /// Whether its forms share anything at all.
    pub(super) is_anchored: bool,
}

/// The cells that a form fills, and its units with one for each anchor. The lemma fills no cell,
/// unless it is also a form.
type Pattern = (Vec<Slot>, Vec<Unit>);

/// One of a shape's different forms.
pub(super) struct Form {
    pub(super) slots: Vec<Slot>,
    /// What differs from member to member has one unit for each anchor.
    pub(super) units: Vec<Unit>,
    /// The natural stem: from the first anchor to the last, or else the whole form.
    pub(super) core: Range<usize>,
    /// The part that differs from member to member, which every stem must include.
    varying: Option<Range<usize>>,
    /// How many of the shape's forms have the same natural prefix, and ending.
    pub(super) sharers: [u32; 2],
}

pub(super) struct ShapeMember {
    pub(super) lexeme: usize,
    anchors: Vec<Vec<Unit>>,
}

impl Shape {
    fn new(patterns: Vec<Pattern>, mut members: Vec<ShapeMember>) -> Self {
        let spellings = expose_shared_ends(&mut members);
        let mut forms: Vec<Form> =
            patterns.into_iter().map(|it| Form::new(it, &spellings)).collect();
        for edge in Edge::BOTH {
            let mut counts = FxHashMap::<&[Unit], u32>::default();
            let affixes = || forms.iter().map(|form| edge.affix(form, &form.core));
            affixes().for_each(|affix| *counts.entry(affix).or_default() += 1);
            let counts: Vec<u32> = affixes().map(|affix| counts[affix]).collect();
            forms.iter_mut().zip(counts).for_each(|(form, n)| form.sharers[edge as usize] = n);
        }
        Self { forms, members, is_anchored: !spellings.is_empty() }
    }

    pub(super) fn cores(&self) -> Vec<Range<usize>> {
        self.forms.iter().map(|form| form.core.clone()).collect()
    }
}

/// Takes from each anchor the end that all members share, since an ending may start there. Gives
/// what is to stand for each anchor.
fn expose_shared_ends(members: &mut [ShapeMember]) -> Vec<Vec<Unit>> {
    let count = members[0].anchors.len();
    let expose = |(anchor, unit): (usize, Unit)| {
        let first = members[0].anchors[anchor].clone();
        let agreement = |other: &ShapeMember| {
            let other = &other.anchors[anchor];
            let shared = other.iter().rev().zip(first.iter().rev()).take_while(|(a, b)| a == b);
            shared.count().min(other.len().min(first.len()) - 1)
        };
        if members.iter().all(|member| member.anchors[anchor] == first) {
            return first;
        }
        let shared = members.iter().map(agreement).min().unwrap_or(0);
        for text in members.iter_mut().map(|member| &mut member.anchors[anchor]) {
            text.truncate(text.len() - shared);
        }
        [&[unit], &first[first.len() - shared..]].concat()
    };
    (0..count).zip(FIRST_ANCHOR..).map(expose).collect()
}

impl Form {
    fn new((slots, pattern): Pattern, spellings: &[Vec<Unit>]) -> Self {
        let mut units = Vec::new();
        let mut core: Option<Range<usize>> = None;
        for unit in pattern {
            if let Some(anchor) = unit.checked_sub(FIRST_ANCHOR) {
                let start = core.map_or(units.len(), |core| core.start);
                units.extend_from_slice(&spellings[anchor as usize]);
                core = Some(start..units.len());
            } else {
                units.push(unit);
            }
        }
        let varies = |unit: &Unit| *unit >= FIRST_ANCHOR;
        let varying = units.iter().position(varies).zip(units.iter().rposition(varies));
        let varying = varying.map(|(first, last)| first..last + 1);
        Self { slots, core: core.unwrap_or(0..units.len()), varying, units, sharers: [1, 1] }
    }

    pub(super) fn can_have_stem(&self, stem: &Range<usize>) -> bool {
        let includes = |part: &Range<usize>| stem.start <= part.start && part.end <= stem.end;
        !stem.is_empty() && self.varying.as_ref().is_none_or(includes)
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
    let mut shapes = IndexMap::<Vec<Pattern>, Vec<ShapeMember>, FxBuildHasher>::default();
    // In batches, so that the forms of a million lexemes are never all held at once.
    for (batch, first) in lexemes.chunks(4096).zip((0..).step_by(4096)) {
        let abstracted: Vec<_> = batch.par_iter().with_min_len(256).map(abstract_forms).collect();
        for ((forms, anchors), lexeme) in abstracted.into_iter().zip(first..) {
            shapes.entry(forms).or_default().push(ShapeMember { lexeme, anchors });
        }
    }
    let weight = |members: &Vec<ShapeMember>| steady_weight(members.len());
    shapes.sort_by(|a, of_a, b, of_b| weight(of_b).cmp(&weight(of_a)).then_with(|| a.cmp(b)));
    shapes.into_iter().map(|(forms, members)| Shape::new(forms, members)).collect()
}

fn abstract_forms(lexeme: &Lexeme) -> (Vec<Pattern>, Vec<Vec<Unit>>) {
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
    let mut forms: Vec<Pattern> = (slots.into_iter().zip(&anchors))
        .map(|((text, slots), anchors)| (slots, replace_anchors(text, anchors)))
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
