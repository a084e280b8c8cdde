//! Choosing, among contexts that fit the words alike, the one that new words are likeliest to bear out.

use super::contexts::{BOUNDARY, Context, Observation, TRIGGER};
use crate::{Inventory, Side, Sound, SoundRule, SoundSet};

/// Has `rule` ask for the feature that it spreads, if that fits as well: a sound that loses its voice
/// before *t* does so before the voiceless, and not before the dentals.
pub(super) fn motivate(inventory: &Inventory, rule: &mut SoundRule, observations: &[Observation]) {
    if rule.assimilates(inventory) {
        return;
    }
    let verdicts = |rule: &SoundRule| {
        let context = Context::of(rule);
        observations.iter().map(move |it| context.failures(&it.sounds) == 0)
    };
    let has_none = |set: SoundSet, others: SoundSet| set.intersection(others).is_empty();
    let (old, sources) = (rule.clone(), Vec::from_iter(rule.sources(inventory)));
    for place in old.places().filter(|&it| has_none(old.context[it], SoundSet::BOUNDARIES)) {
        for mut source in sources.iter().copied() {
            if has_none(rule.context[place], inventory.vowels()) {
                source = source.without(inventory.vowels());
            }
            let mut rival = rule.clone();
            rival.context[place] = source;
            if verdicts(&rival).eq(verdicts(rule)) {
                *rule = rival;
                return;
            }
        }
    }
}

/// Narrows `rule` to where it is needed in ways that cost little and that new words could only
/// gain by: to the parts of a word that it changes, and to a boundary that is always beside it.
/// Also says what stands at each place that it reads past or copies.
pub(super) fn narrow(inventory: &Inventory, rule: &mut SoundRule, observations: &[Observation]) {
    let context = Context::of(rule);
    let served = Vec::from_iter(
        observations.iter().filter(|it| it.gain > 0.0 && context.failures(&it.sounds) == 0),
    );
    let seen =
        |test: usize| served.iter().map(|it| Sound(it.sounds[test].into())).collect::<SoundSet>();
    let boundaries = |test: usize| {
        Some(seen(test)).filter(|it| !it.is_empty() && it.without(SoundSet::BOUNDARIES).is_empty())
    };
    let places = rule.places();
    let is_open = |&it: &usize| rule.context[it] == SoundSet::ALL && rule.twin != Some(it);
    for place in Vec::from_iter(places.clone().filter(is_open)) {
        let mut kinds = inventory.classes[1..].iter().take(2).map(|class| class.members);
        let kind = || kinds.find(|&it| seen(place).without(it).is_empty());
        rule.context[place] = boundaries(place).or_else(kind).unwrap_or(SoundSet::ALL);
    }
    let is_anchored =
        places.clone().any(|it| rule.context[it].without(SoundSet::BOUNDARIES).is_empty());
    if let Some(trigger) = &mut rule.trigger {
        let stem = if trigger.side == Side::Left {
            Sound::PREFIX_BOUNDARY
        } else {
            Sound::SUFFIX_BOUNDARY
        };
        trigger.boundaries =
            boundaries(BOUNDARY).filter(|it| !it.contains(stem)).unwrap_or(trigger.boundaries);
    } else if !is_anchored {
        let beside = places
            .start
            .checked_sub(1)
            .into_iter()
            .chain((places.end < TRIGGER).then_some(places.end));
        let anchor = beside
            .filter_map(|place| Some((place, boundaries(place)?)))
            .find(|it| it.1 != Sound::EDGE.into());
        anchor.into_iter().for_each(|(place, set)| rule.context[place] = set);
    }
}
