//! Which changes the examples make to their lemmas, in whatever cell.
//!
//! A cell without examples mostly has a form that some cell has, and of the kind that lemmas which
//! rhyme have. Where the lemmas in *-ri* never change, neither will the next.

use datr_morph::{Unit, spread};
use rustc_hash::FxHashMap;

use crate::corpus::Corpus;
use crate::numbers::{mix, mix_units};
use crate::tags::{Key, Tags};

/// The most forms that are studied, and the most cells that are noted for one change.
const EXAMPLES: usize = 30_000;
const CELLS: usize = 32;

/// How many units the lemmas that are compared have in common at their ends.
const RHYMES: [usize; 4] = [0, 1, 2, 4];

#[derive(Debug, Default)]
pub(crate) struct Precedents {
    /// The number of forms with each rhyme, and with each rhyme and class.
    counts: FxHashMap<u64, usize>,
    /// By class.
    cells: FxHashMap<u64, Vec<Key>>,
}

/// Of all forms whose lemmas have some rhyme, how many make some change.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frequency {
    pub(crate) alike: usize,
    pub(crate) all: usize,
}

impl Precedents {
    pub(crate) fn new(corpus: &Corpus) -> Self {
        let ids = corpus.form_ids();
        let mut precedents = Self::default();
        for &id in spread(&ids, EXAMPLES) {
            let form = corpus.form(id);
            let rhymes = rhymes(&corpus.paradigm(id).lemma, &form.tags);
            for key in rhymes.into_iter().flat_map(|rhyme| [rhyme, mix(rhyme, form.class)]) {
                *precedents.counts.entry(key).or_default() += 1;
            }
            let cells = precedents.cells.entry(form.class).or_default();
            if cells.last() != Some(&form.key) && cells.len() < CELLS {
                cells.push(form.key);
            }
        }
        precedents
    }

    /// That of the change `class` in the part of speech of `tags`, for ever longer rhymes of `lemma`.
    pub(crate) fn frequencies(&self, class: u64, lemma: &[Unit], tags: &Tags) -> [Frequency; 4] {
        let count = |key| self.counts.get(&key).copied().unwrap_or(0);
        rhymes(lemma, tags).map(|it| Frequency { alike: count(mix(it, class)), all: count(it) })
    }

    /// The cells in which some lexeme makes the change `class`.
    pub(crate) fn cells(&self, class: u64) -> &[Key] {
        self.cells.get(&class).map_or(&[], Vec::as_slice)
    }
}

fn rhymes(lemma: &[Unit], tags: &Tags) -> [u64; 4] {
    let part = tags.parts_of_speech().next().map_or(0, |part| part.hash);
    RHYMES.map(|it| mix_units(mix(part, it as u64), &lemma[lemma.len().saturating_sub(it)..]))
}

#[cfg(test)]
mod tests {
    use datr_table::Table;

    use super::*;

    #[test]
    fn a_change_is_counted_by_rhyme_within_its_part_of_speech_and_across_cells() {
        let rows = "ellri\tellri\tADJ;NOM\nfyrri\tfyrri\tADJ;GEN\nhvati\thvata\tADJ;GEN\n\
                    eyri\teyri\tN;DAT\n";
        let corpus = Corpus::new(&[&Table::parse(rows).unwrap()]);
        let precedents = Precedents::new(&corpus);
        let lexeme = corpus.paradigms.iter().find(|it| it.written_lemma == "ellri").unwrap();
        let (unchanged, unseen) = (lexeme.forms[0].class, corpus.cell(&["adj", "acc"]));

        let frequencies = precedents.frequencies(unchanged, &lexeme.lemma, &unseen);
        assert_eq!(frequencies.map(|it| (it.alike, it.all)), [(2, 3), (2, 3), (2, 2), (1, 1)]);
        assert_eq!(precedents.cells(unchanged).len(), 3);
    }
}
