//! Growing a sound rule from one change: its context, and the other changes that hold there.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use super::contexts::{self, BOUNDARY, Context, Observation, Surroundings, TRIGGER, Tariff};
use super::evidence::{CandidateChange, Evidence, Site};
use super::tidying::{motivate, narrow};
use crate::cost::{self, Cost};
use crate::sound_rule::BEFORE;
use crate::{Inventory, Output, Side, Sound, SoundChange, SoundRule, SoundSet, Trigger};

/// What spoiling a site counts for in the end, against putting one right.
const CAUTION: f32 = 1.5;

/// The tiers other than vowels on which a trigger is sought.
const TIERS: [&str; 4] = ["accented", "nasal", "liquid", "sibilant"];

pub(super) struct Grower<'g> {
    inventory: &'g Inventory,
    evidence: &'g Evidence,
    /// What putting one site right saves.
    worth: f32,
    candidate: CandidateChange,
    doubt: Cost,
}

impl<'g> Grower<'g> {
    /// For rules that start from `candidate`. One that `doubts` asks of each part of a context that
    /// it save more than one word.
    pub(super) fn new(
        inventory: &'g Inventory,
        evidence: &'g Evidence,
        candidate: CandidateChange,
        doubts: bool,
    ) -> Self {
        let faults = cost_of_faults(candidate.words, candidate.sites) as f32;
        let doubt = if doubts { (CAUTION * faults / candidate.words as f32) as Cost } else { 0 };
        Self { doubt, inventory, evidence, candidate, worth: faults / candidate.sites as f32 }
    }

    /// The best rules with neighbours alone, and with a trigger on either side. Each
    /// comes with about what it would save. Some may also make the parallel changes among `candidates`.
    pub(super) fn rules(&self, candidates: &[CandidateChange]) -> Vec<(SoundRule, Cost)> {
        let change = self.candidate.change;
        let plain = SoundRule::everywhere(change);
        let mut starts = Vec::from_iter((change.output != Output::Trigger).then(|| plain.clone()));
        if change.input.is_some() && !matches!(change.output, Output::Copy(_)) {
            let twins = [BEFORE - 1, BEFORE - 2]
                .map(|place| SoundRule { twin: Some(place), ..plain.clone() });
            let is_evident = |rule: &SoundRule| self.observe(rule).iter().any(|it| it.gain > 0.0);
            starts.extend(
                twins.into_iter().filter(|_| change.output != Output::Trigger).find(is_evident),
            );
            starts.extend(
                [Side::Left, Side::Right]
                    .into_iter()
                    .filter_map(|side| self.with_trigger(&plain, side)),
            );
        }
        if let Some(changes) = self.with_parallels(candidates) {
            let together = |it: &SoundRule| SoundRule { changes: changes.clone(), ..it.clone() };
            starts.extend(Vec::from_iter(starts.iter().map(together)));
        }
        let rules = starts.into_iter().filter_map(|start| self.grow(start));
        rules
            .map(|rule| (self.saving(&rule), rule))
            .filter(|it| it.0 > -cost::LINE / 2)
            .map(|(saving, rule)| (rule, saving))
            .collect()
    }

    /// The changes of all `candidates` that are parallel to its own, if it is the first of several. Where
    /// one word is evidence, the context that suits one change may be too wide or narrow for the others.
    fn with_parallels(&self, candidates: &[CandidateChange]) -> Option<SmallVec<[SoundChange; 4]>> {
        let CandidateChange { change, deletes_first, .. } = self.candidate;
        let alike = candidates.iter().filter(|it| it.deletes_first == deletes_first);
        let parallels =
            alike.map(|it| it.change).filter(|&it| change.is_parallel(it, self.inventory));
        let mut changes = SmallVec::<[_; 4]>::from_iter(parallels);
        if self.doubt > 0 || changes.len() < 2 || changes[0] != change {
            return None;
        }
        changes.sort_unstable();
        changes.dedup_by_key(|it| it.input);
        Some(changes)
    }

