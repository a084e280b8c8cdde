//! What each sound of each word ought to become, at one point in the order of the rules.

use std::collections::BTreeMap;
use std::ops::Range;

use super::faults::{self, Fault};
use super::lexemes::Word;
use super::model::Model;
use crate::segments::Segment;
use crate::sound_rule::{AFTER, BEFORE};
use crate::{Inventory, Output, Place, Side, Sound, SoundChange, SoundRule, SoundSet};

/// An inserted sound is only sought this near to a boundary.
const NEAR: usize = 3;

pub(super) struct Evidence {
    /// The sounds of all the forms, as they ought to be. Harmony spreads from these.
    corrected: Vec<Sound>,
    /// The sites of each sound, by its index, and last those for insertions.
    sites: Vec<Vec<Site>>,
    /// The sounds of which some site needs a change.
    pub(super) wrong_sounds: SoundSet,
}

/// A sound that a rule could change, or a gap before one that it could fill.
#[derive(Clone, Debug)]
pub(super) struct Site {
    pub(super) word: u32,
    form: Range<u32>,
    at: u16,
    /// The index of the sound at each place.
    pub(super) neighbours: [u8; BEFORE + AFTER],
    pub(super) old: Option<Sound>,
    new: Option<Sound>,
    /// Whether it is one of two like sounds in a row, of which one must go.
    is_twin: bool,
}

/// A change from which a rule might be grown, with how many words and sites need it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct CandidateChange {
    pub(super) change: SoundChange,
    pub(super) words: usize,
    pub(super) sites: usize,
    /// Whether the first of two like sounds is the one to go.
    pub(super) deletes_first: bool,
}

impl Site {
    /// What it ought to become.
    #[inline]
    pub(super) fn wanted(&self, deletes_first: bool) -> Option<Sound> {
        if deletes_first && self.is_twin { self.old.xor(self.new) } else { self.new }
    }

    #[inline]
    pub(super) fn neighbour(&self, place: Place) -> Sound {
        Sound(self.neighbours[place].into())
    }
}

impl Evidence {
    /// The evidence for a rule that would follow the first `level` rules.
    pub(super) fn at(level: usize, model: &Model, words: &[Word]) -> Self {
        let phonology = &model.phonology;
        let mut evidence = Self {
            corrected: Vec::new(),
            sites: vec![Vec::new(); SoundSet::SIZE + 1],
            wrong_sounds: SoundSet::default(),
        };
        for (index, (entry, word)) in model.entries.iter().zip(words).enumerate() {
            for form in &word.forms {
                let Some(exponent) = &model.classes[entry.class][form.cell] else { continue };
                let mut early = phonology.join(exponent, &entry.root);
                phonology.apply(&mut early, ..level);
                let mut late = early.clone();
                phonology.apply(&mut late, level..);
                let faults = faults::find(&phonology.inventory, &late, &form.sounds);
                evidence.add(index as u32, [&early, &late], &faults);
            }
        }
        evidence
    }

    fn add(&mut self, word: u32, [early, late]: [&[Segment]; 2], faults: &[Fault]) {
        let form = self.corrected.len() as u32..(self.corrected.len() + early.len()) as u32;
        let fault = |at: usize, is_insertion: bool| {
            faults
                .iter()
                .find(|it| it.origin == early[at].origin && it.old.is_none() == is_insertion)
        };
        let next_letter =
            |at: usize| (at + 1..early.len()).find(|&it| !early[it].sound.is_boundary());
        let mut follows_twin = false;
        for (at, &Segment { sound, origin, .. }) in early.iter().enumerate() {
            let site = |old: Option<Sound>, new| {
                let neighbours = std::array::from_fn(|it| {
                    SoundRule::neighbour(early, at, it, old.is_none()).index() as u8
                });
                Site {
                    word,
                    form: form.clone(),
                    at: at as u16,
                    neighbours,
                    old,
                    new,
                    is_twin: false,
                }
            };
            let is_first = |at: usize| {
                let next = next_letter(at)
                    .filter(|&it| !faults.is_empty() && early[it].sound == early[at].sound);
                fault(at, false).is_none()
                    && next.and_then(|it| fault(it, false)).is_some_and(|it| it.new.is_none())
            };
            let is_twin =
                !sound.is_boundary() && (std::mem::take(&mut follows_twin) || is_first(at));
            let new = fault(at, false).map_or(Some(sound), |it| it.new);
            follows_twin |= is_twin && new.is_some();
            self.corrected.push(new.unwrap_or(Sound::NONE));
            if !sound.is_boundary()
                && (early.len() == late.len() || late.iter().any(|it| it.origin == origin))
            {
                self.sites[sound.index()].push(Site { is_twin, ..site(Some(sound), new) });
                self.wrong_sounds = self
                    .wrong_sounds
                    .union((new != Some(sound)).then_some(sound).into_iter().collect());
            }
            let near = &early[at.saturating_sub(NEAR)..early.len().min(at + NEAR)];
            if at > 0 && near.iter().any(|it| it.sound.is_boundary()) {
                self.sites[SoundSet::SIZE].push(site(None, fault(at, true).and_then(|it| it.new)));
            }
        }
    }

