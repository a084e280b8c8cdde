//! Harmony and assimilation: which sounds an affix may have after which.
//!
//! One example of an affix shows one of its shapes. Sounds that avoid each other in all cells show
//! when that shape will not do, and sounds that stand in the same places in affixes what will.

use std::collections::BTreeMap;
use std::ops::Range;

use datr_morph::{Alignment, Alphabet, Kind, Unit, Word, spread};
use rustc_hash::FxHashMap;

use crate::corpus::Corpus;
use crate::numbers::ln;
use crate::sounds::Vowels;

/// The most forms that are studied.
const EXAMPLES: usize = 6000;

/// Below this log ratio of observed to expected, one sound is taken to avoid another.
const AVOIDED: f32 = -0.9;

/// A letter with its accent, if it has one.
type Sound = (Unit, Option<Unit>);

const EDGE: Sound = (Unit::MAX, None);

/// How the earlier of two sounds stands to the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    /// It is next to it, anywhere in a word.
    Adjacent,
    /// It is next to it, where a change starts or ends.
    Join,
    /// It is the vowel before a vowel that was added.
    Harmony,
    /// It is one of the two vowels before that one, which may be transparent.
    DistantHarmony,
}

#[derive(Debug, Default)]
pub(crate) struct Phonotactics {
    /// How often each pair occurs. `None` on either side stands for any sound.
    counts: FxHashMap<(Relation, Option<Sound>, Option<Sound>), f32>,
    /// For a sound of affixes, the others that it may alternate with, and how likely that is.
    alternants: FxHashMap<Sound, Vec<(Sound, f32)>>,
}

/// A sound of a form.
#[derive(Clone, Debug)]
struct Segment {
    sound: Sound,
    units: Range<usize>,
    is_vowel: bool,
    is_gap: bool,
    /// The kept stretch of the lemma that it is in, unless it was added.
    stretch: Option<usize>,
}

/// A form cut into sounds, with an edge at either end.
pub(crate) struct Segments(Vec<Segment>);

impl Phonotactics {
    pub(crate) fn new(corpus: &Corpus) -> Self {
        let ids = corpus.form_ids();
        let (mut model, mut environments) =
            (Self::default(), BTreeMap::<_, BTreeMap<_, f32>>::new());
        for &id in spread(&ids, EXAMPLES) {
            let (lemma, form) = (&corpus.paradigm(id).lemma, &corpus.form(id).word);
            let alignment = Alignment::new(lemma, form, &corpus.alphabet);
            let segments = Segments::new(form, &alignment, &corpus.vowels, &corpus.alphabet);
            for at in 1..segments.0.len() {
                let sound = segments.0[at].sound;
                for (relation, earlier) in segments.conditions(at) {
                    for (a, b) in
                        [Some(earlier), None].map(|a| [(a, Some(sound)), (a, None)]).concat()
                    {
                        *model.counts.entry((relation, a, b)).or_default() += 1.0;
                    }
                }
                if let Some(environment) = segments.environment(at) {
                    *environments.entry(environment).or_default().entry(sound).or_default() += 1.0;
                }
            }
        }
        model.find_alternants(&environments);
        model
    }

    /// For `relation`, the sum and the least of the associations between the sounds of a form.
    pub(crate) fn fit(&self, segments: &Segments, relation: Relation) -> [f32; 2] {
        let associations = (1..segments.0.len()).flat_map(|at| {
            let conditions = segments.conditions(at).filter(move |it| it.0 == relation);
            conditions.map(move |condition| self.association(condition, segments.0[at].sound))
        });
        associations.fold([0.0; 2], |[sum, least], it| [sum + it.min(0.3), least.min(it)])
    }

    /// `form` with each added sound that is out of place changed to an alternant that is not.
    pub(crate) fn adapt(&self, form: &[Unit], mut segments: Segments) -> Option<Word> {
        let (mut adapted, mut is_changed) = (Word::with_capacity(form.len()), false);
        for at in 1..segments.0.len() - 1 {
            match self.better_sound(&segments, at) {
                Some(sound) => {
                    adapted.extend([sound.0].into_iter().chain(sound.1));
                    (segments.0[at].sound, is_changed) = (sound, true);
                }
                None => adapted.extend_from_slice(&form[segments.0[at].units.clone()]),
            }
        }
        is_changed.then_some(adapted)
    }

