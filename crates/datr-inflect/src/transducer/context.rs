//! What may bear on the next edit: the letters on either side, the tags, and the lexeme's other
//! forms.

use datr_morph::{Alignment, Alphabet, Articulation, Kind, Unit, Word, spread};
use smallvec::SmallVec;

use super::edits::{Direction, Edit, is_short};
use super::endings::CitationEndings;
use crate::corpus::Corpus;
use crate::numbers::{mix, mix_units};
use crate::paradigm::{Form, Paradigm};
use crate::sounds::Vowels;
use crate::tags::Tags;

/// A cell of a lexeme, to be spelt out.
pub(super) struct Input<'a> {
    /// In the order that it is read.
    pub(super) lemma: Word,
    /// The lemma as it is written, and how much of it precedes its citation ending.
    cited: &'a [Unit],
    stem_length: usize,
    direction: Direction,
    tags: &'a Tags,
    /// Whether the cell as a whole has weights, besides its tags.
    pub(super) is_seen_cell: bool,
    vowels: &'a Vowels,
    pub(super) alphabet: &'a Alphabet,
    /// Hashes of the lemma's last one to four units and its last six, and of its last vowel.
    endings: [u64; 5],
    last_vowel: u64,
    /// For each position, what lies ahead.
    ahead: Vec<Ahead>,
    guides: SmallVec<[Guide<'a>; 3]>,
}

#[derive(Clone, Copy, Default)]
struct Ahead {
    /// The next four units, 16 bits each, the nearest on top.
    units: u64,
    /// Which of the coming units are vowels, consonants and gaps, two bits each.
    shape: u16,
    next_vowel: u16,
    vowels: u8,
    words: u8,
}

/// Another form of the lexeme.
struct Guide<'a> {
    form: &'a Form,
    distance: u64,
    /// Each [`State::place`] that its spelling passes, and the code of the edit made there.
    trail: Vec<(u32, u32)>,
}

/// How far the editing has come.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct State {
    pub(super) position: usize,
    /// A hash of every edit so far.
    pub(super) path: u64,
    /// 0 at the start, then 1 after a copy, 2 after a deletion and 3 after anything else.
    last: u64,
    /// The last four letters written, and the last vowels, in 16 bits each with their accents.
    written: u64,
    vowels: u64,
    shape: u64,
    /// How the last letter written sounds, and the last vowel.
    sound: Articulation,
    vowel: Articulation,
    /// Hashes of what has been deleted and inserted since the last copy.
    deleted: u64,
    inserted: u64,
    /// The same insertion with its vowels blanked, which vowel harmony leaves alone.
    skeleton: u64,
    /// A hash of all earlier changes.
    changes: u64,
}

impl State {
    pub(super) fn has_just_copied(&self) -> bool {
        self.last == 1
    }

    /// What two forms of a lemma share while they make the same change at the same point.
    fn place(&self) -> u32 {
        mix(self.inserted, self.position as u64) as u32
    }
}

