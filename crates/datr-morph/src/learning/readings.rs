//! Other readings of the same forms, in which another variant of each root or affix underlies it.
//!
//! Without a rule, *muš, muža* is as well served by either stem. Only one of them leads to a rule
//! that holds, so rules are sought under several.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::faults::Fault;
use super::lexemes::Word;
use super::model::{Exponent, Model, WordFaults};
use crate::segments::Part;

impl Model {
    /// Up to `count` models, in each of which the roots are as they show in one cell. They take
    /// what stands between them and an affix if they `grow`.
    pub(super) fn with_roots_of_cells(
        &self,
        words: &[Word],
        faults: &[WordFaults],
        (count, grow): (usize, bool),
    ) -> Vec<Self> {
        let mut changes = BTreeMap::<usize, Vec<_>>::new();
        for (index, (entry, (word, faults))) in
            self.entries.iter().zip(words.iter().zip(faults)).enumerate()
        {
            for (form, faults) in word.forms.iter().zip(faults).filter(|(_, it)| !it.is_empty()) {
                let exponent = self.classes[entry.class][form.cell].as_ref();
                let Some(exponent) = exponent.filter(|it| it.pattern.is_none()) else { continue };
                let [_, root, _] = self.phonology.mended(exponent, &entry.root, faults, grow);
                if root != entry.root && !root.is_empty() {
                    changes.entry(form.cell).or_default().push((index, root));
                }
            }
        }
        let mut open = Vec::from_iter(changes.into_values().map(|all| (all.len(), all)));
        let mut readings = Vec::new();
        // The cell that brings the most roots that no reading has yet.
        while let Some(best) = (0..open.len()).min_by_key(|&it| Reverse(open[it].0)) {
            let (new, changes) = open.remove(best);
            if new == 0 || readings.len() == count {
                break;
            }
            for (new, others) in &mut open {
                *new =
                    others.iter().filter(|it| changes.binary_search(it).is_err()).count().min(*new);
            }
            let mut reading = self.clone();
            changes.into_iter().for_each(|(word, root)| reading.entries[word].root = root);
            readings.push(reading);
        }
        readings
    }

    /// Up to `count` models, in each of which a class's affixes are as some of its members have them.
    pub(super) fn with_affixes_of_words(
        &self,
        words: &[Word],
        faults: &[WordFaults],
        count: usize,
    ) -> Vec<Self> {
        let mut kinds = BTreeMap::<(usize, Vec<(usize, Exponent)>), usize>::new();
        for (entry, (word, faults)) in self.entries.iter().zip(words.iter().zip(faults)) {
            let is_in_affix = |fault: &Fault| fault.part != Part::Stem;
            let wrong = word.forms.iter().zip(faults).filter(|(_, it)| it.iter().any(is_in_affix));
            let own = Vec::from_iter(wrong.filter_map(|(form, faults)| {
                let exponent = self.classes[entry.class][form.cell].as_ref()?;
                Some((form.cell, self.phonology.own_exponent(exponent, &entry.root, form, faults)))
            }));
            if !own.is_empty() {
                *kinds.entry((entry.class, own)).or_default() += 1;
            }
        }
        let mut kinds = Vec::from_iter(kinds);
        kinds.sort_by_key(|(_, members)| Reverse(*members));
        let reading = |((class, own), _): ((usize, Vec<(usize, Exponent)>), _)| {
            let mut reading = self.clone();
            own.into_iter()
                .for_each(|(cell, exponent)| reading.classes[class][cell] = Some(exponent));
            reading
        };
        kinds.into_iter().take(count).map(reading).collect()
    }
}
