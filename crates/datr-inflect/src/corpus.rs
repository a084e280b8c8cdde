//! The examples, as the inflector keeps them.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use compact_str::CompactString;
use datr_morph::{Alphabet, Unit, Units, spread};
use datr_table::{Role, Table, Value, part_of_speech};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::casing::Casing;
use crate::contrasts::Contrasts;
use crate::letters::units_of;
use crate::numbers::hash_text;
use crate::paradigm::{Form, Paradigm};
use crate::separation::Separation;
use crate::sounds::{Vowels, depth, suffix};
use crate::tags::{Key, Tags};
use crate::written::Written;

/// The most lexemes with one lemma that are compared with another.
const HOMONYMS: usize = 32;

/// Lexemes by cells, with words as units.
#[derive(Debug)]
pub(crate) struct Corpus {
    pub(crate) alphabet: Alphabet,
    pub(crate) vowels: Vowels,
    pub(crate) casing: Casing,
    pub(crate) contrasts: Contrasts,
    pub(crate) separation: Separation,
    /// The cells that have a form or an attribute in them.
    pub(crate) cells: IndexMap<Key, Cell, FxBuildHasher>,
    pub(crate) display_order: IndexSet<Key, FxBuildHasher>,
    /// By the tags that its id is made of, each cell that has such an id, with those tags in order.
    pub(crate) ids: FxHashMap<Key, Vec<(Vec<String>, Key)>>,
    /// The tags of the cells, and the parts of speech among them.
    pub(crate) tags: BTreeSet<CompactString>,
    pub(crate) parts_of_speech: BTreeSet<&'static str>,
    pub(crate) paradigms: Vec<Paradigm>,
    /// For each paradigm, the [`cell_bits`] of its forms.
    pub(crate) filled: Vec<u128>,
    /// By the lemma in lower case.
    by_lemma: FxHashMap<String, SmallVec<[usize; 1]>>,
    /// The suffix of each lemma with its paradigm, sorted.
    by_suffix: Vec<(u64, usize)>,
}

#[derive(Debug)]
pub(crate) struct Cell {
    pub(crate) tags: Arc<Tags>,
    /// The tags as the table has them.
    pub(crate) names: Vec<CompactString>,
    pub(crate) part_of_speech: Option<&'static str>,
    pub(crate) role: Role,
    /// Every form in the cell, by lexeme. Attributes are not listed.
    pub(crate) forms: Vec<FormId>,
}

/// A form, by its paradigm and its position there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FormId {
    pub(crate) paradigm: u32,
    pub(crate) form: u32,
}

impl Corpus {
    pub(crate) fn new(tables: &[&Table]) -> Self {
        let units = units_of(tables.first().map(|table| table.spelling).unwrap_or_default());
        let mut corpus = Self {
            alphabet: Alphabet::new(units),
            vowels: Vowels::default(),
            casing: Casing::of_phonemes(),
            contrasts: Contrasts::new(tables),
            separation: Separation::default(),
            cells: IndexMap::default(),
            display_order: IndexSet::default(),
            ids: FxHashMap::default(),
            tags: BTreeSet::new(),
            parts_of_speech: BTreeSet::new(),
            paradigms: Vec::new(),
            filled: Vec::new(),
            by_lemma: FxHashMap::default(),
            by_suffix: Vec::new(),
        };
        let mut lexemes = Vec::new();
        for table in tables {
            lexemes.extend(corpus.add_cells(table));
        }
        if units != Units::Phonemes {
            corpus.casing = Casing::new(&lexemes);
        }
        let (mut lexemes, mut alphabet) = (lexemes.into_iter(), Cow::Owned(Alphabet::new(units)));
        for table in tables {
            corpus.add_lexemes(lexemes.by_ref().take(table.lexemes.len()), &mut alphabet);
        }
        corpus.alphabet = alphabet.into_owned();
        let words = spread(&corpus.paradigms, 2000).flat_map(|paradigm| {
            spread(&paradigm.forms, 2).map(|form| &form.word[..]).chain([&paradigm.lemma[..]])
        });
        corpus.vowels = Vowels::find(words, &corpus.alphabet);
        corpus.separation =
            Separation::learn(&mut corpus.paradigms, &corpus.vowels, &corpus.alphabet);
        for (paradigm, entry) in (0..).zip(&corpus.paradigms) {
            for (form, entry) in (0..).zip(&entry.forms) {
                corpus.cells[&entry.key].forms.push(FormId { paradigm, form });
            }
        }
        corpus.filled = corpus.paradigms.iter().map(|it| cell_bits(&it.forms)).collect();
        corpus.by_suffix =
            corpus.paradigms.iter().map(|paradigm| suffix(&paradigm.lemma)).zip(0..).collect();
        corpus.by_suffix.sort_unstable();
        corpus
    }

    pub(crate) fn paradigm(&self, id: FormId) -> &Paradigm {
        &self.paradigms[id.paradigm as usize]
    }

    pub(crate) fn form(&self, id: FormId) -> &Form {
        &self.paradigm(id).forms[id.form as usize]
    }

    /// Every form, cell by cell.
    pub(crate) fn form_ids(&self) -> Vec<FormId> {
        self.cells.values().flat_map(|cell| &cell.forms).copied().collect()
    }

    /// The forms in the cell `key`, which need not exist.
    pub(crate) fn forms_in(&self, key: Key) -> &[FormId] {
        self.cells.get(&key).map_or(&[], |cell| &cell.forms)
    }

