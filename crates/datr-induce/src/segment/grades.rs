//! Numbering each shape's stems so that stems used in the same cells get the same grade.
//!
//! A class can then say once which cells take which grade, and that also holds for the lexemes that
//! have a single stem, since a missing grade defaults to `<root>`.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Slot;
use super::fit::Cuts;
use super::shapes::Shape;
use crate::analysis::Grade;
use crate::units::Unit;

/// A paradigm has a bit for each grade.
const MAX_GRADES: usize = u32::BITS as usize;

/// A stem gets the grade of a zone with which it shares this percentage of cells.
const ALIKE: usize = 50;

/// A shape's stems with their grades, `<root>` first.
pub(super) type Stems<'a> = Vec<(Grade, &'a [Unit])>;

/// The cells in which a grade is typically used, and how many lexemes have it.
#[derive(Debug, Default)]
pub(super) struct Zone {
    pub(super) slots: Vec<Slot>,
    pub(super) lexemes: usize,
}

/// The stems of each shape, and the zone of each grade.
pub(super) fn grade<'a>(
    shapes: &'a [Shape],
    cuts: &[Cuts],
    citation: Option<Slot>,
) -> (Vec<Stems<'a>>, Vec<Zone>) {
    let mut zones = vec![Zone::default()];
    let stems = shapes.iter().zip(cuts).map(|(shape, cuts)| {
        let stems = grade_shape(shape, cuts, citation, &mut zones);
        stems.iter().for_each(|(grade, _)| zones[*grade as usize].lexemes += shape.members.len());
        stems
    });
    (stems.collect(), zones)
}

/// A bit for each grade that is far rarer than the commonest alternative stem.
pub(super) fn rare(zones: &[Zone]) -> u32 {
    let commonest = zones.iter().skip(1).map(|zone| zone.lexemes).max().unwrap_or(0);
    let rare = zones.iter().enumerate().filter(|(_, zone)| 8 * zone.lexemes < commonest);
    rare.fold(0, |all, (grade, _)| all | 1 << grade)
}

fn grade_shape<'a>(
    shape: &'a Shape,
    cuts: &Cuts,
    citation: Option<Slot>,
    zones: &mut Vec<Zone>,
) -> Stems<'a> {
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
    // The first stem becomes `<root>`: that of the citation form, or else the commonest.
    let is_cited =
        |slots: &[Slot]| slots.is_empty() || citation.is_some_and(|it| slots.contains(&it));
    by_stem.sort_by_cached_key(|_, slots| Reverse((is_cited(slots), slots.len())));
    let filled: Vec<Slot> = {
        let mut all: Vec<Slot> = by_stem.values().flatten().copied().collect();
        all.sort_unstable();
        all.dedup();
        all
    };

    let mut matches = Vec::new();
    for (stem, slots) in by_stem.values().enumerate().skip(1) {
        for (grade, zone) in zones.iter().enumerate().skip(1) {
            matches.push((Reverse(likeness(slots, &zone.slots, &filled)), grade, stem));
        }
    }
    matches.sort_unstable();
    let mut grades: Vec<Option<usize>> = vec![None; by_stem.len()];
    let assign = |grades: &mut [Option<usize>], stem: usize, grade: usize| {
        if grades[stem].is_none() && !grades.contains(&Some(grade)) {
            grades[stem] = Some(grade);
        }
    };
    for &(_, grade, stem) in matches.iter().filter(|(likeness, ..)| likeness.0 >= ALIKE) {
        assign(&mut grades, stem, grade);
    }
    for stem in 1..grades.len() {
        if zones.len() < MAX_GRADES {
            assign(&mut grades, stem, zones.len());
            if grades[stem] == Some(zones.len()) {
                zones.push(Zone { slots: by_stem[stem].clone(), lexemes: 0 });
            }
        } else {
            // No new grade is left, so the least unlike one that is free will have to do.
            let best_first = matches.iter().filter(|m| m.2 == stem).map(|m| m.1);
            best_first.chain(1..MAX_GRADES).for_each(|grade| assign(&mut grades, stem, grade));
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
