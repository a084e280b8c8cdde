//! The combinations of circumstances that the regression has weights for.

use crate::numbers::{mix, mix_units};
use crate::transducer::input::{Guide, Input, State};

/// Replaces the content of `hashes` with a hash of each feature.
pub(super) fn find_features(input: &Input, state: &State, hashes: &mut Vec<u64>) {
    let at = state.position;
    let ahead = input.ahead[at];
    let [next1, next2, next3, next4] = [48, 32, 16, 0].map(|drop| ahead.units >> drop);
    let [last1, last2, last3] = [48, 32, 16].map(|drop| state.written << drop);
    let [vowel1, vowel2] = [48, 32].map(|drop| state.vowels << drop);
    let left = (input.lemma.len() - at) as u64;
    let (inserted, change) = (state.inserted, mix(state.deleted, state.inserted));
    let here = mix(inserted, left);
    let phase = input.phase(state);
    let mut index = 0;
    let mut hash = |(a, b)| {
        index += 1;
        mix(mix(index << 4 | phase, a), b)
    };
    let cell = if input.is_seen_cell { input.tags.key.rotate_left(1) } else { mix(0, 0) };
    let tags = &input.tags.properties[..];
    hashes.clear();

    for hash in [(state.skeleton, next1), (0, 0)].map(&mut hash) {
        for (index, first) in tags.iter().enumerate().take(12) {
            hashes.extend(tags[..index].iter().map(|second| hash ^ first.hash ^ second.hash));
        }
    }
    let with_each_tag = [
        (0, 0),
        (next1, left.min(5) << 2 | u64::from(ahead.words)),
        (last1, 0),
        (next3, inserted),
        (state.skeleton, 0),
        (change, next1),
        (state.changes, state.skeleton),
        (state.shape & 3, 0),
        (vowel1, state.skeleton & 0xffff),
        (u64::from(ahead.vowels) << 4 | state.shape & 3, next1),
    ];
    for hash in with_each_tag.map(&mut hash) {
        hashes.extend([hash, hash ^ cell]);
        hashes.extend(tags.iter().map(|tag| hash ^ tag.hash));
    }
    let with_the_cell = [
        (last2, next1),
        (next2, last1),
        (input.endings[0], here),
        (input.endings[1], here),
        (input.endings[2], here),
        (input.last_vowel, inserted),
        (u64::from(ahead.shape & 0xff) | (state.shape & 0xf) << 8, inserted),
        (state.changes, mix(inserted, next1)),
        (at.min(6) as u64, mix(inserted, next1)),
    ];
    hashes.extend(with_the_cell.map(&mut hash).into_iter().flat_map(|hash| [hash, hash ^ cell]));
    let voicing = u64::from(state.sound.voicing << 1 | u8::from(state.sound.is_vowel));
    let backness = u64::from(state.vowel.backness);
    let by_class_of_sound =
        [(voicing, inserted), (backness, state.skeleton), (state.sound.manner.into(), inserted)];
    hashes.extend(by_class_of_sound.map(|it| hash(it) ^ cell));
    let alone = [
        (voicing, 0),
        (backness, 0),
        (backness << 1 | u64::from(state.vowel.is_round), 0),
        (last3, 0),
        (next4, last1),
        (input.endings[3], here),
        (input.endings[4], here),
        (u64::from(ahead.next_vowel) << 8 | u64::from(ahead.shape & 0x3f), last1),
        (vowel1, 0),
        (vowel2, 0),
        (input.last_vowel, last1),
        (state.shape & 0xf, 0),
        (state.shape & 0x3f, last1),
    ];
    hashes.extend(alone.map(&mut hash));

    let [by_class, by_ending, by_edit, by_kind] =
        [(here, 0), (inserted, 0), (0, 0), (0, 0)].map(hash);
    for Guide { form, .. } in &input.guides {
        let ending = mix_units(by_ending, &form.word[form.word.len().saturating_sub(2)..]);
        hashes.extend([mix(by_class, form.class), ending, ending ^ cell]);
    }
    for (guide, edit) in input.hints(state) {
        let (kind, edit) = (mix(by_kind, edit.min(3).into()), mix(by_edit, edit.into()));
        let by_guide = mix(kind, guide.form.key);
        hashes.extend([mix(edit, guide.distance), edit ^ cell, kind, by_guide]);
    }
}
