//! Forms that are right, but in the wrong cell or the wrong row.
//!
//! Only the lemma is trusted here, since a row that has slipped is consistent with nothing else.

use datr_morph::{Alphabet, Word};
use datr_table::{CellId, Entry};
use rustc_hash::FxHashMap;

use super::assessment::Assessment;
use super::index::Index;
use super::paradigms::Paradigm;
use super::{Reason, Suspect};
use crate::numbers::{ln, logistic};
use crate::rank::Rank;

/// The probability of a form, or an ending, that nothing suggests.
pub(super) const UNFORESEEN: f32 = 0.01;

/// The odds that a lexeme's forms are out of order, before any is looked at.
pub(super) const DISORDER: f32 = 0.001;

/// A form belongs where the lemma gives it at least this probability.
const AT_HOME: f32 = 0.3;

/// A form that its lemma does not suggest.
pub(super) struct Stray<'a> {
    lexeme: Rank,
    entry: &'a Entry,
    text: &'a str,
    /// What the lemma does suggest, with probabilities.
    wanted: Vec<(String, f32)>,
}

/// The forms of one lexeme that have changed places, or have moved along its row.
pub(super) fn out_of_place(
    index: &Index,
    paradigm: &Paradigm,
    assessments: &[Assessment],
    alphabet: &Alphabet,
) -> Vec<Suspect> {
    let strays: Vec<usize> = stray_positions(paradigm, assessments).collect();
    let mut vacancies = FxHashMap::<&Word, Vec<(usize, f32)>>::default();
    for &position in &strays {
        for (word, probability) in at_home(&assessments[position]) {
            vacancies.entry(word).or_default().push((position, *probability));
        }
    }
    // Each vacancy takes one form, so that one form copied to several cells is no shift.
    let mut homes = FxHashMap::default();
    for &position in &strays {
        let Some(open) = vacancies.get_mut(&paradigm.forms[position].word) else { continue };
        homes.extend(open.pop().map(|home| (position, home)));
    }
    let is_swap = |(&from, &(to, _)): (&usize, &(usize, f32))| {
        homes.get(&to).is_some_and(|&(back, _)| back == from)
    };
    let are_swaps = homes.iter().all(is_swap);
    if homes.is_empty() || !are_swaps && homes.len() < 3 {
        return Vec::new();
    }
    let gains = strays.iter().filter_map(|it| Some(ln(homes.get(it)?.1 / UNFORESEEN)));
    // A shift pushes one form out. More forms without a home point to another class instead.
    let homeless = if are_swaps { 0 } else { (strays.len() - homes.len()).saturating_sub(1) };
    let confidence = logistic(ln(DISORDER) + gains.sum::<f32>() + homeless as f32 * ln(UNFORESEEN));
    let arrivals: FxHashMap<_, _> = homes.iter().map(|(&from, &(to, _))| (to, from)).collect();
    let suspect = |&position: &usize| {
        let home = homes.get(&position).map(|it| index.cell_name(paradigm.entries[it.0].cell));
        let expected = match arrivals.get(&position) {
            Some(&from) => paradigm.forms[from].text.to_owned(),
            None if home.is_some() => alphabet.write(&assessments[position].from_lemma[0].0),
            None => return None,
        };
        let reason = if are_swaps { Reason::Swapped(home?) } else { Reason::Shifted(home) };
        let entry = (paradigm.rank, paradigm.entries[position]);
        Some(index.suspect(entry, expected, confidence, reason))
    };
    strays.iter().filter_map(suspect).collect()
}

pub(super) fn strays<'a>(
    paradigm: &Paradigm<'a>,
    assessments: &[Assessment],
    alphabet: &Alphabet,
) -> Vec<Stray<'a>> {
    let stray = |at: usize| Stray {
        lexeme: paradigm.rank,
        entry: paradigm.entries[at],
        text: paradigm.forms[at].text,
        wanted: at_home(&assessments[at]).map(|(it, odds)| (alphabet.write(it), *odds)).collect(),
    };
    stray_positions(paradigm, assessments).map(stray).collect()
}

/// The strays that another lemma wants in the same cell, where that has a stray too.
pub(super) fn of_other_lexemes(index: &Index, strays: &[Vec<Stray>]) -> Vec<Suspect> {
    let mut vacancies = FxHashMap::<(CellId, &str), (Rank, f32)>::default();
    for Stray { lexeme, entry, wanted, .. } in strays.iter().flatten() {
        vacancies.extend(wanted.iter().map(|(it, odds)| ((entry.cell, &**it), (*lexeme, *odds))));
    }
    let suspect = |stray: &Stray| {
        let &(owner, probability) = vacancies.get(&(stray.entry.cell, stray.text))?;
        // Another spelling of the lemma may well share its forms, as may a suppletive word.
        let lemma = &index.lexeme(owner).lemma;
        if index.lexeme(owner).forms(stray.entry.cell).any(|form| form == stray.text) {
            return None;
        }
        let confidence = probability / (probability + UNFORESEEN);
        let (expected, reason) = (stray.wanted.first()?, Reason::OtherLexeme(lemma.to_string()));
        Some(index.suspect((stray.lexeme, stray.entry), expected.0.clone(), confidence, reason))
    };
    strays.iter().flatten().filter_map(suspect).collect()
}

/// The forms for whose cell the lemma suggests something, but not them.
fn stray_positions(paradigm: &Paradigm, assessments: &[Assessment]) -> impl Iterator<Item = usize> {
    (0..assessments.len()).filter(|&at| {
        let variants = paradigm.variants(paradigm.forms[at].cell);
        let is_there = |(word, _): &(Word, f32)| variants.iter().any(|it| it.word == *word);
        at_home(&assessments[at]).next().is_some()
            && !assessments[at].from_lemma.iter().any(is_there)
    })
}

fn at_home(assessment: &Assessment) -> impl Iterator<Item = &(Word, f32)> {
    assessment.from_lemma.iter().take_while(|(_, probability)| *probability >= AT_HOME)
}
