//! All that comes between a word's underlying parts and its form: stem patterns and sound rules.

use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use crate::cost::Cost;
use crate::segments::{self, Segments};
use crate::sound_set::Morph;
use crate::transducer::Transducer;
use crate::{Inventory, SoundRule, StemPattern};

/// The stem patterns and the ordered sound rules of a language.
#[derive(Clone, Debug)]
pub struct Phonology {
    pub(crate) inventory: Arc<Inventory>,
    pub(crate) patterns: Arc<[StemPattern]>,
    pub(crate) rules: Vec<Transducer>,
}

/// A form before any pattern or sound rule has applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Underlying<Text> {
    /// What stands before the stem.
    pub prefix: Text,
    /// The position among the [`patterns`](Phonology::patterns) of any that reshapes the stem.
    pub pattern: Option<usize>,
    /// The root, or another stem of the lexeme's own.
    pub stem: Text,
    /// What stands after the stem.
    pub suffix: Text,
}

impl Phonology {
    /// The letters that it knows.
    pub fn inventory(&self) -> &Inventory {
        &self.inventory
    }

    /// The stem patterns.
    pub fn patterns(&self) -> &[StemPattern] {
        &self.patterns
    }

    /// The sound rules, in the order in which they apply.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = &SoundRule> + Clone {
        self.rules.iter().map(|transducer| &transducer.rule)
    }

    /// The description length of the sound rules.
    pub fn cost(&self) -> Cost {
        self.rules().map(|rule| rule.cost(&self.inventory)).sum()
    }

    /// The phonology of the lexemes that are exceptions to one rule.
    #[must_use]
    pub fn without(&self, rule: usize) -> Self {
        let mut others = self.clone();
        others.rules.remove(rule);
        others
    }

    /// The form in NFC, unless the stem is too short for its pattern, or a letter looks like a boundary.
    pub fn spell(&self, form: Underlying<&str>) -> Option<String> {
        let [prefix, mut stem, suffix] = [form.prefix, form.stem, form.suffix].map(|it| self.inventory.read(it));
        if [&prefix, &stem, &suffix].into_iter().flatten().any(|sound| sound.is_boundary()) {
            return None;
        }
        if let Some(pattern) = form.pattern {
            stem = self.patterns.get(pattern)?.apply(&self.inventory, &stem)?;
        }
        let mut word = segments::join([&prefix, &stem, &suffix]);
        self.apply(&mut word, ..);
        let sounds = Morph::from_iter(word.iter().map(|it| it.sound).filter(|it| !it.is_boundary()));
        let text = self.inventory.write(&sounds);
        Some(if unicode_normalization::is_nfc(&text) { text } else { text.nfc().collect() })
    }

    /// Applies some of the rules.
    #[inline]
    pub(crate) fn apply(
        &self,
        word: &mut Segments,
        rules: impl std::slice::SliceIndex<[Transducer], Output = [Transducer]>,
    ) {
        self.rules[rules].iter().for_each(|rule| _ = rule.apply(word));
    }
}
