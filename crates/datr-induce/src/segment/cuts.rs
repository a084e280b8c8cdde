//! Choosing stems for the whole language at once.
//!
//! A lexeme's own forms only show that *rēx, rēgis, rēgī* share `rē`. That other nouns end in `is`
//! and `ī` is what makes `rēx` and `rēg` the better stems. So each shape in turn takes the stems that
//! cost the fewest sentences, given the affixes that all other shapes use, until none changes.

use std::ops::Range;

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Slot;
use super::anchors::MAX_SEARCHED;
use super::shapes::{Form, Shape};
use crate::analysis::steady_weight;
use crate::units::Unit;

const ROUNDS: usize = 3;
pub(super) const MAX_STEMS: usize = 24;

/// Where each of a shape's forms has its stem. A form without one is stated whole.
pub(super) type Cuts = Vec<Option<Range<usize>>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Edge {
    Prefix,
    Ending,
}

type Affix<'a> = (Edge, Slot, &'a [Unit]);

/// How many shapes use each affix in each cell.
#[derive(Default)]
struct Usage<'a>(FxHashMap<Affix<'a>, u32>);

pub(super) fn cuts(shapes: &[Shape]) -> Vec<Cuts> {
    // At first a shape counts for every affix that it could have.
    let mut claims: Vec<Vec<Affix>> = shapes.iter().map(possible_affixes).collect();
    let mut usage = Usage::default();
    claims.iter().for_each(|claim| usage.add(claim));

    let mut cuts: Vec<Cuts> = shapes
        .par_iter()
        .map(|shape| best_cuts(shape, |affix| usage.count(affix).max(1) - 1))
        .collect();
    usage = Usage::default();
    for ((shape, cuts), claim) in shapes.iter().zip(&cuts).zip(&mut claims) {
        *claim = chosen_affixes(shape, cuts);
        usage.add(claim);
    }
    for _ in 0..ROUNDS {
        let mut changed = false;
        for ((shape, cuts), claim) in shapes.iter().zip(&mut cuts).zip(&mut claims) {
            usage.remove(claim);
            let new = best_cuts(shape, |affix| usage.count(affix));
            changed |= new != *cuts;
            *cuts = new;
            *claim = chosen_affixes(shape, cuts);
            usage.add(claim);
        }
        if !changed {
            break;
        }
    }
    cuts
}

impl<'a> Usage<'a> {
    fn add(&mut self, affixes: &[Affix<'a>]) {
        affixes.iter().for_each(|affix| *self.0.entry(*affix).or_default() += 1);
    }

    fn remove(&mut self, affixes: &[Affix<'a>]) {
        affixes.iter().for_each(|affix| *self.0.entry(*affix).or_default() -= 1);
    }

    fn count(&self, affix: Affix<'a>) -> u32 {
        self.0.get(&affix).copied().unwrap_or(0)
    }
}

/// Where a form's stem may start and end.
fn limits(form: &Form) -> (Range<usize>, Range<usize>) {
    let length = form.units.len();
    match form.core() {
        Some(core) if length > MAX_SEARCHED => (core.start..core.start + 1, core.end..core.end + 1),
        Some(core) => (0..core.start + 1, core.end..length + 1),
        None if length > MAX_SEARCHED => (0..1, length..length + 1),
        None => (0..length, 1..length + 1),
    }
}

fn affixes<'a>(
    form: &'a Form,
    starts: Range<usize>,
    ends: Range<usize>,
) -> impl Iterator<Item = Affix<'a>> {
    form.slots.iter().flat_map(move |&slot| {
        let prefixes = starts.clone().map(move |i| (Edge::Prefix, slot, &form.units[..i]));
        prefixes.chain(ends.clone().map(move |i| (Edge::Ending, slot, &form.units[i..])))
    })
}

fn possible_affixes(shape: &Shape) -> Vec<Affix<'_>> {
    let anchored = shape.forms.iter().filter(|form| form.core().is_some());
    anchored.flat_map(|form| affixes(form, limits(form).0, limits(form).1)).collect()
}