impl<'a> Input<'a> {
    pub(super) fn new(
        paradigm: &'a Paradigm,
        tags: &'a Tags,
        direction: Direction,
        citation_endings: &CitationEndings,
        corpus: &'a Corpus,
        alphabet: &'a Alphabet,
    ) -> Self {
        let (lemma, vowels) = (direction.turn(&paradigm.lemma), &corpus.vowels);
        let is_seen_cell = !corpus.forms_in(tags.key).is_empty();
        let mut ahead = vec![Ahead::default(); lemma.len() + 1];
        for (at, &unit) in lemma.iter().enumerate().rev() {
            let (next, is_vowel) = (ahead[at + 1], vowels.has(unit));
            let is_gap = alphabet.kind(unit) == Kind::Gap;
            ahead[at] = Ahead {
                units: next.units >> 16 | code(unit) << 48,
                shape: next.shape << 2 | if is_gap { 3 } else { 1 + u16::from(is_vowel) },
                next_vowel: if is_vowel { code(unit) as u16 } else { next.next_vowel },
                vowels: if is_gap { 0 } else { (next.vowels + u8::from(is_vowel)).min(3) },
                words: (next.words + u8::from(is_gap)).min(2),
            };
        }
        let word = &paradigm.lemma;
        let ending = |len: usize| mix_units(0, &word[word.len().saturating_sub(len)..]);
        let endings = [1, 2, 3, 4, 6].map(ending);
        let last_vowel = vowels.contexts(word, alphabet).vowels >> 56;
        let guides = SmallVec::new();
        let mut input = Self {
            lemma,
            cited: word,
            stem_length: citation_endings.stem_length(word, tags, alphabet),
            direction,
            tags,
            is_seen_cell,
            vowels,
            alphabet,
            endings,
            last_vowel,
            ahead,
            guides,
        };

        let others =
            spread(&paradigm.forms, 24).filter(|form| form.key != tags.key && is_short(&form.word));
        let mut others: SmallVec<[_; 24]> =
            others.map(|form| (form.tags.distance(tags), form)).collect();
        others.sort_by_key(|other| other.0);
        for (distance, form) in others.into_iter().take(3) {
            let trail =
                input.edits(&form.word).into_iter().scan(State::default(), |state, edit| {
                    let place = state.place();
                    input.advance(state, edit);
                    Some((place, edit.code() as u32))
                });
            let guide = Guide {
                form,
                distance: (distance as u64).div_ceil(2).min(3),
                trail: trail.collect(),
            };
            input.guides.push(guide);
        }
        input
    }

    /// The edits that write `form`.
    pub(super) fn edits(&self, form: &[Unit]) -> Vec<Edit> {
        let alignment = Alignment::of_stem(self.cited, self.stem_length, form, self.alphabet);
        self.direction.edits(form, &alignment)
    }

    pub(super) fn advance(&self, state: &mut State, edit: Edit) {
        state.path = mix(state.path, edit.code());
        state.last = (edit.code() + 1).min(3);
        match edit {
            Edit::Copy(_) => {
                if state.deleted != 0 || state.inserted != 0 {
                    state.changes = mix(mix(state.changes, state.deleted), state.inserted);
                }
                (state.deleted, state.inserted, state.skeleton) = (0, 0, 0);
                state.position += 1;
            }
            Edit::Delete => {
                state.deleted = mix(state.deleted, code(self.lemma[state.position]));
                state.position += 1;
            }
            Edit::Double(unit) | Edit::Insert(unit) => {
                state.inserted = mix(state.inserted, code(unit));
                if self.alphabet.kind(unit) != Kind::Accent {
                    let sound = if self.vowels.has(unit) { 0 } else { code(unit) };
                    state.skeleton = state.skeleton << 16 | (sound + 1);
                }
            }
        }
        let Some(unit) = edit.written() else { return };
        if self.alphabet.kind(unit) == Kind::Accent {
            let accent = (code(unit) << 8) & 0xffff;
            state.written ^= accent;
            if state.shape & 3 == 2 {
                state.vowels ^= accent;
                state.vowel = state.vowel.with_accent(self.alphabet.articulation(unit));
            }
        } else {
            state.written = state.written << 16 | code(unit);
            state.shape = state.shape << 2 | (1 + u64::from(self.vowels.has(unit)));
            state.sound = self.alphabet.articulation(unit);
            if self.vowels.has(unit) {
                state.vowel = state.sound;
                state.vowels = state.vowels << 16 | code(unit);
            }
        }
    }

    /// A few features that are enough to tell that nothing will happen here, unless the
    /// answer is already plainly no.
    pub(super) fn gate_features(&self, state: &State) -> Option<[u64; 8]> {
        let ahead = self.ahead[state.position];
        let left = (self.lemma.len() - state.position) as u64;
        if left == 0 || state.last != 1 || self.hints(state).any(|(_, edit)| edit != 0) {
            return None;
        }
        let (last, place) = (state.written & 0xffff, u64::from(ahead.vowels << 2 | ahead.words));
        let mut index = 0;
        let features = [
            (left.min(8), place),
            (ahead.units >> 48, place),
            (ahead.units >> 32, last),
            (ahead.units, 0),
            (ahead.shape.into(), state.shape & 3),
            (left.min(8), self.endings[1]),
            (state.position.min(5) as u64, last),
            (left.min(6), self.tags.key),
        ];
        Some(features.map(|(a, b)| {
            index += 1;
            mix(mix(index << 8, a), b)
        }))
    }

