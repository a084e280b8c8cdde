//! Sorting tags into features, such as `sg` and `pl` into number.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;
use datr_lexicon::Tags;
use datr_table::{Dimension, part_of_speech};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use crate::tally::commonest;

/// A tag, by number. Tags are numbered as the cells first have them, so keys sort as cells are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tag(u32);

impl Tag {
    #[inline]
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A path, by the numbers of its atoms.
pub(crate) type Key = SmallVec<[Tag; 8]>;

/// A set of tags that exclude each other. Features are numbered in their customary order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Feature(usize);

/// The feature of each tag.
#[derive(Clone, Debug, Default)]
pub(crate) struct Features(IndexMap<CompactString, Feature, FxBuildHasher>);

impl Features {
    /// Tags that the UniMorph schema knows go by their dimension. Any others share a feature if no
    /// cell has both.
    pub(crate) fn of(cells: &[Tags]) -> Self {
        let mut companions = IndexMap::<&str, FxHashSet<&str>, FxBuildHasher>::default();
        for cell in cells {
            let tags = cell.iter().map(CompactString::as_str);
            tags.clone().for_each(|tag| companions.entry(tag).or_default().extend(tags.clone()));
        }
        let ordered = ordered_tags(cells);
        let first_unknown = Feature(Dimension::LanguageSpecific as usize + 1);
        let mut features = IndexMap::<CompactString, Feature, _>::default();
        for (&tag, companions) in &companions {
            let unknown = || {
                let used: FxHashSet<_> =
                    companions.iter().filter_map(|&it| features.get(it)).collect();
                (first_unknown.0 + 1..)
                    .map(Feature)
                    .find(|it| !used.contains(it))
                    .unwrap_or(Feature(0))
            };
            // Tags whose order tells cells apart must keep it wherever features are reordered.
            let known = ordered
                .contains(tag)
                .then_some(first_unknown)
                .or(dimension(tag).map(|it| Feature(it as usize)));
            features.insert(tag.into(), known.unwrap_or_else(unknown));
        }
        let mut features = Self(features);
        features.join_alternatives(cells, first_unknown);
        features
    }

    /// Joins each feature to one in whose place it always stands, as a perfect may among the tenses.
    fn join_alternatives(&mut self, cells: &[Tags], ordered: Feature) {
        loop {
            let shape = |cell: &Tags| cell.iter().map(|tag| self.0[tag]).collect();
            let shapes: BTreeSet<BTreeSet<Feature>> = cells.iter().map(shape).collect();
            let mut sizes = BTreeMap::<Feature, usize>::new();
            self.0
                .iter()
                .filter(|(tag, _)| part_of_speech(&[tag]).is_none())
                .for_each(|(_, &it)| *sizes.entry(it).or_default() += 1);
            sizes.remove(&ordered);
            let stands_for = |minor: Feature, major: Feature| {
                shapes.iter().filter(|shape| shape.contains(&minor)).all(|shape| {
                    let replaced =
                        shape.iter().map(|&it| if it == minor { major } else { it }).collect();
                    !shape.contains(&major) && shapes.contains(&replaced)
                })
            };
            let pairs =
                sizes.iter().rev().flat_map(|minor| sizes.iter().map(move |major| (minor, major)));
            let mut pairs = pairs
                .filter(|(minor, major)| minor.1 < major.1)
                .map(|(minor, major)| (*minor.0, *major.0));
            let Some((minor, major)) = pairs.find(|&(minor, major)| stands_for(minor, major))
            else {
                return;
            };
            self.0.values_mut().filter(|it| **it == minor).for_each(|it| *it = major);
        }
    }

    /// Puts each cell's tags in the customary order, unless their order tells it from another.
    pub(crate) fn arrange(&self, cells: &mut [Tags]) {
        let ordered: FxHashSet<CompactString> =
            ordered_tags(cells).into_iter().map(Into::into).collect();
        for cell in cells {
            let (heading, is_ordered) =
                (part_of_speech(cell), cell.iter().any(|tag| ordered.contains(tag)));
            cell.sort_by_cached_key(|tag| {
                let is_heading = heading.is_some() && part_of_speech(&[tag]) == heading;
                let place = self.0.get_full(tag).map(|(number, _, &feature)| (feature, number));
                if is_heading {
                    (Some(tag.len()), None)
                } else {
                    (Some(usize::MAX), place.filter(|_| !is_ordered))
                }
            });
        }
    }

    /// Numbers any tags of `path` that are new, as a feature of their own.
    pub(crate) fn key(&mut self, path: &[CompactString]) -> Key {
        let mut number = |tag: &CompactString| {
            let entry = self.0.entry(tag.clone());
            let number = entry.index();
            entry.or_insert(Feature(usize::MAX - number));
            Tag::new(number)
        };
        path.iter().map(&mut number).collect()
    }

    pub(crate) fn of_tag(&self, tag: Tag) -> Feature {
        self.0[tag.index()]
    }

    pub(crate) fn text(&self, tag: Tag) -> &str {
        self.0.get_index(tag.index()).map_or("", |(text, _)| text)
    }

    pub(crate) fn tags_of(&self, feature: Feature) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().filter(move |(_, other)| **other == feature).map(|(tag, _)| tag.as_str())
    }

    pub(crate) fn has_tag(&self, text: &str) -> bool {
        self.0.contains_key(text)
    }

    pub(crate) fn tag_count(&self) -> usize {
        self.0.len()
    }
}

/// What a grammar calls the feature of `tags`, if two in three of them are of one dimension.
pub(crate) fn feature_name<'a>(tags: impl Iterator<Item = &'a str>) -> Option<CompactString> {
    let dimensions: Vec<_> = tags.map(dimension).collect();
    let (commonest, count) = commonest(dimensions.iter().flatten().map(|it| (it, 1)))?;
    let name = || {
        format!("{commonest:?}")
            .replace("PartOfSpeech", "pos")
            .replace("LanguageSpecific", "lgspec")
    };
    (3 * count >= 2 * dimensions.len()).then(|| name().to_lowercase().into())
}

/// A nested tag such as `nom(3,sg)` names an argument, and is no case.
fn dimension(tag: &str) -> Option<Dimension> {
    Dimension::of(tag).filter(|_| !tag.contains('('))
}

/// The tags that stand in different places in two cells that have the same tags.
fn ordered_tags(cells: &[Tags]) -> FxHashSet<&str> {
    let mut firsts = BTreeMap::<Vec<&CompactString>, &Tags>::new();
    let mut ordered = FxHashSet::default();
    for cell in cells {
        let mut tags: Vec<_> = cell.iter().collect();
        tags.sort_unstable();
        let pairs = firsts.entry(tags).or_insert(cell).iter().zip(cell);
        ordered.extend(pairs.filter(|(a, b)| a != b).map(|(tag, _)| tag.as_str()));
    }
    ordered
}
