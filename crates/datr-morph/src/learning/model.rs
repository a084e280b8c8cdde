//! A lexicon reduced to what bears on sounds: a few flat classes, and a root for each word.
//!
//! What a word's class and the rules get wrong are its *faults*. A grammar would state them in
//! subclasses and exceptions, so they are what a rule can save.

use rustc_hash::FxHashMap;

use super::faults::{self, Fault, Faults};
use super::lexemes::{Form, Word, find};
use crate::cost::{self, Cost};
use crate::segments::{self, Morphs, Part, Segments};
use crate::sound_set::Morph;
use crate::{Output, Phonology, Sound};

#[derive(Clone, Debug)]
pub(super) struct Model {
    pub(super) phonology: Phonology,
    pub(super) classes: Vec<Class>,
    /// One for each word.
    pub(super) entries: Vec<Entry>,
}

/// An exponent for each cell that any member has told of.
pub(super) type Class = Vec<Option<Exponent>>;

/// How a class marks a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Exponent {
    pub(super) prefix: Morph,
    pub(super) pattern: Option<usize>,
    pub(super) suffix: Morph,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) class: usize,
    pub(super) root: Morph,
}

/// The faults of each form of a word.
pub(super) type WordFaults = Vec<Faults>;

impl Phonology {
    /// A root that is too short for the pattern stands in for the stem.
    pub(super) fn stem(&self, pattern: Option<usize>, root: &Morph) -> Morph {
        pattern
            .and_then(|it| self.patterns[it].apply(&self.inventory, root))
            .unwrap_or_else(|| root.clone())
    }

    #[inline]
    pub(super) fn join(&self, exponent: &Exponent, root: &Morph) -> Segments {
        match exponent.pattern {
            None => segments::join([&exponent.prefix, root, &exponent.suffix]),
            pattern => {
                segments::join([&exponent.prefix, &self.stem(pattern, root), &exponent.suffix])
            }
        }
    }

    pub(super) fn faults(&self, exponent: &Exponent, root: &Morph, form: &Form) -> Faults {
        let mut word = self.join(exponent, root);
        self.apply(&mut word, ..);
        faults::find(&self.inventory, &word, &form.sounds)
    }

    /// A cell of which the class knows nothing has none.
    pub(super) fn word_faults(&self, class: &Class, root: &Morph, word: &Word) -> WordFaults {
        let faults = |form: &Form| Some(self.faults(class[form.cell].as_ref()?, root, form));
        word.forms.iter().map(|form| faults(form).unwrap_or_default()).collect()
    }

    /// The parts of `form`, as near to those expected as may be. See [`faults::mend`].
    pub(super) fn mended(
        &self,
        exponent: &Exponent,
        root: &Morph,
        faults: &[Fault],
        grows: bool,
    ) -> Morphs {
        faults::mend(
            [&exponent.prefix, &self.stem(exponent.pattern, root), &exponent.suffix],
            faults,
            grows,
        )
    }

    /// The affixes that `form` has instead of those `expected`: as it shows them, if that is as short
    /// and gives it, and else with the `faults` put right.
    pub(super) fn own_exponent(
        &self,
        expected: &Exponent,
        root: &Morph,
        form: &Form,
        faults: &[Fault],
    ) -> Exponent {
        let [prefix, _, suffix] = self.mended(expected, root, faults, false);
        let mended = Exponent { prefix, suffix, ..*expected };
        let shown = Exponent {
            pattern: expected.pattern,
            ..self.deep(&self.cut(&self.stem(expected.pattern, root), form))
        };
        let length = |it: &Exponent| it.prefix.len() + it.suffix.len();
        let is_better =
            || length(&shown) < length(&mended) || !self.faults(&mended, root, form).is_empty();
        if shown != mended && is_better() && self.faults(&shown, root, form).is_empty() {
            shown
        } else {
            mended
        }
    }

    /// What stands round `root` in `form`, or round what is most like it.
    pub(super) fn cut(&self, root: &Morph, form: &Form) -> Exponent {
        let [prefix, _, suffix] = match find(&form.sounds, root) {
            Some(at) => {
                [&form.sounds[..at], root, &form.sounds[at + root.len()..]].map(Morph::from_slice)
            }
            None => {
                let faults =
                    faults::find(&self.inventory, &segments::join([&[], root, &[]]), &form.sounds);
                faults::mend([&[], root, &[]], &faults, false)
            }
        };
        Exponent { prefix, pattern: None, suffix }
    }

    /// The sound that harmony makes into `sound`, or else that itself.
    pub(super) fn before_harmony(&self, sound: Sound) -> Sound {
        let spreading = self.rules.iter().rev().filter(|it| it.rule.trigger.is_some());
        spreading.fold(sound, |sound, it| {
            let source = it.rule.changes.iter().find(|it| it.output == Output::Sound(sound));
            source.and_then(|it| it.input).unwrap_or(sound)
        })
    }
}

impl Model {
    pub(super) fn faults(&self, words: &[Word]) -> Vec<WordFaults> {
        let faults = |(Entry { class, root }, word): (&Entry, _)| {
            self.phonology.word_faults(&self.classes[*class], root, word)
        };
        self.entries.iter().zip(words).map(faults).collect()
    }

    /// The description length, with `faults` being those of `words`.
    pub(super) fn cost(&self, words: &[Word], faults: &[WordFaults]) -> Cost {
        #[derive(Default)]
        struct Extent {
            words: usize,
            last_word: Option<usize>,
            cells: u128,
        }
        let mut kinds = FxHashMap::<_, Extent>::default();
        let mut sizes = vec![0; self.classes.len()];
        for (index, (entry, (word, faults))) in
            self.entries.iter().zip(words.iter().zip(faults)).enumerate()
        {
            sizes[entry.class] += 1;
            for (form, faults) in word.forms.iter().zip(faults) {
                for fault in faults {
                    let extent =
                        kinds.entry((entry.class, fault.part, self.kind(fault))).or_default();
                    extent.words += usize::from(extent.last_word.replace(index) != Some(index));
                    extent.cells |= 1 << (form.cell % u128::BITS as usize);
                }
            }
        }
        let fault = |(&(_, part, _), extent): (&(_, Part, _), &Extent)| {
            let (once, cells) =
                (cost::shared(cost::LINE, extent.words), extent.cells.count_ones() as usize);
            // One stem serves many cells, where each has an affix of its own.
            let share = if part == Part::Stem { once / 4 } else { once };
            once - share + cost::shared(share, cells) + extent.words as Cost * cost::FAULT
        };
        let cells = words.iter().map(|word| word.forms.len()).max().unwrap_or(0) as Cost;
        sizes.sort_unstable();
        self.phonology.cost()
            + kinds.iter().map(fault).sum::<Cost>()
            + sizes
                .iter()
                .rev()
                .skip(1)
                .map(|&size| cells * cost::shared(cost::LINE, size) / 2)
                .sum::<Cost>()
            + self.entries.iter().map(|entry| entry.root.len() as Cost * cost::LETTER).sum::<Cost>()
                / (words.len() as Cost / 16).max(1)
    }

    /// Faults that harmony alone tells apart would be one statement.
    fn kind(&self, fault: &Fault) -> [Option<Sound>; 2] {
        let deep = [fault.old, fault.new].map(|it| it.map(|it| self.phonology.before_harmony(it)));
        if deep[0] == deep[1] { [fault.old, fault.new] } else { deep }
    }
}

pub(super) fn count(faults: &[Faults]) -> usize {
    faults.iter().map(Faults::len).sum()
}
