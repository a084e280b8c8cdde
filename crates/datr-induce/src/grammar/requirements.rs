//! What each class requires of its node: for each path, every right side that would be correct.

use smallvec::smallvec;

use super::referrals::{self, Values};
use super::{Grammar, PathId, Paths, Requirement, Right};
use crate::classes::{Affixes, Class, Classes, Exponent, Outcome};
use crate::corpus::{Cell, Corpus, Gaps};
use crate::cost::{self, Cost};
use crate::slots::{Position, Template};
use crate::stem_space::StemSpace;

/// The penalty for leaving out what one member has: a little less than a sentence, so that it is
/// stated on that lexeme unless a default serves it together with others.
const LEFT_TO_A_LEXEME: Cost = cost::SENTENCE * 9 / 10;

/// The penalty for leaving out what a class has, which is more than any sentence costs.
pub(super) const OF_A_CLASS: Cost = 20 * cost::SENTENCE;

/// What `outcome` makes of the path of a slot, if it bears on that slot.
pub(crate) fn conditional_value<'a>(
    template: &Template,
    paths: &Paths,
    slot: usize,
    outcome: Outcome<'a>,
) -> Option<Right<'a>> {
    let suffixes = template.at(Position::Suffix);
    match outcome {
        Outcome::Cell(source) => paths.of_slot(slot, source).map(Right::Referral),
        Outcome::Ending(ending) if slot + 1 == suffixes.end => Some(Right::Text(ending)),
        Outcome::Ending(_) => suffixes.contains(&slot).then_some(Right::Text("")),
    }
}

/// The requirements of the first `count` classes, each sorted by path.
pub(super) fn of_classes<'a>(
    (corpus, classes, template): (&Corpus<'a>, &Classes<'a>, &Template<'a>),
    grammar: &Grammar<'a>,
    count: usize,
) -> Vec<Vec<Requirement<'a>>> {
    let paths = &grammar.paths;
    let values = |class| {
        paths
            .all()
            .iter()
            .map(|path| literal(corpus, classes, template, class, paths.place(path)))
            .collect()
    };
    let values: Vec<Values> = (0..count).map(values).collect();
    let is_eligible = |path: PathId| {
        let (tier, cell) = paths.place(path);
        let is_affix = tier
            .map_or(template.is_empty(), |slot| template.slots[slot].position != Position::Stem);
        is_affix && !classes.conditions.contains_key(&cell)
    };
    let referrals = match grammar.design.refers {
        true => referrals::propose(
            paths,
            &values[..classes.main],
            &Vec::from_iter(paths.all().iter().map(is_eligible)),
        ),
        false => vec![Vec::new(); paths.len()],
    };
    let of_class = |(class, values): (&Class<'a>, &Values<'a>)| {
        let requirement = |(path, value): (PathId, &Option<Right<'a>>)| {
            let (value, (tier, cell)) = (value.as_ref()?, paths.place(path));
            let exponent = class.cells[cell].as_ref()?;
            let has_value = |other: PathId| values[other].as_ref() == Some(value);
            let holds = |right: &&Right<'a>| match right.target(paths, path) {
                Some(target) => has_value(target),
                None => **right == *value,
            };
            let mut rights = smallvec![value.clone()];
            rights.extend(referrals[path].iter().filter(holds).cloned());
            let is_built = Affixes::of(&exponent.pattern).is_some();
            match (tier, classes.conditions.get(&cell)) {
                (None, _) if Some(cell) == corpus.lemma => {
                    let is_lemma = |it: &Exponent<'a>| {
                        (it.support > 0 || corpus.gaps == Gaps::Predicted)
                            && (it.pattern == exponent.pattern || it.has_affixes_of(exponent))
                    };
                    let cited = grammar
                        .citation
                        .filter(|&it| class.cells[it].as_ref().is_some_and(is_lemma));
                    // Only the form of a cell brings a particle along.
                    if cited.is_some() && corpus.particles.is_some() {
                        rights.clear();
                    }
                    rights.extend(cited.map(|it| Right::Referral(paths.of_form(it))));
                }
                (None, _) if is_built && template.cells.binary_search(&cell).is_ok() => {
                    let has_prefix = !exponent.pattern[0].has_prefix()
                        || !template.at(Position::Prefix).is_empty();
                    rights.extend(has_prefix.then_some(Right::Template));
                }
                (Some(slot), Some(condition)) => {
                    let outcomes = condition
                        .outcomes
                        .values()
                        .map(|&it| conditional_value(template, paths, slot, it));
                    if let Some(outcomes) = outcomes.collect::<Option<Vec<_>>>() {
                        let makes_no_difference = outcomes.iter().all(|it| holds(&it));
                        if exponent.is_conditional && !makes_no_difference {
                            rights.clear();
                        }
                        rights.extend(
                            (exponent.is_conditional || makes_no_difference)
                                .then_some(Right::Conditional(path)),
                        );
                    }
                }
                (None | Some(_), _) => {}
            }
            let is_stem = tier.is_some_and(|slot| template.slots[slot].position == Position::Stem);
            let support = if is_stem { exponent.alternant_support } else { exponent.support };
            let is_general =
                support > 1 || 2 * support > class.members || corpus.gaps == Gaps::Predicted;
            let penalty = if is_general { OF_A_CLASS } else { LEFT_TO_A_LEXEME };
            Some(Requirement { path, depth: paths.key(path).len(), rights, penalty })
        };
        PathId::enumerate(values).filter_map(requirement).collect()
    };
    classes.all.iter().zip(&values).map(of_class).collect()
}

