//! Taking a table's own cuts as given.
//!
//! Each form is respelt with a mark after every morph, and another mark after those of its stem.
//! The search then cannot cut elsewhere, and whatever it states has an atom for each morph.

mod analogy;
mod positions;
mod stems;

use std::collections::BTreeMap;
use std::ops::Range;

use compact_str::CompactString;
use datr_eval::VARIANT_SEPARATOR;
use datr_table::{CellId, Lexeme, Role, Table, Value};

pub(crate) use self::positions::Positions;
use crate::END_OF_ATOM;

/// Ends each morph of a stem, as [`END_OF_ATOM`] ends each affix. No form of a table holds it.
pub(crate) const END_OF_STEM: char = '\u{1}';

/// What ends a morph.
pub(crate) const ENDS: [char; 2] = [END_OF_ATOM, END_OF_STEM];

/// A form, cut up.
#[derive(Clone, Debug)]
struct Word<'t> {
    /// Its position among the lexeme's entries.
    entry: usize,
    cell: CellId,
    /// A space between words is one too, until the stem is known.
    morphs: Vec<&'t str>,
    /// Which of the morphs are its stem.
    stem: Range<usize>,
    /// Whether the table cuts it.
    is_cut: bool,
}

/// The forms of one lexeme.
struct Paradigm<'t> {
    lemma: &'t str,
    words: Vec<Word<'t>>,
}

/// `table` with its lemmas and forms marked, in each part of speech that has any cuts.
pub(crate) fn marked(table: &Table) -> Table {
    let mut parts = BTreeMap::<_, Vec<usize>>::new();
    for (index, lexeme) in table.lexemes.iter().enumerate() {
        parts.entry(&lexeme.part_of_speech).or_default().push(index);
    }
    let mut marked = table.clone();
    for members in parts.into_values() {
        let mut paradigms: Vec<_> =
            members.iter().map(|&it| Paradigm::of(table, &table.lexemes[it])).collect();
        if paradigms.iter().any(Paradigm::is_cut) {
            stems::find(&mut paradigms);
            analogy::cut_the_rest(&mut paradigms);
            for (member, paradigm) in members.into_iter().zip(paradigms) {
                paradigm.write_into(&mut marked.lexemes[member]);
            }
        }
    }
    marked
}

/// Whether a lexeme comes from [`marked`], and its part of speech has cuts.
pub(crate) fn is_marked(lexeme: &Lexeme) -> bool {
    lexeme.lemma.ends_with(ENDS)
}

/// The prefixes, the stem and the suffixes of a marked form, if it has a stem.
pub(crate) fn split(form: &str) -> Option<[&str; 3]> {
    let start = form[..form.find(END_OF_STEM)?].rfind(END_OF_ATOM).map_or(0, |end| end + 1);
    let end = form.rfind(END_OF_STEM)? + 1;
    Some([&form[..start], &form[start..end], &form[end..]])
}

impl<'t> Paradigm<'t> {
    fn of(table: &Table, lexeme: &'t Lexeme) -> Self {
        let mut paradigm = Self { lemma: &lexeme.lemma, words: Vec::new() };
        for (index, entry) in lexeme.entries.iter().enumerate() {
            let is_form = table.cells[entry.cell as usize].role == Role::Form;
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

    fn is_cut(&self) -> bool {
        self.words.iter().any(|word| word.is_cut)
    }

    fn write_into(&self, lexeme: &mut Lexeme) {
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
    fn stem(&self) -> String {
        self.morphs[self.stem.clone()].concat()
    }

    /// The word with other prefixes, stem and suffixes.
    fn with(&self, [prefixes, stem, suffixes]: [&[&'t str]; 3]) -> Self {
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
