//! Naming each stem alternant for the cells that ask for it, as in `<root for_pl>`.

use compact_str::{CompactString, format_compact};
use datr_lexicon::name_part;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::classes::{Alternant, MOST_ALTERNANTS};
use crate::description::Description;
use crate::features::Key;
use crate::stem_space::StemSpace;

/// A stem is named for at most this many tags.
const MOST_TAGS: usize = 3;

/// By how many per cent each further tag must make a name fit better.
const LEAST_GAIN: usize = 10;

/// What tells an alternant from its fallback in a path, and in the name of a node.
pub(super) struct StemName {
    pub(super) atom: CompactString,
    pub(super) label: CompactString,
}

/// The name of each alternant. Those of no zone are numbered.
pub(super) fn stem_names(description: &Description) -> Vec<StemName> {
    let Description { corpus, classes, .. } = description;
    let zones = classes.stem_space.zones.max(1);
    let mut names = Vec::<StemName>::with_capacity(MOST_ALTERNANTS);
    // The tags in the path of each zone so far.
    let mut told = Vec::<Key>::new();
    let fallback = |index| classes.stem_space.fallbacks.lineage(Alternant::new(index)).nth(1);
    for index in 0..MOST_ALTERNANTS {
        let (mut atom, label) = match index.checked_sub(zones) {
            Some(0) => ("alt".into(), CompactString::default()),
            Some(number) => {
                (format_compact!("alt{}", number + 1), format_compact!("{}", number + 1))
            }
            None => {
                let above = fallback(index).map_or(Key::new(), |it| told[it.index()].clone());
                let tags = telling_tags(description, Alternant::new(index), &above);
                // The root has no name in a path.
                told.push(if index == 0 {
                    above
                } else {
                    above.into_iter().chain(tags.clone()).collect()
                });
                let parts = tags
                    .iter()
                    .map(|&it| format_compact!("_{}", name_part(corpus.features.text(it))));
                let label: CompactString = parts.collect();
                (format_compact!("for{label}"), label)
            }
        };
        let siblings = (0..index).filter(|&it| fallback(it) == fallback(index));
        while corpus.free_atom(&atom) != atom || siblings.clone().any(|it| names[it].atom == atom) {
            atom.push('_');
        }
        names.push(StemName { atom, label });
    }
    names
}

/// The few tags that best pick out the cells of `zone`, as a grammar speaks of the stem of the present
/// subjunctive though the first person has it too. Cells whose stems fall back on it count neither way.
/// The tags `above` it in its path are not said again, unless its cells have no others.
fn telling_tags(
    Description { classes, template, .. }: &Description,
    zone: Alternant,
    above: &Key,
) -> Key {
    let StemSpace { of_cell, fallbacks, .. } = &classes.stem_space;
    let cells = template.tags.iter().zip(of_cell);
    let cells = cells.filter(|it| fallbacks.lineage(*it.1).skip(1).all(|it| it != zone));
    let (own, others): (Vec<_>, Vec<_>) = cells.partition(|it| *it.1 == zone);
    // The harmonic mean of precision and recall, in per cent.
    let fit = |tags: &Key| {
        let [hits, strays] = [&own, &others].map(|cells| {
            cells.iter().filter(|it| tags.iter().all(|tag| it.0.contains(tag))).count()
        });
        200 * hits / (own.len() + hits + strays)
    };
    let mut candidates =
        IndexSet::<_, FxBuildHasher>::from_iter(own.iter().flat_map(|it| it.0).copied());
    if candidates.iter().any(|it| !above.contains(it)) {
        candidates.retain(|it| !above.contains(it));
    }
    let mut tags = Key::new();
    while tags.len() < MOST_TAGS {
        let longer =
            candidates.iter().rev().map(|&new| tags.iter().copied().chain([new]).collect());
        match longer.max_by_key(fit) {
            Some(longer) if tags.is_empty() || fit(&longer) >= fit(&tags) + LEAST_GAIN => {
                tags = longer
            }
            _ => break,
        }
    }
    let model = own.iter().find(|it| tags.iter().all(|tag| it.0.contains(tag)));
    model.into_iter().flat_map(|it| it.0).copied().filter(|it| tags.contains(it)).collect()
}
