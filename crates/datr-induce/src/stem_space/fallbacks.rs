//! Which stem stands for an alternant that a lexeme does not state.
//!
//! The path of an alternant extends that of its fallback, so the longest match does the rest:
//! `<root for_pst>` also answers `<root for_pst for_ptcp>`.

use smallvec::SmallVec;

use crate::classes::{Alternant, MOST_ALTERNANTS};

/// For each alternant, an earlier one.
#[derive(Clone)]
pub(crate) struct Fallbacks(pub(super) [Alternant; MOST_ALTERNANTS]);

impl Default for Fallbacks {
    fn default() -> Self {
        Self([Alternant::ROOT; MOST_ALTERNANTS])
    }
}

impl Fallbacks {
    /// `alternant`, its fallback, and so on to the root.
    pub(crate) fn lineage(&self, alternant: Alternant) -> impl Iterator<Item = Alternant> {
        let next = |&it: &Alternant| (it != Alternant::ROOT).then(|| self.0[it.index()]);
        std::iter::successors(Some(alternant), next)
    }

    /// What `alternant` comes to, where `stated` is stated.
    pub(crate) fn value<T: Copy>(
        &self,
        stated: &[(Alternant, T)],
        alternant: Alternant,
    ) -> Option<T> {
        let find = |alternant| stated.iter().find(|it| it.0 == alternant);
        self.lineage(alternant).find_map(find).map(|it| it.1)
    }

    /// Those of `needs`, which are sorted, that do not follow from the ones before them.
    pub(crate) fn stated<T: Copy + PartialEq>(
        &self,
        needs: &[(Alternant, T)],
    ) -> SmallVec<[(Alternant, T); 3]> {
        let mut stated = SmallVec::new();
        for &(alternant, stem) in needs {
            if self.value(&stated, alternant) != Some(stem) {
                stated.push((alternant, stem));
            }
        }
        stated
    }
}
