//! A sound rule: what changes, and where.

use smallvec::SmallVec;

use crate::cost::{self, Cost};
use crate::phonetics::Features;
use crate::segments::Segment;
use crate::{Inventory, Sound, SoundSet};

/// How many sounds a rule can look at before and after the one that it changes. Boundaries count.
pub const BEFORE: usize = 3;
/// See [`BEFORE`].
pub const AFTER: usize = 4;

/// A place in a rule's context: the [`BEFORE`] places from the left, and then the [`AFTER`].
pub type Place = usize;

/// A change of some sounds in some context.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SoundRule {
    /// Sorted. An insertion has just one.
    pub changes: SmallVec<[SoundChange; 4]>,
    /// What must stand at each [`Place`].
    pub context: [SoundSet; BEFORE + AFTER],
    /// A place that must have the same sound as the one changed, as in a geminate.
    pub twin: Option<Place>,
    /// A context that may be any distance away.
    pub trigger: Option<Trigger>,
}

/// What becomes of one sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoundChange {
    /// None, for an insertion. The first rare letter stands for them all.
    pub input: Option<Sound>,
    /// What stands in its place.
    pub output: Output,
}

/// What a rule writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Output {
    /// Nothing.
    Nothing,
    /// This sound.
    Sound(Sound),
    /// The sound at this place.
    Copy(Place),
    /// The sound that triggers the rule.
    Trigger,
}

/// The nearest sound of a tier, such as the last vowel. The rule spreads away from it, so a sound
/// that it has changed may trigger the next change. It has no other context on that side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trigger {
    /// Where it is looked for.
    pub side: Side,
    /// The sounds that are not looked past.
    pub tier: SoundSet,
    /// Those of them that trigger the rule, with the edge if it applies where there are none.
    pub sounds: SoundSet,
    /// What the nearest boundary on that side must be.
    pub boundaries: SoundSet,
}

/// A side of a sound or of a root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Towards the start of the word.
    Left,
    /// Towards its end.
    Right,
}

impl SoundChange {
    /// Whether the two are one process: they treat two vowels or two consonants alike.
    pub(crate) fn is_like(self, other: Self, inventory: &Inventory) -> bool {
        let features =
            |sound: Option<Sound>| sound.map(|it| inventory.features(it)).unwrap_or_default();
        let shift = |change: Self| match change.output {
            Output::Sound(sound) => Some([change.input, Some(sound)].map(features)),
            Output::Nothing if inventory.is_mark(change.input?) => {
                Some([change.input, None].map(features))
            }
            Output::Nothing | Output::Copy(_) | Output::Trigger => None,
        };
        let is_similar = shift(self).zip(shift(other)).is_some_and(|([a, b], [c, d])| {
            a.without(b).meets(c.without(d)) || b.without(a).meets(d.without(c))
        });
        let is_consonant = |change: Self| features(change.input).meets(Features::CONSONANT);
        is_consonant(self) == is_consonant(other) && (self.output == other.output || is_similar)
            || self.is_parallel(other, inventory)
    }

    /// Whether the two do just the same to two vowels or two consonants.
    pub(crate) fn is_parallel(self, other: Self, inventory: &Inventory) -> bool {
        let Some((ours, theirs)) = self.input.zip(other.input) else { return false };
        let shift = |old: Sound, output: Output| {
            let Output::Sound(new) = output else { return None };
            let [old, new] = [old, new].map(|it| inventory.features(it));
            (old != new).then(|| (old.without(new), new.without(old)))
        };
        let is_vowel = |sound: Sound| inventory.vowels().contains(sound);
        is_vowel(ours) == is_vowel(theirs)
            && (self.output == other.output
                || shift(ours, self.output)
                    .is_some_and(|it| Some(it) == shift(theirs, other.output)))
    }

    /// Its input, as a set.
    fn inputs(self) -> SoundSet {
        match self.input {
            Some(Sound::RARE) => SoundSet::RARE,
            input => input.into_iter().collect(),
        }
    }

    /// What the sound that it writes has that its input lacks.
    fn gain(self, inventory: &Inventory) -> Features {
        let (Some(old), Output::Sound(new)) = (self.input, self.output) else {
            return Features::default();
        };
        inventory.features(new).without(inventory.features(old))
    }
}

impl SoundRule {
    /// The rule that makes `change` everywhere.
    pub(crate) fn everywhere(change: SoundChange) -> Self {
        let (changes, context) = ([change].into_iter().collect(), [SoundSet::ALL; BEFORE + AFTER]);
        Self { changes, context, twin: None, trigger: None }
    }

    /// Whether it inserts a sound.
    pub fn inserts(&self) -> bool {
        self.changes[0].input.is_none()
    }

