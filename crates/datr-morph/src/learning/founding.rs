//! The classes that a search starts from.
//!
//! Twins, such as those that harmony makes, must be one class with faults, or nothing would point to
//! the rule. Classes that differ widely are kept apart, or their faults would drown that evidence.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;

use super::lexemes::Word;
use super::model::{Class, Entry, Exponent, Model, count};
use crate::{Phonology, Sound};

/// How many of the commonest sets of affixes are tried as the only class.
const MOST_FOUNDERS: usize = 8;

const MOST_CLASSES: usize = 24;

/// A word with no more kinds of fault than this is a twin of its class.
const FEW_KINDS: usize = 3;

/// The words whose own forms suggest the same exponents.
pub(super) struct Group {
    exponents: Class,
    members: Vec<usize>,
}

/// The roots from which a search starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Roots {
    Given,
    Unbroken,
}

/// The groups, the best attested first. `own` has the exponents of each word.
pub(super) fn groups(own: &[Class]) -> Vec<Group> {
    let mut groups = IndexMap::<&Class, Vec<usize>>::new();
    own.iter().enumerate().for_each(|(word, class)| groups.entry(class).or_default().push(word));
    let support =
        |class: &Class, members: &[usize]| Reverse(members.len() * class.iter().flatten().count());
    groups.sort_by(|a, x, b, y| support(a, x).cmp(&support(b, y)).then_with(|| a.cmp(b)));
    groups.into_iter().map(|(class, members)| Group { exponents: class.clone(), members }).collect()
}

/// Up to `most` different models that have one class, the one with the fewest faults first.
pub(super) fn with_one_class(
    phonology: &Phonology,
    words: &[Word],
    groups: &[Group],
    most: usize,
) -> Vec<Model> {
    let mut founders = IndexSet::new();
    for Group { exponents, members } in groups.iter().take(MOST_FOUNDERS) {
        let classes = [exponents.clone()].into_iter().chain(with_longer_roots(exponents));
        founders.extend(classes.map(|it| (it, Roots::Given)));
        let unbroken = with_unbroken_root(phonology, &words[members[0]], exponents);
        founders.extend(
            unbroken.into_iter().flat_map(|it| [(it.clone(), Roots::Given), (it, Roots::Unbroken)]),
        );
    }
    let found = |(class, roots): (Class, Roots)| {
        let root = |word: &Word| match roots {
            Roots::Given => word.root.clone(),
            Roots::Unbroken => word.unbroken_root().unwrap_or(&word.root).into(),
        };
        let entries = words.iter().map(|word| Entry { class: 0, root: root(word) }).collect();
        let mut model = Model { phonology: phonology.clone(), classes: vec![class], entries };
        model.fit_roots(words);
        // The affixes with the fewest faults may hold a sound that many roots end in.
        let unsettled = model.clone();
        model.settle(words);
        [model, unsettled]
            .map(|it| (it.faults(words).iter().map(|it| count(it)).sum::<usize>(), it))
    };
    let mut models: Vec<_> =
        Vec::from_iter(founders).into_par_iter().flat_map_iter(found).collect();
    models.sort_by_key(|(faults, _)| *faults);
    let mut seen = BTreeSet::new();
    models
        .into_iter()
        .map(|it| it.1)
        .filter(|it| seen.insert(it.classes.clone()))
        .take(most)
        .collect()
}

/// The exponents that are left if a sound that alternates at the edge of the root belongs to it.
fn with_longer_roots(class: &Class) -> Option<Class> {
    let all = || class.iter().flatten();
    let (before, after) =
        (all().all(|it| !it.prefix.is_empty()), all().all(|it| !it.suffix.is_empty()));
    let shorter = |Exponent { prefix, pattern, suffix }: &Exponent| Exponent {
        prefix: prefix[..prefix.len() - usize::from(before)].into(),
        pattern: *pattern,
        suffix: suffix[usize::from(after)..].into(),
    };
    (before || after).then(|| class.iter().map(|it| it.as_ref().map(shorter)).collect())
}

/// The exponents of `class` that `word` has round its unbroken root, if that is not its given one.
fn with_unbroken_root(phonology: &Phonology, word: &Word, class: &Class) -> Option<Class> {
    let root = word
        .unbroken_root()
        .filter(|it| **it != *word.root && phonology.patterns.is_empty())?
        .into();
    let mut class = class.clone();
    word.forms.iter().for_each(|form| class[form.cell] = Some(phonology.cut(&root, form)));
    Some(class)
}

/// The model in which each group of several words has a class, unless it is a twin of a larger one.
pub(super) fn with_classes(phonology: &Phonology, words: &[Word], groups: &[Group]) -> Model {
    let entries = words.iter().map(|word| Entry { class: 0, root: word.root.clone() }).collect();
    let mut model = Model { phonology: phonology.clone(), classes: Vec::new(), entries };
    for Group { exponents, members } in groups {
        let word = &words[members[0]];
        let kinds = |class: &Class| {
            let (root, faults) = phonology.fit_root(class, word, word.root.clone());
            let kinds = phonology
                .word_faults(class, &root, word)
                .into_iter()
                .flatten()
                .map(|it| (it.old, it.new));
            (count_kinds(phonology, kinds.collect()), faults)
        };
        let nearest =
            model.classes.par_iter().enumerate().map(|(index, class)| (kinds(class), index)).min();
        let may_found = members.len() > 1 && model.classes.len() < MOST_CLASSES;
        let class = match nearest.filter(|((kinds, _), _)| *kinds <= FEW_KINDS || !may_found) {
            Some((_, class)) => class,
            None => {
                model.classes.push(
                    exponents.iter().map(|it| it.as_ref().map(|it| phonology.deep(it))).collect(),
                );
                model.classes.len() - 1
            }
        };
        members.iter().for_each(|&member| model.entries[member].class = class);
    }
    model.settle(words);
    model
}

/// Harmony changes many vowels, but each in one way, so such changes count as one.
fn count_kinds(phonology: &Phonology, kinds: BTreeSet<(Option<Sound>, Option<Sound>)>) -> usize {
    let is_vowel =
        |sound: &Option<Sound>| sound.is_some_and(|it| phonology.inventory.vowels().contains(it));
    let vowels = BTreeSet::from_iter(
        kinds.iter().filter(|(old, new)| is_vowel(old) && is_vowel(new)).map(|it| it.0),
    );
    kinds.len() - vowels.len().saturating_sub(1)
}
