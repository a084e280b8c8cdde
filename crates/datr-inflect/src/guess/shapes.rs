//! How likely a string of letters is as a lemma.

use datr_morph::{Alphabet, Unit, Vowels};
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

/// For a unit and the three after it, the probabilities of its kind and of itself in any lemma.
#[derive(Debug, Default)]
pub(super) struct Memory(FxHashMap<[Unit; 4], [f32; 2]>);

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

    /// The log probability of `lemma`, unless that is below `floor`.
    pub(super) fn fit(
        &self,
        (part, lemma): (usize, &[Unit]),
        floor: f32,
        alphabet: &Alphabet,
        Memory(memory): &mut Memory,
    ) -> Option<f32> {
        if memory.len() > MOST_REMEMBERED {
            memory.clear();
        }
        let (mut total, mut is_known_ending) = (0.0, true);
        for Step { units, ending } in steps(part, lemma) {
            let [mut of_kind, mut of_unit] = *memory.entry(units).or_insert_with(|| {
                let kinds = units.map(|unit| self.kind(unit, alphabet));
                [
                    self.counts.doubtful_probability(
                        &kind_histories(units, kinds),
                        kinds[0],
                        INNER_DOUBT,
                    ),
                    self.counts.doubtful_probability(
                        &unit_histories(units, kinds),
                        units[0],
                        INNER_DOUBT,
                    ),
                ]
            });
            if is_known_ending {
                let kind = self.kind(units[0], alphabet);
                let refined = self.counts.refine(of_kind, ending, kind, DOUBT);
                (of_kind, is_known_ending) = (refined.unwrap_or(of_kind), refined.is_some());
                let history = mix(ending, (!kind).into());
                of_unit = self.counts.refine(of_unit, history, units[0], DOUBT).unwrap_or(of_unit);
            }
            total += ln(of_kind * of_unit);
            if total < floor {
                return None;
            }
        }
        Some(total)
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
