//! A lemma as a compound of a particle and a word, against the same lemma as one word.
//!
//! Words are modelled from the end, counting syllables, because what gives a new particle away is
//! that a word would have begun by now: where most stems have one syllable, *kaltmachen* is
//! too long to be simple.

use std::collections::BTreeSet;

use datr_morph::{Unit, Word};
use rustc_hash::FxHashMap;

use super::particle::{Cut, Example, Particle};
use crate::letters::{EDGE, WittenBell};
use crate::numbers::{mix, mix_units};
use crate::sounds::Vowels;

/// The share of lemmas that are taken to be built on a word of the examples.
const DERIVED: f64 = 0.3;

/// Makes up for how thinly a model of a few dozen particles spreads its probability over new ones.
const NOVELTY: f64 = 4.0;

/// How many units an ending has. Words with a common one, such as *-ieren*, have their own shape.
const ENDING: usize = 5;

#[derive(Debug, Default)]
pub(super) struct Compounds {
    /// How many lexemes have each particle, and how many particles only one has.
    particles: FxHashMap<Word, usize>,
    singletons: usize,
    /// The particles, and the halves of those that contain another, as *herunter* does *her*.
    elements: BTreeSet<Word>,
    /// The lemmas that do not divide, sorted.
    inseparable: Vec<Word>,
    /// Those, and the bases of the others.
    words: BTreeSet<Word>,
    endings: FxHashMap<u64, usize>,
    word_shapes: Shapes,
    particle_shapes: Shapes,
}

/// Models of the letter before some others, with and without the syllables that follow.
#[derive(Debug, Default)]
struct Shapes {
    by_syllable: WittenBell,
    by_letters: WittenBell,
}

/// A unit of a word, with ever longer histories for each model of [`Shapes`].
struct Step {
    unit: Unit,
    by_syllable: [u64; 6],
    by_letters: [u64; 4],
}

impl Compounds {
    pub(super) fn new(examples: &[Example], vowels: &Vowels) -> Self {
        let mut model = Self::default();
        for (lemma, particle) in examples {
            match particle {
                Some(particle) => *model.particles.entry(particle.units.clone()).or_default() += 1,
                None => model.inseparable.push(lemma.clone()),
            }
            model.words.insert(lemma[particle.as_ref().map_or(0, Particle::length)..].to_vec());
        }
        model.inseparable.sort_unstable();
        model.singletons = model.particles.values().filter(|&&count| count == 1).count();
        model.words.iter().for_each(|word| *model.endings.entry(ending(word)).or_default() += 1);
        for word in &model.words {
            model.word_shapes.count(steps(word, model.class(word), vowels));
        }
        for particle in model.particles.keys().collect::<BTreeSet<_>>() {
            model.particle_shapes.count(steps(particle, 0, vowels));
            let is_compound =
                |parts: &[&[Unit]; 2]| parts.iter().any(|&it| model.particles.contains_key(it));
            let parts = halves(particle).filter(is_compound).flatten().chain([&particle[..]]);
            model.elements.extend(parts.map(<[_]>::to_vec));
        }
        model
    }

    /// For each of the `cuts` of `lemma`, how much likelier it is than no cut.
    pub(super) fn odds(&self, lemma: &[Unit], cuts: &[Cut], vowels: &Vowels) -> Vec<f64> {
        let suffix = &lemma[lemma.len().saturating_sub(2)..];
        let mut whole = (self.inseparable.len() as f64 + 0.5) * self.as_new_word(lemma, vowels);
        let mut weights = Vec::new();
        for (particle, base) in cuts {
            let known =
                if self.words.contains(*base) { DERIVED / self.words.len() as f64 } else { 0.0 };
            let new = self.as_new_word(base, vowels);
            // A prefix that many lemmas have may be one that never moves, as in *verstehen*.
            let prefixed = self.starting_with(&lemma[..particle.length()]) as f64;
            whole += prefixed * (known + if prefixed >= 5.0 { new } else { 0.0 });
            weights.push(self.lexemes_with(&particle.units, suffix, vowels) * (known + new));
        }
        weights.into_iter().map(|weight| weight / whole).collect()
    }

