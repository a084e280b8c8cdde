//! The slot of each affix that a table has cut out.
//!
//! The forms with the most affixes fill every slot. In a shorter one, such as *ev-de* beside
//! *ev-ler-de*, each affix goes where it has been before, or else where affixes mean and look the same.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::corpus::{Cell, Lexeme};
use crate::features::{Key, Tag};
use crate::notation::{END_OF_ATOM, split_marked};
use crate::slots::Position;

/// Any affixes beyond this many on one side share the last slot.
const MOST_SLOTS: usize = 16;

/// A new affix is compared with the first this many of each slot.
const MOST_COMPARED: usize = 64;

/// More than a likeness in both meaning and letters, which count 1 each at most.
const SAME_AFFIX: f64 = 2.0;

/// What each slot on one side of the stem has.
type Parts<'a> = SmallVec<[&'a str; 4]>;

/// The affixes of a slot, each with the tags that all its cells have.
type Slot<'a> = IndexMap<&'a str, Key, FxBuildHasher>;

/// The slots before and after the stem.
pub(crate) struct Positions<'a>([Side<'a>; 2]);

struct Side<'a> {
    slots: Vec<Slot<'a>>,
    parts: FxHashMap<(Cell, &'a str), Parts<'a>>,
}

impl<'a> Positions<'a> {
    /// The forms of `lexemes` must be marked. `cells` has the paths of the inflected cells.
    pub(crate) fn of(cells: &[Key], lexemes: &[Lexeme<'a>]) -> Self {
        let forms = lexemes.iter().flat_map(|lexeme| &lexeme.forms);
        let forms = forms.filter(|form| form.cell.index() < cells.len());
        let side = |index: usize| {
            let affixes = forms
                .clone()
                .filter_map(|form| Some((form.cell, split_marked(form.single()?)?[index])));
            Side::of(cells, affixes.collect())
        };
        Self([side(0), side(2)])
    }

    /// How many slots there are at `position`.
    pub(crate) fn count(&self, position: Position) -> usize {
        self.side(position).map_or(usize::from(position == Position::Stem), |it| it.slots.len())
    }

    /// What each slot at `position` has of `affixes`, which stand there in a form of `cell`.
    pub(crate) fn parts(
        &self,
        cells: &[Key],
        (position, cell): (Position, Cell),
        affixes: &'a str,
    ) -> Option<Parts<'a>> {
        let side = self.side(position)?;
        let known = side.parts.get(&(cell, affixes)).cloned();
        Some(known.unwrap_or_else(|| side.share_out(&cells[cell], affixes)))
    }

    fn side(&self, position: Position) -> Option<&Side<'a>> {
        match position {
            Position::Prefix => Some(&self.0[0]),
            Position::Suffix => Some(&self.0[1]),
            Position::Pattern | Position::Stem => None,
        }
    }
}

impl<'a> Side<'a> {
    fn of(cells: &[Key], affixes: BTreeSet<(Cell, &'a str)>) -> Self {
        let length = |affixes: &str| affixes.matches(END_OF_ATOM).count();
        let mut affixes = Vec::from_iter(affixes);
        affixes.sort_by_key(|(_, it)| Reverse(length(it)));
        let count = affixes.first().map_or(0, |(_, it)| length(it)).min(MOST_SLOTS);
        let mut side = Self { slots: vec![Slot::default(); count], parts: FxHashMap::default() };
        affixes.iter().for_each(|&(cell, affixes)| side.learn(&cells[cell], affixes));
        let parts = |(cell, it): (Cell, _)| ((cell, it), side.share_out(&cells[cell], it));
        side.parts = affixes.into_iter().map(parts).collect();
        side
    }

    /// Adds the affixes of one form. No form need fill all the slots, so there is a new one where
    /// that keeps an affix in its old one, as for the tense in *u-na-* beside *ha-u-*.
    fn learn(&mut self, tags: &Key, affixes: &'a str) {
        let mut parts = self.share_out(tags, affixes);
        let known = affixes.split_inclusive(END_OF_ATOM);
        let known =
            known.filter(|it| self.slots.iter().any(|slot| is_home(slot, it, tags))).count();
        if self.slots.len() < MOST_SLOTS && self.at_home(&parts, tags) < known {
            for place in 0..=self.slots.len() {
                self.slots.insert(place, Slot::default());
                let wider = self.share_out(tags, affixes);
                if self.at_home(&wider, tags) == known {
                    parts = wider;
                    break;
                }
                self.slots.remove(place);
            }
        }
        for (slot, part) in self.slots.iter_mut().zip(&parts).filter(|it| !it.1.is_empty()) {
            slot.entry(part).or_insert_with(|| tags.clone()).retain(|tag| tags.contains(tag));
        }
    }

    fn at_home(&self, parts: &[&str], tags: &[Tag]) -> usize {
        self.slots.iter().zip(parts).filter(|(slot, part)| is_home(slot, part, tags)).count()
    }

    /// The affixes in the slots that suit them best, in their order.
    fn share_out(&self, tags: &[Tag], affixes: &'a str) -> Parts<'a> {
        let Some(last) = self.slots.len().checked_sub(1) else { return Parts::new() };
        let mut morphs: Parts = affixes.split_inclusive(END_OF_ATOM).take(last).collect();
        let rest = &affixes[morphs.iter().map(|it| it.len()).sum::<usize>()..];
        morphs.extend(Some(rest).filter(|it| !it.is_empty()));
        // For each number of morphs, the best way to have them in the slots so far.
        let mut best: Vec<Option<(f64, Parts)>> = vec![None; morphs.len() + 1];
        best[0] = Some((0.0, Parts::new()));
        for slot in &self.slots {
            for count in (0..best.len()).rev() {
                let with = |before: usize, part: &'a str| {
                    let (score, mut parts) = best[before].clone()?;
                    parts.push(part);
                    Some((score + if part.is_empty() { 0.0 } else { fit(slot, part, tags) }, parts))
                };
                let filled = count.checked_sub(1).and_then(|before| with(before, morphs[before]));
                let ways = filled.into_iter().chain(with(count, ""));
                best[count] = ways.max_by(|a, b| a.0.total_cmp(&b.0));
            }
        }
        best.pop().flatten().map_or_else(Parts::new, |(_, parts)| parts)
    }
}

/// Whether the slot has this affix, and not just one that sounds like it.
fn is_home(slot: &Slot, affix: &str, tags: &[Tag]) -> bool {
    slot.get(affix).is_some_and(|meaning| agreement(meaning, tags) >= 0.5)
}

/// The share of what an affix means that a cell has.
fn agreement(meaning: &Key, tags: &[Tag]) -> f64 {
    meaning.iter().filter(|tag| tags.contains(tag)).count() as f64 / meaning.len().max(1) as f64
}

/// How well `affix`, in a cell with `tags`, suits a slot.
fn fit(slot: &Slot, affix: &str, tags: &[Tag]) -> f64 {
    let likeness = |(other, meaning): (&&str, &Key)| {
        agreement(meaning, tags) + strsim::normalized_levenshtein(affix, other)
    };
    match slot.get(affix) {
        Some(meaning) => SAME_AFFIX + agreement(meaning, tags),
        None => slot.iter().take(MOST_COMPARED).map(likeness).fold(0.0, f64::max),
    }
}
