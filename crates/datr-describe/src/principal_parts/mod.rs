//! Static principal parts (Finkel and Stump): the fewest cells whose exponents, in every lexeme,
//! tell the exponents of all the other cells.

mod plat;
mod search;

use self::plat::Plat;
use crate::{CellId, Words};

/// The smallest sets of principal parts.
#[derive(Clone, Debug)]
pub struct PrincipalParts {
    /// How many lexemes they are for: those that fill all of [`cells`](Self::cells).
    pub lexemes: usize,
    /// How many cells they predict.
    pub cells: usize,
    /// How many different rows of exponents those lexemes have.
    pub microclasses: usize,
    /// How many cells differ in how they sort the lexemes. The first of each kind stands for all.
    pub distillations: usize,
    /// Sets of one size, at least one. In the first, the most telling cells come first.
    pub sets: Vec<Vec<CellId>>,
    /// For each cell of the first set, how many lexemes it and those before it predict wholly, if
    /// the commonest microclass that fits is chosen.
    pub predicted: Vec<usize>,
    /// No set is smaller than this, which is the size of the sets unless the search gave up.
    pub at_least: usize,
    /// Whether there is no other set of that size.
    pub are_all: bool,
}

impl PrincipalParts {
    pub(crate) fn of(words: &Words) -> Option<Self> {
        let plat = Plat::of(words)?;
        let all = Vec::from_iter(0..plat.columns.len());
        let (greedy, _) = plat.most_telling_first(&all);
        let search::Outcome { mut sets, at_least, are_all } =
            search::smallest(&plat, plat.without_needless(greedy));
        let (first, predicted) = plat.most_telling_first(&sets[0]);
        sets[0] = first;
        let cells = |set: Vec<usize>| set.into_iter().map(|it| plat.columns[it].cell).collect();
        Some(Self {
            lexemes: plat.sizes.iter().sum(),
            cells: plat.cells,
            microclasses: plat.sizes.len(),
            distillations: plat.columns.len(),
            sets: sets.into_iter().map(cells).collect(),
            predicted,
            at_least,
            are_all,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_stem_may_be_broken_and_stand_anywhere() {
        let rows = [["taktub", "kotob"], ["tatruk", "torok"], ["tajlis", "jolos"]];
        let parts = PrincipalParts::of(&Words::of_rows(&rows.map(Vec::from))).unwrap();
        assert_eq!((parts.microclasses, parts.sets), (2, vec![vec![CellId(0)]]));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_sets_are_those_that_trying_every_subset_finds(endings in vec(vec(0..3u8, 6), 2..14)) {
            // No letter is in two cells' endings, so the stem is plain.
            let form = |(cell, ending): (u8, &u8)| format!("stem{}", char::from(b'A' + 3 * cell + ending));
            let rows: Vec<Vec<_>> = endings.iter().map(|row| (0..).zip(row).map(form).collect()).collect();
            let kinds = |cells: &[usize]| {
                BTreeSet::from_iter(endings.iter().map(|row| Vec::from_iter(cells.iter().map(|&it| row[it])))).len()
            };
            let subsets = (0..64).map(|bits| Vec::from_iter((0..6).filter(|it| bits >> it & 1 == 1)));
            let is_first_of_kind = |&b: &usize| (0..b).all(|a| kinds(&[a, b]) > kinds(&[a]).min(kinds(&[b])));
            let mut sets: BTreeSet<_> = subsets.filter(|it| kinds(it) == kinds(&[0, 1, 2, 3, 4, 5])).collect();
            let least = sets.iter().map(Vec::len).min().unwrap();
            sets.retain(|set| set.len() == least && set.iter().all(is_first_of_kind));

            let mut parts = PrincipalParts::of(&Words::of_rows(&rows)).unwrap();
            parts.sets[0].sort_unstable();
            prop_assert_eq!((parts.at_least, parts.are_all), (least, true));
            let ids = |set: Vec<usize>| Vec::from_iter(set.into_iter().map(CellId));
            prop_assert_eq!(parts.sets, Vec::from_iter(sets.into_iter().map(ids)));
            prop_assert!(parts.predicted.last().is_none_or(|&last| last == rows.len()));
        }
    }
}
