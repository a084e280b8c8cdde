//! Stem alternations that several lexemes share, each stated once as a node inside their roots.

use std::collections::BTreeMap;

use super::Entry;
use super::choice::Placed;
use crate::Notation;
use crate::classes::{Alternant, Stems};
use crate::cost;

/// What the changing part of a stem is in the root, and in each alternant where it differs.
pub(crate) type Alternation<'a> = Vec<(Alternant, &'a str)>;

pub(crate) struct Alternations<'a> {
    notation: Notation,
    /// Sorted.
    pub(crate) all: Vec<Alternation<'a>>,
}

impl<'a> Alternations<'a> {
    /// Those that take fewer sentences as a node than on each lexeme.
    pub(crate) fn find(notation: Notation, entries: &[Entry<'a>]) -> Self {
        let mut counts = BTreeMap::<Alternation, usize>::new();
        entries
            .iter()
            .filter_map(|it| alternation(notation, it))
            .for_each(|it| *counts.entry(it).or_default() += 1);
        counts.retain(|alternation, count| pays(alternation, *count));
        Self { notation, all: counts.into_keys().collect() }
    }

    /// What stands before the alternation in all of `stems`, its position, and what stands after.
    pub(crate) fn within(&self, stems: &Stems<'a>) -> Option<(&'a str, usize, &'a str)> {
        let (before, alternation, after) = split(self.notation, stems)?;
        Some((before, self.all.binary_search(&alternation).ok()?, after))
    }
}

/// Has each lexeme take another entry under its class, if that has an alternation which enough others
/// have too and is then the cheaper.
pub(super) fn favour_shared<'a>(notation: Notation, placed: &mut [Placed<'a>]) {
    let mut counts = BTreeMap::<Alternation, usize>::new();
    for Placed { entry, .. } in &*placed {
        alternation(notation, entry).into_iter().for_each(|it| *counts.entry(it).or_default() += 1);
    }
    for Placed { entry, rivals, .. } in placed.iter_mut().filter(|it| !it.rivals.is_empty()) {
        let own = alternation(notation, entry);
        let cost = |entry: &Entry<'a>| {
            let is_shared = |it: &Alternation<'a>| {
                pays(it, counts.get(it).unwrap_or(&0) + usize::from(own.as_ref() != Some(it)))
            };
            let stems = entry
                .stems
                .as_ref()
                .filter(|_| alternation(notation, entry).is_some_and(|it| is_shared(&it)));
            entry.cost + stems.map_or(0, |it| cost::NODE + cost::letters(it.root()) - it.cost())
        };
        rivals.retain(|it| it.node.donors().all(|donor| entry.node.donors().any(|it| it == donor)));
        if let Some(rival) =
            rivals.iter().min_by_key(|it| cost(it)).filter(|it| cost(it) < cost(entry))
        {
            *entry = rival.clone();
        }
    }
}

/// Whether `alternation` takes fewer sentences as a node than on each of `count` lexemes.
fn pays(alternation: &Alternation, count: usize) -> bool {
    count * (alternation.len() - 1) > alternation.len()
}

fn alternation<'a>(notation: Notation, entry: &Entry<'a>) -> Option<Alternation<'a>> {
    Some(split(notation, entry.stems.as_ref()?)?.1)
}

fn split<'a>(notation: Notation, stems: &Stems<'a>) -> Option<(&'a str, Alternation<'a>, &'a str)> {
    stems.others().next()?;
    let root = stems.root();
    let changing = |before: &str, after: &str| -> Option<Alternation<'a>> {
        let all = [(Alternant::ROOT, root)].into_iter().chain(stems.others());
        all.map(|(alternant, stem)| Some((alternant, notation.between(stem, before, after)?)))
            .collect()
    };
    let cuts = notation.cuts(root);
    let start = cuts.iter().copied().rfind(|&at| changing(&root[..at], "").is_some())?;
    let mut ends = cuts.into_iter().filter(|&at| at >= start);
    ends.find_map(|end| {
        Some((&root[..start], changing(&root[..start], &root[end..])?, &root[end..]))
    })
}
