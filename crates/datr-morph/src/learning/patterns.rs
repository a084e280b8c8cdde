//! Finding the stem patterns that recur: those that different roots show in one cell, between the
//! same affixes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::descriptions;
use super::lexemes::{Form, Word, find};
use super::model::{Class, Exponent};
use crate::cost::{self, Cost};
use crate::sound_set::Morph;
use crate::{Inventory, Phonology, StemPattern, edits};

/// How many words propose patterns, and how many patterns are then tried on all.
const MOST_PROPOSERS: usize = 100;
const MOST_PATTERNS: usize = 96;

/// How many words have each exponent in each cell.
pub(super) type Counts = FxHashMap<(usize, Exponent), usize>;

/// A root, with the exponents that would give each form from it.
type Reading = (Morph, Vec<Vec<Exponent>>);

/// What the words are with patterns.
pub(super) struct Patterned {
    pub(super) patterns: Vec<StemPattern>,
    pub(super) counts: Counts,
    /// The root and the exponents of each word.
    pub(super) words: Vec<(Morph, Class)>,
}

/// The patterns that several words need, if there are any. They are sought in some forms of the
/// `words`, and then counted in the `whole` of them.
pub(super) fn find_all(
    plain: &Phonology,
    [words, whole]: [&[Word]; 2],
    cells: usize,
) -> Option<Patterned> {
    let mut phonology =
        Phonology { patterns: proposals(&plain.inventory, words).into(), ..plain.clone() };
    // The count is rounded, so that one more word seldom raises the bar.
    let least = (words.len().next_power_of_two() / 64).max(2);
    loop {
        if phonology.patterns.is_empty() {
            return None;
        }
        let (_, analyses) = phonology.choose_patterns(words, cells);
        let mut users = vec![0; phonology.patterns.len()];
        for (_, class) in &analyses {
            let used = BTreeSet::from_iter(class.iter().flatten().filter_map(|it| it.pattern));
            used.into_iter().for_each(|pattern| users[pattern] += 1);
        }
        let needed = phonology.patterns.iter().zip(users).filter(|(_, users)| *users >= least);
        let patterns = Vec::from_iter(needed.map(|(pattern, _)| pattern.clone()));
        if patterns.len() == phonology.patterns.len() {
            let (counts, analyses) = phonology.choose_patterns(whole, cells);
            return Some(Patterned { patterns, counts, words: analyses });
        }
        phonology.patterns = patterns.into();
    }
}

/// The patterns of forms that do not simply hold their root, the commonest first.
fn proposals(inventory: &Inventory, words: &[Word]) -> Vec<StemPattern> {
    let of_word = |word: &Word| {
        let mut found = BTreeSet::new();
        for root in word.roots(inventory) {
            for Form { cell, sounds } in &word.forms {
                found.extend(
                    descriptions::all(inventory, &root, sounds).into_iter().map(|it| (*cell, it)),
                );
            }
        }
        found
    };
    let found: Vec<_> = words[..words.len().min(MOST_PROPOSERS)].par_iter().map(of_word).collect();
    let mut counts = FxHashMap::<_, usize>::default();
    found.iter().flatten().for_each(|it| *counts.entry(it).or_default() += 1);
    let mut most = BTreeMap::<&StemPattern, usize>::new();
    for ((_, (_, pattern, _)), count) in counts.into_iter().filter(|it| it.1 > 1) {
        let most = most.entry(pattern).or_default();
        *most = count.max(*most);
    }
    let mut patterns = Vec::from_iter(most);
    patterns.sort_by_key(|(pattern, count)| (Reverse(*count), pattern.cost()));
    patterns.into_iter().take(MOST_PATTERNS).map(|(pattern, _)| pattern.clone()).collect()
}

impl Phonology {
    /// Gives each word the root and the exponents that most other words could share.
    fn choose_patterns(&self, words: &[Word], cells: usize) -> (Counts, Vec<(Morph, Class)>) {
        let readings = |word: &Word| {
            Vec::from_iter(word.roots(&self.inventory).into_iter().map(|root| {
                let stems = self.stems(&root);
                let exponents = word
                    .forms
                    .iter()
                    .map(|form| Vec::from_iter(self.exponents(&stems, &form.sounds)));
                (root, Vec::from_iter(exponents))
            }))
        };
        let readings: Vec<_> = words.par_iter().map(readings).collect();
        let mut counts = Counts::default();
        for (word, readings) in words.iter().zip(&readings) {
            for (index, form) in word.forms.iter().enumerate() {
                for exponent in BTreeSet::from_iter(readings.iter().flat_map(|it| &it.1[index])) {
                    *counts.entry((form.cell, exponent.clone())).or_default() += 1;
                }
            }
        }
        let choose = |(word, readings): (&Word, Vec<Reading>)| {
            let scored = readings.into_iter().map(|(root, exponents)| {
                let (mut class, mut score) = (vec![None; cells], 0);
                for (form, exponents) in word.forms.iter().zip(exponents) {
                    let best = likeliest(&counts, form.cell, exponents);
                    score += best.as_ref().map_or(0, |it| likelihood(&counts, form.cell, it));
                    class[form.cell] = Some(best.unwrap_or_else(|| self.cut(&root, form)));
                }
                (Reverse(score), (root, class))
            });
            scored.min_by_key(|it| it.0).map(|it| it.1).unwrap_or_default()
        };
        let analyses = words.par_iter().zip(readings).map(choose).collect();
        (counts, analyses)
    }

