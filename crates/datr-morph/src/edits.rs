//! The fewest edits that make one string of sounds into another.

use smallvec::{SmallVec, smallvec};

use crate::inventory::GAP;
use crate::sound_set::Morph;
use crate::{Inventory, Sound, common_prefix, common_suffix};

/// A sound replaced, deleted or inserted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edit {
    /// The position of the old sound, or of the one that an insertion goes before.
    pub(crate) at: usize,
    pub(crate) old: Option<Sound>,
    pub(crate) new: Option<Sound>,
}

pub(crate) type Edits = SmallVec<[Edit; 6]>;

/// The edits from left to right. Like sounds replace each other; on a tie, an edit goes to the right.
pub(crate) fn between(inventory: &Inventory, old: &[Sound], new: &[Sound]) -> Edits {
    let start = common_prefix(old, new);
    let (old, new) = (&old[start..], &new[start..]);
    let end = common_suffix(old, new);
    let (old, new) = (&old[..old.len() - end], &new[..new.len() - end]);

    // What the rest costs from each pair of positions on.
    let (width, gap) = (new.len() + 1, u16::from(GAP));
    let mut rest: SmallVec<[u16; 256]> = smallvec![0; (old.len() + 1) * width];
    let rest = &mut rest[..];
    let replacing = |i: usize, j: usize| u16::from(inventory.distance(old[i], new[j]));
    (0..new.len()).for_each(|j| rest[old.len() * width + j] = (new.len() - j) as u16 * gap);
    for i in (0..old.len()).rev() {
        rest[i * width + new.len()] = (old.len() - i) as u16 * gap;
        for j in (0..new.len()).rev() {
            let here = i * width + j;
            rest[here] = (rest[here + width + 1] + replacing(i, j))
                .min(rest[here + width].min(rest[here + 1]) + gap);
        }
    }

    let (mut edits, mut i, mut j) = (Edits::new(), 0, 0);
    while i < old.len() || j < new.len() {
        let here = i * width + j;
        let (takes_old, takes_new) = if i < old.len()
            && j < new.len()
            && rest[here] == rest[here + width + 1] + replacing(i, j)
        {
            (true, true)
        } else {
            let deletes = i < old.len() && rest[here] == rest[here + width] + gap;
            (deletes, !deletes)
        };
        let edit =
            Edit { at: start + i, old: takes_old.then(|| old[i]), new: takes_new.then(|| new[j]) };
        edits.extend((edit.old != edit.new).then_some(edit));
        (i, j) = (i + usize::from(takes_old), j + usize::from(takes_new));
    }
    edits
}

/// The consonants that all the `forms` have, in order: the radicals, if templates made them.
pub(crate) fn radicals<'f>(
    inventory: &Inventory,
    forms: impl Iterator<Item = &'f [Sound]>,
) -> Morph {
    let consonants = |form: &[Sound]| {
        Morph::from_iter(form.iter().copied().filter(|&it| !inventory.vowels().contains(it)))
    };
    let shared = forms.map(consonants).reduce(|shared, other| {
        let edits = between(inventory, &shared, &other);
        let is_kept = |at: usize| !edits.iter().any(|edit| edit.at == at && edit.old.is_some());
        shared.iter().zip(0..).filter(|(_, at)| is_kept(*at)).map(|(&sound, _)| sound).collect()
    });
    shared.unwrap_or_default()
}
