//! Writing a form one edit at a time, and the circumstances of each edit.

use super::numbers::{mix, mix_units};
use super::sounds::Vowels;
use super::tags::Tags;
use crate::align::Alignment;
use crate::alphabet::{Alphabet, Kind, Unit};

/// One step from a lemma to a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    /// Copies the next unit of the lemma, or stops if there is none.
    Copy,
    Delete,
    /// Writes the last unit again.
    Double,
    Insert(Unit),
}

impl Edit {
    /// The number of kinds of edit.
    pub(super) const KINDS: usize = 4;
    pub(super) const INSERT: usize = 3;

    pub(super) fn kind(self) -> usize {
        match self {
            Self::Copy => 0,
            Self::Delete => 1,
            Self::Double => 2,
            Self::Insert(_) => Self::INSERT,
        }
    }
}

/// The edits that turn `lemma` into `form`, down to the last, which stops. With `backwards`, they
/// go through both words from the end.
pub(super) fn edits(lemma: &[Unit], form: &[Unit], alignment: &Alignment, backwards: bool) -> Vec<Edit> {
    let mut edits = Vec::with_capacity(lemma.len() + form.len() + 1);
    let last = alignment.kept.len();
    for step in 0..=last {
        let index = if backwards { last - step } else { step };
        let (from, to) = alignment.replaced(index);
        edits.extend(from.map(|_| Edit::Delete));
        for offset in 0..to.len() {
            let at = if backwards { to.end - 1 - offset } else { to.start + offset };
            let before = form.get(if backwards { at + 1 } else { at.wrapping_sub(1) });
            edits.push(if before == Some(&form[at]) { Edit::Double } else { Edit::Insert(form[at]) });
        }
        let next = alignment.kept.get(if backwards { index.wrapping_sub(1) } else { index });
        edits.extend((0..next.map_or(1, |kept| kept.len)).map(|_| Edit::Copy));
    }
    edits
}

/// A lemma to be edited, in the order that it is read, and the cell wanted.
pub(super) struct Job<'a> {
    pub(super) lemma: Vec<Unit>,
    tags: &'a Tags,
    vowels: &'a Vowels,
    alphabet: &'a Alphabet,
    /// Hashes of the whole lemma, of its last one to four units, and of its last vowel.
    whole: u64,
    endings: [u64; 4],
    last_vowel: u64,
    /// For each position, what lies ahead.
    ahead: Vec<Ahead>,
}

#[derive(Clone, Copy, Default)]
struct Ahead {
    vowels: u64,
    /// Which of the coming units are vowels, consonants and gaps, two bits each.
    shape: u64,
    next_vowel: u64,
    words: u64,
}

/// How far the editing has come.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct State {
    pub(super) position: usize,
    /// A hash of every edit so far.
    pub(super) path: u64,
    /// 0 at the start, else one more than the last edit's kind, with doubling taken as inserting.
    last: u64,
    /// The last four units written, 16 bits each.
    written: u64,
    /// Likewise the last vowels written, each with its accent.
    vowels: u64,
    shape: u64,
    /// Hashes of what has been deleted and inserted since the last copy, and of all changes.
    deleted: u64,
    inserted: u64,
    changes: u64,
}

impl State {
    pub(super) fn has_just_copied(&self) -> bool {
        self.last == 1
    }
}

impl<'a> Job<'a> {
    pub(super) fn new(
        lemma: Vec<Unit>,
        tags: &'a Tags,
        vowels: &'a Vowels,
        alphabet: &'a Alphabet,
    ) -> Self {
        let mut ahead = vec![Ahead::default(); lemma.len() + 1];
        for (at, &unit) in lemma.iter().enumerate().rev() {
            let (next, is_vowel) = (ahead[at + 1], vowels.has(unit));
            let is_gap = alphabet.kind(unit) == Kind::Gap;
            ahead[at] = Ahead {
                vowels: if is_gap { 0 } else { (next.vowels + u64::from(is_vowel)).min(3) },
                shape: next.shape << 2 | if is_gap { 3 } else { 1 + u64::from(is_vowel) },
                next_vowel: if is_vowel { unit.into() } else { next.next_vowel },
                words: (next.words + u64::from(is_gap)).min(2),
            };
        }
        let ending = |len: usize| mix_units(0, &lemma[lemma.len().saturating_sub(len)..]);
        let last_vowel = lemma.iter().rposition(|&unit| vowels.has(unit)).map_or(0, |at| {
            let accent = lemma.get(at + 1).filter(|&&unit| alphabet.kind(unit) == Kind::Accent);
            mix(lemma[at].into(), accent.map_or(0, |&unit| unit.into()))
        });
        let (whole, endings) = (ending(usize::MAX), [1, 2, 3, 4].map(ending));
        Self { lemma, tags, vowels, alphabet, whole, endings, last_vowel, ahead }
    }

