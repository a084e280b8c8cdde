//! Growing a sound rule from one change: the context that sets apart the sites that need it, and
//! the other changes that hold there.
//!
//! The best set for one test is found exactly, given the others. At first a site that is wrongly
//! changed counts for little, so that a test is taken though it does not pay on its own.

use std::collections::BTreeMap;

use super::evidence::{Evidence, Site};
use crate::cost::{self, Cost};
use crate::sound_rule::{AFTER, BEFORE};
use crate::{Change, Inventory, Output, Side, Sound, SoundRule, SoundSet, Trigger};

/// The tests of a rule: its places, and then those for a trigger.
const TRIGGER: usize = BEFORE + AFTER;
const BOUNDARY: usize = TRIGGER + 1;
const TESTS: usize = BOUNDARY + 1;

/// What spoiling a site counts for in the end, against putting one right.
const CAUTION: f32 = 1.5;

/// The tiers other than vowels on which a trigger is sought.
const TIERS: [&str; 4] = ["accented", "nasal", "liquid", "sibilant"];

pub(super) struct Grower<'g> {
    inventory: &'g Inventory,
    evidence: &'g Evidence,
    /// What putting one site right saves.
    worth: f32,
}

/// Like sites, as a rule's tests see them.
struct Observation {
    sounds: [u8; TESTS],
    /// Above zero, how many the rule's change would put right; below, how many it would spoil.
    balance: f32,
}

/// A rule with about what it would save.
pub(super) type Grown = (SoundRule, Cost);

impl<'g> Grower<'g> {
    /// For rules that start from `change`, which so many `words` need.
    pub(super) fn new(inventory: &'g Inventory, evidence: &'g Evidence, (change, words): (Change, usize)) -> Self {
        let is_like = |site: &&Site| {
            site.old != site.new
                && match change.output {
                    Output::Nothing => site.new.is_none(),
                    Output::Sound(sound) => site.new == Some(sound),
                    Output::Copy(place) => site.new == Some(evidence.neighbour(site, place)),
                    Output::Trigger => site.new.is_some(),
                }
        };
        let sites = evidence.sites(change.input).iter().filter(is_like).count();
        let saving = cost::shared(cost::LINE, words).max(words as Cost * cost::LINE / 3);
        Self { inventory, evidence, worth: saving as f32 / sites.max(1) as f32 }
    }

    /// The best rules for `change` with neighbours alone, and with a trigger on either side.
    pub(super) fn rules(&self, change: Change) -> Vec<Grown> {
        let plain = SoundRule::everywhere(change);
        let mut starts = Vec::from_iter((change.output != Output::Trigger).then(|| plain.clone()));
        if change.input.is_some() && !matches!(change.output, Output::Copy(_)) {
            let twins = [BEFORE - 1, BEFORE - 2].map(|place| SoundRule { twin: Some(place), ..plain.clone() });
            let is_evident = |rule: &SoundRule| self.observe(rule).iter().any(|it| it.balance > 0.0);
            starts.extend(twins.into_iter().filter(|_| change.output != Output::Trigger).find(is_evident));
            starts.extend([Side::Left, Side::Right].map(|side| self.with_trigger(&plain, side)));
        }
        starts.into_iter().filter_map(|start| self.grow(start)).collect()
    }

    fn grow(&self, mut rule: SoundRule) -> Option<Grown> {
        let mut observations = self.observe(&rule);
        let mut caution = lenience(&observations);
        while caution < CAUTION {
            self.choose_tests(&mut rule, &observations, caution);
            caution *= 4.0;
        }
        let mut saving = self.choose_tests(&mut rule, &observations, CAUTION);
        while let Some((narrower, more)) = self.with_transparent_vowel(&rule).filter(|it| it.1 > saving) {
            (rule, saving) = (narrower, more);
        }
        // Changes that one context was too narrow for may widen it, and so let in others.
        while let Some(wider) = self.with_more_changes(&rule, |change| rule.changes.iter().any(|it| it.is_like(change, self.inventory))) {
            (observations, rule) = (self.observe(&wider), wider);
            self.choose_tests(&mut rule, &observations, CAUTION);
        }
        self.fill_skipped_places(&mut rule);
        if let Some(trigger) = rule.trigger {
            let is_idle = trigger.sounds == SoundSet::ALL && rule.changes[0].output != Output::Trigger;
            let sounds = trigger.sounds.intersection(trigger.tier.union(Sound::EDGE.into()));
            let sounds = if rule.changes[0].output == Output::Trigger { sounds.intersection(trigger.tier) } else { sounds };
            if is_idle && trigger.boundaries == SoundSet::ALL || sounds.is_empty() {
                return None;
            }
            rule.trigger = Some(Trigger { sounds, ..trigger });
        }
        let is_possible = rule.context.iter().all(|set| !set.is_empty()) && rule.trigger.is_none_or(|it| !it.boundaries.is_empty());
        let saving = self.balance(&rule) as Cost - rule.cost(self.inventory);
        (is_possible && saving > -cost::LINE / 2).then_some((rule, saving))
    }

