//! Naming each stem alternant for the cells that ask for it, as in `<root for_pl>`.

use compact_str::{CompactString, format_compact};
use datr_lexicon::name_part;

use crate::classes::{Alternant, MOST_ALTERNANTS};
use crate::description::Description;
use crate::features::Key;
use crate::stem_space::StemSpace;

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
    for index in 0..MOST_ALTERNANTS {
        let (mut atom, label) = match index.checked_sub(zones) {
            Some(0) => ("alt".into(), CompactString::default()),
            Some(number) => {
                (format_compact!("alt{}", number + 1), format_compact!("{}", number + 1))
            }
            None => {
                let tags = telling_tags(description, Alternant::new(index));
                let parts = tags
                    .iter()
                    .map(|&it| format_compact!("_{}", name_part(corpus.features.text(it))));
                let label: CompactString = parts.collect();
                (format_compact!("for{label}"), label)
            }
        };
        let fallback = |index| classes.stem_space.fallbacks.lineage(Alternant::new(index)).nth(1);
        let siblings = (0..index).filter(|&it| fallback(it) == fallback(index));
        while corpus.free_atom(&atom) != atom || siblings.clone().any(|it| names[it].atom == atom) {
            atom.push('_');
        }
        names.push(StemName { atom, label });
    }
    names
}

/// The fewest tags of a cell of `zone` that no cell has whose stem is not, or does not fall back on,
/// that of the zone. Of several such sets, it is that of the earliest cell.
fn telling_tags(Description { classes, template, .. }: &Description, zone: Alternant) -> Key {
    let StemSpace { of_cell, fallbacks, .. } = &classes.stem_space;
    let cells = || template.tags.iter().zip(of_cell);
    let is_within =
        |own: Alternant, zone: Option<Alternant>| fallbacks.lineage(own).any(|it| Some(it) == zone);
    let fallback = fallbacks.lineage(zone).nth(1);
    let others = cells().filter(|it| is_within(*it.1, fallback) && !is_within(*it.1, Some(zone)));
    let others = Vec::from_iter(others);
    let Some((first, _)) = cells().find(|it| *it.1 == zone) else { return Key::new() };
    let mut tags = first.clone();
    for place in (0..tags.len()).rev() {
        let tag = tags.remove(place);
        if tags.is_empty() || others.iter().any(|it| tags.iter().all(|tag| it.0.contains(tag))) {
            tags.insert(place, tag);
        }
    }
    tags
}
