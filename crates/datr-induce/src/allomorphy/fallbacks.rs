//! Which stem stands for an alternant that a lexeme does not state.
//!
//! The path of an alternant extends that of its fallback, so the longest match does the rest:
//! `<root alt>` also answers `<root alt alt2>`.

use std::collections::BTreeSet;

use super::sites::{Allomorphs, changing_part};
use crate::Notation;
use crate::classes::{Alternant, MOST_ALTERNANTS};

/// For each alternant, an earlier one.
pub(crate) struct Fallbacks([Alternant; MOST_ALTERNANTS]);

impl Fallbacks {
    /// Those that leave least to state of `needs`.
    pub(super) fn choose(notation: Notation, needs: &[Allomorphs]) -> Self {
        // Words with one alternation will share a node, so they count as one.
        let needs = BTreeSet::from_iter(needs.iter().map(|it| changing_part(notation, it)));
        let mut fallbacks = Self([Alternant::ROOT; MOST_ALTERNANTS]);
        for alternant in (2..MOST_ALTERNANTS).map(Alternant::new) {
            let sentences = |&fallback: &Alternant| {
                let differs = |needs: &&Allomorphs| {
                    let own = needs.iter().find(|it| it.0 == alternant);
                    own.is_some_and(|it| it.1 != fallbacks.value(needs, fallback))
                };
                // A longer path must save more than one sentence.
                needs.iter().filter(differs).count() + usize::from(fallback != Alternant::ROOT)
            };
            let best = (0..alternant.index()).map(Alternant::new).min_by_key(sentences);
            fallbacks.0[alternant.index()] = best.unwrap_or(Alternant::ROOT);
        }
        fallbacks
    }

    /// `alternant`, its fallback, and so on to the root.
    pub(crate) fn lineage(&self, alternant: Alternant) -> impl Iterator<Item = Alternant> {
        let next = |&it: &Alternant| (it != Alternant::ROOT).then(|| self.0[it.index()]);
        std::iter::successors(Some(alternant), next)
    }

    /// What `alternant` comes to, where `stated` is stated.
    pub(super) fn value<'a>(&self, stated: &Allomorphs<'a>, alternant: Alternant) -> &'a str {
        let find = |alternant| stated.iter().find(|it| it.0 == alternant);
        self.lineage(alternant).find_map(find).map_or("", |it| it.1)
    }

    /// The root of `needs`, and the others that do not follow from those before them.
    pub(super) fn stated<'a>(&self, needs: &Allomorphs<'a>) -> Allomorphs<'a> {
        let mut stated = Allomorphs::new();
        for &(alternant, text) in needs {
            if stated.is_empty() || self.value(&stated, alternant) != text {
                stated.push((alternant, text));
            }
        }
        stated
    }
}
