//! Where a derived form differs from the real one, traced back to the underlying form.

use smallvec::SmallVec;

use crate::segments::{self, Morphs, Part, Segment};
use crate::sound_set::Morph;
use crate::{Inventory, Sound, edits};

/// An edit that a derived form still needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Fault {
    pub(super) part: Part,
    pub(super) old: Option<Sound>,
    pub(super) new: Option<Sound>,
    /// That of the old sound, or of the one that an insertion goes before.
    pub(super) origin: u16,
    /// Whether it is an insertion between the stem and an affix, which either might take.
    pub(super) is_at_boundary: bool,
}

pub(super) type Faults = SmallVec<[Fault; 4]>;

pub(super) fn find(inventory: &Inventory, derived: &[Segment], real: &[Sound]) -> Faults {
    let letters = || derived.iter().map(|it| it.sound).filter(|it| !it.is_boundary());
    if letters().eq(real.iter().copied()) {
        return Faults::new();
    }
    let (mut letters, mut places) =
        (SmallVec::<[Sound; 40]>::new(), SmallVec::<[usize; 40]>::new());
    for (place, segment) in derived.iter().enumerate().filter(|(_, it)| !it.sound.is_boundary()) {
        match letters
            .last_mut()
            .and_then(|last| Some((inventory.compose(*last, segment.sound)?, last)))
        {
            Some((composed, last)) => *last = composed,
            None => {
                letters.push(segment.sound);
                places.push(place);
            }
        }
    }
    let fault = |edits::Edit { at, old, new }| {
        let next = places.get(at).copied().unwrap_or(derived.len() - 1);
        let between = at.checked_sub(1).map_or(0, |last| places[last])..next;
        let find =
            |boundary| between.clone().find(|&it| old.is_none() && derived[it].sound == boundary);
        let in_affix =
            find(Sound::SUFFIX_BOUNDARY).map(|it| it + 1).or_else(|| find(Sound::PREFIX_BOUNDARY));
        let Segment { origin, part, .. } = derived[in_affix.unwrap_or(next)];
        Fault { part, old, new, origin, is_at_boundary: in_affix.is_some() }
    };
    edits::between(inventory, &letters, real).into_iter().map(fault).collect()
}

/// `morphs` with `faults` put right in them. An insertion at a boundary goes to the stem if that
/// `grows`, and else to the affix.
pub(super) fn mend(morphs: [&[Sound]; 3], faults: &[Fault], grows: bool) -> Morphs {
    let mut mended: [Morph; 3] = Default::default();
    for Segment { sound, origin, part } in segments::join(morphs) {
        for fault in faults.iter().filter(|it| it.old.is_none() && it.origin | 1 == origin) {
            let part = if grows && fault.is_at_boundary { Part::Stem } else { fault.part };
            mended[part as usize].extend(fault.new);
        }
        let fault = faults.iter().find(|it| it.old.is_some() && it.origin == origin);
        mended[part as usize]
            .extend(fault.map_or(Some(sound), |it| it.new).filter(|it| !it.is_boundary()));
    }
    mended
}