    /// Says what stands at each place that the rule reads past, if that is one natural class.
    fn fill_skipped_places(&self, rule: &mut SoundRule) {
        let (tests, mut served) = (tests(rule), self.observe(rule));
        served.retain(|it| it.balance > 0.0 && failures(&tests, &it.sounds) == 0);
        for place in Vec::from_iter(rule.places().filter(|&it| !rule.asks(it))) {
            let seen: SoundSet = served.iter().map(|it| Sound(it.sounds[place].into())).collect();
            let kinds = self.inventory.classes[1..].iter().take(2).map(|class| class.members);
            let set = [seen.intersection(SoundSet::BOUNDARIES)].into_iter().chain(kinds).find(|&it| seen.without(it).is_empty());
            rule.context[place] = set.filter(|it| !it.is_empty()).unwrap_or(SoundSet::ALL);
        }
    }

    /// What the rule's changes save, less what they spoil.
    fn balance(&self, rule: &SoundRule) -> f32 {
        let tests = tests(rule);
        let scores = self.scores(&tests, &self.observe(rule), CAUTION);
        scores[0].iter().filter(|it| tests[0].contains(it.0)).map(|it| it.1).sum()
    }

    /// `rule` with every other change that `is_welcome` and pays in its context, if there is one.
    pub(super) fn with_more_changes(&self, rule: &SoundRule, is_welcome: impl Fn(Change) -> bool) -> Option<SoundRule> {
        let (tests, mut wider) = (tests(rule), rule.clone());
        for input in self.evidence.wrong_sounds().without(rule.inputs()).iter().filter(|_| !rule.inserts()) {
            let (mut right, mut spoilt) = (BTreeMap::<Output, f32>::new(), 0.0);
            for site in self.evidence.sites(Some(input)) {
                let Some(sounds) = self.look(rule, site).filter(|it| failures(&tests, it) == 0) else { continue };
                if site.old == site.new {
                    spoilt += 1.0;
                    continue;
                }
                let own = rule.changes[0].output;
                let is_copy = matches!(own, Output::Copy(_) | Output::Trigger);
                let output = if is_copy { own } else { site.new.map_or(Output::Nothing, Output::Sound) };
                if self.written(output, site, &sounds) == site.new {
                    *right.entry(output).or_default() += 1.0;
                }
            }
            let best = right.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
            let pays = |(_, right): &(_, f32)| (right - CAUTION * spoilt) * self.worth > (3 * cost::SYMBOL) as f32;
            wider.changes.extend(best.filter(pays).map(|(output, _)| Change { input: Some(input), output }).filter(|&it| is_welcome(it)));
        }
        wider.changes.sort_unstable();
        (wider != *rule).then_some(wider)
    }

    /// `rule` with a trigger on the tier that tells most.
    fn with_trigger(&self, rule: &SoundRule, side: Side) -> SoundRule {
        let with = |tier| {
            let trigger = Trigger { side, tier, sounds: SoundSet::ALL, boundaries: SoundSet::ALL };
            SoundRule { trigger: Some(trigger), ..rule.clone() }
        };
        let others = TIERS.iter().map(|name| self.inventory.having(name)).filter(|it| !it.is_empty());
        let telling = |rule: &SoundRule| {
            let observations = self.observe(rule);
            let scores = self.scores(&tests(rule), &observations, lenience(&observations));
            best_set(self.inventory, &scores[TRIGGER]).1 as Cost
        };
        let rivals = others.filter(|_| rule.changes[0].output != Output::Trigger).map(with);
        rivals.chain([with(self.inventory.vowels())]).map(|it| (telling(&it), it)).max_by_key(|it| it.0).map_or(rule.clone(), |it| it.1)
    }

