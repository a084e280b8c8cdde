//! A class as a flat table: what most of its members have in each cell.

use super::departures::Departures;
use super::{Affixes, Alternant, Conditions, Outcome, Pattern};
use crate::corpus::{Cell, Lexeme};
use crate::cost::Cost;
use crate::tally::commonest;

#[derive(Clone, Debug)]
pub(crate) struct Class<'a> {
    /// What it has in each cell, if any lexeme has told.
    pub(crate) cells: Vec<Option<Exponent<'a>>>,
    /// How many stem alternants it numbers.
    pub(crate) alternants: usize,
    pub(crate) members: usize,
}

/// How a class marks one cell.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Exponent<'a> {
    pub(crate) pattern: Pattern<'a>,
    /// Whether the cell's condition takes the place of the pattern.
    pub(crate) is_conditional: bool,
    /// How many members have it. With none, it is only a guess from the class that this one left.
    pub(crate) support: usize,
    /// How many members with several stems bear out its alternant.
    pub(crate) alternant_support: usize,
}

impl Exponent<'_> {
    /// Whether the two differ at most in their stem alternant.
    pub(crate) fn has_affixes_of(&self, other: &Self) -> bool {
        let pair = Affixes::of(&self.pattern).zip(Affixes::of(&other.pattern));
        pair.is_some_and(|((a, _), (b, _))| (a.prefix, a.suffix) == (b.prefix, b.suffix))
    }
}

impl<'a> Class<'a> {
    /// The pattern that the class gives `lexeme` in `cell`.
    pub(super) fn pattern(
        &self,
        conditions: &Conditions<'a>,
        lexeme: &Lexeme,
        cell: Cell,
    ) -> Option<Pattern<'a>> {
        let own = &self.cells[cell].as_ref()?.pattern;
        Some(match self.outcome(conditions, lexeme, cell) {
            Some(Outcome::Cell(source)) => self.cells[source].as_ref()?.pattern.clone(),
            Some(Outcome::Ending(suffix)) => {
                own.iter().map(|&it| Affixes { suffix, ..it }).collect()
            }
            None => own.clone(),
        })
    }

    /// The cell from which a condition has `lexeme` take its form in `cell`.
    pub(super) fn source(
        &self,
        conditions: &Conditions<'a>,
        lexeme: &Lexeme,
        cell: Cell,
    ) -> Option<Cell> {
        match self.outcome(conditions, lexeme, cell)? {
            Outcome::Cell(source) => Some(source),
            Outcome::Ending(_) => None,
        }
    }

    #[inline]
    fn outcome(
        &self,
        conditions: &Conditions<'a>,
        lexeme: &Lexeme,
        cell: Cell,
    ) -> Option<Outcome<'a>> {
        self.cells[cell]
            .as_ref()
            .filter(|it| it.is_conditional)
            .and_then(|_| conditions.get(&cell)?.outcome(lexeme))
    }

    /// About what the sentences would cost by which it differs from `parent`, if that is below `limit`.
    pub(super) fn distance(&self, parent: &Self, limit: Cost) -> Cost {
        let mut departures = Departures::new(self.used_alternants().next().is_some());
        for (own, other) in self.cells.iter().zip(&parent.cells) {
            let Some(own) = own.as_ref().filter(|own| own.support > 0) else { continue };
            let is_same = |other: &Exponent<'a>| {
                own.is_conditional && other.is_conditional
                    || own.pattern == other.pattern
                    || own.alternant_support == 0 && own.has_affixes_of(other)
            };
            if !other.as_ref().is_some_and(is_same) {
                departures.add(&own.pattern, other.as_ref().map(|it| &it.pattern[..]));
            }
            if departures.cost() >= limit {
                return limit;
            }
        }
        departures.cost()
    }

    pub(super) fn patterns(&self) -> impl Iterator<Item = Option<&Pattern<'a>>> {
        self.cells.iter().map(|it| it.as_ref().map(|it| &it.pattern))
    }

    /// The class with what it does not know taken from `voted`.
    pub(super) fn completed_by(&self, voted: Self) -> Self {
        let complete =
            |(own, voted): (&Option<Exponent<'a>>, Option<Exponent<'a>>)| match (own, voted) {
                (Some(own), _) if own.support > 0 => Some(own.clone()),
                (_, voted) => voted,
            };
        let mut class =
            Self { cells: self.cells.iter().zip(voted.cells).map(complete).collect(), ..*self };
        class.alternants = class.used_alternants().max().map_or(1, |highest| highest.index() + 1);
        class
    }

    /// Numbers the alternants in use from 0 without gaps. A stem that most cells have becomes the
    /// root, unless the lexemes `have_roots` already.
    pub(super) fn with_alternants_closed_up(mut self, have_roots: bool) -> Self {
        let mut used: Vec<Alternant> = self.used_alternants().collect();
        let main = commonest(used.iter().map(|&it| (it, 1)))
            .filter(|it| !have_roots && 3 * it.1 > 2 * used.len());
        used.sort_unstable();
        used.dedup();
        if let Some(place) = main.and_then(|(main, _)| used.binary_search(&main).ok()) {
            used.swap(0, place);
        }
        for affixes in self.cells.iter_mut().flatten().flat_map(|it| &mut it.pattern) {
            affixes.alternant = affixes
                .alternant
                .and_then(|alternant| used.iter().position(|&it| it == alternant))
                .map(Alternant::new);
        }
        Self { alternants: used.len().max(1), ..self }
    }

    fn used_alternants(&self) -> impl Iterator<Item = Alternant> {
        self.patterns().flatten().flatten().filter_map(|affixes| affixes.alternant)
    }
}
