//! Cutting one shape so that it needs the fewest sentences, given affixes that others already have.

use std::ops::Range;

use smallvec::SmallVec;

use super::shapes::{Form, Shape};
use crate::analysis::steady_weight;
use crate::units::{Unit, find};

const MAX_STEMS: usize = 16;

// What things are expected to cost, in sentences. They are estimates of what the search will need,
// and the size of its results changes little if any is a third more or less.

/// An affix that is not the known one. Less than a sentence, since referrals supply some.
const EXCEPTION: f32 = 0.6;
/// The class that such affixes need, which they share.
const CLASS: f32 = 1.2;
/// Saying that a form takes a further stem, or an affix that other forms have too.
const PATTERN: f32 = 0.2;
/// A further stem, and the few more tokens that it takes in each member.
const STEM: f32 = 1.2;
const STEM_PER_MEMBER: f32 = 0.02;
/// A form stated whole, and each cell that it fills. Every member pays these.
const WHOLE_FORM: f32 = 0.5;
const WHOLE_CELL: f32 = 0.6;

/// Where each of a shape's forms has its stem. A form without one is stated whole.
pub(super) type Cuts = Vec<Option<Range<usize>>>;

/// The prefix, or the ending, of each cell.
pub(super) type Affixes<'a> = Vec<Option<&'a [Unit]>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge {
    Prefix,
    Ending,
}

impl Edge {
    pub(super) const BOTH: [Self; 2] = [Self::Prefix, Self::Ending];

    /// What lies on this side of `stem`.
    pub(super) fn affix<'a>(self, form: &'a Form, stem: &Range<usize>) -> &'a [Unit] {
        match self {
            Self::Prefix => &form.units[..stem.start],
            Self::Ending => &form.units[stem.end..],
        }
    }

    /// `stem` with this side moved to where `affixes` would have it, if the form has that affix.
    pub(super) fn strip(
        self,
        form: &Form,
        stem: &Range<usize>,
        affixes: &Affixes,
    ) -> Option<Range<usize>> {
        let mut known = form.slots.iter().filter_map(|&slot| affixes[slot as usize]);
        known.find_map(|affix| {
            let moved = match self {
                Self::Prefix => form.units.starts_with(affix).then_some(affix.len()..stem.end),
                Self::Ending => form.units.strip_suffix(affix).map(|rest| stem.start..rest.len()),
            };
            moved.filter(|moved| form.can_have_stem(moved))
        })
    }
}

/// What a further stem costs: a sentence, and a few more tokens in each member.
fn stem_cost(shape: &Shape) -> f32 {
    STEM + STEM_PER_MEMBER * steady_weight(shape.members.len()) as f32
}

fn exception_cost(shape: &Shape) -> f32 {
    EXCEPTION + CLASS / shape.forms.len().max(3) as f32
}

/// A quick estimate of the sentences that `affixes` spare a shape whose stems are now `stems`.
pub(super) fn savings(shape: &Shape, stems: &[Range<usize>], edge: Edge, affixes: &Affixes) -> f32 {
    let mut found = SmallVec::<[(&[Unit], f32); MAX_STEMS]>::new();
    for (form, stem) in shape.forms.iter().zip(stems) {
        let Some(stem) = edge.strip(form, stem, affixes).map(|at| &form.units[at]) else {
            continue;
        };
        match found.iter().position(|(other, _)| *other == stem) {
            Some(index) => found[index].1 += 1.0,
            None if found.len() < MAX_STEMS => found.push((stem, 1.0)),
            None => {}
        }
    }
    let (exception, cost) = (exception_cost(shape), stem_cost(shape));
    let as_further = |forms: f32| (forms * (exception - PATTERN) - cost).max(0.0);
    let largest = found.iter().map(|(_, forms)| *forms).fold(0.0, f32::max);
    largest * exception - as_further(largest) + found.iter().map(|it| as_further(it.1)).sum::<f32>()
}

/// A way to cut one form, and the sentences that its affixes are expected to cost.
struct Cut {
    form: usize,
    stem: Range<usize>,
    cost: f32,
}