    /// The best rule that looks past one more vowel for its trigger.
    fn with_transparent_vowel(&self, rule: &SoundRule) -> Option<(SoundRule, f32)> {
        let trigger = rule.trigger.filter(|it| it.sounds != SoundSet::ALL)?;
        // Only a vowel at which the rule goes wrong could be the cause.
        let (tests, mut suspects) = (tests(rule), SoundSet::default());
        for Observation { sounds, balance } in self.observe(rule) {
            if failures(&tests, &sounds) == if balance > 0.0 { 1 << TRIGGER } else { 0 } {
                suspects = suspects.union(Sound(sounds[TRIGGER].into()).into());
            }
        }
        let without = |vowel: Sound| {
            let trigger = Trigger { tier: trigger.tier.without(vowel.into()), ..trigger };
            let mut rule = SoundRule { trigger: Some(trigger), ..rule.clone() };
            let observations = self.observe(&rule);
            (self.choose_tests(&mut rule, &observations, CAUTION), rule)
        };
        let suspects = suspects.intersection(trigger.tier).intersection(self.inventory.vowels());
        suspects.iter().map(without).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(saving, rule)| (rule, saving))
    }

    /// Improves one test after another. Gives what the rule then saves, less the cost of its tests.
    fn choose_tests(&self, rule: &mut SoundRule, observations: &[Observation], caution: f32) -> f32 {
        let (mut tests, open) = (tests(rule), open_tests(rule));
        let price = |test: usize, set: SoundSet| match set {
            SoundSet::ALL => 0.0,
            _ => (self.inventory.cost(set) + remoteness(test)) as f32,
        };
        let mut prices: [f32; TESTS] = std::array::from_fn(|test| price(test, tests[test]));
        loop {
            let scores = self.scores(&tests, observations, caution);
            let passing: f32 = scores[0].iter().filter(|it| tests[0].contains(it.0)).map(|it| it.1).sum();
            let mut best = (1.0, None);
            for &test in &open {
                let (now, scores) = (passing - prices[test], &scores[test]);
                let everything: f32 = scores.iter().map(|it| it.1).sum();
                if everything - now > best.0 {
                    best = (everything - now, Some((test, SoundSet::ALL)));
                }
                let overhead = (cost::SYMBOL + remoteness(test)) as f32;
                if scores.iter().map(|it| it.1.max(0.0)).sum::<f32>() - overhead - now > best.0 {
                    let (set, saving) = best_set(self.inventory, scores);
                    if saving - overhead - now > best.0 && set != tests[test] && !set.is_empty() {
                        best = (saving - overhead - now, Some((test, set)));
                    }
                }
            }
            let Some((test, set)) = best.1 else {
                rule.context.copy_from_slice(&tests[..TRIGGER]);
                rule.trigger = rule.trigger.map(|it| Trigger { sounds: tests[TRIGGER], boundaries: tests[BOUNDARY], ..it });
                let tier = rule.trigger.map_or(0, |it| cost::DISTANCE + self.inventory.cost(it.tier));
                return passing - prices.iter().sum::<f32>() - tier as f32;
            };
            (tests[test], prices[test]) = (set, price(test, set));
        }
    }

    /// For each test, what each sound would save there among the sites that pass the other tests.
    fn scores(&self, tests: &[SoundSet; TESTS], observations: &[Observation], caution: f32) -> [Vec<(Sound, f32)>; TESTS] {
        let mut scores = [[0.0; SoundSet::SIZE]; TESTS];
        for Observation { sounds, balance } in observations {
            let (failures, score) = (failures(tests, sounds), if *balance > 0.0 { *balance } else { balance * caution });
            if failures == 0 {
                scores.iter_mut().zip(sounds).for_each(|(scores, &it)| scores[usize::from(it)] += score);
            } else if failures.is_power_of_two() {
                let test = failures.trailing_zeros() as usize;
                scores[test][usize::from(sounds[test])] += score;
            }
        }
        scores.map(|scores| (0..).map(Sound).zip(scores).filter(|it| it.1 != 0.0).map(|it| (it.0, it.1 * self.worth)).collect())
    }

    /// The sites to which the rule's changes would make a difference, whatever its tests.
    fn observe(&self, rule: &SoundRule) -> Vec<Observation> {
        let mut observations = Vec::new();
        for Change { input, output } in &rule.changes {
            for site in self.evidence.sites(*input) {
                let Some(sounds) = self.look(rule, site) else { continue };
                let new = self.written(*output, site, &sounds);
                if new != site.old && (new == site.new || site.old == site.new) {
                    observations.push(Observation { sounds, balance: if new == site.new { 1.0 } else { -1.0 } });
                }
            }
        }
        observations
    }

    /// The sound that each test of `rule` would see, unless the rule asks for a twin that is not there.
    #[inline]
    fn look(&self, rule: &SoundRule, site: &Site) -> Option<[u8; TESTS]> {
        let nearest = |tier| rule.trigger.map_or(Sound::EDGE, |it| self.evidence.nearest(site, it.side, tier));
        let sound = |test| match test {
            TRIGGER => nearest(rule.trigger.map_or(SoundSet::ALL, |it| it.tier)),
            BOUNDARY => nearest(SoundSet::BOUNDARIES),
            place => self.evidence.neighbour(site, place),
        };
        rule.twin.is_none_or(|it| Some(sound(it)) == site.old).then(|| std::array::from_fn(|test| sound(test).index() as u8))
    }

    #[inline]
    fn written(&self, output: Output, site: &Site, sounds: &[u8; TESTS]) -> Option<Sound> {
        match output {
            Output::Nothing => None,
            Output::Sound(sound) => Some(sound),
            Output::Copy(place) => Some(self.evidence.neighbour(site, place)),
            Output::Trigger => Some(Sound(sounds[TRIGGER].into())),
        }
    }
}

