//! Cutting one slot into two: the letters at its edge that come and go with some features, and the rest.

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use strsim::levenshtein;

use super::{Position, Slot, Template, projection};
use crate::Notation;
use crate::classes::Classes;
use crate::corpus::{Cell, Corpus};
use crate::features::Feature;

/// How many of the cuts that look best are tried on the grammar.
const MOST_TRIALS: usize = 6;

/// How many of the largest classes the others are cut in analogy with.
const MOST_MODELS: usize = 6;

/// Cuts are ranked by the affixes of about this many cells of the main classes.
const MOST_AFFIXES: usize = 2_500;

/// More slots than this on one side of the stem would be hard to read.
const MOST_SLOTS: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cut {
    position: Position,
    /// The slot's place among those at that position.
    place: usize,
    edge: Edge,
    /// With none, each class has one affix for all its cells, such as a theme vowel.
    pub(crate) features: Vec<Feature>,
    /// Whether a class is cut like the larger ones even where that gives it more new affixes.
    favours_analogy: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edge {
    Left,
    Right,
}

/// An affix for each class and cell.
type Affixes<'a> = Vec<Vec<Option<&'a str>>>;

impl<'a> Template<'a> {
    /// The cuts that leave the fewest different affixes in the `main` classes.
    pub(crate) fn promising_cuts(&self, corpus: &Corpus, main: usize) -> Vec<Cut> {
        let mut cuts = Vec::new();
        if corpus.positions.is_some() {
            return cuts;
        }
        for (index, slot) in self.slots.iter().enumerate() {
            if matches!(slot.position, Position::Pattern | Position::Stem)
                || self.at(slot.position).len() == MOST_SLOTS
            {
                continue;
            }
            let mut features = slot.order.clone();
            features.sort_unstable();
            let mut sets: Vec<Vec<Feature>> =
                [Vec::new()].into_iter().chain(features.iter().map(|&it| vec![it])).collect();
            if features.len() > 2 {
                let pairs = (0..features.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
                sets.extend(pairs.map(|(a, b)| vec![features[a], features[b]]));
            }
            let with_edges = |set: Vec<Feature>| {
                [Edge::Left, Edge::Right].map(|edge| Cut {
                    position: slot.position,
                    place: index - self.at(slot.position).start,
                    edge,
                    features: set.clone(),
                    favours_analogy: false,
                })
            };
            cuts.extend(sets.into_iter().flat_map(with_edges));
        }
        let variety = |affixes: &Affixes<'a>| {
            affixes.iter().flatten().flatten().collect::<FxHashSet<_>>().len()
        };
        let samples: Vec<(Affixes, Vec<Cell>)> =
            self.slots.iter().map(|slot| sample(&slot.affixes[..main], &self.cells)).collect();
        let before: Vec<usize> = samples.iter().map(|(affixes, _)| variety(affixes)).collect();
        let gain = |cut: Cut| {
            let slot = self.slot_of(&cut)?;
            let [edge, rest] = cut.split(corpus, &samples[slot].0, &samples[slot].1, 0);
            Some((before[slot].checked_sub(variety(&edge) + variety(&rest))?, cut))
                .filter(|it| it.0 > 0)
        };
        let mut cuts: Vec<_> = cuts.into_par_iter().filter_map(gain).collect();
        cuts.sort_by_key(|(gain, cut)| (std::cmp::Reverse(*gain), cut.features.len()));
        // A cut that only adds features to a better one is much the same, and each edge gets its turn.
        let mut chosen = Vec::<Cut>::new();
        for (_, cut) in cuts {
            let mut rivals = chosen.iter().filter(|it| {
                (it.position, it.place, it.edge) == (cut.position, cut.place, cut.edge)
            });
            let is_new = rivals.clone().count() < MOST_TRIALS / 3
                && !rivals.any(|it| {
                    !it.features.is_empty()
                        && it.features.iter().all(|it| cut.features.contains(it))
                });
            chosen.extend((is_new && chosen.len() < MOST_TRIALS).then_some(cut));
        }
        let analogous = chosen.iter().take(if main > 1 { MOST_TRIALS / 2 } else { 0 });
        let analogous: Vec<_> =
            analogous.map(|cut| Cut { favours_analogy: true, ..cut.clone() }).collect();
        [chosen, analogous].concat()
    }

    /// The template with one slot more, if it has the slot that `cut` names.
    pub(crate) fn cut(mut self, corpus: &Corpus, classes: &Classes<'a>, cut: &Cut) -> Self {
        let Some(slot) = self.slot_of(cut) else { return self };
        let old = &self.slots[slot];
        let narrow =
            |affixes: &Vec<Option<&'a str>>| self.cells.iter().map(|&cell| affixes[cell]).collect();
        let widen = |narrow: Vec<Option<&'a str>>| {
            let mut affixes = vec![None; corpus.inflected];
            self.cells.iter().zip(narrow).for_each(|(&cell, affix)| affixes[cell] = affix);
            affixes
        };
        let parts =
            cut.split(corpus, &old.affixes.iter().map(narrow).collect(), &self.cells, MOST_MODELS);
        let mut parts: [Affixes; 2] = parts.map(|part| part.into_iter().map(widen).collect());
        if cut.edge == Edge::Right {
            parts.reverse();
        }
        let slots =
            parts.map(|affixes| Slot { position: old.position, order: old.order.clone(), affixes });
        self.slots.splice(slot..=slot, slots);
        [slot, slot + 1].into_iter().for_each(|slot| self.reorder(corpus, classes, slot));
        self
    }

    fn slot_of(&self, cut: &Cut) -> Option<usize> {
        self.at(cut.position).nth(cut.place)
    }
}

