//! The examples, as the inflector keeps them.

use std::collections::BTreeSet;
use std::sync::Arc;

use compact_str::CompactString;
use datr_table::{Role, Spelling, Table, Value, part_of_speech};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::numbers::{hash_text, mix_units, spread};
use super::sounds::{Vowels, depth, suffix};
use super::tags::{Key, Tags};
use crate::align::Alignment;
use crate::alphabet::{Alphabet, Unit, Units, Word};

/// The most lexemes with one lemma that are compared with another.
const HOMONYMS: usize = 32;

/// Lexemes by cells, with words as units.
#[derive(Debug)]
pub(super) struct Corpus {
    pub(super) alphabet: Alphabet,
    pub(super) vowels: Vowels,
    /// The cells that have a form or an attribute in them.
    pub(super) cells: IndexMap<Key, Cell, FxBuildHasher>,
    pub(super) display_order: IndexSet<Key, FxBuildHasher>,
    /// The tags of those cells, and the parts of speech among them.
    pub(super) tags: BTreeSet<CompactString>,
    pub(super) parts_of_speech: BTreeSet<&'static str>,
    pub(super) paradigms: Vec<Paradigm>,
    by_lemma: FxHashMap<Word, SmallVec<[usize; 1]>>,
    /// The suffix of each lemma with its paradigm, sorted.
    by_suffix: Vec<(u64, usize)>,
}

#[derive(Debug)]
pub(super) struct Cell {
    pub(super) tags: Arc<Tags>,
    /// The tags as the table has them.
    pub(super) names: Vec<CompactString>,
    pub(super) part_of_speech: Option<&'static str>,
    pub(super) role: Role,
    /// Every form in the cell, by lexeme. Attributes are not listed.
    pub(super) forms: Vec<FormId>,
}

/// A form, by its paradigm and its position there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FormId {
    pub(super) paradigm: u32,
    pub(super) form: u32,
}

/// What is known of one lexeme.
#[derive(Clone, Debug, Default)]
pub(super) struct Paradigm {
    pub(super) lemma: Word,
    pub(super) part_of_speech: Option<CompactString>,
    /// Sorted by key.
    pub(super) forms: Vec<Form>,
    /// Each attribute's cell, and a hash of its value.
    pub(super) attributes: Vec<(Key, u64)>,
}

#[derive(Clone, Debug)]
pub(super) struct Form {
    pub(super) key: Key,
    pub(super) tags: Arc<Tags>,
    pub(super) word: Word,
    /// A hash of how the form differs from its lemma, which lexemes of one class share.
    pub(super) class: u64,
}

impl Corpus {
    pub(super) fn new(tables: &[&Table]) -> Self {
        let units = match tables.first().map(|table| table.spelling) {
            Some(Spelling::Phonemes) => Units::Phonemes,
            Some(Spelling::Letters) | None => Units::LettersAndMarks,
        };
        let mut corpus = Self {
            alphabet: Alphabet::new(units),
            vowels: Vowels::default(),
            cells: IndexMap::default(),
            display_order: IndexSet::default(),
            tags: BTreeSet::new(),
            parts_of_speech: BTreeSet::new(),
            paradigms: Vec::new(),
            by_lemma: FxHashMap::default(),
            by_suffix: Vec::new(),
        };
        tables.iter().for_each(|table| corpus.add(table));
        for (paradigm, entry) in (0..).zip(&corpus.paradigms) {
            for (form, entry) in (0..).zip(&entry.forms) {
                corpus.cells[&entry.key].forms.push(FormId { paradigm, form });
            }
        }
        corpus.by_suffix =
            corpus.paradigms.iter().map(|paradigm| suffix(&paradigm.lemma)).zip(0..).collect();
        corpus.by_suffix.sort_unstable();
        let words = spread(&corpus.paradigms, 2000).flat_map(|paradigm| {
            spread(&paradigm.forms, 2).map(|form| &form.word[..]).chain([&paradigm.lemma[..]])
        });
        corpus.vowels = Vowels::find(words, &corpus.alphabet);
        corpus
    }

    pub(super) fn paradigm(&self, id: FormId) -> &Paradigm {
        &self.paradigms[id.paradigm as usize]
    }

    pub(super) fn form(&self, id: FormId) -> &Form {
        &self.paradigm(id).forms[id.form as usize]
    }

    /// The forms in the cell `key`, which need not exist.
    pub(super) fn forms_in(&self, key: Key) -> &[FormId] {
        self.cells.get(&key).map_or(&[], |cell| &cell.forms)
    }

    pub(super) fn with_lemma(&self, lemma: &[Unit]) -> impl Iterator<Item = &Paradigm> {
        self.by_lemma
            .get(lemma)
            .into_iter()
            .flatten()
            .take(HOMONYMS)
            .map(|&index| &self.paradigms[index])
    }

