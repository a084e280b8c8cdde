//! The forms proposed for one cell of one lexeme.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::rule::Rule;
use datr_morph::{Alphabet, Unit, Word};

/// A form, by its position in a [`Pool`].
pub(super) type Candidate = u32;

pub(super) struct Pool<'a> {
    pub(super) alphabet: &'a Alphabet,
    words: IndexSet<Word, FxBuildHasher>,
    scratch: Word,
}

impl<'a> Pool<'a> {
    /// The candidate that [`Self::add_lemma`] adds to an empty pool.
    pub(super) const LEMMA: Candidate = 0;

    pub(super) fn new(alphabet: &'a Alphabet) -> Self {
        let words = IndexSet::with_capacity_and_hasher(64, FxBuildHasher);
        Self { alphabet, words, scratch: Word::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    pub(super) fn word(&self, candidate: Candidate) -> &[Unit] {
        &self.words[candidate as usize]
    }

    /// Adds `word`, unless it is empty or starts with a mark.
    pub(super) fn add(&mut self, word: &[Unit]) -> Option<Candidate> {
        if self.alphabet.is_mark(*word.first()?) {
            return None;
        }
        let known = self.words.get_index_of(word);
        Some(known.unwrap_or_else(|| self.words.insert_full(word.to_vec()).0) as Candidate)
    }

    /// Adds the lemma, whatever it is like, so that there is always something to guess.
    pub(super) fn add_lemma(&mut self, lemma: &[Unit]) {
        self.words.insert(lemma.to_vec());
    }

    /// Adds what `rule` makes of `word`.
    pub(super) fn apply(&mut self, rule: &Rule, word: &[Unit]) -> Option<Candidate> {
        let mut form = std::mem::take(&mut self.scratch);
        let candidate = rule.apply(word, self.alphabet, &mut form).and_then(|()| self.add(&form));
        self.scratch = form;
        candidate
    }
}
