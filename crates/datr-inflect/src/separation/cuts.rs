//! Where a lemma divides into particle and base, judged from its spelling alone.
//!
//! A log-linear model chooses among the cuts and no cut. Its features are mostly counts: of lexemes
//! with that particle, of words that start as the base does, and so on. While it learns from a
//! lexeme, the counts leave that lexeme out, so it learns what they are worth for a new one.

use datr_morph::{Alphabet, Unit, spread};
use rustc_hash::FxHashMap;

use super::particle::{Cut, Example, Particle};
use crate::numbers::{ln, mix, mix_units, shuffle, softmax};
use crate::sounds::Vowels;

/// The most lexemes that the weights are learnt from.
const EXAMPLES: usize = 1500;

/// What is counted. A *word* here is an inseparable lemma, or the base of a separable one.
#[derive(Clone, Copy)]
enum Count {
    Particle,
    ParticleEnding,
    Word,
    /// The rest of a word after its first few letters, which may be a prefix that never moves.
    WordTail,
    WordStart,
    InseparableStart,
    InseparableEnding,
    /// A short string anywhere within a word.
    Medial,
}

/// Whether features may use the counts of particles.
#[derive(Clone, Copy, PartialEq)]
enum Particles {
    Counted,
    Hidden,
}

/// A feature of a cut: its hash, its value, and the weight that it has before any learning.
type Feature = (u64, f32, f32);

#[derive(Debug, Default)]
pub(super) struct Cuts {
    counts: FxHashMap<u64, usize>,
    /// How far learning has moved each weight.
    weights: FxHashMap<u64, f32>,
}

impl Count {
    fn of(self, units: &[Unit]) -> u64 {
        mix_units((self as u64) << 16, units)
    }
}

impl Cuts {
    pub(super) fn new(examples: &[Example], vowels: &Vowels, alphabet: &Alphabet) -> Self {
        let mut model = Self::default();
        for key in examples.iter().flat_map(counted) {
            *model.counts.entry(key).or_default() += 1;
        }
        let mut choices = Vec::new();
        for example @ (lemma, particle) in spread(examples, EXAMPLES) {
            let own = counted(example);
            let count = |key| model.count(key) - usize::from(own.binary_search(&key).is_ok());
            let cuts: Vec<_> = Particle::cuts(lemma, alphabet).collect();
            let cut = cuts.iter().position(|cut| Some(&cut.0) == particle.as_ref());
            // Few particles are new, so each lexeme also poses as one whose particle is.
            for particles in [Particles::Counted, Particles::Hidden] {
                let options = options(lemma, &cuts, particles, vowels, count);
                choices.push((options, cut.map_or(0, |at| at + 1)));
            }
        }
        model.train(choices);
        model
    }

    /// Learns by AdaGrad from lists of options, each with the position of the right one.
    fn train(&mut self, mut choices: Vec<(Vec<Vec<Feature>>, usize)>) {
        let mut squares = FxHashMap::<u64, f32>::default();
        for pass in 0..6 {
            shuffle(&mut choices, pass);
            for (options, right) in &choices {
                let mut errors = self.probabilities(options);
                errors[*right] -= 1.0;
                for (option, error) in options.iter().zip(errors).filter(|it| it.1.abs() > 0.005) {
                    for &(hash, value, _) in option {
                        let (square, slope) = (squares.entry(hash).or_insert(4.0), error * value);
                        *square += slope * slope;
                        *self.weights.entry(hash).or_default() -= 0.3 * slope / square.sqrt();
                    }
                }
            }
        }
    }

    /// For each of the `cuts` of `lemma`, how much likelier it is than no cut.
    pub(super) fn odds(&self, lemma: &[Unit], cuts: &[Cut], vowels: &Vowels) -> Vec<f64> {
        let options = options(lemma, cuts, Particles::Counted, vowels, |key| self.count(key));
        let probabilities = self.probabilities(&options);
        probabilities[1..].iter().map(|cut| f64::from(cut / probabilities[0])).collect()
    }

    fn count(&self, key: u64) -> usize {
        self.counts.get(&key).copied().unwrap_or(0)
    }

    fn probabilities(&self, options: &[Vec<Feature>]) -> Vec<f32> {
        let term = |&(hash, value, prior): &Feature| {
            value * (prior + self.weights.get(&hash).unwrap_or(&0.0))
        };
        let mut scores: Vec<f32> = options.iter().map(|it| it.iter().map(term).sum()).collect();
        softmax(&mut scores);
        scores
    }
}

