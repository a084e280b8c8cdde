//! Choosing stems for the whole language at once.
//!
//! A lexeme's own forms only show that *rēx, rēgis, rēgī* share `rē`. It is *cōnsul, cōnsulis,
//! cōnsulī* that makes `rēx` and `rēg` the better stems. So the shapes whose affixes fit most others
//! are cut first, and each later shape takes the affixes of an earlier one where that is cheaper
//! than having its own.

use std::ops::Range;

use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::fit::{Affixes, Cuts, Edge, fit, savings};
use super::shapes::Shape;
use crate::analysis::steady_weight;

/// How many shapes may be cut first, and on how many their affixes are tried.
const SEEDS: usize = 64;
const JURY: usize = 256;
/// How many sets of prefixes and of endings later shapes choose from.
const ESTABLISHED: usize = 160;
/// How many of each are tried in full.
const TRIED: usize = 2;

/// The prefixes and the endings of the shapes cut so far.
struct Established<'a>([IndexSet<Affixes<'a>, FxBuildHasher>; 2]);

pub(super) fn cuts(shapes: &[Shape], cells: usize) -> Vec<Cuts> {
    let mut established = Established([0, 1].map(|_| IndexSet::from_iter([vec![None; cells]])));
    let mut cuts = vec![None; shapes.len()];
    for index in seeds(shapes, cells).into_iter().chain(0..shapes.len().min(JURY * 4)) {
        if cuts[index].is_none() {
            let (new, known) = established.cut(&shapes[index]);
            established.add(&shapes[index], &new, known);
            cuts[index] = Some(new);
        }
    }
    let finish =
        |(cuts, shape): (Option<Cuts>, &Shape)| cuts.unwrap_or_else(|| established.cut(shape).0);
    cuts.into_par_iter().zip(shapes).map(finish).collect()
}

/// The shapes whose natural endings spare the others most, in the order of what they add.
fn seeds(shapes: &[Shape], cells: usize) -> Vec<usize> {
    let jury: Vec<(&Shape, Vec<Range<usize>>)> =
        shapes.iter().take(JURY).map(|it| (it, it.cores())).collect();
    let anchored = (0..jury.len()).filter(|&index| shapes[index].is_anchored);
    let mut table: Vec<(usize, Vec<f32>)> =
        (anchored.take(SEEDS).collect::<Vec<_>>().into_par_iter())
            .map(|seed| {
                let natural = jury[seed].1.iter().cloned().map(Some).collect();
                let endings = affixes(&shapes[seed], &natural, Edge::Ending, vec![None; cells]);
                let spared =
                    jury.iter().map(|(shape, cores)| savings(shape, cores, Edge::Ending, &endings));
                (seed, spared.collect())
            })
            .collect();

    // Common shapes count for more, but not for so much that variety no longer matters.
    let votes =
        jury.iter().map(|(shape, _)| (steady_weight(shape.members.len()) as f32).sqrt().sqrt());
    let votes: Vec<f32> = votes.collect();
    let mut spared = vec![0.0_f32; jury.len()];
    let mut order = Vec::new();
    loop {
        let gain = |(seed, row): &(usize, Vec<f32>)| -> f32 {
            let jurors =
                (0..jury.len()).filter(|juror| juror != seed || shapes[*seed].members.len() > 1);
            jurors.map(|juror| (row[juror] - spared[juror]).max(0.0) * votes[juror]).sum()
        };
        let gains = table.iter().map(gain).enumerate().rev();
        let Some((best, _)) = gains.filter(|it| it.1 > 2.0).max_by(|a, b| a.1.total_cmp(&b.1))
        else {
            return order;
        };
        let (seed, row) = table.remove(best);
        spared.iter_mut().zip(row).for_each(|(old, new)| *old = old.max(new));
        order.push(seed);
    }
}

impl<'a> Established<'a> {
    /// The cheapest cuts, with the positions of the prefixes and endings that they rely on.
    fn cut(&self, shape: &Shape) -> (Cuts, [usize; 2]) {
        let [prefixes, endings] = &self.0;
        let cores = shape.cores();
        let mut best = (f32::INFINITY, Cuts::new(), [0, 0]);
        let mut tried = self.most_promising(shape, &cores, Edge::Prefix);
        // The first prefixes are the usual ones, which may help where the anchors mislead.
        tried.extend((prefixes.len() > 1 && !tried.contains(&1)).then_some(1));
        let natural_endings = self.most_promising(shape, &cores, Edge::Ending);
        for prefix in tried {
            let strip = |(form, core)| {
                Edge::Prefix.strip(form, core, &prefixes[prefix]).unwrap_or(Range::clone(core))
            };
            let stems: Vec<Range<usize>> = shape.forms.iter().zip(&cores).map(strip).collect();
            let mut tried = natural_endings.clone();
            if stems != cores {
                tried.extend(
                    self.most_promising(shape, &stems, Edge::Ending)
                        .into_iter()
                        .filter(|it| !natural_endings.contains(it)),
                );
            }
            for ending in tried {
                let (cost, cuts) = fit(shape, [&prefixes[prefix], &endings[ending]]);
                if cost < best.0 {
                    best = (cost, cuts, [prefix, ending]);
                }
                if cost == 0.0 {
                    return (best.1, best.2);
                }
            }
        }
        (best.1, best.2)
    }

    fn most_promising(&self, shape: &Shape, stems: &[Range<usize>], edge: Edge) -> Vec<usize> {
        let all = self.0[edge as usize].iter().map(|it| savings(shape, stems, edge, it));
        let mut ranked: Vec<(usize, f32)> = all.enumerate().collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked.into_iter().take(TRIED).map(|(index, _)| index).collect()
    }

    fn add(&mut self, shape: &'a Shape, cuts: &Cuts, known: [usize; 2]) {
        for ((edge, all), known) in Edge::BOTH.into_iter().zip(&mut self.0).zip(known) {
            if all.len() < ESTABLISHED {
                all.insert(affixes(shape, cuts, edge, all[known].clone()));
            }
        }
    }
}

/// `base` with the affixes that `cuts` give the shape.
fn affixes<'a>(shape: &'a Shape, cuts: &Cuts, edge: Edge, mut base: Affixes<'a>) -> Affixes<'a> {
    for (form, cut) in shape.forms.iter().zip(cuts).rev() {
        if let Some(cut) = cut {
            form.slots.iter().for_each(|&slot| base[slot as usize] = Some(edge.affix(form, cut)));
        }
    }
    base
}
