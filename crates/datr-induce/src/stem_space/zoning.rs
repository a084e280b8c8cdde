//! Searching for the zones. From one for all cells, each step divides them as some lexeme does, or
//! joins two again, for as long as that pays.

use indexmap::IndexSet;

use super::distribution::{Distribution, Stem};
use super::fallbacks::Fallbacks;
use super::fit::{Needs, needs};
use super::space::StemSpace;
use crate::classes::{Alternant, MOST_ALTERNANTS};
use crate::slots::StemSentences;

/// The other alternants are left for the stems of odd words.
const MOST_ZONES: usize = MOST_ALTERNANTS / 2;

/// The sentences that each zone beyond two counts for, so that no odd word or two make one.
const ZONE: usize = 2;

/// How many of the commonest distributions suggest zones.
const MOST_MODELS: usize = 32;

/// A path with more alternants than this would be hard to read.
const DEEPEST: usize = 3;

/// For each cell, its zone. They are numbered as the cells first have them.
type Zones = Vec<Alternant>;

/// The space for so many `cells` and `classes` that leaves least to state of `distributions`.
pub(super) fn best(
    distributions: &[Distribution],
    (cells, classes): (usize, usize),
    counter: &mut StemSentences,
) -> StemSpace {
    // What the space did not say, an only class would, and need a node for that.
    let price = if classes == 1 { 0 } else { ZONE };
    let mut measure = |zones: &Zones| {
        let space = arranged(zones, distributions);
        let size = size(&space, distributions, counter) + price * space.zones.saturating_sub(2);
        // It is plainer to say once where a second stem goes than to have a class for it.
        ((size, space.zones == 1), space)
    };
    let mut best = measure(&vec![Alternant::ROOT; cells]);
    loop {
        let rivals = neighbours(&best.1, distributions);
        match rivals.iter().map(&mut measure).min_by_key(|it| it.0) {
            Some(rival) if rival.0 < best.0 => best = rival,
            _ => return best.1,
        }
    }
}

/// The zones that are one step from those of `space`.
fn neighbours(space: &StemSpace, distributions: &[Distribution]) -> IndexSet<Zones> {
    let mut rivals = IndexSet::new();
    for zone in (1..space.zones).map(Alternant::new) {
        let fallback = space.fallbacks.0[zone.index()];
        let joined = space.of_cell.iter().map(|&it| if it == zone { fallback } else { it });
        rivals.extend(numbered(joined));
    }
    for Distribution { stems, .. } in distributions.iter().take(MOST_MODELS) {
        let usual = needs(stems, &space.of_cell);
        let stem = |(stem, &zone): (&Option<Stem>, &Alternant)| {
            (zone, stem.or_else(|| Some(usual.iter().find(|it| it.0 == zone)?.1)))
        };
        let cells = || stems.iter().zip(&space.of_cell).map(stem);
        rivals.extend(numbered(cells()));
        for apart in 0..=stems.iter().flatten().copied().max().unwrap_or(0) {
            rivals.extend(numbered(cells().map(|(zone, stem)| (zone, stem == Some(apart)))));
        }
    }
    rivals
}

/// A zone for each different label, unless there are too many.
fn numbered<T: PartialEq>(labels: impl Iterator<Item = T>) -> Option<Zones> {
    let mut seen = Vec::new();
    let number = |label: T| {
        let number = seen.iter().position(|it| *it == label).unwrap_or_else(|| {
            seen.push(label);
            seen.len() - 1
        });
        (number < MOST_ZONES).then(|| Alternant::new(number))
    };
    labels.map(number).collect()
}

/// The space in which the root is for the zone that most often has it, and each other zone falls
/// back on the one from which it least often differs. That is a minimum spanning tree.
fn arranged(zones: &Zones, distributions: &[Distribution]) -> StemSpace {
    let count = zones.iter().map(|it| it.index() + 1).max().unwrap_or(1);
    let (mut roots, mut distances) = ([0; MOST_ZONES], [[0; MOST_ZONES]; MOST_ZONES]);
    for Distribution { stems, all, .. } in distributions {
        let needs: Needs = needs(stems, zones);
        let with_root = zones.iter().zip(stems).filter(|it| *it.1 == Some(0));
        with_root.for_each(|(zone, _)| roots[zone.index()] += all.lexemes);
        for &(zone, stem) in &needs {
            for (other, _) in needs.iter().filter(|it| it.1 != stem) {
                distances[zone.index()][other.index()] += all.alternations;
            }
        }
    }
    let mut order = Vec::from_iter((0..count).rev().max_by_key(|&zone| roots[zone]));
    let mut fallbacks = Fallbacks::default();
    loop {
        let depth = |place: usize| fallbacks.lineage(Alternant::new(place)).count() - 1;
        let links = (0..count).filter(|it| !order.contains(it)).flat_map(|zone| {
            // Each further atom of a path must save more than one sentence.
            let link = move |(place, &other): (usize, &usize)| {
                (depth(place) < DEEPEST)
                    .then(|| (distances[zone][other] + depth(place), place, zone))
            };
            order.iter().enumerate().filter_map(link)
        });
        let Some((_, fallback, zone)) = links.min() else { break };
        fallbacks.0[order.len()] = Alternant::new(fallback);
        order.push(zone);
    }
    let place = |zone: &Alternant| order.iter().position(|&it| it == zone.index());
    let of_cell = zones.iter().filter_map(place).map(Alternant::new).collect();
    StemSpace { of_cell, zones: count, fallbacks }
}

/// About how many sentences the stems take with `space`.
fn size(space: &StemSpace, distributions: &[Distribution], counter: &mut StemSentences) -> usize {
    let top = counter.count(space.of_cell.iter().map(|&it| (Some(it), Alternant::ROOT)));
    top + distributions.iter().map(|it| space.base().best_fit(it, counter).0).sum::<usize>()
}
