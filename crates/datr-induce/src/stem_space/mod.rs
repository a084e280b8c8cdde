//! The stem space of a part of speech, after Bonami and Boyé: which cells go together in their stem.
//!
//! The cells fall into *zones*, each of which asks for one stem alternant, and the top class says so
//! for all words. Each alternant falls back on another, and in the end on the root. So a word states
//! only the stems that differ, and needs no class to say where they go.

mod adoption;
mod distribution;
mod fallbacks;
mod fit;
mod space;
mod zoning;

use std::cmp::Reverse;

use self::distribution::Distribution;
pub(crate) use self::fallbacks::Fallbacks;
pub(crate) use self::space::StemSpace;
use crate::classes::{Alternant, Classes};
use crate::corpus::Corpus;
use crate::slots::{StemSentences, Template};

/// How many of the commonest shared distributions shape the space, and about how many cells they
/// have in all.
const MOST_COUNTED: usize = 128;
const MOST_CELLS: usize = 8_000;

impl<'a> Classes<'a> {
    /// The same classes with their stems in one space, if `template` has slots. The stem's slot gets
    /// the order that suits it.
    pub(crate) fn in_stem_space(
        &self,
        corpus: &Corpus<'a>,
        template: &mut Template,
    ) -> Option<Self> {
        if template.is_empty() {
            return None;
        }
        let distributions = Distribution::all(corpus, self, &template.cells);
        let most = MOST_COUNTED.min(MOST_CELLS.div_ceil(template.cells.len()));
        // One odd word could otherwise move the zones, and with them the stems of all others.
        let shared = distributions.partition_point(|it| it.all.lexemes > 1);
        let commonest = &distributions[..shared.min(most)];
        // The first node is the top class, which at first has one stem in all cells.
        let top = vec![Some(Alternant::ROOT); template.cells.len()];
        let own = commonest
            .iter()
            .map(|it| it.stems.iter().map(|it| it.map(|it| Alternant::new(it.into()))).collect());
        template.reorder_stems(corpus, [top].into_iter().chain(own));

        let mut counter = StemSentences::new(corpus, template)?;
        let space = zoning::best(commonest, (template.cells.len(), self.all.len()), &mut counter);
        let mut members = vec![Vec::new(); self.all.len()];
        for it in &distributions {
            it.users.iter().for_each(|(&class, &users)| members[class].push((it, users)));
        }
        let restated = self.all.iter().zip(members).map(|(class, mut members)| {
            members.sort_by_key(|it| Reverse(it.1.lexemes));
            let asked = space.alternants_for(&members, &mut counter);
            let support = members.iter().map(|it| it.1.lexemes).sum();
            adoption::restated(class, (&template.cells, &asked), support)
        });
        let restated = restated.collect();

        let top = space.of_cell.iter().copied().map(Some).collect();
        let own = commonest.iter().map(|it| space.base().best_fit(it, &mut counter).1.alternants);
        template.reorder_stems(corpus, Vec::from_iter([top].into_iter().chain(own)).into_iter());
        Some(self.restated(restated, space))
    }
}