    fn tariff(&self) -> Tariff<'g> {
        Tariff { inventory: self.inventory, doubt: self.doubt }
    }

    fn grow(&self, mut rule: SoundRule) -> Option<SoundRule> {
        let mut observations = self.observe(&rule);
        contexts::anchor(&mut rule, &observations);
        // At first a loss counts for little, so that a test is taken though it does not pay alone.
        let mut caution = contexts::lenience(&observations);
        while caution < CAUTION {
            contexts::improve(self.tariff(), &mut rule, &observations, caution);
            caution *= 4.0;
        }
        let mut saving = contexts::improve(self.tariff(), &mut rule, &observations, CAUTION);
        // Of changes that started together, those stay that pay in the context found.
        if rule.changes.len() > 1 {
            let alone = |it: &SoundChange| SoundRule { changes: smallvec![*it], ..rule.clone() };
            let paying = rule.changes.iter().filter(|it| self.balance(&alone(it)) > 0.0);
            rule.changes = Some(SmallVec::from_iter(paying.copied())).filter(|it| it.len() > 1)?;
            observations = self.observe(&rule);
            saving = contexts::improve(self.tariff(), &mut rule, &observations, CAUTION);
        }
        if saving <= 0.0 {
            return None;
        }
        while let Some((other, more)) =
            self.with_transparent_vowel(&rule, &observations).filter(|it| it.1 > saving)
        {
            (observations, rule, saving) = (self.observe(&other), other, more);
        }
        // Changes that one context was too narrow for may widen it, and so let in others.
        while let Some(wider) =
            self.with_more_changes(&rule, |new| rule.has_like(new, self.inventory))
        {
            (observations, rule) = (self.observe(&wider), wider);
            contexts::improve(self.tariff(), &mut rule, &observations, CAUTION);
        }
        if rule
            .trigger
            .is_some_and(|it| it.sounds == SoundSet::ALL && it.boundaries == SoundSet::ALL)
            && rule.changes[0].output != Output::Trigger
        {
            return None;
        }
        motivate(self.inventory, &mut rule, &observations);
        narrow(self.inventory, &mut rule, &observations);
        if let Some(trigger) = &mut rule.trigger {
            let is_echo = rule.changes[0].output == Output::Trigger;
            let possible =
                if is_echo { trigger.tier } else { trigger.tier.union(Sound::EDGE.into()) };
            trigger.sounds =
                Some(trigger.sounds.intersection(possible)).filter(|it| !it.is_empty())?;
        }
        Some(rule)
    }

    /// `rule` with every other change that `is_welcome` and pays in its context, if there is one.
    pub(super) fn with_more_changes(
        &self,
        rule: &SoundRule,
        is_welcome: impl Fn(SoundChange) -> bool,
    ) -> Option<SoundRule> {
        let (context, mut wider, own) = (Context::of(rule), rule.clone(), rule.changes[0].output);
        let output = |site: &Site| match own {
            Output::Copy(_) | Output::Trigger => own,
            Output::Nothing | Output::Sound(_) => {
                self.wanted(site).map_or(Output::Nothing, Output::Sound)
            }
        };
        for input in
            self.evidence.wrong_sounds.without(rule.inputs()).iter().filter(|_| !rule.inserts())
        {
            let sites = self.evidence.sites(Some(input));
            let within = |site: &Site| self.look(rule, site).filter(|it| context.failures(it) == 0);
            let mut served = BTreeMap::<Output, f32>::new();
            for site in sites.iter().filter(|it| it.old != self.wanted(it)) {
                if within(site).is_some_and(|sounds| {
                    self.written(output(site), site, &sounds) == self.wanted(site)
                }) {
                    *served.entry(output(site)).or_default() += 1.0;
                }
            }
            served.retain(|&output, _| is_welcome(SoundChange { input: Some(input), output }));
            let Some((output, served)) = served.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))
            else {
                continue;
            };
            let is_spoilt = |site: &&Site| {
                site.old == self.wanted(site)
                    && within(site).is_some_and(|it| self.written(output, site, &it) != site.old)
            };
            if (served - CAUTION * sites.iter().filter(is_spoilt).count() as f32) * self.worth
                > (2 * cost::SYMBOL) as f32
            {
                wider.changes.push(SoundChange { input: Some(input), output });
            }
        }
        wider.changes.sort_unstable();
        (wider != *rule).then_some(wider)
    }

    /// `rule` with a trigger on the tier that tells most. Vowels may be changed from afar by vowels or
    /// an accent, and other sounds only by their like.
    fn with_trigger(&self, rule: &SoundRule, side: Side) -> Option<SoundRule> {
        let (vowels, SoundChange { input, output }) = (self.inventory.vowels(), rule.changes[0]);
        let sounds: SoundSet = input
            .into_iter()
            .chain(if let Output::Sound(it) = output { Some(it) } else { None })
            .collect();
        let others = TIERS.iter().map(|name| self.inventory.having(name));
        let tiers = others.filter(|_| output != Output::Trigger).chain([vowels]);
        let tiers = Vec::from_iter(tiers.filter(|tier| !tier.intersection(sounds).is_empty()));
        let with = |&tier: &SoundSet| {
            let trigger = Trigger { side, tier, sounds: SoundSet::ALL, boundaries: SoundSet::ALL };
            let rule = SoundRule { trigger: Some(trigger), ..rule.clone() };
            (
                if tiers.len() > 1 {
                    contexts::telling_of_trigger(self.tariff(), &self.observe(&rule))
                } else {
                    0.0
                },
                rule,
            )
        };
        tiers.iter().map(with).max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }

    /// The best rule that looks past one more vowel for its trigger.
    fn with_transparent_vowel(
        &self,
        rule: &SoundRule,
        observations: &[Observation],
    ) -> Option<(SoundRule, f32)> {
        let trigger = rule.trigger.filter(|it| it.sounds != SoundSet::ALL)?;
        // Only a vowel at which the rule goes wrong could be the cause.
        let context = Context::of(rule);
        let is_wrong = |it: &&Observation| match context.failures(&it.sounds) {
            0 => it.loss > 0.0,
            failures => failures == 1 << TRIGGER && it.gain > 0.0,
        };
        let suspects: SoundSet = observations
            .iter()
            .filter(is_wrong)
            .map(|it| Sound(it.sounds[TRIGGER].into()))
            .collect();
        let without = |vowel: Sound| {
            let trigger = Trigger { tier: trigger.tier.without(vowel.into()), ..trigger };
            let mut rule = SoundRule { trigger: Some(trigger), ..rule.clone() };
            let observations = self.observe(&rule);
            (contexts::improve(self.tariff(), &mut rule, &observations, CAUTION), rule)
        };
        let suspects = suspects.intersection(trigger.tier).intersection(self.inventory.vowels());
        suspects
            .iter()
            .map(without)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(saving, rule)| (rule, saving))
    }

    /// What the rule puts right, less what it spoils.
    fn balance(&self, rule: &SoundRule) -> f32 {
        let (context, observations) = (Context::of(rule), self.observe(rule));
        let reached = observations.iter().filter(|it| context.failures(&it.sounds) == 0);
        reached.map(|it| it.gain - CAUTION * it.loss).sum()
    }

    /// How many words the rule puts right somewhere.
    pub(super) fn support(&self, rule: &SoundRule) -> usize {
        let context = Context::of(rule);
        let sites = rule.changes.iter().flat_map(|it| self.evidence.sites(it.input));
        let is_served = |site: &&Site| {
            site.old != self.wanted(site)
                && self.look(rule, site).is_some_and(|it| context.failures(&it) == 0)
        };
        BTreeSet::from_iter(sites.filter(is_served).map(|site| site.word)).len()
    }

    /// About what the rule saves. Faults that words share are cheap, so it must leave few behind.
    fn saving(&self, rule: &SoundRule) -> Cost {
        let context = Context::of(rule);
        let of_change = |&SoundChange { input, output }: &SoundChange| {
            // The words and the sites that need the change, that would still do so, and that it would spoil.
            let mut extents = [(0, None, 0); 3];
            for site in self.evidence.sites(input) {
                let sounds = self.look(rule, site);
                let new = self.written(output, site, &sounds.unwrap_or_default());
                let applies = sounds.is_some_and(|it| context.failures(&it) == 0);
                let is_needed = new != site.old && new == self.wanted(site);
                let kinds = [
                    is_needed,
                    is_needed && !applies,
                    applies && new != site.old && site.old == self.wanted(site),
                ];
                for ((words, last, sites), _) in extents.iter_mut().zip(kinds).filter(|it| it.1) {
                    (*words, *sites) = (
                        *words + usize::from(last.replace(site.word) != Some(site.word)),
                        *sites + 1,
                    );
                }
            }
            let [before, left, spoilt] =
                extents.map(|(words, _, sites)| cost_of_faults(words, sites));
            before - left - spoilt
        };
        rule.changes.iter().map(of_change).sum::<Cost>() - rule.cost(self.inventory)
    }

    /// The sites to which the rule's changes would make a difference, whatever its context.
    fn observe(&self, rule: &SoundRule) -> Vec<Observation> {
        let mut counts = IndexMap::<Surroundings, [f32; 2], FxBuildHasher>::default();
        for SoundChange { input, output } in &rule.changes {
            for site in self.evidence.sites(*input) {
                let Some(sounds) = self.look(rule, site) else { continue };
                let new = self.written(*output, site, &sounds);
                if new != site.old && (new == self.wanted(site) || site.old == self.wanted(site)) {
                    counts.entry(sounds).or_default()[usize::from(new != self.wanted(site))] +=
                        self.worth;
                }
            }
        }
        counts
            .into_iter()
            .map(|(sounds, [gain, loss])| Observation { sounds, gain, loss })
            .collect()
    }

    /// What the tests of `rule` would see, unless it asks for a twin that is not there.
    #[inline]
    fn look(&self, rule: &SoundRule, site: &Site) -> Option<Surroundings> {
        let mut sounds = Surroundings::default();
        sounds[..TRIGGER].copy_from_slice(&site.neighbours);
        if let Some(Trigger { side, tier, .. }) = rule.trigger {
            sounds[TRIGGER] = self.evidence.nearest(site, side, tier).index() as u8;
            sounds[BOUNDARY] =
                self.evidence.nearest(site, side, SoundSet::BOUNDARIES).index() as u8;
            // Places that the rule cannot ask would only keep like sites apart.
            sounds[if side == Side::Left { 0..BEFORE } else { BEFORE..TRIGGER }].fill(0);
        }
        rule.twin.is_none_or(|it| Some(site.neighbour(it)) == site.old).then_some(sounds)
    }

    #[inline]
    fn wanted(&self, site: &Site) -> Option<Sound> {
        site.wanted(self.candidate.deletes_first)
    }

    #[inline]
    fn written(&self, output: Output, site: &Site, sounds: &Surroundings) -> Option<Sound> {
        match output {
            Output::Nothing => None,
            Output::Sound(sound) => Some(sound),
            Output::Copy(place) => Some(site.neighbour(place)),
            Output::Trigger => Some(Sound(sounds[TRIGGER].into())),
        }
    }
}

/// About what one kind of fault costs at so many sites of so many words.
fn cost_of_faults(words: usize, sites: usize) -> Cost {
    let once = cost::shared(cost::LINE, words) + words as Cost * cost::FAULT;
    (once + cost::shared(once, sites / words.max(1))) / 2
}