fn chosen_affixes<'a>(shape: &'a Shape, cuts: &Cuts) -> Vec<Affix<'a>> {
    let cut = shape.forms.iter().zip(cuts).filter_map(|(form, cut)| Some((form, cut.clone()?)));
    cut.flat_map(|(form, at)| affixes(form, at.start..at.start + 1, at.end..at.end + 1)).collect()
}

/// A way to cut one form, and the sentences that its affixes are expected to cost.
struct Cut {
    form: usize,
    stem: Range<usize>,
    cost: f32,
}

fn best_cuts<'a>(shape: &'a Shape, others_using: impl Fn(Affix<'a>) -> u32) -> Cuts {
    let weight = steady_weight(shape.members.len()) as f32;
    let mut by_stem = IndexMap::<&[Unit], Vec<Cut>, FxBuildHasher>::default();
    for (index, form) in shape.forms.iter().enumerate() {
        let cost = |edge: Edge, affix: &'a [Unit]| {
            let novelty = |&slot: &Slot| novelty(others_using((edge, slot, affix)));
            let mean = form.slots.iter().map(novelty).sum::<f32>() / form.slots.len().max(1) as f32;
            if edge == Edge::Prefix && affix.is_empty() { 0.0 } else { mean }
        };
        let (starts, ends) = limits(form);
        let endings: Vec<f32> =
            ends.clone().map(|i| cost(Edge::Ending, &form.units[i..])).collect();
        let core_start = form.core().map(|core| core.start);
        for start in starts {
            let prefix = cost(Edge::Prefix, &form.units[..start]);
            if prefix >= novelty(0) && Some(start) != core_start {
                continue;
            }
            for (end, ending) in ends.clone().zip(&endings).filter(|(end, _)| *end > start) {
                let cut = Cut { form: index, stem: start..end, cost: prefix + ending };
                by_stem.entry(&form.units[start..end]).or_default().push(cut);
            }
        }
    }
    let whole: Vec<f32> =
        shape.forms.iter().map(|f| weight * (0.4 + 0.7 * f.slots.len().max(1) as f32)).collect();
    let stems: Vec<Vec<Cut>> = by_stem.into_values().collect();
    // A further stem takes a sentence, and a few more tokens in each member.
    let chosen = choose_stems(&stems, &whole, 1.3 + 0.03 * weight);

    let mut best: Vec<(f32, Option<Range<usize>>)> =
        whole.iter().map(|&cost| (cost, None)).collect();
    for cut in chosen.iter().flat_map(|&stem| &stems[stem]) {
        if cut.cost < best[cut.form].0 {
            best[cut.form] = (cut.cost, Some(cut.stem.clone()));
        }
    }
    best.into_iter().map(|(_, stem)| stem).collect()
}

/// The share of a sentence that an affix costs a shape, if `others` shapes use it too.
fn novelty(others: u32) -> f32 {
    1.0 / (1.0 + others as f32).sqrt()
}

/// Facility location by local search: adds the best stem, and tries replacing each one.
fn choose_stems(stems: &[Vec<Cut>], whole: &[f32], stem_cost: f32) -> Vec<usize> {
    let best_addition = |chosen: &[usize]| {
        let mut costs = whole.to_vec();
        for cut in chosen.iter().flat_map(|&stem| &stems[stem]) {
            costs[cut.form] = costs[cut.form].min(cut.cost);
        }
        let mut best = (if chosen.is_empty() { 0.0 } else { stem_cost }, None);
        for (stem, cuts) in stems.iter().enumerate() {
            let gain: f32 = cuts.iter().map(|cut| (costs[cut.form] - cut.cost).max(0.0)).sum();
            if gain > best.0 {
                best = (gain, Some(stem));
            }
        }
        best.1
    };
    let mut chosen = Vec::new();
    for _ in 0..ROUNDS {
        while let Some(stem) = best_addition(&chosen).filter(|_| chosen.len() < MAX_STEMS) {
            chosen.push(stem);
        }
        let before = chosen.clone();
        for _ in 0..before.len() {
            chosen.remove(0);
            chosen.extend(best_addition(&chosen));
        }
        if chosen == before {
            break;
        }
    }
    chosen
}
