//! Cells whose whole form is nearly always that of another cell.
//!
//! Said once of whole forms, `<pl acc> == "<pl nom>"` also covers variants and suppletive forms,
//! which have no ending to refer to. The search would not find this: a single deviant lexeme hides
//! it from all the classes above.

use super::Slot;
use super::tiers::Tiers;
use crate::analysis::{Analysis, Fact, Symbol};

/// Makes such cells refer to the other cell, and frees their prefixes, stems and endings.
pub(super) fn state_identities(analysis: &mut Analysis, tiers: &Tiers, cells: usize) {
    let mut identities: Vec<(usize, usize)> = Vec::new();
    for cell in 0..cells {
        let is_source = |&source: &usize| {
            !identities.iter().any(|(other, _)| *other == source)
                && is_worth_stating(analysis, cell, source)
        };
        if let Some(source) = (0..cell).find(is_source) {
            identities.push((cell, source));
        }
    }
    if identities.is_empty() {
        return;
    }
    for (mut paradigm, members) in std::mem::take(&mut analysis.paradigms) {
        for &(cell, source) in &identities {
            let facts = &mut paradigm.facts;
            if facts[cell].value().is_some() && facts[cell].value() == facts[source].value() {
                facts[cell] = Fact::Stated(analysis.intern(&[Symbol::Path(source as Slot)]));
                let parts = tiers.families().iter().filter_map(|&it| tiers.path(it, cell as Slot));
                parts.for_each(|path| facts[path as usize] = Fact::Unstated);
            }
        }
        analysis.paradigms.entry(paradigm).or_default().extend(members);
    }
}

fn is_worth_stating(analysis: &Analysis, cell: usize, source: usize) -> bool {
    let mut gain = -2;
    for (paradigm, members) in &analysis.paradigms {
        let [own, other] = [cell, source].map(|path| paradigm.facts[path]);
        match own {
            Fact::Stated(_) if own.value() == other.value() => gain += 1,
            // These must go back to their parts, at a sentence each or for a class of their own.
            Fact::Assembled(_) if own.value() != other.value() => {
                gain -= members.len().min(3) as i32
            }
            Fact::Stated(_) | Fact::Assembled(_) | Fact::Undefined | Fact::Unstated => {}
        }
        if gain < -40 - analysis.paradigms.len() as i32 / 8 {
            return false;
        }
    }
    gain > 0
}
