//! Which strings of letters look like words of the language.

use datr_morph::{Unit, Units};
use datr_table::Spelling;
use rustc_hash::FxHashMap;

use crate::numbers::{ln, mix};

/// The edge of a word.
pub(crate) const EDGE: Unit = Unit::MAX;

/// For each kind of letter that a history has met, the shorter one counts as this many letters.
pub(crate) const DOUBT: f32 = 2.0;

/// What counts as one letter in forms that are so spelt.
pub(crate) fn units_of(spelling: Spelling) -> Units {
    match spelling {
        Spelling::Letters => Units::LettersAndMarks,
        Spelling::Phonemes => Units::Phonemes,
    }
}

/// A letter 4-gram model.
#[derive(Debug, Default)]
pub(crate) struct LetterModel(WittenBell);

/// Which units follow which histories, with Witten-Bell smoothing. Histories are hashes, and come
/// shortest first.
#[derive(Debug, Default)]
pub(crate) struct WittenBell {
    /// For each history, how many letters and how many kinds of letter follow it.
    histories: FxHashMap<u64, [f32; 2]>,
    counts: FxHashMap<u64, f32>,
}

/// How well a word fits a [`LetterModel`].
pub(crate) struct Fit {
    pub(crate) log_probability: f32,
    /// The log probability of its least likely letter.
    pub(crate) worst: f32,
    pub(crate) length: f32,
}

impl LetterModel {
    pub(crate) fn new<'a>(words: impl Iterator<Item = &'a [Unit]>) -> Self {
        let mut counts = WittenBell::default();
        words.flat_map(steps).for_each(|(histories, unit)| counts.count(&histories, unit));
        Self(counts)
    }

    pub(crate) fn fit(&self, word: &[Unit]) -> Fit {
        let mut fit = Fit { log_probability: 0.0, worst: 0.0, length: word.len() as f32 + 1.0 };
        for (histories, unit) in steps(word) {
            let log_probability = ln(self.0.probability(&histories, unit));
            fit.log_probability += log_probability;
            fit.worst = fit.worst.min(log_probability);
        }
        fit
    }
}

impl WittenBell {
    /// A shorter history counts a letter only when a longer one first meets it, so that one stem
    /// in many forms does not pass for a pattern.
    pub(crate) fn count(&mut self, histories: &[u64], unit: Unit) {
        for &history in histories.iter().rev() {
            let count = self.counts.entry(mix(history, unit.into())).or_default();
            let is_new = *count == 0.0;
            *count += 1.0;
            let [letters, kinds] = self.histories.entry(history).or_default();
            *letters += 1.0;
            *kinds += f32::from(is_new);
            if !is_new {
                break;
            }
        }
    }

    pub(crate) fn probability(&self, histories: &[u64], unit: Unit) -> f32 {
        self.doubtful_probability(histories, unit, DOUBT)
    }

    /// The same, with `doubt` in the place of [`DOUBT`].
    #[inline]
    pub(crate) fn doubtful_probability(&self, histories: &[u64], unit: Unit, doubt: f32) -> f32 {
        let mut probability = 0.02;
        for &history in histories {
            let Some(refined) = self.refine(probability, history, unit, doubt) else { break };
            probability = refined;
        }
        probability
    }

    /// The probability of `unit` after `history`, if that was ever met, given that after a shorter.
    #[inline]
    pub(crate) fn refine(&self, shorter: f32, history: u64, unit: Unit, doubt: f32) -> Option<f32> {
        let [letters, kinds] = self.histories.get(&history)?;
        let count = self.counts.get(&mix(history, unit.into())).unwrap_or(&0.0);
        Some((count + doubt * kinds * shorter) / (letters + doubt * kinds))
    }
}

/// Each unit of `word` and then its end, with hashes of the none to three units before.
fn steps(word: &[Unit]) -> impl Iterator<Item = ([u64; 4], Unit)> {
    word.iter().chain(&[EDGE]).scan([0, 1, 2, 3], |histories, &unit| {
        let before = *histories;
        let [none, one, two, _] = before.map(|history| mix(history + 4, unit.into()) >> 1);
        *histories = [0, none, one, two];
        Some((before, unit))
    })
}

/// The strings of three units in some words, as a Bloom filter.
#[derive(Debug)]
pub(crate) struct Trigrams([u64; 64]);

impl Trigrams {
    pub(crate) fn of<'a>(words: impl IntoIterator<Item = &'a [Unit]>) -> Self {
        let mut bits = [0; 64];
        for trigram in words.into_iter().flat_map(trigrams) {
            bits[trigram / 64] |= 1 << (trigram % 64);
        }
        Self(bits)
    }

    pub(crate) fn has(&self, trigram: usize) -> bool {
        self.0[trigram / 64] >> (trigram % 64) & 1 == 1
    }
}

pub(crate) fn trigrams(word: &[Unit]) -> impl Iterator<Item = usize> {
    steps(word).map(|(histories, unit)| (mix(histories[2], unit.into()) >> 52) as usize)
}
