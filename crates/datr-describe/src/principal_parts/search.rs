//! The smallest sets of columns that tell all the rows of a plat apart.
//!
//! This is the hitting-set problem. Two rows that are not yet told apart need one of the columns in
//! which they differ, so the search branches on the pair with the fewest. It tries each size in turn.

use super::plat::{Blocks, Plat};

/// The search gives up after so many comparisons of exponents. A limit on time would make the result
/// depend on the machine.
const MOST_COMPARISONS: usize = 200_000_000;

/// It also stops once it has so many sets.
const MOST_SETS: usize = 100;

pub(super) struct Outcome {
    pub(super) sets: Vec<Vec<usize>>,
    pub(super) at_least: usize,
    pub(super) are_all: bool,
}

/// `known` is a set that will do if the search finds none.
pub(super) fn smallest(plat: &Plat, known: Vec<usize>) -> Outcome {
    let is_tried = vec![false; plat.columns.len()];
    let mut search =
        Search { plat, chosen: Vec::new(), is_tried, sets: Vec::new(), comparisons: 0 };
    let mut at_least = 0;
    let are_all = loop {
        let is_finished = search.extend(&plat.blocks(&[]), at_least).is_some();
        if !is_finished || !search.sets.is_empty() {
            break is_finished;
        }
        at_least += 1;
    };
    let mut sets = if search.sets.is_empty() { vec![known] } else { search.sets };
    sets.iter_mut().for_each(|set| set.sort_unstable());
    sets.sort_unstable();
    Outcome { sets, at_least, are_all }
}

struct Search<'p> {
    plat: &'p Plat,
    chosen: Vec<usize>,
    /// The columns whose sets an earlier branch has found, so that no set is found twice.
    is_tried: Vec<bool>,
    sets: Vec<Vec<usize>>,
    comparisons: usize,
}

impl Search<'_> {
    /// Finds every way to split `blocks` with `more` columns, or gives nothing at a limit.
    fn extend(&mut self, blocks: &Blocks, more: usize) -> Option<()> {
        if self.comparisons > MOST_COMPARISONS || self.sets.len() == MOST_SETS {
            return None;
        }
        if blocks.is_empty() {
            self.sets.push(self.chosen.clone());
            return Some(());
        }
        let differences = self.differences(blocks);
        if self.disjoint(&differences) > more {
            return Some(());
        }
        for &column in &differences[0] {
            self.chosen.push(column);
            self.extend(&self.plat.split(blocks, column), more - 1)?;
            self.chosen.pop();
            self.is_tried[column] = true;
        }
        differences[0].iter().for_each(|&column| self.is_tried[column] = false);
        Some(())
    }

    /// For each two neighbours in a block, the untried columns in which they differ; the fewest first.
    fn differences(&mut self, blocks: &Blocks) -> Vec<Vec<usize>> {
        let columns = || self.plat.columns.iter().enumerate().filter(|(it, _)| !self.is_tried[*it]);
        let differences = |rows: &[usize]| {
            let differing =
                columns().filter(|(_, it)| it.exponents[rows[0]] != it.exponents[rows[1]]);
            differing.map(|(index, _)| index).collect()
        };
        let mut all: Vec<Vec<usize>> =
            blocks.iter().flat_map(|it| it.windows(2)).map(differences).collect();
        all.sort_by_key(Vec::len);
        self.comparisons += all.len() * self.plat.columns.len();
        all
    }

    /// The number of some `differences` that share no column, each of which needs one of its own.
    fn disjoint(&self, differences: &[Vec<usize>]) -> usize {
        let mut is_used = vec![false; self.is_tried.len()];
        let is_new = |columns: &&Vec<usize>| {
            let is_new = columns.iter().all(|&column| !is_used[column]);
            columns.iter().for_each(|&column| is_used[column] |= is_new);
            is_new
        };
        differences.iter().filter(is_new).count()
    }
}