    /// How many lexemes are expected to have `particle`. New ones go by the singletons.
    fn lexemes_with(&self, particle: &[Unit], suffix: &[Unit], vowels: &Vowels) -> f64 {
        let simple = |units: &[Unit]| self.as_new_particle(units, suffix, vowels);
        let is_element = |units: &[Unit]| f64::from(self.elements.contains(units));
        let element =
            |units| 0.6 * is_element(units) / self.elements.len() as f64 + 0.4 * simple(units);
        let compound: f64 =
            halves(particle).map(|[first, second]| element(first) * element(second)).sum();
        let seen = self.particles.get(particle).map_or(0.2 * is_element(particle), |&it| it as f64);
        seen + NOVELTY * (self.singletons as f64 + 0.5) * (0.7 * simple(particle) + 0.3 * compound)
    }

    /// A new particle is like the others, or like the stem of a word that ends in `suffix`.
    fn as_new_particle(&self, units: &[Unit], suffix: &[Unit], vowels: &Vowels) -> f64 {
        if !units.iter().any(|&unit| vowels.has(unit)) {
            return 0.0;
        }
        let word = [units, suffix].concat();
        let as_stem = self.word_shapes.probability(steps(&word, 0, vowels).skip(suffix.len()));
        0.3 * self.particle_shapes.probability(steps(units, 0, vowels)) + 0.7 * as_stem
    }

    fn as_new_word(&self, word: &[Unit], vowels: &Vowels) -> f64 {
        (1.0 - DERIVED) * self.word_shapes.probability(steps(word, self.class(word), vowels))
    }

    /// The ending of `word` if it is a common one, and otherwise zero.
    fn class(&self, word: &[Unit]) -> u64 {
        let is_common = |key: &u64| {
            self.endings.get(key).is_some_and(|it| 25 * it >= self.words.len().max(100))
        };
        Some(ending(word)).filter(is_common).unwrap_or(0)
    }

    /// How many inseparable lemmas start with `prefix`.
    fn starting_with(&self, prefix: &[Unit]) -> usize {
        let from = self.inseparable.partition_point(|lemma| &lemma[..] < prefix);
        self.inseparable[from..].partition_point(|lemma| lemma.starts_with(prefix))
    }
}

impl Shapes {
    fn count(&mut self, steps: impl Iterator<Item = Step>) {
        for step in steps {
            self.by_syllable.count(&step.by_syllable, step.unit);
            self.by_letters.count(&step.by_letters, step.unit);
        }
    }

    fn probability(&self, steps: impl Iterator<Item = Step>) -> f64 {
        let of_step = |step: Step| {
            0.95 * self.by_syllable.probability(&step.by_syllable, step.unit)
                + 0.05 * self.by_letters.probability(&step.by_letters, step.unit)
        };
        steps.map(of_step).map(f64::from).product()
    }
}

/// The units of `word` from its end, and then its start.
fn steps(word: &[Unit], class: u64, vowels: &Vowels) -> impl Iterator<Item = Step> {
    let (mut syllables, mut run, mut kind) = (0, 0, 2);
    (0..=word.len()).rev().map(move |end| {
        let (unit, after) = (end.checked_sub(1).map_or(EDGE, |at| word[at]), &word[end..]);
        let place = mix(if after.len() >= ENDING { class } else { 0 }, syllables.min(4));
        let letters = |seed, length: usize| {
            mix_units(mix(seed, length as u64), &after[..length.min(after.len())])
        };
        let shape = mix(place, 8 + kind);
        let step = Step {
            unit,
            by_syllable: [
                kind,
                shape,
                mix(shape, run.min(3)),
                letters(place, 1),
                letters(place, 2),
                letters(place, 3),
            ],
            by_letters: [kind, letters(0, 1), letters(0, 2), letters(0, 3)],
        };
        let next = u64::from(vowels.has(unit));
        syllables += u64::from(next == 1 && kind != 1);
        (run, kind) = (if next == kind { run + 1 } else { 1 }, next);
        step
    })
}

fn halves(particle: &[Unit]) -> impl Iterator<Item = [&[Unit]; 2]> {
    (2..particle.len().saturating_sub(1)).map(|at| particle.split_at(at).into())
}

fn ending(word: &[Unit]) -> u64 {
    mix_units(1, &word[word.len().saturating_sub(ENDING)..])
}
