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
    pub(super) tags: &'a Tags,
    /// Whether the cell as a whole has weights, besides its tags.
    pub(super) is_seen_cell: bool,
    vowels: &'a Vowels,
    pub(super) alphabet: &'a Alphabet,
    /// Hashes of the lemma's last one to four units and its last six, and of its last vowel.
    pub(super) endings: [u64; 5],
    pub(super) last_vowel: u64,
    /// For each position, what lies ahead.
    pub(super) ahead: Vec<Ahead>,
    pub(super) guides: SmallVec<[Guide<'a>; 3]>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Ahead {
    /// The next four units, 16 bits each, the nearest on top.
    pub(super) units: u64,
    /// Which of the coming units are vowels, consonants and gaps, two bits each.
    pub(super) shape: u16,
    pub(super) next_vowel: u16,
    pub(super) vowels: u8,
    pub(super) words: u8,
}

/// Another form of the lexeme.
pub(super) struct Guide<'a> {
    pub(super) form: &'a Form,
    pub(super) distance: u64,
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
    pub(super) written: u64,
    pub(super) vowels: u64,
    pub(super) shape: u64,
    /// How the last letter written sounds, and the last vowel.
    pub(super) sound: Articulation,
    pub(super) vowel: Articulation,
    /// Hashes of what has been deleted and inserted since the last copy.
    pub(super) deleted: u64,
    pub(super) inserted: u64,
    /// The same insertion with its vowels blanked, which vowel harmony leaves alone.
    pub(super) skeleton: u64,
    /// A hash of all earlier changes.
    pub(super) changes: u64,
    /// The codes of the last edits, in 8 bits each.
    pub(super) edits: u64,
    /// The last sixteen units inserted, in 8 bits each, and a mask of those that began an insertion.
    added: u128,
    beginnings: u16,
}

impl State {
    pub(super) fn has_just_copied(&self) -> bool {
        self.last == 1
    }

    /// Each unit inserted of late: alone, and with the one before it in the same insertion.
    pub(super) fn additions(&self) -> impl Iterator<Item = (u64, u64)> {
        let addition = |back: u32| {
            let pair = (self.added >> (8 * back)) as u64 & 0xffff;
            (pair & 0xff, if self.beginnings >> back & 1 == 1 { pair & 0xff } else { pair })
        };
        (0..u16::BITS).map(addition).take_while(|&(unit, _)| unit != 0)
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
        state.edits = state.edits << 8 | byte(edit.code());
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
                state.added = state.added << 8 | u128::from(byte(unit.into()));
                state.beginnings = state.beginnings << 1 | u16::from(state.inserted == 0);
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

    /// What kind of edit came last, and whether an end of the lemma is at hand.
    pub(super) fn phase(&self, state: &State) -> u64 {
        let at = state.position;
        state.last << 2 | u64::from(at == self.lemma.len()) | u64::from(at == 0) << 1
    }

    /// What the lexeme's other forms do at this point.
    pub(super) fn hints(&self, state: &State) -> impl Iterator<Item = (&Guide<'a>, u32)> {
        let place = state.place();
        let hint =
            move |guide: &Guide| guide.trail.iter().find(|step| step.0 == place).map(|step| step.1);
        self.guides.iter().filter_map(move |guide| Some((guide, hint(guide)?)))
    }
}

fn code(unit: Unit) -> u64 {
    (u64::from(unit) + 1) & 0xffff
}

/// `number` in eight bits, which are never all zero.
fn byte(number: u64) -> u64 {
    number % 255 + 1
}
