//! What a sound rule does to a word.
//!
//! A rule reads the word once. It takes in its left context together with the sound that it changes,
//! so two changes never share that context.

use std::ops::Range;

use smallvec::SmallVec;

use crate::segments::{Segment, Segments};
use crate::sound_rule::BEFORE;
use crate::{Output, Place, Side, Sound, SoundChange, SoundRule, SoundSet, Trigger};

/// A rule with what need not be worked out again for each word.
#[derive(Clone, Debug)]
pub(crate) struct Transducer {
    pub(crate) rule: SoundRule,
    places: Range<Place>,
    inputs: SoundSet,
    /// The sounds that it may take away or put in.
    pub(crate) unstable: SoundSet,
    /// The sounds by which a place to apply is most quickly found, and how far into the rule's
    /// window they stand.
    clue: (SoundSet, usize),
}

impl From<SoundRule> for Transducer {
    fn from(rule: SoundRule) -> Self {
        let (places, inputs) = (rule.places(), rule.inputs());
        let window = places.clone().map(|place| rule.context[place]);
        let (before, after) =
            (window.clone().take(BEFORE - places.start), window.skip(BEFORE - places.start));
        let window = before.chain((!rule.inserts()).then_some(inputs)).chain(after);
        let clue = window.zip(0..).min_by_key(|(set, _)| set.len()).unwrap_or((SoundSet::ALL, 0));
        let written = |change: &SoundChange| match change.output {
            Output::Nothing => SoundSet::default(),
            Output::Sound(sound) if sound >= Sound::NONE => SoundSet::ALL,
            Output::Sound(sound) => sound.into(),
            Output::Copy(place) => rule.context[place],
            Output::Trigger => rule.trigger.map_or(SoundSet::ALL, |it| it.sounds),
        };
        let unstable = rule.changes.iter().map(written).fold(inputs, SoundSet::union);
        Self { places, inputs, unstable, clue, rule }
    }
}

impl Transducer {
    /// Says whether it changed anything.
    #[inline]
    pub(crate) fn apply(&self, word: &mut Segments) -> bool {
        match self.rule.trigger {
            Some(trigger) => self.spread(trigger, word),
            None => self.apply_locally(word),
        }
    }

    fn apply_locally(&self, word: &mut Segments) -> bool {
        let (inserts, reach, (clue, offset)) =
            (self.rule.inserts(), BEFORE - self.places.start, self.clue);
        let (segments, width) = (&word[..], self.places.len() + usize::from(!inserts));
        let mut changes = SmallVec::<[(usize, Option<Sound>); 4]>::new();
        let mut start = 0;
        while start + width <= segments.len() {
            if clue.contains(segments[start + offset].sound)
                && start + reach < segments.len()
                && let Some(output) = self.output_at(segments, start + reach, Sound::NONE)
            {
                changes.push((start + reach, output));
                start += reach - usize::from(inserts);
            }
            start += 1;
        }
        for &(at, output) in changes.iter().rev() {
            match output {
                Some(sound) if inserts => word.insert(at, word[at].inserted_before(sound)),
                Some(sound) => word[at].sound = sound,
                None => _ = word.remove(at),
            }
        }
        !changes.is_empty()
    }

    fn spread(&self, trigger: Trigger, word: &mut Segments) -> bool {
        let (segments, mut nearest, mut boundary) = (&mut word[..], Sound::EDGE, Sound::EDGE);
        let (mut has_changed, mut has_deleted) = (false, false);
        for step in 1..segments.len() {
            let at = if trigger.side == Side::Left { step } else { segments.len() - 1 - step };
            let mut sound = segments[at].sound;
            if sound.is_boundary() {
                boundary = sound;
            } else if self.inputs.contains(sound)
                && trigger.boundaries.contains(boundary)
                && trigger.sounds.contains(nearest)
                && let Some(output) = self.output_at(segments, at, nearest)
            {
                sound = output.unwrap_or(Sound::NONE);
                segments[at].sound = sound;
                (has_changed, has_deleted) = (true, has_deleted || output.is_none());
            }
            if trigger.tier.contains(sound) {
                nearest = sound;
            }
        }
        if has_deleted {
            word.retain(|segment| segment.sound != Sound::NONE);
        }
        has_changed
    }

    /// What the rule writes at `at`, if its neighbours let it apply there.
    #[inline]
    fn output_at(&self, word: &[Segment], at: usize, trigger: Sound) -> Option<Option<Sound>> {
        let (rule, inserts) = (&self.rule, self.rule.inserts());
        let input = (!inserts).then_some(word[at].sound);
        let change =
            rule.changes.iter().find(|it| it.input == input.map(|it| it.min(Sound::RARE)))?;
        let neighbour = |place| SoundRule::neighbour(word, at, place, inserts);
        let fits = |place| {
            Some(neighbour(place))
                .is_some_and(|it| it != Sound::NONE && rule.context[place].contains(it))
        };
        (self.places.clone().all(fits) && rule.twin.is_none_or(|it| Some(neighbour(it)) == input))
            .then(|| match change.output {
                Output::Nothing => None,
                Output::Sound(sound) => Some(sound),
                Output::Copy(place) => Some(neighbour(place)),
                Output::Trigger => Some(trigger),
            })
    }
}