    /// The root, and what each pattern makes of it.
    pub(super) fn stems(&self, root: &Morph) -> Vec<(Option<usize>, Morph)> {
        let stem = |(index, pattern): (usize, &StemPattern)| {
            let has_vowel = || root.iter().any(|&it| self.inventory.vowels().contains(it));
            let pattern = Some(pattern).filter(|it| !it.takes_radicals || !has_vowel())?;
            Some((Some(index), self.inventory.composed(&pattern.apply(&self.inventory, root)?)))
        };
        [(None, root.clone())]
            .into_iter()
            .chain(self.patterns.iter().enumerate().filter_map(stem))
            .collect()
    }

    /// Each exponent that gives `form` from one of `stems` without any sound rule.
    pub(super) fn exponents(
        &self,
        stems: &[(Option<usize>, Morph)],
        form: &Morph,
    ) -> impl Iterator<Item = Exponent> {
        stems.iter().filter_map(|(pattern, stem)| {
            let (prefix, rest) = form.split_at(find(form, stem)?);
            let suffix = Some(&rest[stem.len()..])
                .filter(|it| it.first().is_none_or(|&it| !self.inventory.is_accent(it)))?;
            Some(Exponent { prefix: prefix.into(), pattern: *pattern, suffix: suffix.into() })
        })
    }
}

/// The first of the `exponents` that most words have in `cell`.
pub(super) fn likeliest(
    counts: &Counts,
    cell: usize,
    exponents: impl IntoIterator<Item = Exponent>,
) -> Option<Exponent> {
    exponents.into_iter().min_by_key(|it| Reverse(likelihood(counts, cell, it)))
}

/// A pattern must serve clearly more words than plain affixes would.
fn likelihood(counts: &Counts, cell: usize, exponent: &Exponent) -> Cost {
    let count = counts.get(&(cell, exponent.clone())).copied().unwrap_or(0);
    cost::shared(cost::LINE, count.max(1)) - exponent.pattern.map_or(0, |_| cost::LINE / 4)
}

impl Word {
    /// What its root might be, if patterns hide some of it: what the forms share, stretched to the
    /// ends of the last form or given its onset, and with or without accents.
    pub(super) fn roots(&self, inventory: &Inventory) -> Vec<Morph> {
        let mut roots = vec![self.root.clone()];
        let holder = self
            .forms
            .iter()
            .rev()
            .find_map(|form| Some((&form.sounds, find(&form.sounds, &self.root)?)));
        if let Some((form, start)) = holder {
            let consonant =
                |from: usize| (from..form.len()).find(|&it| !inventory.vowels().contains(form[it]));
            let end = start + self.root.len();
            let ends = [end, consonant(end).map_or(end, |it| it + 1), form.len()];
            roots.extend(
                [start, 0]
                    .into_iter()
                    .flat_map(|start| ends.map(|end| Morph::from_slice(&form[start..end]))),
            );
            // Every form may have an infix, after which they share the rest.
            let is_shared = |&from: &usize| {
                self.forms.iter().all(|it| find(&it.sounds, &form[from..end]).is_some())
            };
            let rest = (start..end).find(is_shared).unwrap_or(start);
            let onset = form[..rest].iter().take_while(|&&it| !inventory.vowels().contains(it));
            roots.push(onset.chain(&form[rest..end]).copied().collect());
        }
        roots.extend(Vec::from_iter(roots.iter().map(|root| inventory.toneless(root))));
        roots.extend(
            Some(edits::radicals(inventory, self.forms.iter().map(|it| &it.sounds[..])))
                .filter(|it| it.len() > 1),
        );
        let mut seen = BTreeSet::new();
        roots.retain(|root| !root.is_empty() && seen.insert(root.clone()));
        roots
    }
}