/// That each cell ask for the alternant of its zone, sorted by path.
pub(super) fn of_top<'a>(
    grammar: &Grammar<'a>,
    template: &Template,
    space: &StemSpace,
) -> Vec<Requirement<'a>> {
    let requirement = |(&cell, &zone): (&Cell, _)| {
        let path = grammar.paths.of_slot(template.at(Position::Stem).start, cell)?;
        Some(Requirement {
            penalty: OF_A_CLASS,
            ..grammar.strictly(path, smallvec![Right::Stem(zone)])
        })
    };
    let zones = template.cells.iter().zip(&space.of_cell).filter(|_| space.zones > 1);
    let mut requirements = Vec::from_iter(zones.filter_map(requirement));
    requirements.sort_by_key(|it| it.path);
    requirements
}

/// What a class has at a path, spelt out, if its members bear that out.
fn literal<'a>(
    corpus: &Corpus,
    classes: &Classes<'a>,
    template: &Template<'a>,
    class: usize,
    (tier, cell): (Option<usize>, Cell),
) -> Option<Right<'a>> {
    let exponent = classes.all[class].cells.get(cell.index())?.as_ref()?;
    match tier.map(|slot| &template.slots[slot]) {
        None => (exponent.support > 0 || corpus.gaps == Gaps::Predicted)
            .then(|| Right::Forms(exponent.pattern.clone())),
        Some(slot) if slot.position == Position::Stem => Affixes::of(&exponent.pattern)
            .filter(|_| exponent.alternant_support > 0)
            .map(|(_, alternant)| Right::Stem(alternant)),
        Some(slot) => slot.affixes[class][cell].map(Right::Text),
    }
}

/// The first cell in which four lexemes in five have their lemma.
pub(super) fn citation_cell(corpus: &Corpus) -> Option<Cell> {
    let (lemma, mut counts) = (corpus.lemma?, vec![0_usize; corpus.inflected]);
    let sample = corpus.lexemes.iter().step_by(corpus.lexemes.len().div_ceil(5_000));
    for lexeme in sample.clone() {
        let Some((lemma, forms)) = lexeme.written().split_last().filter(|it| it.0.cell == lemma)
        else {
            continue;
        };
        forms
            .iter()
            .filter(|form| form.variants == lemma.variants)
            .for_each(|form| counts[form.cell] += 1);
    }
    let most =
        counts.iter().copied().max().filter(|most| 5 * most >= 4 * sample.clone().count())?;
    counts.iter().position(|&count| count >= most - most / 20).map(Cell::new)
}
