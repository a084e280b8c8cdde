//! Finding the conditions that a corpus bears out.

use std::collections::BTreeMap;

use super::conditions::{Condition, Conditions, Outcome};
use super::paradigms::{Paradigm, paradigms};
use super::pattern::Affixes;
use super::twins::witnesses;
use crate::corpus::{Cell, Corpus, Form};
use crate::tally::commonest;

/// An attribute with more values than this tells words apart, and does not sort them into kinds.
const MOST_VALUES: usize = 8;

/// How many paradigms conditions are sought in.
const MOST_PARADIGMS: usize = 2_000;

/// The attributes that sort lexemes into a few kinds.
fn categories(corpus: &Corpus) -> Vec<Cell> {
    let is_category = |&cell: &Cell| {
        let mut values = Vec::new();
        for value in corpus.lexemes.iter().filter_map(|lexeme| lexeme.attribute(cell)) {
            if !values.contains(&value) {
                values.push(value);
            }
            if values.len() > MOST_VALUES {
                return false;
            }
        }
        values.len() > 1 && 2 * values.len() <= corpus.lexemes.len()
    };
    corpus.other_cells().filter(is_category).collect()
}

/// For each category, the conditions that choose among cells, and those that choose among endings.
/// The cells of one set go together, since twin classes merge only once all of them are conditional.
pub(crate) fn propose<'a>(corpus: &Corpus<'a>) -> Vec<Conditions<'a>> {
    let categories = categories(corpus);
    let paradigms = if categories.is_empty() { Vec::new() } else { paradigms(corpus, &categories) };
    let paradigms = &paradigms[..paradigms.len().min(MOST_PARADIGMS)];
    // An attribute that has nothing to do with the forms gains up to about this much by chance.
    let chance = paradigms.iter().map(|it| it.members.len()).sum::<usize>().isqrt();
    let (all, mut proposals) = (Vec::from_iter(paradigms), Vec::new());
    for attribute in categories {
        let witnesses = witnesses(corpus, paradigms, attribute);
        for refers in [true, false] {
            let find = |cell: Cell| {
                let voters = if refers { &witnesses[cell] } else { &all };
                Some((find(corpus, voters, attribute, cell, refers)?, cell))
            };
            let mut found: Vec<_> = corpus.inflected_cells().filter_map(find).collect();
            // If the accusative is the genitive of animates, then the reverse holds too, and less
            // well. No cell may depend on one that is itself conditional.
            found.sort_by_key(|((gain, _), cell)| {
                (std::cmp::Reverse(*gain), std::cmp::Reverse(*cell))
            });
            if found.first().is_none_or(|((gain, _), _)| *gain < chance) {
                continue;
            }
            let mut conditions = Conditions::new();
            for ((_, condition), cell) in found {
                let refers_to = |it: &Condition, cell| {
                    it.outcomes.values().any(|it| *it == Outcome::Cell(cell))
                };
                if !conditions
                    .iter()
                    .any(|(&other, it)| refers_to(it, cell) || refers_to(&condition, other))
                {
                    conditions.insert(cell, condition);
                }
            }
            proposals.push(conditions);
        }
    }
    proposals
}

/// The best condition on one cell, with how many more lexemes it gets right than any one outcome.
fn find<'a>(
    corpus: &Corpus<'a>,
    paradigms: &[&Paradigm<'a>],
    attribute: Cell,
    cell: Cell,
    refers: bool,
) -> Option<(usize, Condition<'a>)> {
    let mut counts = BTreeMap::<&str, BTreeMap<Outcome, usize>>::new();
    let mut all = 0;
    for paradigm in paradigms {
        let lexeme = &corpus.lexemes[paradigm.members[0]];
        let (Some(value), Some(position)) = (lexeme.attribute(attribute), lexeme.position(cell))
        else {
            continue;
        };
        let (counts, form) = (counts.entry(value).or_default(), &lexeme.forms[position]);
        let is_same = |other: &&Form| {
            refers
                && other.cell != cell
                && corpus.is_inflected(other.cell)
                && other.variants == form.variants
        };
        let cells = lexeme.forms.iter().filter(is_same).map(|other| Outcome::Cell(other.cell));
        let ending = Affixes::of(&paradigm.alone.patterns[position]).filter(|_| !refers);
        for outcome in cells.chain(ending.map(|(it, _)| Outcome::Ending(it.suffix))) {
            *counts.entry(outcome).or_default() += paradigm.members.len();
        }
        all += paradigm.members.len();
    }
    // Of cells that are equally often the same, the one that shares most tags.
    let nearness = |outcome: &Outcome| match *outcome {
        Outcome::Cell(other) => {
            corpus.cells[other].iter().filter(|tag| corpus.cells[cell].contains(tag)).count()
        }
        Outcome::Ending(_) => 0,
    };
    let (mut outcomes, mut right) = (BTreeMap::new(), 0);
    for (&value, counts) in &counts {
        let Some((&outcome, count)) =
            counts.iter().rev().max_by_key(|(it, count)| (**count, nearness(it)))
        else {
            continue;
        };
        outcomes.insert(value, outcome);
        right += count;
    }
    let unconditional =
        commonest(counts.values().flatten().map(|(outcome, count)| (outcome, *count)))?.1;
    (right >= unconditional + 2 && 5 * right >= 2 * all)
        .then(|| (right - unconditional, Condition { attribute, outcomes }))
}