    /// What the lexeme's other forms do at this point.
    fn hints(&self, state: &State) -> impl Iterator<Item = (&Guide<'a>, u32)> {
        let place = state.place();
        let hint =
            move |guide: &Guide| guide.trail.iter().find(|step| step.0 == place).map(|step| step.1);
        self.guides.iter().filter_map(move |guide| Some((guide, hint(guide)?)))
    }

    /// Replaces the content of `hashes` with a hash of each feature.
    pub(super) fn features(&self, state: &State, hashes: &mut Vec<u64>) {
        let at = state.position;
        let ahead = self.ahead[at];
        let [next1, next2, next3, next4] = [48, 32, 16, 0].map(|drop| ahead.units >> drop);
        let [last1, last2, last3] = [48, 32, 16].map(|drop| state.written << drop);
        let [vowel1, vowel2] = [48, 32].map(|drop| state.vowels << drop);
        let left = (self.lemma.len() - at) as u64;
        let (inserted, change) = (state.inserted, mix(state.deleted, state.inserted));
        let here = mix(inserted, left);
        let phase = state.last << 2 | u64::from(left == 0) | u64::from(at == 0) << 1;
        let mut index = 0;
        let mut hash = |(a, b)| {
            index += 1;
            mix(mix(index << 4 | phase, a), b)
        };
        let cell = if self.is_seen_cell { self.tags.key.rotate_left(1) } else { mix(0, 0) };
        let tags = &self.tags.properties[..];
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
            (self.endings[0], here),
            (self.endings[1], here),
            (self.endings[2], here),
            (self.last_vowel, inserted),
            (u64::from(ahead.shape & 0xff) | (state.shape & 0xf) << 8, inserted),
            (state.changes, mix(inserted, next1)),
            (at.min(6) as u64, mix(inserted, next1)),
        ];
        hashes
            .extend(with_the_cell.map(&mut hash).into_iter().flat_map(|hash| [hash, hash ^ cell]));
        let voicing = u64::from(state.sound.voicing << 1 | u8::from(state.sound.is_vowel));
        let backness = u64::from(state.vowel.backness);
        let by_class_of_sound = [
            (voicing, inserted),
            (backness, state.skeleton),
            (state.sound.manner.into(), inserted),
        ];
        hashes.extend(by_class_of_sound.map(|it| hash(it) ^ cell));
        let alone = [
            (voicing, 0),
            (backness, 0),
            (backness << 1 | u64::from(state.vowel.is_round), 0),
            (last3, 0),
            (next4, last1),
            (self.endings[3], here),
            (self.endings[4], here),
            (u64::from(ahead.next_vowel) << 8 | u64::from(ahead.shape & 0x3f), last1),
            (vowel1, 0),
            (vowel2, 0),
            (self.last_vowel, last1),
            (state.shape & 0xf, 0),
            (state.shape & 0x3f, last1),
        ];
        hashes.extend(alone.map(&mut hash));

        let [by_class, by_ending, by_edit, by_kind] =
            [(here, 0), (inserted, 0), (0, 0), (0, 0)].map(hash);
        for Guide { form, .. } in &self.guides {
            let ending = mix_units(by_ending, &form.word[form.word.len().saturating_sub(2)..]);
            hashes.extend([mix(by_class, form.class), ending, ending ^ cell]);
        }
        for (guide, edit) in self.hints(state) {
            let (kind, edit) = (mix(by_kind, edit.min(3).into()), mix(by_edit, edit.into()));
            let by_guide = mix(kind, guide.form.key);
            hashes.extend([mix(edit, guide.distance), edit ^ cell, kind, by_guide]);
        }
    }
}

fn code(unit: Unit) -> u64 {
    (u64::from(unit) + 1) & 0xffff
}
