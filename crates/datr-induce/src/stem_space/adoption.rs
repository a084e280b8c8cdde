//! Giving each class the alternants of the space, or others where its members are better off so.

use super::distribution::{Distribution, Users};
use super::fit::Base;
use super::space::StemSpace;
use crate::classes::{Affixes, Alternant, Class, Exponent};
use crate::corpus::Cell;
use crate::slots::StemSentences;

/// How many of the commonest distributions of a class are counted, and how many it might take.
const MOST_COUNTED: usize = 32;
const MOST_MODELS: usize = 4;

impl StemSpace {
    /// What the `cells` of a class should ask for, given the distributions that its members have.
    pub(super) fn alternants_for(
        &self,
        members: &[(&Distribution, Users)],
        counter: &mut StemSentences,
    ) -> Vec<Alternant> {
        let top = self.base();
        let mut rivals = vec![(0, self.of_cell.clone())];
        for (model, _) in members.iter().take(MOST_MODELS).filter(|it| it.1.lexemes > 1) {
            for fit in top.fits(&model.stems, counter).iter().filter(|it| it.sentences > 0) {
                let asked = fit.alternants.iter().zip(&self.of_cell);
                rivals.push((fit.sentences, asked.map(|(own, &top)| own.unwrap_or(top)).collect()));
            }
        }
        let size = |(own, asked): &(usize, Vec<Alternant>)| {
            let first_free = asked.iter().map(|it| it.index() + 1).fold(self.zones, usize::max);
            let base = Base { asked, first_free, ..top };
            let size = |(it, users): &(&Distribution, Users)| {
                base.fits(&it.stems, counter).iter().map(|fit| fit.size(*users, 1)).min()
            };
            own + members.iter().take(MOST_COUNTED).filter_map(size).sum::<usize>()
        };
        rivals.into_iter().min_by_key(size).map(|it| it.1).unwrap_or_default()
    }
}

/// `class` with the alternants that are `asked` for in `cells`, as so many members bear out.
pub(super) fn restated<'a>(
    class: &Class<'a>,
    (cells, asked): (&[Cell], &[Alternant]),
    support: usize,
) -> Class<'a> {
    let singles = Vec::from_iter(cells.iter().zip(asked).filter_map(|(&cell, &asked)| {
        Some((Affixes::of(&class.cells[cell].as_ref()?.pattern)?.0, asked))
    }));
    // The lemma and the variants of a cell have no slots, and go like the forms that are nearest.
    let like = |affixes: Affixes| {
        let same_stem = || singles.iter().filter(|it| it.0.alternant == affixes.alternant);
        let nearest = same_stem().find(|it| it.0 == affixes).or_else(|| same_stem().next());
        nearest.map_or(Alternant::ROOT, |it| it.1)
    };
    let exponent = |(cell, old): (Cell, &Option<Exponent<'a>>)| {
        let mut new = Exponent { alternant_support: support, ..old.clone()? };
        let own = cells.binary_search(&cell).ok().filter(|_| new.pattern.len() == 1);
        for affixes in &mut new.pattern {
            let alternant = own.map_or_else(|| like(*affixes), |place| asked[place]);
            affixes.alternant = affixes.alternant.and(Some(alternant));
        }
        new.pattern.sort_unstable();
        Some(new)
    };
    Class {
        cells: Cell::enumerate(&class.cells).map(exponent).collect(),
        alternants: asked.iter().map(|it| it.index() + 1).max().unwrap_or(1),
        members: class.members,
    }
}
