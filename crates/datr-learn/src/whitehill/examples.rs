//! The words that have been taught, with their forms.

use datr_morph::{Alphabet, Unit, Units, Word};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

#[derive(Clone, Debug)]
pub(super) struct Examples {
    pub(super) alphabet: Alphabet,
    /// Each word with its form, in the order first given.
    pub(super) pairs: IndexMap<Word, Word, FxBuildHasher>,
}

impl Default for Examples {
    fn default() -> Self {
        Self { alphabet: Alphabet::new(Units::Graphemes), pairs: IndexMap::default() }
    }
}

impl Examples {
    pub(super) fn len(&self) -> usize {
        self.pairs.len()
    }

    pub(super) fn pair(&self, number: usize) -> (&[Unit], &[Unit]) {
        self.pairs.get_index(number).map_or((&[], &[]), |(word, form)| (word, form))
    }
}
