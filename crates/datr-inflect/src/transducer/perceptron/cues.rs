//! The single circumstances of an edit, which the perceptron combines for itself.

use crate::numbers::mix;
use crate::transducer::input::{Input, State};

/// How often a cue is hidden in training. The cell and the lexeme's other forms are hidden most, as
/// a question may be about a new cell or a new lexeme.
const NEVER: f32 = 0.0;
const AT_TIMES: f32 = 0.15;
const OFTEN: f32 = 0.6;

/// A circumstance, and how often it is hidden in training, lest the perceptron lean on it alone.
#[derive(Clone, Copy)]
pub(super) struct Cue {
    pub(super) hash: u64,
    pub(super) dropout: f32,
}

/// Calls `found` for each cue. None may single out a lexeme, which would then be learnt by heart.
pub(super) fn find_cues(input: &Input, state: &State, mut found: impl FnMut(Cue)) {
    let mut add = |kind: u64, value, dropout| {
        found(Cue { hash: mix(mix(kind << 8, value), 0), dropout });
    };
    add(0, input.phase(state), NEVER);
    input.tags.hashes().for_each(|tag| add(1, tag, NEVER));
    if input.is_seen_cell {
        add(2, input.tags.key, OFTEN);
    }
    for (guide, edit) in input.hints(state) {
        add(3, mix(edit.into(), guide.distance), OFTEN);
        add(4, mix(edit.min(3).into(), guide.form.key), OFTEN);
    }
    // What has been added so far, in no order, shows which tags are still to be expressed.
    for (unit, with_previous) in state.additions() {
        add(5, unit, AT_TIMES);
        add(6, with_previous, AT_TIMES);
    }
    for (kind, value) in (7..).zip(surroundings(input, state)) {
        add(kind, value, AT_TIMES);
    }
}

/// The cues that every state has one of.
fn surroundings(input: &Input, state: &State) -> impl Iterator<Item = u64> {
    let (at, ahead) = (state.position, input.ahead[state.position]);
    let letters = |packed: u64| [0, 16, 32, 48].map(|shift| packed >> shift & 0xffff);
    let place = [(input.lemma.len() - at).min(8) as u64, at.min(6) as u64];
    let edits = [state.deleted, state.edits & 0xff, state.edits & 0xffff];
    let sounds_written = [
        state.vowels & 0xffff,
        state.vowels >> 16 & 0xffff,
        state.shape & 0x3f,
        u64::from(state.sound.voicing << 1 | u8::from(state.sound.is_vowel)),
        state.sound.manner.into(),
        u64::from(state.vowel.backness << 1 | u8::from(state.vowel.is_round)),
    ];
    let sounds_ahead = [
        ahead.next_vowel.into(),
        u64::from(ahead.vowels << 2 | ahead.words),
        u64::from(ahead.shape & 0xff),
    ];
    let lemma = [input.endings[0], input.endings[1], input.endings[2], input.last_vowel];
    (letters(ahead.units).into_iter().chain(letters(state.written)))
        .chain(place)
        .chain(edits)
        .chain(sounds_written)
        .chain(sounds_ahead)
        .chain(lemma)
}