/// The counts that an example adds to, sorted.
fn counted((lemma, particle): &Example) -> Vec<u64> {
    let word = &lemma[particle.as_ref().map_or(0, Particle::length)..];
    let mut keys = vec![Count::Word.of(word)];
    keys.extend((1..=4).map(|length| Count::WordStart.of(first(word, length))));
    keys.extend((2..=4).flat_map(|length| word.windows(length)).map(|it| Count::Medial.of(it)));
    keys.extend((2..word.len().min(7)).map(|start| Count::WordTail.of(&word[start..])));
    match particle {
        Some(Particle { units, .. }) => {
            keys.push(Count::Particle.of(units));
            keys.extend((1..=3).map(|length| Count::ParticleEnding.of(last(units, length))));
        }
        None => {
            keys.extend((2..=12).map(|length| Count::InseparableStart.of(first(word, length))));
            keys.push(Count::InseparableEnding.of(last(word, 5)));
        }
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// Describes `lemma` whole, and then each of its `cuts`.
fn options(
    lemma: &[Unit],
    cuts: &[Cut],
    particles: Particles,
    vowels: &Vowels,
    count: impl Fn(u64) -> usize,
) -> Vec<Vec<Feature>> {
    let cuts = cuts.iter().map(|cut| features_of_cut(cut, particles, vowels, &count));
    [features_of_whole(lemma, vowels, &count)].into_iter().chain(cuts).collect()
}

fn features_of_whole(
    lemma: &[Unit],
    vowels: &Vowels,
    count: impl Fn(u64) -> usize,
) -> Vec<Feature> {
    let level = |kind: Count, units| (count(kind.of(units)) + 1).ilog2().min(3) as u64;
    let syllables = syllables(lemma, vowels);
    let start = level(Count::InseparableStart, first(lemma, 2))
        .min(level(Count::InseparableStart, first(lemma, 3)) + 1);
    let end = level(Count::InseparableEnding, last(lemma, 5));
    let categorical = [
        syllables,
        mix(syllables.min(3), start),
        mix(syllables.min(3), end),
        mix(syllables.min(3), (start == 3 || end == 3).into()),
        mix_units(0, first(lemma, 2)),
        mix_units(0, first(lemma, 3)),
        mix_units(0, last(lemma, 4)),
    ];
    (64..).zip(categorical).map(|(index, value)| (mix(index << 16, value), 1.0, 0.0)).collect()
}

fn syllables(word: &[Unit], vowels: &Vowels) -> u64 {
    let runs = word.chunk_by(|&a, &b| vowels.has(a) == vowels.has(b));
    runs.filter(|run| vowels.has(run[0])).count().min(4) as u64
}

fn features_of_cut(
    (particle, base): &Cut,
    particles: Particles,
    vowels: &Vowels,
    count: impl Fn(u64) -> usize,
) -> Vec<Feature> {
    let units = &particle.units[..];
    let log = |kind: Count, units: &[Unit]| ln(1.0 + count(kind.of(units)) as f32);
    let any = |kind: Count, units: &[Unit]| f32::from(count(kind.of(units)) > 0);
    let across =
        |before, after| any(Count::Medial, &[last(units, before), first(base, after)].concat());
    let (shown, long_base) =
        (f32::from(particles == Particles::Counted), f32::from(base.len() > 4));
    let splits = || (2..units.len()).map(|at| units.split_at(at));
    let graded = [
        (1.0, -5.0),
        (1.0 - shown, 0.0),
        (shown * any(Count::Particle, units), 5.0),
        (shown * log(Count::Particle, units), 1.0),
        (log(Count::InseparableStart, units), -1.5),
        (shown * log(Count::ParticleEnding, last(units, 2)), 0.0),
        (shown * any(Count::ParticleEnding, last(units, 3)), 0.0),
        (splits().map(|(start, _)| any(Count::Particle, start)).fold(0.0, f32::max), 0.0),
        (splits().map(|(_, end)| any(Count::Particle, end)).fold(0.0, f32::max), 0.0),
        (any(Count::Word, base), 2.0),
        (long_base * any(Count::Word, base), 3.0),
        (long_base * any(Count::WordTail, base), 0.5),
        (log(Count::WordStart, first(base, 1)), 0.0),
        (log(Count::WordStart, first(base, 2)), 0.0),
        (any(Count::WordStart, first(base, 2)), 0.5),
        (any(Count::WordStart, first(base, 3)), 0.0),
        (any(Count::WordStart, first(base, 4)), 0.0),
        (log(Count::Medial, &[last(units, 1), first(base, 1)].concat()), 0.0),
        (across(1, 2), 0.0),
        (across(2, 1), 0.0),
        (across(2, 2), 0.0),
        (f32::from(particle.is_spaced), 3.0),
    ];
    let shape =
        |word: &[Unit]| word.iter().fold(1, |bits, &unit| bits << 1 | u64::from(vowels.has(unit)));
    let categorical = [
        syllables(units, vowels),
        syllables(base, vowels),
        mix(
            syllables(base, vowels),
            (count(Count::InseparableStart.of(first(base, 3))) > 3).into(),
        ),
        vowels.has(base[0]).into(),
        base.len().min(12) as u64,
        units.len().min(6) as u64,
        mix(shape(last(units, 2)), shape(first(base, 2))),
        mix_units(0, last(base, 3)),
        mix_units(0, last(base, 5)),
    ];
    let graded = (0..).zip(graded).map(|(index, (value, prior))| (index, value, prior));
    let categorical =
        (1..).zip(categorical).map(|(index, value)| (mix(index << 16, value), 1.0, 0.0));
    graded.filter(|feature| feature.1 != 0.0).chain(categorical).collect()
}

fn first(word: &[Unit], length: usize) -> &[Unit] {
    &word[..length.min(word.len())]
}

fn last(word: &[Unit], length: usize) -> &[Unit] {
    &word[word.len().saturating_sub(length)..]
}
