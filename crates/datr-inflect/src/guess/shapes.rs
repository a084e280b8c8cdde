//! How likely a string of letters is as a lemma.

use datr_morph::{Alphabet, Unit, Vowels, Word, common_prefix};
use rustc_hash::FxHashMap;

use crate::letters::{DOUBT, EDGE, WittenBell};
use crate::numbers::{ln, mix, mix_units};

/// The kinds of unit, numbered above any real one.
const MARK: Unit = EDGE - 1;
const VOWEL: Unit = EDGE - 2;
const CONSONANT: Unit = EDGE - 3;

/// The histories inside a lemma differ by little, so each has less to add to the one before.
const INNER_DOUBT: f32 = 5.0;

/// Rare strings of four units soon stop repeating, and are not worth more memory than this.
const MOST_REMEMBERED: usize = 1 << 18;

/// A model of lemmas from the end backwards, where the rules differ. Each unit is drawn in two
/// steps, its kind and then itself, so that a hundred lemmas suffice to show that none ends in three
/// consonants. The parts of speech share all but their endings.
#[derive(Debug)]
pub(super) struct Shapes {
    vowels: Vowels,
    counts: WittenBell,
}

/// What one thread has worked out.
#[derive(Debug, Default)]
pub(super) struct Memory {
    /// For a unit and the three after it, the probabilities of its kind and of itself in any lemma,
    /// and the log of their product.
    steps: FxHashMap<[Unit; 4], [f32; 3]>,
    /// The form being guessed at. Most of its lemmas start as it does.
    form: Word,
    /// The log probability of none, one, two and more of its steps, from the front.
    fronts: Vec<f32>,
}

/// One unit of a lemma, with all that follows it.
struct Step {
    /// The unit, and the three after it.
    units: [Unit; 4],
    /// A hash of the part of speech and the whole ending.
    ending: u64,
}

impl Shapes {
    /// Each lemma comes with the number of its part of speech.
    pub(super) fn new<'a>(
        lemmas: impl Iterator<Item = (usize, &'a [Unit])>,
        vowels: Vowels,
        alphabet: &Alphabet,
    ) -> Self {
        let mut shapes = Self { vowels, counts: WittenBell::default() };
        for Step { units, ending } in lemmas.flat_map(|(part, lemma)| steps(part, lemma)) {
            let kinds = units.map(|unit| shapes.kind(unit, alphabet));
            let [a, b, c, d, e, f, g] = kind_histories(units, kinds);
            shapes.counts.count(&[a, b, c, d, e, f, g, ending], kinds[0]);
            let [a, b, c, d, e] = unit_histories(units, kinds);
            shapes.counts.count(&[a, b, c, d, e, mix(ending, (!kinds[0]).into())], units[0]);
        }
        shapes
    }

    /// Makes `memory` ready for the lemmas of `form`.
    pub(super) fn take_up(&self, form: Word, alphabet: &Alphabet, memory: &mut Memory) {
        if memory.steps.len() > MOST_REMEMBERED {
            memory.steps.clear();
        }
        let logs =
            Vec::from_iter(steps(0, &form).map(|it| self.inner(it.units, alphabet, memory)[2]));
        let sums =
            logs.iter().rev().scan(0.0, |sum, log| Some(*sum + log).inspect(|it| *sum = *it));
        (memory.form, memory.fronts) = (form, [0.0].into_iter().chain(sums).collect());
    }

    /// The log probability of `lemma`, unless that is below `floor`.
    pub(super) fn fit(
        &self,
        (part, lemma): (usize, &[Unit]),
        floor: f32,
        alphabet: &Alphabet,
        memory: &mut Memory,
    ) -> Option<f32> {
        // A step is the form's too if the three units after it are.
        let shared = common_prefix(lemma, &memory.form).saturating_sub(2);
        let (mut total, mut is_known_ending) = (0.0, true);
        for (Step { units, ending }, left) in steps(part, lemma).zip((1..=lemma.len() + 1).rev()) {
            if !is_known_ending {
                let at_most = total + memory.fronts[shared.min(left)];
                if left <= shared || at_most < floor {
                    return Some(at_most).filter(|&it| it >= floor);
                }
            }
            let [of_kind, of_unit, log] = self.inner(units, alphabet, memory);
            let kind = self.kind(units[0], alphabet);
            let refined = is_known_ending.then(|| self.counts.refine(of_kind, ending, kind, DOUBT));
            is_known_ending = refined.flatten().is_some();
            total += refined.flatten().map_or(log, |of_kind| {
                let history = mix(ending, (!kind).into());
                ln(of_kind
                    * self.counts.refine(of_unit, history, units[0], DOUBT).unwrap_or(of_unit))
            });
        }
        Some(total).filter(|&it| it >= floor)
    }

    /// What [`Memory::steps`] holds for `units`.
    fn inner(&self, units: [Unit; 4], alphabet: &Alphabet, memory: &mut Memory) -> [f32; 3] {
        *memory.steps.entry(units).or_insert_with(|| {
            let kinds = units.map(|unit| self.kind(unit, alphabet));
            let of = |histories: &[u64], it| {
                self.counts.doubtful_probability(histories, it, INNER_DOUBT)
            };
            let of_kind = of(&kind_histories(units, kinds), kinds[0]);
            let of_unit = of(&unit_histories(units, kinds), units[0]);
            [of_kind, of_unit, ln(of_kind * of_unit)]
        })
    }

    /// The units of `lemma` from its end, each after its kind: from a vague rhyme to an exact one.
    pub(super) fn rhyme(&self, lemma: &[Unit], alphabet: &Alphabet) -> impl Iterator<Item = Unit> {
        lemma.iter().rev().flat_map(|&unit| [self.kind(unit, alphabet), unit])
    }

    fn kind(&self, unit: Unit, alphabet: &Alphabet) -> Unit {
        match unit {
            EDGE => EDGE,
            _ if alphabet.is_mark(unit) => MARK,
            _ if self.vowels.has(unit) => VOWEL,
            _ => CONSONANT,
        }
    }
}

fn steps(part: usize, lemma: &[Unit]) -> impl Iterator<Item = Step> {
    let start = ([EDGE; 3], mix(u64::MAX, part as u64));
    lemma.iter().rev().chain(&[EDGE]).scan(start, |([a, b, c], ending), &unit| {
        let step = Step { units: [unit, *a, *b, *c], ending: *ending };
        (*a, *b, *c, *ending) = (unit, *a, *b, mix(*ending, unit.into()));
        Some(step)
    })
}

fn kind_histories([_, u, v, w]: [Unit; 4], [_, a, b, c]: [Unit; 4]) -> [u64; 7] {
    let mut level = 0;
    [&[][..], &[a], &[a, b], &[u, b], &[u, b, c], &[u, v, c], &[u, v, w]].map(|units| {
        level += 1;
        mix_units(level, units)
    })
}

fn unit_histories([_, u, v, w]: [Unit; 4], [kind, a, ..]: [Unit; 4]) -> [u64; 5] {
    let mut level = u64::from(kind) << 8;
    [&[][..], &[a], &[u], &[u, v], &[u, v, w]].map(|units| {
        level += 1;
        mix_units(level, units)
    })
}