fn tests(rule: &SoundRule) -> [SoundSet; TESTS] {
    std::array::from_fn(|test| match test {
        TRIGGER => rule.trigger.map_or(SoundSet::ALL, |it| it.sounds),
        BOUNDARY => rule.trigger.map_or(SoundSet::ALL, |it| it.boundaries),
        place => rule.context[place],
    })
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

/// A bit for each test that fails.
#[inline]
fn failures(tests: &[SoundSet; TESTS], sounds: &[u8; TESTS]) -> u32 {
    (0..TESTS).fold(0, |all, test| all | u32::from(!tests[test].contains(Sound(sounds[test].into()))) << test)
}

/// The caution at which changing every site would neither gain nor lose.
fn lenience(observations: &[Observation]) -> f32 {
    let right = observations.iter().filter(|it| it.balance > 0.0).count();
    right.max(1) as f32 / (observations.len() - right).max(1) as f32
}

/// The set whose members' `scores` most exceed its cost, and by how much.
fn best_set(inventory: &Inventory, scores: &[(Sound, f32)]) -> (SoundSet, f32) {
    let listing = |sound: Sound| match sound {
        Sound::NONE | Sound::RARE => f32::INFINITY,
        _ if sound.is_boundary() => cost::SYMBOL as f32,
        _ => cost::LISTED as f32,
    };
    // What each sound gives outside the class, and how much more inside it.
    let (mut outside, mut inside) = (0.0, [0.0; SoundSet::SIZE]);
    for &(sound, score) in scores {
        outside += (score - listing(sound)).max(0.0);
        inside[sound.index()] = score.clamp(-listing(sound), listing(sound));
    }
    let seen = scores.iter().map(|it| it.0).collect::<SoundSet>().union(SoundSet::RARE);
    let (mut class, mut most) = (SoundSet::default(), 0.0);
    for rival in &inventory.classes {
        let gain = rival.members.intersection(seen).iter().map(|it| inside[it.index()]).sum::<f32>();
        if gain - rival.cost as f32 > most {
            (class, most) = (rival.members, gain - rival.cost as f32);
        }
    }
    let listed = |sign: f32| scores.iter().filter(move |it| sign * it.1 > listing(it.0)).map(|it| it.0).collect();
    (class.union(listed(1.0)).without(listed(-1.0)), outside + most)
}
