//! Saying once, with variables, what a node says for every tag of a feature.

use std::collections::BTreeMap;

use datr_syntax::{Descriptor, Equation, Path};

use super::nodes::NodeWriter;
use crate::corpus::Gaps;
use crate::features::{Feature, Key, Tag};
use crate::grammar::Sentence;
use crate::tally::commonest;

/// A place in a left side. A variable sorts first, so that a general equation comes before those
/// that override it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Any(Feature),
    Just(Tag),
}

struct Line {
    left: Vec<Place>,
    right: Vec<Descriptor>,
    /// Whether it must stay as it is, to override another or because it spells out a fact.
    is_fixed: bool,
}

impl NodeWriter<'_, '_> {
    /// The equations for `sentences`, which come with their right sides spelt.
    ///
    /// `<ending sg voc> == "<ending sg nom>"` and its twin for `pl` become one, for `$number`. No
    /// answer changes: the variable matches just their paths, and any that a sentence states outright.
    pub(super) fn generalise(&self, sentences: Vec<(&Sentence, Vec<Descriptor>)>) -> Vec<Equation> {
        let paths = &self.description.grammar.paths;
        let line = |(Sentence { left, right: kind, .. }, right): (&Sentence, _)| {
            let is_fixed = self.description.corpus.gaps == Gaps::Open
                && paths.tier(left).is_none()
                && kind.is_literal();
            Line { left: left.iter().copied().map(Place::Just).collect(), right, is_fixed }
        };
        let mut lines: Vec<Line> = sentences.into_iter().map(line).collect();
        let longest = lines.iter().map(|it| it.left.len()).max().filter(|_| lines.len() > 1);
        (0..longest.unwrap_or(0)).for_each(|place| self.merge(&mut lines, place));
        lines.sort_by(|a, b| a.left.cmp(&b.left));
        let descriptor = |place: &Place| match *place {
            Place::Any(feature) => self.features[&feature].1.clone(),
            Place::Just(tag) => Some(Descriptor::atom(self.atom(tag))),
        };
        let equation = |line: Line| {
            Equation::new(Path::new(line.left.iter().filter_map(descriptor).collect()), line.right)
        };
        lines.into_iter().map(equation).collect()
    }

    /// Merges the lines that differ only in their tag at `place`.
    fn merge(&self, lines: &mut Vec<Line>, place: usize) {
        let (paths, tags) = (&self.description.grammar.paths, &self.description.corpus.features);
        let mut groups = BTreeMap::<Vec<Place>, Vec<(usize, Tag)>>::new();
        for (index, line) in lines.iter().enumerate() {
            let Some(&Place::Just(tag)) = line.left.get(place) else { continue };
            let Some(any) = paths.tier(&[tag]).is_none().then(|| Place::Any(tags.of_tag(tag)))
            else {
                continue;
            };
            if !line.left.contains(&any) {
                let mut general = line.left.clone();
                general[place] = any;
                groups.entry(general).or_default().push((index, tag));
            }
        }
        let mut is_merged = vec![false; lines.len()];
        for (left, group) in groups.into_iter().filter(|(_, group)| group.len() > 1) {
            let Some((range, Some(variable))) = self.features.get(&tags.of_tag(group[0].1)) else {
                continue;
            };
            let general = |&(index, tag): &(usize, Tag)| {
                let mut right = lines[index].right.clone();
                right.iter_mut().for_each(|it| substitute(it, self.atom(tag), variable));
                (!lines[index].is_fixed).then_some(right)
            };
            let rights: Vec<_> = group.iter().map(general).collect();
            let Some((right, 2..)) = commonest(rights.iter().flatten().map(|it| (it, 1))) else {
                continue;
            };
            let is_covered = |&tag: &Tag| {
                let mut left = left.clone();
                left[place] = Place::Just(tag);
                group.iter().any(|it| it.1 == tag) || !self.exists(&left, &mut Key::new())
            };
            // Of two equations that overlap, one must be the more specific.
            let crosses = |other: &Line| {
                self.overlap(&left, &other.left) && !self.includes(&left, &other.left)
            };
            if !range.iter().all(is_covered)
                || lines.iter().zip(&is_merged).any(|(it, is_merged)| !is_merged && crosses(it))
            {
                continue;
            }
            for (&(index, _), own) in group.iter().zip(&rights) {
                is_merged[index] = own.as_ref() == Some(right);
                lines[index].is_fixed = true;
            }
            lines.push(Line { left, right: right.clone(), is_fixed: false });
            is_merged.push(false);
        }
        let mut is_merged = is_merged.into_iter();
        lines.retain(|_| is_merged.next() == Some(false));
    }

    /// Whether any path starts with `start` and goes on to match the rest of `left`.
    fn exists(&self, left: &[Place], start: &mut Key) -> bool {
        if self.description.grammar.paths.under(start).is_empty() {
            return false;
        }
        let tags = match left.get(start.len()) {
            None => return true,
            Some(Place::Any(feature)) => self.tags_of(*feature),
            Some(Place::Just(tag)) => std::slice::from_ref(tag),
        };
        tags.iter().any(|&tag| {
            start.push(tag);
            let exists = self.exists(left, start);
            start.pop();
            exists
        })
    }

    fn overlap(&self, a: &[Place], b: &[Place]) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| self.covers(a, b) || self.covers(b, a))
    }

    fn includes(&self, general: &[Place], specific: &[Place]) -> bool {
        general.iter().zip(specific).all(|(&a, &b)| self.covers(a, b))
    }

    fn covers(&self, general: Place, specific: Place) -> bool {
        general == specific
            || matches!((general, specific), (Place::Any(feature), Place::Just(tag)) if self.tags_of(feature).contains(&tag))
    }
}

/// Puts `variable` for `atom` in the path that `descriptor` asks for.
fn substitute(descriptor: &mut Descriptor, atom: &str, variable: &Descriptor) {
    if let Descriptor::Reference(reference) = descriptor {
        let tags = reference.path.iter_mut().flat_map(|path| &mut path.descriptors);
        tags.filter(|it| it.as_atom() == Some(atom)).for_each(|it| *it = variable.clone());
    }
}
