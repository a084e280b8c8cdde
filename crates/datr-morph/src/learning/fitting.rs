//! Choosing the roots, affixes and classes that leave the fewest faults under given rules.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::lexemes::{Form, Word};
use super::model::{Class, Entry, Exponent, Model, WordFaults, count};
use crate::Phonology;
use crate::segments::Part;
use crate::sound_set::Morph;
use crate::underlying::climb;

/// An affix is judged by this many members of its class.
const MOST_MEMBERS: usize = 64;

const MOST_TURNS: usize = 3;

impl Phonology {
    /// The best root for `word` in `class` that is reached from `start`, with its faults.
    pub(super) fn fit_root(&self, class: &Class, word: &Word, start: Morph) -> (Morph, usize) {
        let forms =
            || word.forms.iter().filter_map(|form| Some((class[form.cell].as_ref()?, form)));
        let variants = |root: &Morph| {
            let mut variants = Vec::new();
            for (exponent, form) in forms().filter(|(it, _)| it.pattern.is_none()) {
                let faults = self.faults(exponent, root, form);
                if faults.iter().any(|it| it.part == Part::Stem || it.is_at_boundary) {
                    let [_, stem, _] = self.mended(exponent, root, &faults, true);
                    variants.extend((!variants.contains(&stem)).then_some(stem));
                }
            }
            variants
        };
        climb(&self.inventory, start, variants, |root, limit| match root.is_empty() {
            true => usize::MAX,
            false => count_up_to(
                limit,
                forms().map(|(exponent, form)| self.faults(exponent, root, form).len()),
            ),
        })
    }

    /// The class and root with which `word` has the fewest faults, starting from any of `roots`.
    pub(super) fn fit(&self, classes: &[Class], word: &Word, roots: &[Morph]) -> (Entry, usize) {
        let mut best = (Entry { class: 0, root: word.root.clone() }, usize::MAX);
        for (index, class) in classes.iter().enumerate() {
            let faults = |root: &&Morph| count(&self.word_faults(class, root, word));
            let start =
                if let [only] = roots { Some(only) } else { roots.iter().min_by_key(faults) };
            let (root, faults) = self.fit_root(class, word, start.unwrap_or(&word.root).clone());
            let faults = faults
                .saturating_add(word.forms.iter().filter(|it| class[it.cell].is_none()).count());
            if faults < best.1 {
                best = (Entry { class: index, root }, faults);
            }
            if faults == 0 {
                break;
            }
        }
        best
    }

    /// `exponent` as it would be before harmony.
    pub(super) fn deep(&self, exponent: &Exponent) -> Exponent {
        let deep = |affix: &Morph| affix.iter().map(|&it| self.before_harmony(it)).collect();
        Exponent {
            prefix: deep(&exponent.prefix),
            pattern: exponent.pattern,
            suffix: deep(&exponent.suffix),
        }
    }

    /// `exponent` as it was before harmony, if that serves `members` as well. Twins then agree.
    fn deepened(&self, exponent: Exponent, members: &[(&Morph, &Form)]) -> Exponent {
        let deep = self.deep(&exponent);
        let faults = |it: &Exponent| {
            members.iter().map(|(root, form)| self.faults(it, root, form).len()).sum::<usize>()
        };
        if deep != exponent && faults(&deep) <= faults(&exponent) { deep } else { exponent }
    }

