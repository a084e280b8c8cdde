//! Saying once, with a variable, what a node says for several tags of a feature.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use compact_str::format_compact;
use datr_syntax::{Descriptor, Equation, Path};
use smallvec::SmallVec;

use super::nodes::NodeWriter;
use crate::corpus::Gaps;
use crate::features::{Feature, Key, Tag};
use crate::grammar::{Node, Sentence};

/// A place in a left side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    /// A position among the writer's ranges.
    Any(usize),
    Just(Tag),
}

type Left = SmallVec<[Place; 8]>;

/// An equation whose variables have no names yet.
#[derive(Clone)]
pub(super) struct Line {
    left: Left,
    right: Vec<Descriptor>,
    /// Whether it spells out a fact, and so must stay as it is.
    is_fixed: bool,
}

/// The lines that differ only in their tag at one place, by position.
type Siblings = Vec<(usize, Tag)>;

impl<'a> NodeWriter<'_, 'a> {
    pub(super) fn equations(&self, lines: Vec<Line>) -> Vec<Equation> {
        self.spell_out(self.generalise(lines))
    }

    /// The lines for `sentences`, but for those of a slot that nothing stands in.
    pub(super) fn lines<'s>(
        &self,
        node: &Node<'a>,
        sentences: impl Iterator<Item = &'s Sentence<'a>>,
    ) -> Vec<Line>
    where
        'a: 's,
    {
        let paths = &self.description.grammar.paths;
        let shown =
            sentences.filter(|it| paths.tier(&it.left).is_none_or(|slot| self.slots[slot].is_used));
        shown.map(|it| self.line(node, it)).collect()
    }

    fn line(&self, node: &Node<'a>, sentence: &Sentence<'a>) -> Line {
        let is_fixed = self.description.corpus.gaps == Gaps::Open
            && self.description.grammar.paths.tier(&sentence.left).is_none()
            && sentence.right.is_literal();
        let left = sentence.left.iter().copied().map(Place::Just).collect();
        Line { left, right: self.right(node, sentence), is_fixed }
    }

    /// `lines` with a variable wherever that saves one.
    ///
    /// `<ending sg voc> == "<ending sg nom>"` and its twin for `pl` become one, for `$number`. No
    /// answer changes: the variable matches just their paths, and any that a sentence states outright.
    pub(super) fn generalise(&self, mut lines: Vec<Line>) -> Vec<Line> {
        for place in places(&lines) {
            while self.merge(&mut lines, place) {}
        }
        lines
    }

    /// The sets of tags for which `lines` say the same.
    pub(super) fn syncretisms(&self, lines: &[Line]) -> Vec<Key> {
        let mut sets = Vec::new();
        for place in places(lines) {
            for siblings in self.siblings(lines, place) {
                let alike = self.alike(lines, &siblings, place).into_iter();
                sets.extend(alike.map(|(_, it)| it.into_iter().map(|(_, tag)| tag).collect()));
            }
        }
        sets
    }

    /// The equations for `lines`, each before those that override it.
    fn spell_out(&self, mut lines: Vec<Line>) -> Vec<Equation> {
        lines.sort_by(|a, b| {
            let key = |place| (Reverse(self.tags_at(place).len()), self.tags_at(place));
            a.left.iter().map(key).cmp(b.left.iter().map(key))
        });
        let equation = |Line { left, mut right, .. }| {
            let descriptor = |(index, place): (usize, &Place)| match *place {
                Place::Any(range) => {
                    let variable = &self.ranges[range].variable;
                    substitute(&mut right, |it| *it == placeholder(index), variable);
                    variable.clone()
                }
                Place::Just(tag) => Descriptor::atom(self.atom(tag)),
            };
            let left = Path::new(left.iter().enumerate().map(descriptor).collect());
            Equation::new(left, right)
        };
        lines.into_iter().map(equation).collect()
    }

    /// Merges some lines of each group that differs only at `place`, and tells whether any were.
    fn merge(&self, lines: &mut Vec<Line>, place: usize) -> bool {
        let mut is_merged = vec![false; lines.len()];
        for siblings in self.siblings(lines, place) {
            let mut merges = Vec::new();
            for (right, alike) in self.alike(lines, &siblings, place) {
                for (range, it) in self.ranges.iter().enumerate() {
                    let mut covered = alike.clone();
                    covered.retain(|(_, tag)| it.tags.contains(tag));
                    if covered.len() > 1 {
                        let mut line = Line { right: right.clone(), ..lines[covered[0].0].clone() };
                        line.left[place] = Place::Any(range);
                        merges.push((covered, line));
                    }
                }
            }
            merges.sort_by_key(|(covered, _)| Reverse(covered.len()));
            let is_sound = |(_, line): &(Siblings, Line)| {
                let is_covered = |&tag: &Tag| {
                    let mut left = line.left.clone();
                    left[place] = Place::Just(tag);
                    siblings.iter().any(|it| it.1 == tag) || !self.exists(&left, &mut Key::new())
                };
                // Of two equations that overlap, one must be the more specific, and the same as before.
                let nests = |other: &[Place]| {
                    let overrides = matches!(other[place], Place::Just(_));
                    overrides && self.includes(&line.left, other)
                        || *other != line.left[..] && self.includes(other, &line.left)
                };
                let crosses = |(other, is_merged): (&Line, &bool)| {
                    !is_merged && self.overlap(&line.left, &other.left) && !nests(&other.left)
                };
                self.tags_at(&line.left[place]).iter().all(is_covered)
                    && !lines.iter().zip(&is_merged).any(crosses)
            };
            let Some((covered, line)) = merges.into_iter().find(is_sound) else { continue };
            covered.iter().for_each(|&(index, _)| is_merged[index] = true);
            lines.push(line);
            is_merged.push(false);
        }
        let has_merged = is_merged.contains(&true);
        let mut is_merged = is_merged.into_iter();
        lines.retain(|_| is_merged.next() == Some(false));
        has_merged
    }

    /// The groups of lines that differ only in which tag of a feature they have at `place`.
    fn siblings(&self, lines: &[Line], place: usize) -> impl Iterator<Item = Siblings> + use<> {
        let (paths, tags) = (&self.description.grammar.paths, &self.description.corpus.features);
        let mut groups = BTreeMap::<(Left, Feature), Siblings>::new();
        for (index, Line { left, .. }) in lines.iter().enumerate() {
            let Some(&Place::Just(tag)) = left.get(place) else { continue };
            // A repeated variable would ask for the same tag.
            let has_variable = |it: &Place| {
                matches!(it, Place::Any(_)) && tags.of_tag(self.tags_at(it)[0]) == tags.of_tag(tag)
            };
            if paths.tier(&[tag]).is_none() && !left.iter().any(has_variable) {
                let mut rest = left.clone();
                rest.remove(place);
                groups.entry((rest, tags.of_tag(tag))).or_default().push((index, tag));
            }
        }
        groups.into_values().filter(|group| group.len() > 1)
    }

    /// Each right side that several of `siblings` have, as it is or but for their tag at `place`.
    fn alike(
        &self,
        lines: &[Line],
        siblings: &Siblings,
        place: usize,
    ) -> Vec<(Vec<Descriptor>, Siblings)> {
        let mut groups = Vec::<(Vec<Descriptor>, Siblings)>::new();
        for &(index, tag) in siblings.iter().filter(|it| !lines[it.0].is_fixed) {
            let (own, mut general) = (&lines[index].right, lines[index].right.clone());
            substitute(
                &mut general,
                |it| it.as_atom() == Some(self.atom(tag)),
                &placeholder(place),
            );
            for right in [Some(&general), (general != *own).then_some(own)].into_iter().flatten() {
                match groups.iter_mut().find(|it| it.0 == *right) {
                    Some((_, group)) => group.push((index, tag)),
                    None => groups.push((right.clone(), vec![(index, tag)])),
                }
            }
        }
        groups.retain(|(_, group)| group.len() > 1);
        groups.iter_mut().for_each(|(_, group)| group.sort_by_key(|it| it.1));
        groups
    }

    /// Whether any path begins with `start` and goes on to match the rest of `left`.
    fn exists(&self, left: &[Place], start: &mut Key) -> bool {
        if self.description.grammar.paths.under(start).is_empty() {
            return false;
        }
        let Some(place) = left.get(start.len()) else { return true };
        self.tags_at(place).iter().any(|&tag| {
            start.push(tag);
            let exists = self.exists(left, start);
            start.pop();
            exists
        })
    }

    fn overlap(&self, a: &[Place], b: &[Place]) -> bool {
        let meet = |(a, b)| self.tags_at(a).iter().any(|tag| self.tags_at(b).contains(tag));
        a.len() == b.len() && a.iter().zip(b).all(meet)
    }

    fn includes(&self, general: &[Place], specific: &[Place]) -> bool {
        let covers = |(a, b)| self.tags_at(b).iter().all(|tag| self.tags_at(a).contains(tag));
        general.iter().zip(specific).all(covers)
    }

    fn tags_at<'p>(&'p self, place: &'p Place) -> &'p [Tag] {
        match place {
            Place::Any(range) => &self.ranges[*range].tags,
            Place::Just(tag) => std::slice::from_ref(tag),
        }
    }
}

/// The places at which any of `lines` might be merged.
fn places(lines: &[Line]) -> std::ops::Range<usize> {
    0..lines.iter().map(|it| it.left.len()).max().filter(|_| lines.len() > 1).unwrap_or(0)
}

/// Stands in a right side for the variable at `place` in the left.
fn placeholder(place: usize) -> Descriptor {
    Descriptor::variable(format_compact!("{place}"))
}

/// Puts `new` for what `is_old` in the paths that `right` asks for.
fn substitute(right: &mut [Descriptor], is_old: impl Fn(&Descriptor) -> bool, new: &Descriptor) {
    for descriptor in right {
        if let Descriptor::Reference(reference) = descriptor {
            let tags = reference.path.iter_mut().flat_map(|path| &mut path.descriptors);
            tags.filter(|it| is_old(it)).for_each(|it| *it = new.clone());
        }
    }
}
