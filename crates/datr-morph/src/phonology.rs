//! All that comes between a word's underlying parts and its form: stem patterns and sound rules.

use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use crate::cost::Cost;
use crate::segments::{self, Segments};
use crate::sound_set::Morph;
use crate::transducer::Transducer;
use crate::{Inventory, SoundRule, SoundSet, StemPattern, is_in_order};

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

    /// Whether its rules are those of `other`, over the same letters.
    pub fn has_rules_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.inventory, &other.inventory) && self.rules().eq(other.rules())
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

    /// Whether `form` comes out as `surface`. It does not if its stem is too short for its pattern,
    /// if one of its letters looks like a boundary, or if its marks are out of order.
    pub fn gives(&self, form: Underlying<&str>, surface: &str) -> bool {
        if form.pattern.is_none()
            && self.differ_in_stable_letters([form.prefix, form.stem, form.suffix], surface)
        {
            return false;
        }
        let [prefix, stem, suffix] =
            [form.prefix, form.stem, form.suffix].map(|it| self.inventory.read(it));
        if [&prefix, &stem, &suffix].iter().any(|it| it.iter().any(|sound| sound.is_boundary())) {
            return false;
        }
        let reshape = |pattern: usize| self.patterns.get(pattern)?.apply(&self.inventory, &stem);
        let reshaped = form.pattern.map(reshape);
        let Some(reshaped) = reshaped.as_ref().map_or(Some(&stem), Option::as_ref) else {
            return false;
        };
        let is_out_of_order = |it: &&Morph| !is_in_order(&self.inventory.write(it));
        if !self.inventory.pointing().is_empty()
            && [&prefix, &stem, reshaped, &suffix].iter().any(is_out_of_order)
        {
            return false;
        }
        let mut word = segments::join([&prefix, reshaped, &suffix]);
        self.apply(&mut word, ..);
        let sounds = || word.iter().map(|it| it.sound).filter(|it| !it.is_boundary());
        let letters = || sounds().map(|it| self.inventory.letter(it));
        letters().eq(surface.chars())
            || sounds().any(|it| self.inventory.marks.contains(it))
                && letters().nfc().eq(surface.nfc())
    }

    /// Most forms that a search tries are wrong in a letter that no rule reads or writes.
    #[inline]
    fn differ_in_stable_letters(&self, parts: [&str; 3], surface: &str) -> bool {
        let unstable =
            self.rules.iter().fold(SoundSet::default(), |all, rule| all.union(rule.unstable));
        let is_stable = |letter: &char| !unstable.contains(self.inventory.sound(*letter));
        let underlying = parts.iter().rev().flat_map(|part| part.chars().rev());
        unstable.intersection(self.inventory.marks).is_empty()
            && underlying.filter(is_stable).ne(surface.chars().rev().filter(is_stable))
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
