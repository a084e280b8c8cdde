//! Analogies between the cells of one paradigm: *a* is to *b* as *c* is to the cell wanted.

use datr_morph::{Rule, Unit, common_prefix, common_suffix};
use rustc_hash::FxHashMap;

use crate::pool::{Candidate, Pool};
use crate::tags::{Key, Tags};

/// Three cells whose tags stand in proportion with a fourth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proportion {
    pub(crate) cells: [Key; 3],
    /// How many tags change across it and down it.
    distance: usize,
}

/// The tightest proportions for `target` among `cells`, which come nearest first.
pub(crate) fn proportions(target: &Tags, cells: &[&Tags], sources: usize) -> Vec<Proportion> {
    let present: FxHashMap<u64, Key> = cells.iter().map(|cell| (cell.sum(), cell.key)).collect();
    let mut found = Vec::new();
    for c in cells.iter().take(sources) {
        let (difference, across) = (target.sum().wrapping_sub(c.sum()), c.distance(target));
        for a in cells.iter().filter(|a| a.key != c.key && across > 0) {
            if let Some(&b) = present.get(&a.sum().wrapping_add(difference)) {
                found.push(Proportion {
                    cells: [a.key, b, c.key],
                    distance: across + a.distance(c),
                });
            }
        }
    }
    found.sort_by_key(|proportion| proportion.distance);
    found.truncate(24);
    found
}

/// The solutions of some proportions.
#[derive(Debug, Default)]
pub(crate) struct Analogies {
    pub(crate) solutions: Vec<Solution>,
    /// The weight of the proportions that have a solution.
    pub(crate) weight: f32,
}

#[derive(Debug)]
pub(crate) struct Solution {
    pub(crate) candidate: Candidate,
    pub(crate) proportion: Proportion,
    pub(crate) weight: f32,
}

impl Analogies {
    /// Changes `c` as `a` is changed into `b`. `trust` is how sure those three forms are.
    pub(crate) fn solve(
        &mut self,
        proportion: Proportion,
        [a, b, c]: [&[Unit]; 3],
        trust: f32,
        pool: &mut Pool,
    ) {
        // The change is safest where `a` and `c` agree on the letters around it.
        let (front, back) = (common_prefix(a, b), common_suffix(a, b));
        let by_back = (common_suffix(a, c) + front).saturating_sub(a.len());
        let by_front = (common_prefix(a, c) + back).saturating_sub(a.len());
        let context = 1.0 + by_back.max(by_front).min(3) as f32;
        let weight = trust * context * 4.0 / (proportion.distance * proportion.distance) as f32;
        let earlier = self.solutions.len();
        for rule in Rule::explaining(a, b, pool.alphabet) {
            let Some(candidate) = pool.apply(&rule, c) else { continue };
            if self.solutions[earlier..].iter().all(|other| other.candidate != candidate) {
                self.solutions.push(Solution { candidate, proportion, weight });
            }
        }
        if self.solutions.len() > earlier {
            self.weight += weight;
        }
    }

    pub(crate) fn giving(&self, candidate: Candidate) -> impl Iterator<Item = &Solution> {
        self.solutions.iter().filter(move |solution| solution.candidate == candidate)
    }

    /// The share of the weight that is on `candidate`.
    pub(crate) fn share(&self, candidate: Candidate) -> f32 {
        self.giving(candidate).map(|solution| solution.weight).sum::<f32>() / (self.weight + 0.1)
    }
}
