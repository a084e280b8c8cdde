//! Making a class of its members: each cell gets the pattern that most of them have.

use std::borrow::Cow;

use super::pattern::{Affixes, Alternant, Pattern};
use super::{Analysis, Class, Conditions, Exponent, Outcome};
use crate::corpus::{Cell, Lexeme};
use crate::tally::commonest;

/// A paradigm, as analysed under the class.
#[derive(Clone, Copy)]
pub(super) struct Voter<'v, 'a> {
    pub(super) lexeme: &'v Lexeme<'a>,
    pub(super) analysis: &'v Analysis<'a>,
    pub(super) weight: usize,
}

/// The class of `voters`. It keeps what `old` has where they tie, or say nothing.
pub(super) fn vote<'a>(
    old: &Class<'a>,
    conditions: &Conditions<'a>,
    voters: &[Voter<'_, 'a>],
) -> Class<'a> {
    let mut patterns = vec![Vec::new(); old.cells.len()];
    for voter in voters {
        for (form, pattern) in voter.lexeme.forms.iter().zip(&voter.analysis.patterns) {
            patterns[form.cell].push((voter, pattern));
        }
    }
    let members = voters.iter().map(|voter| voter.weight).sum();
    let exponent = |(old, patterns): (&Option<Exponent<'a>>, &Vec<_>)| {
        elect(old.as_ref(), patterns)
            .or_else(|| Some(Exponent { support: 0, alternant_support: 0, ..old.clone()? }))
    };
    let mut class = Class {
        cells: old.cells.iter().zip(&patterns).map(exponent).collect(),
        alternants: 0,
        members,
    };
    for (&cell, condition) in conditions {
        let holds = |(voter, pattern): &&(&Voter, &Pattern)| match condition.outcome(voter.lexeme) {
            Some(Outcome::Cell(source)) => is_copy(&class, voter, cell, source),
            Some(Outcome::Ending(ending)) => {
                Affixes::of(pattern).is_some_and(|(it, _)| it.suffix == ending)
            }
            None => false,
        };
        let support: usize =
            patterns[cell].iter().filter(holds).map(|(voter, _)| voter.weight).sum();
        // On a tie the condition wins, so that it also holds for a kind of word not yet seen.
        if let Some(exponent) = class.cells[cell].as_mut().filter(|_| !patterns[cell].is_empty()) {
            exponent.is_conditional = support >= exponent.support;
            exponent.support = exponent.support.max(support);
        }
    }
    class
}

fn elect<'a>(
    old: Option<&Exponent<'a>>,
    patterns: &[(&Voter<'_, 'a>, &Pattern<'a>)],
) -> Option<Exponent<'a>> {
    // Affixes and alternants are elected apart, since any alternant suits a word with one stem.
    fn without_alternant<'p, 'a>(pattern: &'p Pattern<'a>) -> Cow<'p, [Affixes<'a>]> {
        match Affixes::of(pattern) {
            Some((_, Alternant::ROOT)) | None => Cow::Borrowed(pattern),
            Some((affixes, _)) => {
                Cow::Owned(vec![Affixes { alternant: Some(Alternant::ROOT), ..affixes }])
            }
        }
    }
    let votes = patterns.iter().map(|(voter, pattern)| (without_alternant(pattern), voter.weight));
    let incumbent = old.map(|old| (without_alternant(&old.pattern), 0));
    let (winner, support) = commonest(incumbent.into_iter().chain(votes)).filter(|it| it.1 > 0)?;
    let mut pattern = Pattern::from_slice(&winner);

    let old_alternant = old
        .and_then(|old| Affixes::of(&old.pattern))
        .map_or(Alternant::ROOT, |(_, alternant)| alternant);
    let alternating = patterns.iter().filter(|(voter, _)| voter.analysis.stems.has_others());
    let alternant = |(voter, pattern): &(&Voter, &Pattern)| {
        let (stems, (_, alternant)) = (&voter.analysis.stems, Affixes::of(pattern)?);
        Some((
            if stems.get(alternant) == stems.get(old_alternant) {
                old_alternant
            } else {
                alternant
            },
            voter.weight,
        ))
    };
    let elected =
        commonest([(old_alternant, 0)].into_iter().chain(alternating.filter_map(alternant)));
    let is_unanimous =
        |count: usize| patterns.iter().map(|(voter, _)| voter.weight).sum::<usize>() == count;
    let (alternant, alternant_support): (Alternant, _) = elected
        .filter(|&(_, count)| count > 1 || is_unanimous(count))
        .unwrap_or((old_alternant, 0));
    if Affixes::of(&pattern).is_some() {
        pattern[0].alternant = Some(alternant);
    }
    Some(Exponent { pattern, support, alternant_support, is_conditional: false })
}

/// Whether the voter has in `cell` the form that it has, or would have, in `source`.
fn is_copy(class: &Class, voter: &Voter, cell: Cell, source: Cell) -> bool {
    let Some(form) = voter.lexeme.form(cell) else { return false };
    match voter.lexeme.form(source) {
        Some(source) => source.variants == form.variants,
        None => class.cells[source]
            .as_ref()
            .is_some_and(|it| voter.analysis.stems.give(&it.pattern, &form.variants)),
    }
}