    /// The state after `edit`, which writes `unit` if anything.
    pub(super) fn after(&self, mut state: State, edit: Edit, unit: Option<Unit>) -> State {
        let code = unit.map_or(0, |unit| u64::from(unit) + 1);
        state.path = mix(state.path, code << 2 | edit.kind() as u64);
        state.last = (edit.kind() as u64 + 1).min(3);
        match edit {
            Edit::Copy => {
                if state.deleted != 0 || state.inserted != 0 {
                    state.changes = mix(mix(state.changes, state.deleted), state.inserted);
                }
                (state.deleted, state.inserted) = (0, 0);
                state.position += 1;
            }
            Edit::Delete => {
                state.deleted = mix(state.deleted, self.lemma[state.position].into());
                state.position += 1;
            }
            Edit::Double | Edit::Insert(_) => state.inserted = mix(state.inserted, code),
        }
        if let Some(unit) = unit {
            state.written = state.written << 16 | code & 0xffff;
            if self.alphabet.kind(unit) != Kind::Accent {
                state.shape = state.shape << 2 | (1 + u64::from(self.vowels.has(unit)));
                if self.vowels.has(unit) {
                    state.vowels = state.vowels << 16 | code & 0xffff;
                }
            } else if state.shape & 3 == 2 {
                state.vowels ^= (code << 8) & 0xffff;
            }
        }
        state
    }

    /// Calls `each` with a hash of every circumstance that may bear on the next edit.
    pub(super) fn circumstances(&self, state: &State, mut each: impl FnMut(u64)) {
        let at = state.position;
        let unit = |at: usize| self.lemma.get(at).map_or(0, |&unit| u64::from(unit) + 1);
        let next1 = unit(at);
        let next2 = next1 << 16 | unit(at + 1);
        let next3 = next2 << 16 | unit(at + 2);
        let next4 = next3 << 16 | unit(at + 3);
        let left = (self.lemma.len() - at) as u64;
        let ahead = self.ahead[at];
        let [last1, last2, last3, last4] = [48, 32, 16, 0].map(|drop| state.written << drop);
        let [vowel1, vowel2] = [48, 32].map(|drop| state.vowels << drop);
        let (inserted, change) = (state.inserted, mix(state.deleted, state.inserted));
        let here = mix(inserted, left);
        let zone = u64::from(left == 0) | u64::from(at == 0) << 1;
        let base = state.last << 2 | zone;

        // These are tried alone, with the whole cell, and with each of its tags.
        let by_tag = [
            (0, 0),
            (next1, left.min(5) << 2 | ahead.words),
            (last1, 0),
            (last2, next1),
            (next3, inserted),
            (inserted, 0),
            (change, next1),
            (vowel1, last1),
            (self.whole, here),
            (ahead.vowels << 4 | state.shape & 3, next1),
            (self.endings[1], here),
        ];
        // These only alone and with the whole cell.
        let by_cell = [
            (last3, 0),
            (last4, next1),
            (next2, last1),
            (next4, last1),
            (self.endings[0], here),
            (self.endings[2], here),
            (self.endings[3], here),
            (vowel2, inserted),
            (self.last_vowel, inserted),
            (ahead.shape & 0xff | (state.shape & 0xf) << 8, inserted),
            (ahead.next_vowel << 8 | ahead.shape & 0x3f, last1),
            (state.changes, mix(inserted, next1)),
            (at.min(6) as u64, mix(inserted, next1)),
            (state.path, next1),
        ];
        let skip = crate::knob("SKIP", 99.0) as usize;
        for (index, (a, b)) in by_tag.into_iter().chain(by_cell).enumerate() {
            if index == skip { continue; }
            let hash = mix(mix((index as u64) << 8 | base, a), b);
            each(hash);
            each(hash ^ self.tags.key.rotate_left(1));
            if index < by_tag.len() {
                self.tags.hashes.iter().for_each(|tag| each(hash ^ tag));
            }
        }
    }
}
