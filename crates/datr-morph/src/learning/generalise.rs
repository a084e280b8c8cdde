//! Carrying a rule over to the sounds of which the words say nothing.

use super::lexemes::Word;
use super::model::Model;
use crate::segments::{Part, Segment};
use crate::transducer::Transducer;
use crate::{Inventory, Output, Sound, SoundChange, SoundRule, SoundSet};

impl Model {
    /// Gives each rule the simplest class of inputs that leaves all `words` as they are.
    pub(super) fn generalise(&mut self, words: &[Word]) {
        for index in 0..self.phonology.rules.len() {
            let (inventory, rule) = (self.phonology.inventory(), &self.phonology.rules[index].rule);
            let (inputs, mut analogues) = (rule.inputs(), analogues(inventory, rule));
            if analogues.is_empty() {
                continue;
            }
            let changed = self.changed_by(with_changes(rule, &analogues).into(), index, words);
            // New words bring new sounds only in their stems.
            if changed.iter().any(|it| it.part == Part::Stem && inputs.contains(it.sound)) {
                let spared =
                    changed.iter().map(|it| it.sound).collect::<SoundSet>().without(inputs);
                let class = inventory.simplest_set(inputs, spared);
                analogues.retain(|it| it.input.is_some_and(|it| class.contains(it)));
                self.phonology.rules[index] = with_changes(rule, &analogues).into();
            }
        }
    }

    /// What `rule` would change in `words` after the first `level` rules.
    fn changed_by(&self, rule: Transducer, level: usize, words: &[Word]) -> Vec<Segment> {
        let mut changed = Vec::new();
        for (entry, word) in self.entries.iter().zip(words) {
            let class = &self.classes[entry.class];
            for exponent in word.forms.iter().filter_map(|form| class[form.cell].as_ref()) {
                let mut before = self.phonology.join(exponent, &entry.root);
                self.phonology.apply(&mut before, ..level);
                let mut after = before.clone();
                if rule.apply(&mut after) {
                    changed.extend(before.into_iter().filter(|it| !after.contains(it)));
                }
            }
        }
        changed
    }
}

fn with_changes(rule: &SoundRule, changes: &[SoundChange]) -> SoundRule {
    let mut wider = rule.clone();
    wider.changes.extend_from_slice(changes);
    wider.changes.sort_unstable();
    wider
}

/// The changes of other sounds that are just like two of the rule's own.
fn analogues(inventory: &Inventory, rule: &SoundRule) -> Vec<SoundChange> {
    // Where a rule does several things, two sounds may share their output by chance.
    let is_merger = rule.mergers().len() == 1;
    let is_borne_out = |new: &SoundChange| {
        let models = rule.changes.iter().filter(|old| (old.output == new.output) == is_merger);
        models.filter(|old| old.is_parallel(*new, inventory)).count() > 1
    };
    let analogue = |input: Sound| {
        let attested = inventory.attested.iter().filter(|_| inventory.attested.contains(input));
        let outputs = [rule.changes[0].output].into_iter().chain(attested.map(Output::Sound));
        let outputs = outputs.filter(|&it| it != Output::Sound(input));
        outputs.map(|output| SoundChange { input: Some(input), output }).find(is_borne_out)
    };
    inventory
        .all()
        .without(rule.inputs())
        .iter()
        .chain([Sound::RARE])
        .filter_map(analogue)
        .collect()
}
