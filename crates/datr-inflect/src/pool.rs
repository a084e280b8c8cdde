//! The forms proposed for one cell of one lexeme.

use datr_morph::{Alphabet, Rule, Unit, Word};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// A form, by its position in a [`Pool`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Candidate(u32);

pub(crate) struct Pool<'a> {
    pub(crate) alphabet: &'a Alphabet,
    words: IndexSet<Word, FxBuildHasher>,
    scratch: Word,
}

impl Candidate {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl<'a> Pool<'a> {
    /// The candidate that [`Self::add_lemma`] adds to an empty pool.
    pub(crate) const LEMMA: Candidate = Candidate(0);

    pub(crate) fn new(alphabet: &'a Alphabet) -> Self {
        let words = IndexSet::with_capacity_and_hasher(64, FxBuildHasher);
        Self { alphabet, words, scratch: Word::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.words.len()
    }

    pub(crate) fn candidates(&self) -> impl Iterator<Item = Candidate> {
        (0..self.len() as u32).map(Candidate)
    }

    pub(crate) fn word(&self, candidate: Candidate) -> &[Unit] {
        &self.words[candidate.index()]
    }

    /// Adds `word`, unless it is empty or starts with a mark.
    pub(crate) fn add(&mut self, word: &[Unit]) -> Option<Candidate> {
        if self.alphabet.is_mark(*word.first()?) {
            return None;
        }
        let known = self.words.get_index_of(word);
        Some(Candidate(known.unwrap_or_else(|| self.words.insert_full(word.to_vec()).0) as u32))
    }

    /// Adds the lemma, whatever it is like, so that there is always something to guess.
    pub(crate) fn add_lemma(&mut self, lemma: &[Unit]) {
        self.words.insert(lemma.to_vec());
    }

    /// Adds what `rule` makes of `word`.
    pub(crate) fn apply(&mut self, rule: &Rule, word: &[Unit]) -> Option<Candidate> {
        let mut form = std::mem::take(&mut self.scratch);
        let candidate = rule.apply(word, self.alphabet, &mut form).and_then(|()| self.add(&form));
        self.scratch = form;
        candidate
    }
}