/// The best cuts if `known` are the prefixes and endings that come free, and what they cost.
pub(super) fn fit(shape: &Shape, known: [&Affixes; 2]) -> (f32, Cuts) {
    let weight = steady_weight(shape.members.len()) as f32;
    let whole = |form: &Form| weight * (WHOLE_FORM + WHOLE_CELL * form.slots.len().max(1) as f32);
    let whole: Vec<f32> = shape.forms.iter().map(whole).collect();

    let mut stems: Vec<Vec<Cut>> = Vec::new();
    for stem in candidate_stems(shape, known) {
        let cut = |(index, form): (usize, &Form)| {
            let start =
                Edge::Prefix.strip(form, &(0..form.units.len()), known[0]).map(|it| it.start);
            let start = [start, Some(form.core.start)].into_iter().flatten();
            let start = start.into_iter().find(|&at| form.units[at..].starts_with(stem));
            let start = start.or_else(|| find(&form.units, stem))?;
            let stem = Some(start..start + stem.len()).filter(|it| form.can_have_stem(it))?;
            let costs = Edge::BOTH
                .into_iter()
                .zip(known)
                .map(|(edge, known)| affix_cost(shape, form, edge, &stem, known));
            Some(Cut { form: index, cost: costs.sum(), stem })
        };
        stems.push(shape.forms.iter().enumerate().filter_map(cut).collect());
    }

    let chosen = choose_stems(&stems, &whole, stem_cost(shape));
    let mut best: Vec<(f32, Option<Range<usize>>)> =
        whole.iter().map(|&cost| (cost, None)).collect();
    for (rank, &stem) in chosen.iter().enumerate() {
        for cut in &stems[stem] {
            let cost = cut.cost + pattern_cost(rank);
            if cost < best[cut.form].0 {
                best[cut.form] = (cost, Some(cut.stem.clone()));
            }
        }
    }
    let further = chosen.len().saturating_sub(1) as f32 * stem_cost(shape);
    (further + best.iter().map(|it| it.0).sum::<f32>(), best.into_iter().map(|it| it.1).collect())
}

/// What a form costs for taking another stem than the first, since some class must say so.
fn pattern_cost(rank: usize) -> f32 {
    if rank == 0 { 0.0 } else { PATTERN }
}

/// What is left of each form without its known affixes, or without its natural ones.
fn candidate_stems<'a>(shape: &'a Shape, [prefixes, endings]: [&Affixes; 2]) -> Vec<&'a [Unit]> {
    let mut counts = indexmap::IndexMap::<&[Unit], usize, rustc_hash::FxBuildHasher>::default();
    for form in &shape.forms {
        let natural = Some(form.core.clone());
        let unprefixed = Edge::Prefix.strip(form, &form.core, prefixes);
        let stripped =
            [&natural, &unprefixed].map(|at| Edge::Ending.strip(form, at.as_ref()?, endings));
        for stem in stripped.into_iter().chain([unprefixed, natural]).flatten() {
            *counts.entry(&form.units[stem]).or_default() += 1;
        }
    }
    counts.sort_by(|_, a, _, b| b.cmp(a));
    counts.into_keys().filter(|stem| !stem.is_empty()).take(3 * MAX_STEMS).collect()
}

fn affix_cost(shape: &Shape, form: &Form, edge: Edge, stem: &Range<usize>, known: &Affixes) -> f32 {
    let affix = edge.affix(form, stem);
    let is_free = |slot: &&u32| {
        known[**slot as usize].map_or(edge == Edge::Prefix && affix.is_empty(), |it| it == affix)
    };
    let free = form.slots.iter().filter(is_free).count();
    if free == form.slots.len() && (free > 0 || affix.is_empty()) {
        return 0.0;
    }
    // An affix that many of the forms have takes few sentences for them all.
    let is_natural = affix.len() == edge.affix(form, &form.core).len();
    let sharers = if is_natural { form.sharers[edge as usize] } else { 1 };
    let cost = (exception_cost(shape) - PATTERN) / sharers as f32 + 0.75 * PATTERN;
    if free > 0 { cost / 2.0 } else { cost }
}

/// Facility location by local search: adds the best stem, and tries replacing each one.
fn choose_stems(stems: &[Vec<Cut>], whole: &[f32], stem_cost: f32) -> Vec<usize> {
    let best_addition = |chosen: &[usize], rank: usize| {
        let mut costs = whole.to_vec();
        for cut in chosen.iter().flat_map(|&stem| &stems[stem]) {
            costs[cut.form] = costs[cut.form].min(cut.cost);
        }
        let pattern = pattern_cost(rank);
        let mut best = (if chosen.is_empty() { 0.0 } else { stem_cost }, None);
        for (stem, cuts) in stems.iter().enumerate() {
            let gain: f32 =
                cuts.iter().map(|cut| (costs[cut.form] - cut.cost - pattern).max(0.0)).sum();
            if gain > best.0 {
                best = (gain, Some(stem));
            }
        }
        best.1
    };
    let mut chosen = Vec::new();
    for _ in 0..2 {
        while let Some(stem) =
            best_addition(&chosen, chosen.len()).filter(|_| chosen.len() < MAX_STEMS)
        {
            chosen.push(stem);
        }
        if chosen.len() < 2 {
            break;
        }
        for _ in 0..chosen.len() {
            chosen.remove(0);
            chosen.extend(best_addition(&chosen, chosen.len()));
        }
    }
    let spared = |&stem: &usize| stems[stem].iter().filter(|cut| cut.cost == 0.0).count();
    chosen.sort_by_key(|stem| std::cmp::Reverse(spared(stem)));
    chosen
}
