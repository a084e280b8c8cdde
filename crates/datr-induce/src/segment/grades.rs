//! Numbering each shape's stems so that stems used in the same cells get the same grade.
//!
//! A class can then say once which cells take which grade, and that also holds for the lexemes that
//! have a single stem, since a missing grade defaults to `<root>`.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Slot;
use super::cuts::{Cuts, MAX_STEMS};
use super::shapes::Shape;
use crate::analysis::Grade;
use crate::units::Unit;

/// A shape's stems with their grades, `<root>` first.
pub(super) type Stems<'a> = Vec<(Grade, &'a [Unit])>;

/// The cells in which a grade is typically used, and how many lexemes have it.
#[derive(Debug, Default)]
pub(super) struct Zone {
    pub(super) slots: Vec<Slot>,
    pub(super) lexemes: usize,
}

/// The stems of each shape, and the zone of each grade.
pub(super) fn grade<'a>(shapes: &'a [Shape], cuts: &[Cuts]) -> (Vec<Stems<'a>>, Vec<Zone>) {
    let mut zones = vec![Zone::default()];
    let stems = shapes.iter().zip(cuts).map(|(shape, cuts)| {
        let stems = grade_shape(shape, cuts, &mut zones);
        stems.iter().for_each(|(grade, _)| zones[*grade as usize].lexemes += shape.members.len());
        stems
    });
    (stems.collect(), zones)
}

fn grade_shape<'a>(shape: &'a Shape, cuts: &Cuts, zones: &mut Vec<Zone>) -> Stems<'a> {
    let mut by_stem = IndexMap::<&[Unit], Vec<Slot>, FxBuildHasher>::default();
    for (form, cut) in shape.forms.iter().zip(cuts) {
        if let Some(cut) = cut {
            by_stem.entry(&form.units[cut.clone()]).or_default().extend(&form.slots);
        }
    }
    for slots in by_stem.values_mut() {
        slots.sort_unstable();
        slots.dedup();
    }
    by_stem.sort_by(|_, a, _, b| b.len().cmp(&a.len()));
    let filled: Vec<Slot> = {
        let mut all: Vec<Slot> = by_stem.values().flatten().copied().collect();
        all.sort_unstable();
        all.dedup();
        all
    };

    let mut matches = Vec::new();
    for (stem, slots) in by_stem.values().enumerate() {
        for (grade, zone) in zones.iter().enumerate().skip(1) {
            matches.push((Reverse(likeness(slots, &zone.slots, &filled)), grade, stem));
        }
    }
    matches.sort_unstable();
    let mut grades: Vec<Option<usize>> = vec![None; by_stem.len()];
    let assign = |grades: &mut [Option<usize>], stem: usize, grade: usize| {
        // One stem must be left over to be the root.
        let unassigned = grades.iter().filter(|grade| grade.is_none()).count();
        if unassigned > 1 && grades[stem].is_none() && !grades.contains(&Some(grade)) {
            grades[stem] = Some(grade);
        }
    };
    let threshold = 50;
    for &(_, grade, stem) in matches.iter().filter(|(likeness, ..)| likeness.0 >= threshold) {
        assign(&mut grades, stem, grade);
    }
    for stem in (0..grades.len()).rev() {
        if zones.len() < MAX_STEMS {
            assign(&mut grades, stem, zones.len());
            if grades[stem] == Some(zones.len()) {
                zones.push(Zone { slots: by_stem[stem].clone(), lexemes: 0 });
            }
        } else {
            // No new grade is left, so the least unlike one that is free will have to do.
            let best_first = matches.iter().filter(|m| m.2 == stem).map(|m| m.1);
            best_first.chain(1..MAX_STEMS).for_each(|grade| assign(&mut grades, stem, grade));
        }
    }
    let grades = grades.into_iter().map(|grade| grade.unwrap_or(0) as Grade);
    let mut stems: Stems = grades.zip(by_stem.into_keys()).collect();
    stems.sort_unstable();
    stems
}

/// The percentage of cells that a stem and a zone share, among those that the shape fills.
fn likeness(stem: &[Slot], zone: &[Slot], filled: &[Slot]) -> usize {
    let within = |slots: &[Slot]| zone.iter().filter(|s| slots.binary_search(s).is_ok()).count();
    let shared = within(stem);
    100 * shared / (stem.len() + within(filled) - shared).max(1)
}
