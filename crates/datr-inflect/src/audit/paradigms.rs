//! Lexemes as strings of units, read when first needed, and how alike two of them inflect.

use std::rc::Rc;

use datr_morph::{Alignment, Alphabet, Unit, Word};
use datr_table::{CellId, Entry, Spelling};
use rustc_hash::FxHashMap;

use super::index::Index;
use crate::letters::units_of;
use crate::numbers::mix_units;
use crate::rank::Rank;
use crate::sounds::{depth, suffix};

/// A form is compared with at most this many of its lexeme's others.
pub(super) const MOST_COMPARED: usize = 400;

/// The most variants of one cell that a model is asked for.
const MOST_VARIANTS: usize = 3;

/// The distance between two forms, or attributes, that have nothing in common.
const UNLIKE: usize = 3;

/// The lexemes read so far.
pub(super) struct Paradigms<'a> {
    pub(super) alphabet: Alphabet,
    read: FxHashMap<Rank, Rc<Paradigm<'a>>>,
}

pub(super) struct Paradigm<'a> {
    pub(super) rank: Rank,
    pub(super) lemma: Form<'a>,
    /// Sorted by cell.
    pub(super) forms: Vec<Form<'a>>,
    /// The entry of each form.
    pub(super) entries: Vec<&'a Entry>,
    /// Its value for each of the table's classifiers.
    kinds: Vec<Option<&'a str>>,
}

pub(super) struct Form<'a> {
    /// The lemma has none.
    pub(super) cell: Option<CellId>,
    pub(super) text: &'a str,
    pub(super) word: Word,
    pub(super) suffix: u64,
    /// A hash of all that sets it apart from the lemma.
    change: u64,
}

/// How unlike two lexemes are in the cells that both have.
#[derive(Clone, Copy, Default)]
pub(super) struct Distance {
    sum: usize,
    cells: usize,
}

impl<'a> Paradigms<'a> {
    pub(super) fn new(spelling: Spelling) -> Self {
        Self { alphabet: Alphabet::new(units_of(spelling)), read: FxHashMap::default() }
    }

    pub(super) fn get(&mut self, index: &Index<'a>, rank: Rank) -> Rc<Paradigm<'a>> {
        let read = || Rc::new(Paradigm::new(index, rank, &mut self.alphabet));
        self.read.entry(rank).or_insert_with(read).clone()
    }
}

impl<'a> Paradigm<'a> {
    fn new(index: &Index<'a>, rank: Rank, alphabet: &mut Alphabet) -> Self {
        let lemma = alphabet.read(&index.lexeme(rank).lemma);
        let mut form = |cell, text| {
            let word = alphabet.read(text);
            let alignment = Alignment::new(&lemma, &word, alphabet);
            let replaced = (0..=alignment.kept.len()).map(|at| alignment.replaced(at));
            let change = replaced
                .fold(0, |hash, (old, new)| mix_units(mix_units(hash, &lemma[old]), &word[new]));
            Form { cell, text, suffix: steady_suffix(&word, alphabet), word, change }
        };
        let (forms, entries) =
            index.forms(rank).map(|(entry, text)| (form(Some(entry.cell), text), entry)).unzip();
        let lexeme = index.lexeme(rank);
        let kinds = index.classifiers.iter().map(|&cell| lexeme.forms(cell).next()).collect();
        Self { rank, lemma: form(None, &lexeme.lemma), forms, entries, kinds }
    }

    /// The first few variants in `cell`, or the lemma.
    pub(super) fn variants(&self, cell: Option<CellId>) -> &[Form<'a>] {
        if cell.is_none() {
            return std::slice::from_ref(&self.lemma);
        }
        let rest = &self.forms[self.forms.partition_point(|form| form.cell < cell)..];
        &rest[..rest.iter().take(MOST_VARIANTS).take_while(|form| form.cell == cell).count()]
    }

    pub(super) fn distance(&self, other: &Self) -> Distance {
        let (mut distance, mut rest) = (Distance::default(), &other.forms[..]);
        for variants in self.forms.chunk_by(|a, b| a.cell == b.cell) {
            rest = &rest[rest.iter().take_while(|it| it.cell < variants[0].cell).count()..];
            if let Some(theirs) = rest.first().filter(|it| it.cell == variants[0].cell) {
                distance.sum += variants[0].distance(theirs);
                distance.cells += 1;
            }
        }
        for (ours, theirs) in self.kinds.iter().zip(&other.kinds).filter_map(|(a, b)| a.zip(*b)) {
            distance.sum += if ours == theirs { 0 } else { UNLIKE };
            distance.cells += 1;
        }
        distance
    }
}

/// The [`suffix`] of `word`, by the text of its units. Their numbers depend on which lexemes were
/// read first, and so would the few that a suffix cannot tell apart.
fn steady_suffix(word: &[Unit], alphabet: &Alphabet) -> u64 {
    let steady = |&unit: &Unit| match unit {
        ..128 => unit,
        _ => 128 + alphabet.text(unit).chars().fold(0, |sum, it| (31 * sum + Unit::from(it)) % 127),
    };
    suffix(&Word::from_iter(word.iter().map(steady)))
}

impl Form<'_> {
    /// Nothing for forms made in the same way, and less for those that end alike than for others.
    fn distance(&self, other: &Self) -> usize {
        match self.change == other.change {
            true => 0,
            false => UNLIKE - depth(self.suffix, other.suffix).min(2),
        }
    }
}

impl Distance {
    /// The greatest [`Self::kinship`].
    pub(super) const CLOSEST: usize = 5;

    /// How alike the lexemes are without the cell that has the forms `ours` and `theirs`, which is
    /// the one being assessed.
    pub(super) fn kinship(self, ours: &Form, theirs: &Form) -> usize {
        let (sum, cells) = (self.sum - ours.distance(theirs), self.cells - 1);
        let closeness = [30, 10, 3, 2, 1].iter().filter(|&&part| sum * part <= 2 * cells).count();
        // Agreement in a cell or two says less than agreement in many.
        closeness.min(2 * cells)
    }
}
