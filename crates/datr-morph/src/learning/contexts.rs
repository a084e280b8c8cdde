//! Choosing the context that sets the sites which need a change apart from those which do not.
//!
//! A context is a few *tests*, each of which asks for a member of a set. The best set for one test is
//! found exactly, given the others, so the tests are improved in turn.

use crate::cost::{self, Cost};
use crate::sound_rule::{AFTER, BEFORE};
use crate::{Inventory, Side, Sound, SoundRule, SoundSet, Trigger};

/// The tests of a rule: its places, and then those for a trigger.
pub(super) const TRIGGER: usize = BEFORE + AFTER;
pub(super) const BOUNDARY: usize = TRIGGER + 1;
pub(super) const TESTS: usize = BOUNDARY + 1;

/// Rounding could make two sets each seem better than the other for ever.
const MOST_TURNS: usize = 2 * TESTS;

/// The index of the sound that each test sees at a site.
pub(super) type Surroundings = [u8; TESTS];

#[derive(Clone, Copy)]
pub(super) struct Context([SoundSet; TESTS]);

/// The sites that have the same surroundings.
pub(super) struct Observation {
    pub(super) sounds: Surroundings,
    /// What the rule's changes would save there.
    pub(super) gain: f32,
    /// What they would spoil.
    pub(super) loss: f32,
}

/// What the parts of a context cost.
#[derive(Clone, Copy)]
pub(super) struct Tariff<'t> {
    pub(super) inventory: &'t Inventory,
    /// What a test, or a sound that is listed in one, must save beyond its cost.
    pub(super) doubt: Cost,
}

impl Tariff<'_> {
    fn price(self, test: usize, set: SoundSet) -> f32 {
        if set == SoundSet::ALL { 0.0 } else { self.asking(test) + self.members(set) as f32 }
    }

    /// What it costs to say which sounds are in `set`.
    fn members(self, set: SoundSet) -> Cost {
        self.inventory.cost_of_members(set, self.listing())
    }

    /// What `test` costs whatever its set.
    fn asking(self, test: usize) -> f32 {
        (cost::SYMBOL + remoteness(test) + self.doubt) as f32
    }

    fn listing(self) -> Cost {
        cost::LISTED + self.doubt
    }
}

impl Context {
    pub(super) fn of(rule: &SoundRule) -> Self {
        Self(std::array::from_fn(|test| match test {
            TRIGGER => rule.trigger.map_or(SoundSet::ALL, |it| it.sounds),
            BOUNDARY => rule.trigger.map_or(SoundSet::ALL, |it| it.boundaries),
            place => rule.context[place],
        }))
    }

    /// A bit for each test that fails.
    #[inline]
    pub(super) fn failures(&self, sounds: &Surroundings) -> u16 {
        (0..TESTS).fold(0, |all, test| all | self.failure(test, sounds))
    }

    #[inline]
    fn failure(&self, test: usize, sounds: &Surroundings) -> u16 {
        u16::from(!self.0[test].contains(Sound(sounds[test].into()))) << test
    }
}

/// Gives `rule` the context that suits `observations`, with a loss counting `caution` times as much
/// as a gain. Says what the rule then saves, less the cost of that context.
pub(super) fn improve(
    tariff: Tariff,
    rule: &mut SoundRule,
    observations: &[Observation],
    caution: f32,
) -> f32 {
    let (mut context, open) = (Context::of(rule), open_tests(rule));
    let mut prices: [f32; TESTS] = std::array::from_fn(|test| tariff.price(test, context.0[test]));
    let mut failures = Vec::from_iter(observations.iter().map(|it| context.failures(&it.sounds)));
    let mut turns = 0..MOST_TURNS;
    loop {
        let (scores, passing) = scores(observations, &failures, caution);
        let mut best = (1.0, None);
        for &test in &open {
            let (now, scores) = (passing - prices[test], &scores[test]);
            let everything: f32 = scores.iter().sum();
            if everything - now > best.0 {
                best = (everything - now, Some((test, SoundSet::ALL)));
            }
            let now = now + tariff.asking(test);
            if scores.iter().map(|it| it.max(0.0)).sum::<f32>() - now > best.0 {
                let (set, saving) = best_set(tariff, scores);
                if saving - now > best.0 && set != context.0[test] && !set.is_empty() {
                    best = (saving - now, Some((test, set)));
                }
            }
        }
        let Some((test, set)) = turns.next().and(best.1) else {
            rule.context.copy_from_slice(&context.0[..TRIGGER]);
            let [.., sounds, boundaries] = context.0;
            rule.trigger = rule.trigger.map(|it| Trigger { sounds, boundaries, ..it });
            let tier = rule
                .trigger
                .map_or(0, |it| cost::DISTANCE + cost::SYMBOL + tariff.members(it.tier));
            return passing - prices.iter().sum::<f32>() - tier as f32;
        };
        (context.0[test], prices[test]) = (set, tariff.price(test, set));
        for (failures, it) in failures.iter_mut().zip(observations) {
            *failures = *failures & !(1 << test) | context.failure(test, &it.sounds);
        }
    }
}