    /// The best affixes for some roots and their forms that are reached from `exponent`.
    fn fit_exponent(&self, mut exponent: Exponent, members: &[(&Morph, &Form)]) -> Exponent {
        for part in [Part::Suffix, Part::Prefix] {
            let with = |affix: &Morph| match part {
                Part::Prefix => Exponent { prefix: affix.clone(), ..exponent.clone() },
                Part::Stem | Part::Suffix => Exponent { suffix: affix.clone(), ..exponent.clone() },
            };
            let variants = |affix: &Morph| {
                let (exponent, mut counts) = (with(affix), BTreeMap::<Morph, usize>::new());
                for (root, form) in members {
                    let faults = self.faults(&exponent, root, form);
                    if faults.iter().any(|it| it.part == part) {
                        let Exponent { prefix, suffix, .. } =
                            self.own_exponent(&exponent, root, form, &faults);
                        *counts
                            .entry(if part == Part::Prefix { prefix } else { suffix })
                            .or_default() += 1;
                    }
                }
                // What few members have could not outdo the affix in hand.
                let mut variants =
                    Vec::from_iter(counts.into_iter().filter(|it| 16 * it.1 > members.len()));
                variants.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
                variants.into_iter().map(|(variant, _)| variant).collect()
            };
            let faults = |affix: &Morph, limit: usize| {
                let exponent = with(affix);
                count_up_to(
                    limit,
                    members.iter().map(|(root, form)| self.faults(&exponent, root, form).len()),
                )
            };
            let start = if part == Part::Prefix { &exponent.prefix } else { &exponent.suffix };
            exponent = with(&climb(&self.inventory, start.clone(), variants, faults).0);
        }
        exponent
    }
}

impl Model {
    /// Fits roots and affixes in turn, until neither changes the other.
    pub(super) fn settle(&mut self, words: &[Word]) {
        for _ in 0..MOST_TURNS {
            self.fit_roots(words);
            let before = self.classes.clone();
            self.fit_exponents(words);
            if self.classes == before {
                break;
            }
        }
    }

    pub(super) fn fit_roots(&mut self, words: &[Word]) {
        self.entries.par_iter_mut().zip(words).for_each(|(Entry { class, root }, word)| {
            *root = self.phonology.fit_root(&self.classes[*class], word, std::mem::take(root)).0;
        });
    }

    /// Takes back each of the `old` exponents that leaves no more `faults` than the one in hand.
    pub(super) fn restore_exponents(
        &mut self,
        old: &[Class],
        words: &[Word],
        faults: &mut [WordFaults],
    ) {
        for (index, (class, old)) in self.classes.iter_mut().zip(old).enumerate() {
            for (cell, (exponent, old)) in class.iter_mut().zip(old).enumerate() {
                let Some(old) = old.as_ref().filter(|_| old != exponent) else { continue };
                let members = self
                    .entries
                    .iter()
                    .zip(words)
                    .enumerate()
                    .filter(|(_, it)| it.0.class == index);
                let before = Vec::from_iter(members.filter_map(|(member, (entry, word))| {
                    let form = word.position(cell)?;
                    Some((member, form, self.phonology.faults(old, &entry.root, &word.forms[form])))
                }));
                let now: usize =
                    before.iter().map(|&(member, form, _)| faults[member][form].len()).sum();
                if before.iter().map(|it| it.2.len()).sum::<usize>() <= now {
                    *exponent = Some(old.clone());
                    before.into_iter().for_each(|(member, form, it)| faults[member][form] = it);
                }
            }
        }
    }

    /// Also gives each class the cells that it lacks and its members have.
    pub(super) fn fit_exponents(&mut self, words: &[Word]) {
        for (index, class) in self.classes.iter_mut().enumerate() {
            let mut members = vec![Vec::new(); class.len()];
            for (entry, word) in self.entries.iter().zip(words).filter(|(it, _)| it.class == index)
            {
                word.forms.iter().for_each(|form| members[form.cell].push((&entry.root, form)));
            }
            class.par_iter_mut().zip(members).for_each(|(exponent, mut members)| {
                members.truncate(MOST_MEMBERS);
                let Some((root, form)) = members.first() else { return };
                let start = exponent.take().unwrap_or_else(|| self.phonology.cut(root, form));
                *exponent = Some(
                    self.phonology.fit_exponent(self.phonology.deepened(start, &members), &members),
                );
            });
        }
    }
}

/// The sum of `counts`, or some number from `limit` on if it is as great.
fn count_up_to(limit: usize, mut counts: impl Iterator<Item = usize>) -> usize {
    counts.try_fold(0, |sum, count| Some(sum + count).filter(|&it| it < limit)).unwrap_or(limit)
}