    fn better_sound(&self, segments: &Segments, at: usize) -> Option<Sound> {
        let segment = Some(&segments.0[at]).filter(|segment| segment.stretch.is_none())?;
        let fit = |sound| {
            let conditions = segments.conditions(at).filter(|(relation, _)| match relation {
                Relation::Harmony => true,
                Relation::DistantHarmony => false,
                Relation::Adjacent | Relation::Join => !segment.is_vowel,
            });
            conditions.map(|condition| self.association(condition, sound)).sum::<f32>()
        };
        let alternants =
            self.alternants.get(&segment.sound).filter(|_| fit(segment.sound) < AVOIDED)?;
        let rated = alternants.iter().map(|&(sound, weight)| (sound, fit(sound), weight));
        let allowed = rated.filter(|&(_, fit, _)| fit > -0.2);
        let scored = allowed.map(|(sound, fit, weight)| (sound, fit + ln(weight)));
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(sound, _)| sound)
    }

    /// The log of how many times more often than by chance `sound` follows `earlier`.
    fn association(&self, (relation, earlier): (Relation, Sound), sound: Sound) -> f32 {
        let count = |a, b| self.counts.get(&(relation, a, b)).copied().unwrap_or(0.0);
        let share = (count(None, Some(sound)) + 0.5) / (count(None, None) + 10.0);
        let expected = count(Some(earlier), None) * share;
        ln((count(Some(earlier), Some(sound)) + 0.5) / (expected + 0.5))
    }

    /// Two sounds alternate as far as they stand in the same environments.
    fn find_alternants(&mut self, environments: &BTreeMap<Environment, BTreeMap<Sound, f32>>) {
        let mut weights = BTreeMap::<(Sound, Sound), f32>::new();
        for fillers in environments.values().filter(|fillers| fillers.len() <= 12) {
            let total: f32 = fillers.values().sum();
            for (&a, count_a) in fillers {
                for (&b, count_b) in fillers.iter().filter(|filler| *filler.0 != a) {
                    *weights.entry((a, b)).or_default() += count_a * count_b / total;
                }
            }
        }
        for ((a, b), weight) in weights {
            self.alternants.entry(a).or_default().push((b, weight));
        }
    }
}

/// Whether a sound is a vowel, and the added consonants around it.
type Environment = (bool, [Option<Sound>; 4]);

impl Segments {
    /// The sounds of `form`, which `alignment` aligns with its lemma.
    pub(crate) fn new(
        form: &[Unit],
        alignment: &Alignment,
        vowels: &Vowels,
        alphabet: &Alphabet,
    ) -> Self {
        let edge = |at, stretch| Segment {
            sound: EDGE,
            units: at..at,
            is_vowel: false,
            is_gap: true,
            stretch,
        };
        let mut segments = Vec::with_capacity(form.len() + 2);
        segments.push(edge(0, Some(0)));
        for (at, &unit) in form.iter().enumerate() {
            let stretch =
                alignment.kept.iter().position(|it| (it.form..it.form + it.len).contains(&at));
            match (alphabet.kind(unit), segments.last_mut()) {
                (Kind::Accent, Some(last)) if at > 0 => {
                    last.sound.1.get_or_insert(unit);
                    last.units.end += 1;
                }
                (kind, _) => segments.push(Segment {
                    sound: (unit, None),
                    units: at..at + 1,
                    is_vowel: vowels.has(unit),
                    is_gap: kind == Kind::Gap,
                    stretch,
                }),
            }
        }
        segments.push(edge(form.len(), Some(usize::MAX)));
        Self(segments)
    }

    /// The earlier sounds that bear on the one at `at`.
    fn conditions(&self, at: usize) -> impl Iterator<Item = (Relation, Sound)> {
        let (previous, segment) = (&self.0[at - 1], &self.0[at]);
        let join =
            (previous.stretch != segment.stretch).then_some((Relation::Join, previous.sound));
        let reach = if segment.is_vowel && segment.stretch.is_none() { 3 } else { 0 };
        let in_word = self.0[..at].iter().rev().take_while(|earlier| !earlier.is_gap);
        let vowels = in_word.filter(|earlier| earlier.is_vowel).take(reach).enumerate();
        let harmony = vowels.map(|(distance, vowel)| match distance {
            0 => (Relation::Harmony, vowel.sound),
            _ => (Relation::DistantHarmony, vowel.sound),
        });
        [(Relation::Adjacent, previous.sound)].into_iter().chain(join).chain(harmony)
    }

    /// What the other shapes of its affix would have in common around the added sound at `at`.
    fn environment(&self, at: usize) -> Option<Environment> {
        let segment = Some(&self.0[at]).filter(|it| it.stretch.is_none() && !it.is_gap)?;
        let around = [at - 1, at + 1, at + 2, at + 3].map(|at| {
            let other = self.0.get(at).filter(|it| it.stretch.is_none() || it.is_gap)?;
            (!other.is_vowel).then_some(other.sound)
        });
        Some((segment.is_vowel, around))
    }
}
