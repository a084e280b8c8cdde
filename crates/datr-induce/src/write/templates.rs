//! The equations that put forms together from their slots.

use std::collections::BTreeSet;

use datr_lexicon::UNDEFINED_NODE;
use datr_syntax::{Descriptor, Equation, Path};
use indexmap::IndexMap;

use super::nodes::NodeWriter;
use super::slots::SlotLayout;
use super::variables::{Pattern, Variables, patterns};
use crate::classes::Alternant;
use crate::corpus::{Cell, Gaps};
use crate::description::Description;
use crate::features::{Feature, Tag};
use crate::slots::Position;

/// Cells of one shape get an equation for each of this many patterns, if they are all the cells or if
/// that keeps out a part of a longer cell. Otherwise they get one, which also gives a form for
/// combinations of their tags that no word has.
const MOST_PATTERNS: usize = 3;

impl NodeWriter<'_, '_> {
    /// The top class's equations that put forms together: one for each shape that cells have.
    pub(super) fn templates(&self, variables: &mut Variables) -> Vec<Equation> {
        let Description { corpus, template, .. } = self.description;
        let mut shapes = IndexMap::<Vec<Feature>, Vec<Cell>>::new();
        template
            .cells
            .iter()
            .for_each(|&cell| shapes.entry(corpus.shape(cell)).or_default().push(cell));
        shapes.sort_by(|a, _, b, _| a.len().cmp(&b.len()));

        let (mut equations, mut all) = (Vec::new(), Vec::new());
        for (shape, cells) in &shapes {
            let exact =
                patterns(&Vec::from_iter(cells.iter().map(|&cell| &corpus.cells[cell][..])));
            let is_part = shapes.keys().any(|other| {
                other.len() > shape.len() && shape.iter().all(|it| other.contains(it))
            });
            let loose = |place: usize| {
                let tags: BTreeSet<Tag> =
                    cells.iter().map(|&cell| corpus.cells[cell][place]).collect();
                if tags.len() == 1 {
                    Vec::from_iter(tags)
                } else {
                    self.tags_of(shape[place]).to_vec()
                }
            };
            let loose: Pattern<Tag> = (0..shape.len()).map(loose).collect();
            let is_whole = |cell: &Cell| template.cells.binary_search(cell).is_err();
            let is_exact = exact.len() == 1
                || corpus.gaps != Gaps::Open
                    && (is_part || shapes.len() == 1)
                    && exact.len() <= MOST_PATTERNS
                || corpus
                    .inflected_cells()
                    .filter(is_whole)
                    .any(|cell| matches(&loose, &corpus.cells[cell]));
            for pattern in if is_exact { exact } else { vec![loose] } {
                let cells: Vec<Cell> = cells
                    .iter()
                    .copied()
                    .filter(|&it| matches(&pattern, &corpus.cells[it]))
                    .collect();
                equations.push(self.template(&pattern, &cells, variables));
                all.push(pattern);
            }
        }
        let others = corpus.cells[corpus.paradigm_size()..]
            .iter()
            .filter(|path| all.iter().any(|it| it.len() == path.len() && matches(it, path)));
        equations
            .extend(others.map(|path| {
                Equation::new(self.path(path), vec![Descriptor::node(UNDEFINED_NODE)])
            }));
        equations
    }

    fn template(
        &self,
        pattern: &Pattern<Tag>,
        cells: &[Cell],
        variables: &mut Variables,
    ) -> Equation {
        let Description { corpus, template, grammar, .. } = self.description;
        let texts =
            pattern.iter().map(|tags| tags.iter().map(|&tag| corpus.features.text(tag)).collect());
        let left = variables.path(&texts.collect(), false);
        let part = |(slot, layout): (usize, &SlotLayout)| {
            if !layout.is_used {
                return (template.slots[slot].position == Position::Stem)
                    .then(|| self.stem(Alternant::ROOT));
            }
            let needed = |&cell: &Cell| {
                let key = grammar.paths.key(grammar.paths.of_slot(slot, cell)?);
                (0..key.len()).rfind(|&depth| {
                    layout.lefts.is_empty() || layout.lefts.contains(&key[..=depth])
                })
            };
            let places = template
                .arguments(corpus, slot, cells[0])
                .take(cells.iter().filter_map(needed).max().unwrap_or(0));
            let tags = places.map(|place| left.descriptors[place].clone());
            Some(match layout.node.as_ref().filter(|_| !layout.is_overridden) {
                Some(node) => Descriptor::node_path(node.clone(), Path::new(tags.collect())),
                None => Descriptor::path(Path::new(
                    [Descriptor::atom(layout.atom.clone())].into_iter().chain(tags).collect(),
                ))
                .global(),
            })
        };
        let [before, after] = self.round_particle(cells[0]);
        let at = |position| {
            template.at(position).filter_map(|slot| part((slot, &self.slots[slot]))).collect()
        };
        let parts = self.spelling.spell(self.description, Position::ALL.map(at));
        let right = before.into_iter().chain(parts).chain(after).chain(self.end.clone()).collect();
        Equation::new(left, right)
    }
}

/// Whether `pattern` matches the start of `path`.
fn matches(pattern: &Pattern<Tag>, path: &[Tag]) -> bool {
    pattern.len() <= path.len() && pattern.iter().zip(path).all(|(tags, tag)| tags.contains(tag))
}
