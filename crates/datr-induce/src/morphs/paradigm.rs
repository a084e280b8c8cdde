//! A lexeme's forms as morphs, read from a table and written back with their marks.

use std::ops::Range;

use compact_str::CompactString;
use datr_eval::VARIANT_SEPARATOR;
use datr_table::{CellId, Lexeme, Role, Table, Value};

use crate::notation::{END_OF_ATOM, END_OF_STEM};

/// A form, cut up.
#[derive(Clone, Debug)]
pub(super) struct Word<'t> {
    /// Its position among the lexeme's entries.
    entry: usize,
    pub(super) cell: CellId,
    /// A space between words is one too, until the stem is known.
    pub(super) morphs: Vec<&'t str>,
    /// Which of the morphs are its stem.
    pub(super) stem: Range<usize>,
    /// Whether the table cuts it.
    pub(super) is_cut: bool,
}

/// The forms of one lexeme.
pub(super) struct Paradigm<'t> {
    pub(super) lemma: &'t str,
    pub(super) words: Vec<Word<'t>>,
}

impl<'t> Paradigm<'t> {
    pub(super) fn of(table: &Table, lexeme: &'t Lexeme) -> Self {
        let mut paradigm = Self { lemma: &lexeme.lemma, words: Vec::new() };
        for (index, entry) in lexeme.entries.iter().enumerate() {
            let is_form = table.cells[entry.cell.index()].role == Role::Form;
            let Some(form) = entry.value.form().filter(|_| is_form) else { continue };
            let mut morphs = table.cuts.morphs(lexeme, entry.cell, form);
            let is_cut = morphs.len() > 1;
            if table.spelling == datr_table::Spelling::Letters {
                morphs = morphs.into_iter().flat_map(words_and_spaces).collect();
            }
            // A cut must not leave the atom that separates variants.
            if morphs.contains(&VARIANT_SEPARATOR) {
                morphs = vec![form];
            }
            let stem = 0..morphs.len();
            paradigm.words.push(Word { entry: index, cell: entry.cell, morphs, stem, is_cut });
        }
        paradigm
    }

    pub(super) fn is_cut(&self) -> bool {
        self.words.iter().any(|word| word.is_cut)
    }

    pub(super) fn write_into(&self, lexeme: &mut Lexeme) {
        for word in &self.words {
            lexeme.entries[word.entry].value = Value::Form(word.text());
        }
        lexeme.entries.sort_by(|a, b| (a.cell, &a.value).cmp(&(b.cell, &b.value)));
        lexeme.lemma = self.marked_lemma();
    }

    /// The lemma as the form that it is, or else cut round the longest stem that it holds.
    fn marked_lemma(&self) -> CompactString {
        let as_form = self.words.iter().find(|word| word.morphs.concat() == self.lemma);
        let round_stem = |word: &Word<'t>| {
            let stem = &word.morphs[word.stem.clone()];
            let (prefix, suffix) = self.lemma.split_once(&word.stem())?;
            let is_safe = ![prefix, suffix].contains(&VARIANT_SEPARATOR);
            is_safe.then(|| word.with([&[prefix], stem, &[suffix]]))
        };
        let rounds = self.words.iter().filter_map(round_stem);
        let longest = || rounds.max_by_key(|it| it.stem().len());
        let word = as_form.cloned().or_else(longest);
        word.map_or_else(|| format!("{}{END_OF_ATOM}", self.lemma).into(), |word| word.text())
    }
}

impl<'t> Word<'t> {
    pub(super) fn stem(&self) -> String {
        self.morphs[self.stem.clone()].concat()
    }

    /// The word with other prefixes, stem and suffixes.
    pub(super) fn with(&self, [prefixes, stem, suffixes]: [&[&'t str]; 3]) -> Self {
        let start = prefixes.iter().filter(|it| !it.is_empty()).count();
        let morphs = [prefixes, stem, suffixes].concat().into_iter().filter(|it| !it.is_empty());
        Self { morphs: morphs.collect(), stem: start..start + stem.len(), ..*self }
    }

    /// The marked form. A space goes with the word beside it that is further from the stem.
    fn text(&self) -> CompactString {
        let mut text = CompactString::default();
        for (index, morph) in self.morphs.iter().enumerate() {
            let is_joined = if index < self.stem.start {
                index + 1 < self.stem.start && self.morphs[index + 1] == " "
            } else {
                index >= self.stem.end && *morph == " " && index + 1 < self.morphs.len()
            };
            text.push_str(morph);
            let end = if self.stem.contains(&index) { END_OF_STEM } else { END_OF_ATOM };
            text.extend((!is_joined).then_some(end));
        }
        text
    }
}

fn words_and_spaces(morph: &str) -> impl Iterator<Item = &str> {
    morph.split(' ').flat_map(|word| [" ", word]).skip(1).filter(|it| !it.is_empty())
}