    /// The sites of `input`, or those for insertions.
    pub(super) fn sites(&self, input: Option<Sound>) -> &[Site] {
        &self.sites[input.map_or(SoundSet::SIZE, Sound::index)]
    }

    /// The changes that some sites need, those of most words first.
    pub(super) fn candidates(&self, inventory: &Inventory) -> Vec<CandidateChange> {
        // With the last word counted, and the different sounds that it gives.
        let mut candidates =
            BTreeMap::<SoundChange, (CandidateChange, Option<u32>, SoundSet)>::new();
        let mut twins = SoundSet::default();
        for site in
            self.sites.iter().flatten().filter(|it| it.old != it.new && it.old < Some(Sound::NONE))
        {
            twins = twins.union(site.old.filter(|_| site.is_twin).into_iter().collect());
            // An inserted vowel may echo one that stands before a consonant and the boundary.
            let first = if site.old.is_none() { BEFORE - 3 } else { BEFORE - 2 };
            let copies = (first..BEFORE + 2).filter(|&it| Some(site.neighbour(it)) == site.new);
            let is_echo = |side| Some(self.nearest(site, side, inventory.vowels())) == site.new;
            let echo = (site.old.is_some() && (is_echo(Side::Left) || is_echo(Side::Right)))
                .then_some(Output::Trigger);
            let literal = site.new.map_or(Output::Nothing, Output::Sound);
            for output in [literal].into_iter().chain(copies.map(Output::Copy)).chain(echo) {
                let change = SoundChange { input: site.old, output };
                let (candidate, last, sounds) = candidates.entry(change).or_insert((
                    CandidateChange { change, words: 0, sites: 0, deletes_first: false },
                    None,
                    SoundSet::default(),
                ));
                candidate.words += usize::from(last.replace(site.word) != Some(site.word));
                candidate.sites += 1;
                *sounds = sounds.union(site.new.into_iter().collect());
            }
        }
        candidates.retain(|change, it| {
            matches!(change.output, Output::Nothing | Output::Sound(_)) || it.2.len() > 1
        });
        let mut candidates = Vec::from_iter(candidates.into_values().map(|it| it.0));
        let has_twins = |it: &&CandidateChange| {
            it.change.output == Output::Nothing
                && it.change.input.is_some_and(|it| twins.contains(it))
        };
        candidates.extend(Vec::from_iter(
            candidates
                .iter()
                .filter(has_twins)
                .map(|&it| CandidateChange { deletes_first: true, ..it }),
        ));
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.words));
        candidates
    }

    /// The nearest sound of `tier` on one side, or else the edge.
    #[inline]
    pub(super) fn nearest(&self, site: &Site, side: Side, tier: SoundSet) -> Sound {
        let form = &self.corrected[site.form.start as usize..site.form.end as usize];
        let (before, after) = (&form[..site.at.into()], &form[usize::from(site.at) + 1..]);
        let nearest = match side {
            Side::Left => before.iter().rfind(|&&it| tier.contains(it)),
            Side::Right => after.iter().find(|&&it| tier.contains(it)),
        };
        nearest.copied().unwrap_or(Sound::EDGE)
    }
}
