//! Carrying a rule over to the sounds of which the words say nothing.

use super::lexemes::{Form, Word};
use super::model::{Entry, Model, WordFaults};
use crate::segments::{Part, Segment};
use crate::{Inventory, Output, Sound, SoundChange, SoundRule, SoundSet};

impl Model {
    /// Gives each rule the changes that are just like two of its own, where no form is the worse.
    pub(super) fn generalise(&mut self, words: &[Word]) {
        let faults: Vec<WordFaults> = self.faults(words);
        for index in 0..self.phonology.rules.len() {
            let rule = &self.phonology.rules[index].rule;
            // New words bring new sounds only in their stems.
            let analogues = if self.changes_stems(index, words) {
                analogues(self.phonology.inventory(), rule)
            } else {
                Vec::new()
            };
            for change in analogues {
                let old = self.phonology.rules[index].clone();
                let mut wider = old.rule.clone();
                wider.changes.push(change);
                wider.changes.sort_unstable();
                self.phonology.rules[index] = wider.into();
                if self.faults(words) != faults {
                    self.phonology.rules[index] = old;
                }
            }
        }
    }

    fn changes_stems(&self, rule: usize, words: &[Word]) -> bool {
        let stem = |word: &[Segment]| {
            Vec::from_iter(word.iter().filter(|it| it.part == Part::Stem).map(|it| it.sound))
        };
        let changes = |Entry { class, root }: &Entry, form: &Form| {
            let Some(exponent) = &self.classes[*class][form.cell] else { return false };
            let mut word = self.phonology.join(exponent, root);
            self.phonology.apply(&mut word, ..rule);
            let before = stem(&word);
            self.phonology.rules[rule].apply(&mut word) && stem(&word) != before
        };
        self.entries
            .iter()
            .zip(words)
            .any(|(entry, word)| word.forms.iter().any(|form| changes(entry, form)))
    }
}

/// The changes that would complete a natural class of inputs.
fn analogues(inventory: &Inventory, rule: &SoundRule) -> Vec<SoundChange> {
    let inputs = rule.inputs();
    let classes = inventory
        .classes
        .iter()
        .map(|class| class.members)
        .filter(|&it| inputs.without(it).is_empty());
    let class = classes
        .filter(|it| {
            inputs.len() > 1 && it.intersection(inventory.attested).len() <= 2 * inputs.len()
        })
        .min_by_key(|it| it.len())
        .unwrap_or_default();
    let shift = |input: Sound, output: Sound| {
        let [old, new] = [input, output].map(|it| inventory.features(it));
        (old.without(new), new.without(old))
    };
    let analogue = |input: Sound| {
        let parallels = inventory.attested.iter().filter(|&output| {
            rule.changes.iter().any(|it| match it.input.zip(Some(it.output)) {
                Some((old, Output::Sound(new))) => {
                    output != input
                        && shift(old, new) == shift(input, output)
                        && shift(old, new) != Default::default()
                }
                _ => false,
            })
        });
        let is_uniform = rule.changes.iter().all(|it| it.output == rule.changes[0].output);
        let uniform =
            Some(rule.changes[0].output).filter(|&it| is_uniform && it != Output::Sound(input));
        let output = uniform.or_else(|| {
            parallels.min_by_key(|&it| inventory.distance(input, it)).map(Output::Sound)
        })?;
        Some(SoundChange { input: Some(input), output })
    };
    let others: SoundSet = class.intersection(inventory.attested).without(inputs);
    others.iter().filter_map(analogue).collect()
}