/// The affixes of the first classes in some of the cells that they know, and those cells.
fn sample<'a>(affixes: &[Vec<Option<&'a str>>], cells: &[Cell]) -> (Affixes<'a>, Vec<Cell>) {
    let totals = affixes.iter().scan(0, |total, class| {
        Some(std::mem::replace(total, *total + class.iter().flatten().count()))
    });
    let classes = &affixes[..totals.take_while(|&total| total < MOST_AFFIXES).count()];
    let cells: Vec<Cell> = cells
        .iter()
        .copied()
        .filter(|&cell| classes.iter().any(|class| class[cell].is_some()))
        .collect();
    let cells: Vec<Cell> =
        cells.iter().copied().step_by(cells.len().div_ceil(MOST_AFFIXES).max(1)).collect();
    (classes.iter().map(|class| cells.iter().map(|&cell| class[cell]).collect()).collect(), cells)
}

impl Cut {
    /// The affixes at the edge, and what is left. `wholes` has each class's affix for each of `cells`.
    /// A class may be cut by analogy with the first `models`.
    fn split<'a>(
        &self,
        corpus: &Corpus,
        wholes: &Affixes<'a>,
        cells: &[Cell],
        models: usize,
    ) -> [Affixes<'a>; 2] {
        let mut groups = IndexMap::<u64, Vec<usize>, FxBuildHasher>::default();
        cells.iter().enumerate().for_each(|(index, &cell)| {
            groups.entry(projection(corpus, cell, &self.features)).or_default().push(index)
        });
        let (mut edges, mut rests): (Affixes, Affixes) = (Vec::new(), Vec::new());
        let mut known = FxHashSet::<(bool, usize, &str)>::default();
        for whole in wholes {
            let (mut edge, mut rest) = (vec![None; whole.len()], vec![None; whole.len()]);
            for cells in groups.values() {
                let mut affixes: Vec<(usize, &str)> =
                    cells.iter().filter_map(|&it| Some((it, whole[it]?))).collect();
                let shared = self.edge.shared(corpus.notation, &mut affixes);
                // A class is cut where that leaves it with the affixes of the classes before it.
                let familiarity = |part: &&str| {
                    let rests = affixes.iter().filter_map(|&(cell, it)| {
                        Some((false, cell, self.edge.strip(corpus.notation, it, part)?))
                    });
                    rests.filter(|rest| known.contains(rest)).count()
                };
                let part = if known.is_empty() {
                    shared.last()
                } else {
                    shared.iter().max_by_key(|it| familiarity(it))
                };
                let part = part.copied().unwrap_or("");
                let by_analogy = |&(cell, affix): &(usize, &'a str)| {
                    let models = edges
                        .iter()
                        .zip(&rests)
                        .take(models)
                        .filter_map(|(edge, rest)| edge[cell].zip(rest[cell]));
                    self.edge.like(corpus.notation, affix, models)
                };
                let by_sharing = |it: &(usize, &'a str)| {
                    let stripped =
                        self.edge.strip(corpus.notation, it.1, part).map(|rest| (part, rest));
                    stripped.or_else(|| by_analogy(it)).unwrap_or(("", it.1))
                };
                let ways: [Vec<_>; 2] = [
                    affixes.iter().map(by_sharing).collect(),
                    affixes
                        .iter()
                        .map(|it| by_analogy(it).unwrap_or_else(|| by_sharing(it)))
                        .collect(),
                ];
                let novelty = |way: &Vec<(&str, &str)>| {
                    let parts = affixes.iter().zip(way).flat_map(|(&(cell, _), &(edge, rest))| {
                        [(true, cell, edge), (false, cell, rest)]
                    });
                    parts
                        .filter(|it| !known.contains(it))
                        .map(|(is_edge, _, part)| (is_edge, part))
                        .collect::<FxHashSet<_>>()
                        .len()
                };
                let [shared, analogous] = ways;
                let (leeway, is_free) = (if self.favours_analogy { 2 } else { 1 }, models > 0);
                let way = if is_free && novelty(&analogous) < leeway * novelty(&shared) {
                    analogous
                } else {
                    shared
                };
                for (&(cell, _), parts) in affixes.iter().zip(way) {
                    (edge[cell], rest[cell]) = (Some(parts.0), Some(parts.1));
                }
            }
            if edges.len() + 1 < wholes.len() {
                for (is_edge, parts) in [(true, &edge), (false, &rest)] {
                    known.extend(
                        parts
                            .iter()
                            .enumerate()
                            .filter_map(|(cell, part)| Some((is_edge, cell, (*part)?))),
                    );
                }
            }
            edges.push(edge);
            rests.push(rest);
        }
        [edges, rests]
    }
}

