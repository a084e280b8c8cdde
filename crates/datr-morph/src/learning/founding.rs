//! The classes that a search starts from.
//!
//! Only classes that differ widely are kept apart. Twins, such as those that harmony makes, must be
//! one class with faults, or nothing would point to the rule.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::lexemes::Word;
use super::model::{Class, Entry, Model, WordFaults, count};
use crate::Phonology;
use crate::cost::Cost;

/// How many of the commonest sets of affixes may found a class.
const MOST_FOUNDERS: usize = 10;

/// A class with fewer members would hide exceptions that rules might explain.
const LEAST_MEMBERS: usize = 4;

#[derive(Clone)]
struct Founded {
    model: Model,
    faults: Vec<WordFaults>,
}

/// Up to `most` models that differ in their first class, the one with the fewest faults first.
/// `own` has the exponents that each word's forms suggest.
pub(super) fn models(phonology: &Phonology, words: &[Word], own: Vec<Class>, most: usize) -> Vec<Model> {
    let mut counts = IndexMap::<Class, usize>::new();
    own.into_iter().for_each(|class| *counts.entry(class).or_default() += 1);
    let support = |class: &Class, count: usize| Reverse(count * class.iter().flatten().count());
    counts.sort_by(|a, x, b, y| support(a, *x).cmp(&support(b, *y)).then_with(|| a.cmp(b)));
    let founders = Vec::from_iter(counts.into_keys().take(MOST_FOUNDERS));

    let alone = |class: Class| {
        let entries = words.iter().map(|word| Entry { class: 0, root: word.root.clone() }).collect();
        let mut model = Model { phonology: phonology.clone(), classes: vec![class], entries };
        model.fit_roots(words);
        Founded { faults: model.faults(words), model }
    };
    let mut rivals: Vec<Founded> = founders.into_par_iter().map(alone).collect();
    rivals.sort_by_cached_key(|it| (0..words.len()).map(|word| it.misfit(words, word)).sum::<usize>());
    let with_others = |first: &Founded| {
        let mut best = (first.model.cost(words, &first.faults), first.clone());
        while let Some(joined) =
            rivals.iter().filter_map(|it| best.1.joined(it, words)).min_by_key(|it| it.0).filter(|it| it.0 < best.0)
        {
            best = joined;
        }
        let mut model = best.1.model;
        model.fit_exponents(words);
        model.fit_roots(words);
        model
    };
    let mut models = Vec::<Model>::new();
    for first in &rivals {
        let model = (models.len() < most).then(|| with_others(first));
        models.extend(model.filter(|new| models.iter().all(|it| it.classes != new.classes)));
    }
    models
}

impl Founded {
    /// A word's faults, and the forms of which its class knows nothing.
    fn misfit(&self, words: &[Word], word: usize) -> usize {
        let class = &self.model.classes[self.model.entries[word].class];
        count(&self.faults[word]) + words[word].forms.iter().filter(|it| class[it.cell].is_none()).count()
    }

    /// The model with the class of `rival` too, for the words that it suits far better.
    fn joined(&self, rival: &Self, words: &[Word]) -> Option<(Cost, Self)> {
        let gains = |&word: &usize| 2 * rival.misfit(words, word) < self.misfit(words, word);
        let gainers = Some(Vec::from_iter((0..words.len()).filter(gains))).filter(|it| it.len() >= LEAST_MEMBERS)?;
        let mut joined = self.clone();
        for word in gainers {
            let root = rival.model.entries[word].root.clone();
            joined.model.entries[word] = Entry { class: self.model.classes.len(), root };
            joined.faults[word] = rival.faults[word].clone();
        }
        joined.model.classes.push(rival.model.classes[0].clone());
        Some((joined.model.cost(words, &joined.faults), joined))
    }
}