    /// Up to two other lexemes that share a long ending with `lemma`, each with its length.
    pub(super) fn relatives(&self, lemma: &[Unit]) -> Vec<(usize, &Paradigm)> {
        let key = suffix(lemma);
        let at = self.by_suffix.partition_point(|entry| entry.0 < key);
        let neighbours = self.by_suffix[at.saturating_sub(2)..].iter().take(5);
        let mut relatives: Vec<_> = (neighbours
            .map(|&(other, index)| (depth(key, other), &self.paradigms[index])))
        .filter(|(shared, other)| *shared >= other.lemma.len().clamp(3, 5) && other.lemma != lemma)
        .collect();
        relatives.sort_by_key(|&(shared, other)| std::cmp::Reverse((shared, other.forms.len())));
        relatives.truncate(2);
        relatives
    }

    fn add(&mut self, table: &Table) {
        let earlier = self.paradigms.len();
        let tags: Vec<_> = table.cells.iter().map(|cell| Arc::new(self.cell(&cell.tags))).collect();
        self.display_order.extend(table.display_order.iter().map(|&cell| tags[cell as usize].key));
        for lexeme in &table.lexemes {
            let mut paradigm = Paradigm {
                lemma: self.alphabet.read(&lexeme.lemma),
                part_of_speech: lexeme.part_of_speech.clone(),
                ..Paradigm::default()
            };
            for entry in &lexeme.entries {
                let Value::Form(text) = &entry.value else { continue };
                let (cell, tags) = (&table.cells[entry.cell as usize], &tags[entry.cell as usize]);
                let known = self.cells.entry(tags.key).or_insert_with(|| Cell {
                    tags: tags.clone(),
                    names: cell.tags.clone(),
                    part_of_speech: part_of_speech(&cell.tags),
                    role: cell.role,
                    forms: Vec::new(),
                });
                match known.role {
                    Role::Attribute => paradigm.attributes.push((tags.key, hash_text(text))),
                    Role::Form => {
                        let word = self.alphabet.read(text);
                        paradigm.push(tags.clone(), word, &self.alphabet);
                    }
                }
            }
            paradigm.sort();
            // Homonyms within a table stay apart, but a later table may go on with a lexeme.
            let namesakes = self.by_lemma.entry(paradigm.lemma.clone()).or_default();
            let same = namesakes.iter().take(HOMONYMS).take_while(|&&index| index < earlier).find(
                |&&index| {
                    let other = &self.paradigms[index];
                    other.part_of_speech == paradigm.part_of_speech && !other.contradicts(&paradigm)
                },
            );
            if let Some(&index) = same {
                self.paradigms[index].absorb(&paradigm);
            } else if !paradigm.forms.is_empty() {
                namesakes.push(self.paradigms.len());
                self.paradigms.push(paradigm);
            }
        }
        for cell in self.cells.values() {
            self.tags.extend(cell.names.iter().cloned());
            self.parts_of_speech.extend(cell.part_of_speech.filter(|_| cell.role == Role::Form));
        }
    }
}

impl Paradigm {
    /// Adds a form. [`Self::sort`] must follow.
    pub(super) fn push(&mut self, tags: Arc<Tags>, word: Word, alphabet: &Alphabet) {
        let class = class(&self.lemma, &word, alphabet);
        self.forms.push(Form { key: tags.key, tags, word, class });
    }

    pub(super) fn sort(&mut self) {
        self.forms.sort_by(|a, b| (a.key, &a.word).cmp(&(b.key, &b.word)));
        self.forms.dedup_by(|a, b| a.key == b.key && a.word == b.word);
    }

    /// The position of the first form in the cell `key`.
    pub(super) fn position(&self, key: Key) -> Option<usize> {
        let at = self.forms.partition_point(|form| form.key < key);
        (self.forms.get(at)?.key == key).then_some(at)
    }

    pub(super) fn variants(&self, key: Key) -> impl Iterator<Item = &Form> + Clone {
        let forms = self.position(key).map_or(&[][..], |at| &self.forms[at..]);
        forms.iter().take_while(move |form| form.key == key)
    }

    /// Whether some cell that both fill has nothing in common, so that they are two lexemes.
    pub(super) fn contradicts(&self, other: &Self) -> bool {
        let forms = self.forms.chunk_by(|a, b| a.key == b.key).any(|ours| {
            let mut theirs = other.variants(ours[0].key).peekable();
            theirs.peek().is_some() && !theirs.any(|a| ours.iter().any(|b| a.word == b.word))
        });
        let differs = |ours: &(Key, u64)| {
            other.attributes.iter().any(|theirs| theirs.0 == ours.0)
                && !other.attributes.contains(ours)
        };
        forms || self.attributes.iter().any(differs)
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        self.forms.extend_from_slice(&other.forms);
        self.sort();
        self.attributes.extend_from_slice(&other.attributes);
        self.attributes.sort_unstable();
        self.attributes.dedup();
    }
}

/// A hash of the changes that turn `word` into `form`, wherever they fall.
pub(super) fn class(word: &[Unit], form: &[Unit], alphabet: &Alphabet) -> u64 {
    let alignment = Alignment::new(word, form, alphabet);
    (0..=alignment.kept.len()).fold(0, |hash, index| {
        let (from, to) = alignment.replaced(index);
        mix_units(mix_units(hash, &word[from]), &form[to])
    })
}