impl Edge {
    fn strip<'a>(self, notation: Notation, affix: &'a str, part: &str) -> Option<&'a str> {
        match self {
            Self::Left => notation.between(affix, part, ""),
            Self::Right => notation.between(affix, "", part),
        }
    }

    /// The part of `affix` at this edge and the rest, cut as in the most similar of `models`.
    fn like<'a>(
        self,
        notation: Notation,
        affix: &'a str,
        models: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Option<(&'a str, &'a str)> {
        let whole = |(edge, rest): (&str, &str)| {
            if self == Self::Left { [edge, rest].concat() } else { [rest, edge].concat() }
        };
        let (edge, rest) = models.min_by_key(|&model| levenshtein(affix, &whole(model)))?;
        let parts = |at: usize| {
            if self == Self::Left {
                (&affix[..at], &affix[at..])
            } else {
                (&affix[at..], &affix[..at])
            }
        };
        let distance = |it: &(&str, &str)| {
            (levenshtein(it.0, edge) + levenshtein(it.1, rest), it.1 != rest, it.0 != edge)
        };
        notation.cuts(affix).into_iter().map(parts).min_by_key(distance)
    }

    /// The runs of letters at this edge of four in five of `affixes`, the shortest first.
    fn shared<'a>(self, notation: Notation, affixes: &mut [(usize, &'a str)]) -> Vec<&'a str> {
        if affixes.is_empty() {
            return Vec::new();
        }
        // What most have at the edge, the one in the middle of their order has too.
        let (_, &mut (_, middle), _) =
            affixes.select_nth_unstable_by(affixes.len() / 2, |a, b| match self {
                Self::Left => a.1.cmp(b.1),
                Self::Right => a.1.bytes().rev().cmp(b.1.bytes().rev()),
            });
        let cuts = notation.cuts(middle);
        let parts: Vec<&str> = match self {
            Self::Left => cuts.into_iter().map(|at| &middle[..at]).collect(),
            Self::Right => cuts.into_iter().rev().map(|at| &middle[at..]).collect(),
        };
        let is_shared = |part: &&str| {
            let mut others =
                affixes.iter().filter(|(_, affix)| self.strip(notation, affix, part).is_none());
            others.nth(affixes.len() / 5).is_none()
        };
        parts.into_iter().take_while(is_shared).collect()
    }
}