    /// The places that it reads. An insertion always reads the one before.
    pub fn places(&self) -> std::ops::Range<Place> {
        let is_read = |&place: &Place| self.asks(place);
        let start = (0..BEFORE).find(is_read).unwrap_or(BEFORE - usize::from(self.inserts()));
        start..(BEFORE..BEFORE + AFTER).rfind(is_read).map_or(BEFORE, |last| last + 1)
    }

    /// Whether it matters what stands at `place`.
    pub(crate) fn asks(&self, place: Place) -> bool {
        self.context[place] != SoundSet::ALL
            || self.twin == Some(place)
            || self.changes.iter().any(|change| change.output == Output::Copy(place))
    }

    /// The sounds that its context asks for or passes over, boundaries aside.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = SoundSet> {
        let places = self.places().filter(|&it| self.twin != Some(it)).map(|it| self.context[it]);
        let sounds = places.filter(|it| !it.without(SoundSet::BOUNDARIES).is_empty());
        sounds.chain(self.trigger.map(|it| it.sounds))
    }

    /// For each feature that all its changes bring, the sounds that have it.
    pub(crate) fn sources(&self, inventory: &Inventory) -> impl Iterator<Item = SoundSet> {
        let gains = self.changes.iter().map(|it| it.gain(inventory));
        let shared = gains.reduce(|a, b| a.without(a.without(b))).unwrap_or_default();
        shared.each().map(|it| inventory.with_feature(it))
    }

    /// Whether it only makes sounds more like those that it asks for, as harmony and assimilation do.
    pub fn assimilates(&self, inventory: &Inventory) -> bool {
        let sets = self.context.into_iter().chain(self.trigger.map(|it| it.sounds));
        let sets = sets.map(|it| it.intersection(inventory.attested)).filter(|it| !it.is_empty());
        let is_spread = |features: Features| {
            sets.clone().any(|set| set.iter().all(|it| inventory.features(it).meets(features)))
        };
        self.changes.iter().all(|change| match (change.input, change.output) {
            (Some(_), Output::Sound(_)) => is_spread(change.gain(inventory)),
            (Some(_), Output::Copy(_) | Output::Trigger) => true,
            (None, _) | (_, Output::Nothing) => false,
        })
    }

    /// Whether any of its changes is like `change`.
    pub(crate) fn has_like(&self, change: SoundChange, inventory: &Inventory) -> bool {
        self.changes.iter().any(|own| own.is_like(change, inventory))
    }

    /// The sounds that it changes.
    pub fn inputs(&self) -> SoundSet {
        self.changes.iter().map(|it| it.inputs()).fold(SoundSet::default(), SoundSet::union)
    }

    /// Each of its outputs, after the sounds that become it. Those of an insertion are none.
    pub fn mergers(&self) -> SmallVec<[(SoundSet, Output); 4]> {
        let mut mergers = SmallVec::<[(SoundSet, Output); 4]>::new();
        for change in &self.changes {
            match mergers.iter_mut().find(|it| it.1 == change.output) {
                Some((inputs, _)) => *inputs = inputs.union(change.inputs()),
                None => mergers.push((change.inputs(), change.output)),
            }
        }
        mergers
    }

    /// Its description length.
    pub fn cost(&self, inventory: &Inventory) -> Cost {
        let trigger = self.trigger.map_or(0, |Trigger { tier, sounds, .. }| {
            let tier = if tier == sounds { 0 } else { inventory.cost(tier) };
            cost::DISTANCE + tier + inventory.cost(sounds)
        });
        let is_unlike = |(index, change): &(usize, &SoundChange)| {
            *index > 0
                && !self.changes[..*index].iter().any(|other| change.is_like(*other, inventory))
        };
        let is_skipped =
            |&place: &Place| !(self.asks(place) || self.inserts() && place == self.places().start);
        let merger = |&(inputs, _): &(SoundSet, Output)| match inputs.len() as Cost {
            ..=1 => 2 * cost::SYMBOL,
            count => (2 * count * cost::SYMBOL).min(2 * cost::SYMBOL + inventory.cost(inputs)),
        };
        cost::LINE
            + self.mergers().iter().map(merger).sum::<Cost>()
            + self.changes.iter().enumerate().filter(is_unlike).count() as Cost * cost::UNLIKE
            + self.places().filter(is_skipped).count() as Cost * cost::SKIPPED
            + self.places().len() as Cost * cost::SYMBOL
            + self.context.iter().map(|&set| inventory.cost(set)).sum::<Cost>()
            + self.twin.map_or(0, |_| cost::SYMBOL)
            + trigger
    }

    /// The sound at `place`, for the one at `at` or for an insertion before that.
    #[inline]
    pub(crate) fn neighbour(word: &[Segment], at: usize, place: Place, inserts: bool) -> Sound {
        let index = (at + place + usize::from(place >= BEFORE && !inserts)).wrapping_sub(BEFORE);
        word.get(index).map_or(Sound::NONE, |segment| segment.sound)
    }
}
