//! What it takes to give the lexemes of a distribution their stems, where each cell already asks
//! for some alternant.

use smallvec::SmallVec;

use super::distribution::{Distribution, Stem, Stems, Users};
use super::fallbacks::Fallbacks;
use super::space::StemSpace;
use crate::classes::{Alternant, MOST_ALTERNANTS};
use crate::slots::StemSentences;

/// The stem of each alternant that some cell asks for, in order.
pub(super) type Needs = SmallVec<[(Alternant, Stem); MOST_ALTERNANTS]>;

/// A way to have each cell ask for its stem.
#[derive(Default)]
pub(super) struct Fit {
    /// What each cell asks for, if its stem is known.
    pub(super) alternants: Vec<Option<Alternant>>,
    /// The sentences that say so, where that is not inherited.
    pub(super) sentences: usize,
    /// How many stems beside the root must be stated.
    pub(super) stated: usize,
    /// How many of those no cell asked for before.
    pub(super) added: usize,
}

/// For each of the alternants `asked`, the stem that most of its cells have.
pub(super) fn needs(stems: &Stems, asked: &[Alternant]) -> Needs {
    let mut counts = [[0_u32; MOST_ALTERNANTS]; MOST_ALTERNANTS];
    let mut needs = [None::<Stem>; MOST_ALTERNANTS];
    for (stem, alternant) in stems.iter().zip(asked) {
        let Some(stem) = *stem else { continue };
        let (counts, need) = (&mut counts[alternant.index()], &mut needs[alternant.index()]);
        counts[usize::from(stem)] += 1;
        if need.is_none_or(|it| counts[usize::from(stem)] > counts[usize::from(it)]) {
            *need = Some(stem);
        }
    }
    (0..).map(Alternant::new).zip(needs).filter_map(|(it, stem)| Some((it, stem?))).collect()
}

/// The alternants that cells ask for, and how those fall back.
pub(super) struct Base<'b> {
    pub(super) asked: &'b [Alternant],
    pub(super) fallbacks: &'b Fallbacks,
    /// The first alternant that is free for a stem which no cell asks for.
    pub(super) first_free: usize,
}

impl StemSpace {
    /// What the top class asks for.
    pub(super) fn base(&self) -> Base<'_> {
        Base { asked: &self.of_cell, fallbacks: &self.fallbacks, first_free: self.zones }
    }
}

impl Base<'_> {
    /// The fit with which `distribution` takes the fewest sentences, after their number.
    pub(super) fn best_fit(
        &self,
        distribution: &Distribution,
        counter: &mut StemSentences,
    ) -> (usize, Fit) {
        let Distribution { stems, users, all } = distribution;
        let fits = self.fits(stems, counter).into_iter().map(|it| (it.size(*all, users.len()), it));
        fits.min_by_key(|it| it.0).unwrap_or_default()
    }

    /// The fit that changes the fewest cells, and any in which fewer stems are stated, as each has
    /// just one alternant.
    pub(super) fn fits(&self, stems: &Stems, counter: &mut StemSentences) -> SmallVec<[Fit; 2]> {
        let all = needs(stems, self.asked);
        let mut firsts = self.fallbacks.stated(&all);
        let mut fits = SmallVec::from_iter([self.fit(stems, all, counter)]);
        let (count, mut seen) = (firsts.len(), [false; MOST_ALTERNANTS]);
        firsts.retain(|it| !std::mem::replace(&mut seen[usize::from(it.1)], true));
        if firsts.len() < count {
            fits.push(self.fit(stems, Needs::from_slice(&firsts), counter));
        }
        fits
    }

    /// The fit in which cells ask only for the alternants of `needs`, or else for a new one.
    fn fit(&self, stems: &Stems, mut needs: Needs, counter: &mut StemSentences) -> Fit {
        let (given, mut free) =
            (needs.len(), (self.first_free..MOST_ALTERNANTS).map(Alternant::new));
        let mut alternant = |stem: Stem, asked: Alternant| {
            if self.fallbacks.value(&needs, asked) == Some(stem) {
                return asked;
            }
            needs.iter().find(|it| it.1 == stem).map(|it| it.0).unwrap_or_else(|| {
                let new = free.next().inspect(|&new| needs.push((new, stem)));
                new.unwrap_or(asked)
            })
        };
        let cells = stems.iter().zip(self.asked);
        let alternants =
            Vec::from_iter(cells.map(|(stem, &asked)| Some(alternant((*stem)?, asked))));
        let wanted = || alternants.iter().copied().zip(self.asked.iter().copied());
        let is_inherited = wanted().all(|(wanted, asked)| wanted.is_none_or(|it| it == asked));
        Fit {
            sentences: if is_inherited { 0 } else { counter.count(wanted()) },
            stated: self.fallbacks.stated(&needs).len().saturating_sub(1),
            added: needs.len() - given,
            alternants,
        }
    }
}

impl Fit {
    /// The sentences that it takes for `users`, if each says which cells differ, or if that is said
    /// once and named in so many `classes`.
    pub(super) fn size(&self, users: Users, classes: usize) -> usize {
        let each = users.lexemes * self.sentences
            + users.alternations * (self.stated - self.added.min(self.stated));
        each.min(self.sentences + classes + users.alternations * self.stated)
    }
}