    /// The `most` other cells with forms that are nearest to `tags`, the fuller first among equals.
    pub(crate) fn cells_near(&self, tags: &Tags, most: usize) -> Vec<&Cell> {
        let cells =
            self.cells.values().filter(|it| !it.forms.is_empty() && it.tags.key != tags.key);
        let mut cells: Vec<&Cell> = cells.collect();
        cells.sort_by_cached_key(|cell| (cell.tags.distance(tags), Reverse(cell.forms.len())));
        cells.truncate(most);
        cells
    }

    /// The text of `word` in the cell `tags`, with the particle and the capitals of `lexeme`.
    pub(crate) fn write(
        &self,
        lexeme: &Paradigm,
        word: &[Unit],
        tags: &Tags,
        alphabet: &Alphabet,
    ) -> String {
        let placement = lexeme.particle.as_ref().and_then(|_| self.separation.placement(tags));
        lexeme.write(&lexeme.whole(word, placement), tags.key, &self.casing, alphabet)
    }

    /// The lexemes with the lemma of `subject`, or failing those, with that lemma in another case.
    pub(crate) fn namesakes(&self, subject: &Paradigm) -> Vec<&Paradigm> {
        let lemma = &subject.written_lemma;
        let indices = self.by_lemma.get(&self.casing.fold(lemma)).into_iter().flatten();
        let (exact, mut recased): (Vec<_>, Vec<_>) = (indices.take(HOMONYMS))
            .map(|&index| &self.paradigms[index])
            .partition(|other| other.written_lemma == lemma);
        if !exact.is_empty()
            || subject.capitalisation.is_none()
            || !self.casing.may_be_recased(lemma)
        {
            return exact;
        }
        recased.retain(|other| other.capitalisation.is_some());
        recased
    }

    /// Up to two other lexemes that share a long ending with `subject`, each with its length.
    pub(crate) fn relatives(&self, subject: &Paradigm) -> Vec<(usize, &Paradigm)> {
        let key = suffix(&subject.lemma);
        let at = self.by_suffix.partition_point(|entry| entry.0 < key);
        let neighbours = self.by_suffix[at.saturating_sub(2)..].iter().take(5);
        let mut relatives: Vec<_> =
            neighbours.map(|&(other, index)| (depth(key, other), &self.paradigms[index])).collect();
        relatives.retain(|(shared, other)| {
            let is_subject = other.lemma == subject.lemma && other.particle == subject.particle;
            *shared >= other.lemma.len().clamp(3, 5) && !is_subject
        });
        relatives.sort_by_key(|&(shared, other)| Reverse((shared, other.forms.len())));
        relatives.truncate(2);
        relatives
    }

    /// Takes in the cells of `table`, and gives each of its lexemes in their terms.
    fn add_cells<'a>(&mut self, table: &'a Table) -> Vec<Written<'a>> {
        let tags: Vec<_> = table.cells.iter().map(|cell| Arc::new(self.cell(&cell.tags))).collect();
        self.display_order.extend(table.display_order.iter().map(|&cell| tags[cell.index()].key));
        let mut lexemes = Vec::with_capacity(table.lexemes.len());
        for lexeme in &table.lexemes {
            let (lemma, part) = (&lexeme.lemma, lexeme.part_of_speech.clone());
            let mut written = Written { lemma, part_of_speech: part, ..Written::default() };
            for entry in &lexeme.entries {
                let Value::Form(text) = &entry.value else { continue };
                let (cell, tags) = (&table.cells[entry.cell.index()], &tags[entry.cell.index()]);
                let known = self.cells.entry(tags.key).or_insert_with(|| Cell {
                    tags: tags.clone(),
                    names: cell.tags.clone(),
                    part_of_speech: part_of_speech(&cell.tags),
                    role: cell.role,
                    forms: Vec::new(),
                });
                match known.role {
                    Role::Attribute => written.attributes.push((tags.key, hash_text(text))),
                    Role::Form => written.forms.push((tags.clone(), text.as_str().into())),
                }
            }
            lexemes.push(written);
        }
        for cell in self.cells.values() {
            self.tags.extend(cell.names.iter().map(|name| self.contrasts.spelling(name).into()));
            self.parts_of_speech.extend(cell.part_of_speech.filter(|_| cell.role == Role::Form));
        }
        self.index_ids();
        lexemes
    }

    /// Takes in the lexemes of one table.
    fn add_lexemes<'a>(
        &mut self,
        lexemes: impl Iterator<Item = Written<'a>>,
        alphabet: &mut Cow<Alphabet>,
    ) {
        let earlier = self.paradigms.len();
        for written in lexemes {
            let paradigm = Paradigm::new(written, &self.casing, alphabet);
            // Homonyms within a table stay apart, but a later table may go on with a lexeme.
            let namesakes =
                self.by_lemma.entry(self.casing.fold(&paradigm.written_lemma)).or_default();
            let same = namesakes.iter().take(HOMONYMS).take_while(|&&index| index < earlier).find(
                |&&index| {
                    let other = &self.paradigms[index];
                    other.written_lemma == paradigm.written_lemma
                        && other.part_of_speech == paradigm.part_of_speech
                        && !other.contradicts(&paradigm)
                },
            );
            if let Some(&index) = same {
                self.paradigms[index].absorb(&paradigm, &self.casing, alphabet);
            } else if !paradigm.forms.is_empty() {
                namesakes.push(self.paradigms.len());
                self.paradigms.push(paradigm);
            }
        }
    }
}

/// The cells of `forms` as a Bloom filter. In a sparse table most pairs of lexemes have no cell in
/// common, and this shows it without a search.
pub(crate) fn cell_bits<'a>(forms: impl IntoIterator<Item = &'a Form>) -> u128 {
    forms.into_iter().fold(0, |bits, form| bits | 1 << (form.key >> 57))
}
