//! What a word and its form have in common.

use std::ops::Range;

use smallvec::SmallVec;

use crate::alphabet::{Alphabet, Kind, Unit, common_prefix, common_suffix};

/// Past this many units, words are compared at their edges only, which takes linear time.
pub const LONGEST_SEARCHED: usize = 200;

/// A form may have all of fewer consonants than this by chance.
const FEWEST_RADICALS: usize = 3;

/// A stretch that is the same in the word and in its form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kept {
    /// Where it starts in the word.
    pub word: usize,
    /// Where it starts in the form.
    pub form: usize,
    /// How many units it has.
    pub len: usize,
}

/// A stretch of the word, and the stretch of the form that replaces it.
pub type Replaced = (Range<usize>, Range<usize>);

/// The stretches that a form keeps of a word, in order. There is at least one, if only an empty one.
#[derive(Debug)]
pub struct Alignment {
    /// The stretches.
    pub kept: SmallVec<[Kept; 4]>,
    lengths: (usize, usize),
}

impl Alignment {
    /// Keeps the longest common stretch, and then does the same on either side of it. If that
    /// loses a consonant where only vowels need change, it keeps the consonants instead.
    pub fn new(word: &[Unit], form: &[Unit], alphabet: &Alphabet) -> Self {
        let pair = Pair { word, form, alphabet };
        let stem = pair.stem();
        let mut kept = SmallVec::<[Kept; 4]>::new();
        if stem.len > 0 {
            pair.search((0..stem.word, 0..stem.form), Side::Before, &mut kept);
        }
        kept.push(stem);
        if stem.len > 0 {
            let after = (stem.word + stem.len..word.len(), stem.form + stem.len..form.len());
            pair.search(after, Side::After, &mut kept);
        }
        let is_kept = |at| kept.iter().any(|it| (it.word..it.word + it.len).contains(&at));
        if word.len() <= LONGEST_SEARCHED && !radicals(word, alphabet).all(is_kept) {
            kept = pair.kept_radicals().unwrap_or(kept);
        }
        Self { kept, lengths: (word.len(), form.len()) }
    }

    /// Like [`Self::new`], but keeps nothing of `word` past its first `stem_length` units.
    pub fn of_stem(word: &[Unit], stem_length: usize, form: &[Unit], alphabet: &Alphabet) -> Self {
        let stem = &word[..stem_length.min(word.len())];
        Self { lengths: (word.len(), form.len()), ..Self::new(stem, form, alphabet) }
    }

    /// The position of the longest stretch, or of the first such.
    pub fn longest(&self) -> usize {
        (0..self.kept.len()).rev().max_by_key(|&index| self.kept[index].len).unwrap_or(0)
    }

    /// The longest stretch.
    pub fn stem(&self) -> Kept {
        self.kept[self.longest()]
    }

    /// What is replaced before the kept stretch `index`; one past the last stands for the end.
    pub fn replaced(&self, index: usize) -> Replaced {
        let before = index.checked_sub(1).map_or_else(Kept::default, |index| self.kept[index]);
        let (word, form) = self.kept.get(index).map_or(self.lengths, |next| (next.word, next.form));
        (before.word + before.len..word, before.form + before.len..form)
    }
}

/// The positions of the consonants of `word`, but for those that may write a long vowel.
fn radicals(word: &[Unit], alphabet: &Alphabet) -> impl Iterator<Item = usize> {
    (0..word.len()).filter(|&at| {
        let sound = alphabet.articulation(word[at]);
        sound.is_consonant && !sound.is_glide && !alphabet.is_mark(word[at])
    })
}

/// Where a region lies with respect to the stem.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Before,
    After,
}

struct Pair<'a> {
    word: &'a [Unit],
    form: &'a [Unit],
    alphabet: &'a Alphabet,
}

impl Pair<'_> {
    fn stem(&self) -> Kept {
        let (word, form) = (self.word, self.form);
        let front = Kept { word: 0, form: 0, len: common_prefix(word, form) };
        if 2 * front.len > word.len().min(form.len()) {
            return front;
        }
        if word.len().max(form.len()) <= LONGEST_SEARCHED {
            return self.longest(&(0..word.len(), 0..form.len()), Side::After);
        }
        let len = common_suffix(word, form);
        let back = Kept { word: word.len() - len, form: form.len() - len, len };
        if len > front.len && !self.alphabet.is_mark(word[back.word]) { back } else { front }
    }

    /// Each consonant of the word with what follows it in the form too, if the form has them all
    /// in a row.
    fn kept_radicals(&self) -> Option<SmallVec<[Kept; 4]>> {
        let (word, form) = (self.word, self.form);
        let [ours, theirs] =
            [word, form].map(|it| SmallVec::<[usize; 16]>::from_iter(radicals(it, self.alphabet)));
        let is_same = |run: &&[usize]| ours.iter().zip(*run).all(|(&a, &b)| word[a] == form[b]);
        let count = Some(ours.len()).filter(|&it| it >= FEWEST_RADICALS)?;
        let mut kept = SmallVec::<[Kept; 4]>::new();
        for (&at, &other) in ours.iter().zip(theirs.windows(count).find(is_same)?) {
            if kept.last().is_none_or(|last| last.word + last.len <= at) {
                let len = common_prefix(&word[at..], &form[other..]);
                kept.push(Kept { word: at, form: other, len });
            }
        }
        Some(kept)
    }

    fn search(&self, region: Replaced, side: Side, kept: &mut SmallVec<[Kept; 4]>) {
        let (word, form) = &region;
        if word.is_empty() || form.is_empty() || word.len().max(form.len()) > LONGEST_SEARCHED {
            return;
        }
        let found = self.longest(&region, side);
        let before = (word.start..found.word, form.start..found.form);
        let after = (found.word + found.len..word.end, found.form + found.len..form.end);
        let between = if side == Side::After { &before } else { &after };
        // A lone letter far from the stem is in both affixes by chance, unless it starts both
        // words, as before an infix. Vowel signs take up no room.
        let width = |units: &[Unit]| {
            units.iter().filter(|&&it| self.alphabet.kind(it) != Kind::Sign).count()
        };
        let is_far = width(&self.word[between.0.clone()]).max(width(&self.form[between.1.clone()]))
            > 1
            && found.word + found.form > 0;
        if found.len == 0 || (found.len == 1 && is_far) {
            return;
        }
        self.search(before, side, kept);
        kept.push(found);
        self.search(after, side, kept);
    }

    /// The longest stretch that starts with a letter; among equals, the nearest to the stem.
    fn longest(&self, (in_word, in_form): &Replaced, side: Side) -> Kept {
        let mut best = Kept { word: in_word.start, form: in_form.start, len: 0 };
        for word in in_word.clone() {
            let rest = &self.word[word..in_word.end];
            if rest.len() < best.len {
                break;
            }
            if self.alphabet.is_mark(rest[0]) {
                continue;
            }
            for form in in_form.clone().filter(|&form| self.form[form] == rest[0]) {
                let len = common_prefix(rest, &self.form[form..in_form.end]);
                let nearer = match side {
                    Side::Before => word + form > best.word + best.form,
                    Side::After => word + form < best.word + best.form,
                };
                if len > best.len || (len == best.len && nearer) {
                    best = Kept { word, form, len };
                }
            }
        }
        best
    }
}