/// Has `rule` ask for the nearest boundary that nearly all its gains have at one place. Sounds change
/// where morphs meet, so other tests are best chosen once that is known.
pub(super) fn anchor(rule: &mut SoundRule, observations: &[Observation]) {
    let gain = |at: Option<(usize, Sound)>| {
        let has = |it: &&Observation| {
            at.is_none_or(|(place, sound)| usize::from(it.sounds[place]) == sound.index())
        };
        observations.iter().filter(has).map(|it| it.gain).sum::<f32>()
    };
    let places =
        open_tests(rule).into_iter().filter(|&test| test < TRIGGER && rule.trigger.is_none());
    let mut anchors = places
        .flat_map(|place| [Sound::SUFFIX_BOUNDARY, Sound::PREFIX_BOUNDARY].map(|it| (place, it)));
    if let Some((place, boundary)) = anchors.find(|&it| 4.0 * gain(Some(it)) >= 3.0 * gain(None)) {
        rule.context[place] = boundary.into();
    }
}

/// How well the trigger alone tells the gains among `observations` from the losses.
pub(super) fn telling_of_trigger(tariff: Tariff, observations: &[Observation]) -> f32 {
    let (scores, _) = scores(observations, &vec![0; observations.len()], lenience(observations));
    best_set(tariff, &scores[TRIGGER]).1
}

/// The caution at which changing every site would neither gain nor lose.
pub(super) fn lenience(observations: &[Observation]) -> f32 {
    let (gain, loss) =
        observations.iter().fold((0.0, 0.0), |(gain, loss), it| (gain + it.gain, loss + it.loss));
    (gain + 1.0) / (loss + 1.0)
}

/// For each test, what each sound would save there among the sites that pass the other tests; and
/// what is saved where all pass.
fn scores(
    observations: &[Observation],
    failures: &[u16],
    caution: f32,
) -> ([[f32; SoundSet::SIZE]; TESTS], f32) {
    let (mut scores, mut passing) = ([[0.0; SoundSet::SIZE]; TESTS], 0.0);
    for (Observation { sounds, gain, loss }, failures) in observations.iter().zip(failures) {
        let score = gain - caution * loss;
        if *failures == 0 {
            scores
                .iter_mut()
                .zip(sounds)
                .for_each(|(scores, &it)| scores[usize::from(it)] += score);
            passing += score;
        } else if failures.is_power_of_two() {
            let test = failures.trailing_zeros() as usize;
            scores[test][usize::from(sounds[test])] += score;
        }
    }
    (scores, passing)
}

/// The tests that `rule` may have, the nearest first.
fn open_tests(rule: &SoundRule) -> Vec<usize> {
    let places = match rule.trigger.map(|it| it.side) {
        None => 0..TRIGGER,
        Some(Side::Left) => BEFORE..TRIGGER,
        Some(Side::Right) => 0..BEFORE,
    };
    let others = rule.trigger.into_iter().flat_map(|_| [TRIGGER, BOUNDARY]);
    let mut tests = Vec::from_iter(places.filter(|&it| rule.twin != Some(it)).chain(others));
    tests.sort_by_key(|&test| remoteness(test));
    tests
}

/// What a test costs for the places between it and the change.
fn remoteness(test: usize) -> Cost {
    let places = match test {
        ..BEFORE => BEFORE - test,
        BEFORE..TRIGGER => test + 1 - BEFORE,
        _ => 0,
    };
    places as Cost * cost::SYMBOL
}

/// The set whose members' `scores` most exceed its cost, and by how much.
fn best_set(tariff: Tariff, scores: &[f32; SoundSet::SIZE]) -> (SoundSet, f32) {
    let listing = |sound: Sound| match sound {
        Sound::NONE | Sound::RARE => f32::INFINITY,
        _ if sound.is_boundary() => cost::SYMBOL as f32,
        _ => tariff.listing() as f32,
    };
    let seen = || (0..).map(Sound).zip(scores).filter(|(_, score)| **score != 0.0);
    // What each sound gives outside the class, and how much more inside it.
    let (mut outside, mut inside) = (0.0, [0.0; SoundSet::SIZE]);
    for (sound, score) in seen() {
        outside += (score - listing(sound)).max(0.0);
        inside[sound.index()] = score.clamp(-listing(sound), listing(sound));
    }
    let relevant = seen().map(|it| it.0).collect::<SoundSet>().union(SoundSet::RARE);
    let (mut class, mut most) = (SoundSet::default(), 0.0);
    let ceiling: f32 = inside.iter().map(|it| it.max(0.0)).sum();
    for rival in &tariff.inventory.classes {
        if ceiling - rival.cost as f32 <= most {
            break;
        }
        let gain =
            rival.members.intersection(relevant).iter().map(|it| inside[it.index()]).sum::<f32>();
        if gain - rival.cost as f32 > most {
            (class, most) = (rival.members, gain - rival.cost as f32);
        }
    }
    let listed =
        |sign: f32| seen().filter(|it| sign * it.1 > listing(it.0)).map(|it| it.0).collect();
    (class.union(listed(1.0)).without(listed(-1.0)), outside + most)
}
