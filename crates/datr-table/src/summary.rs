//! What the reader made of its inputs, for the user to check.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::CellId;
use crate::{Kind, Omission, Role, Table, Value};

/// Displays as one line, without the notices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The kinds of table read.
    pub kinds: BTreeSet<Kind>,
    /// How many lexemes there are.
    pub lexemes: usize,
    /// How many cells hold forms.
    pub cells: usize,
    /// How many forms there are, each variant counted.
    pub forms: usize,
    /// How many cells of lexemes are filled, or marked as not existing.
    pub known: usize,
    /// How many are empty or absent, among the cells of each lexeme's part of speech.
    pub unknown: usize,
    /// The columns that hold no forms.
    pub attributes: Vec<String>,
    /// What was left out, or may have been meant otherwise.
    pub notices: Vec<Notice>,
}

impl Summary {
    pub(crate) fn of(
        table: &Table,
        kinds: impl Iterator<Item = Kind>,
        notices: Vec<Notice>,
    ) -> Self {
        let holds_forms = |cell: CellId| table.cells[cell.index()].role == Role::Form;
        let mut summary = Self { kinds: kinds.collect(), notices, ..Self::default() };
        let mut by_part_of_speech = BTreeMap::new();
        for lexeme in &table.lexemes {
            let (lexemes, is_used) = by_part_of_speech
                .entry(&lexeme.part_of_speech)
                .or_insert_with(|| (0, vec![false; table.cells.len()]));
            *lexemes += 1;
            for entries in lexeme.entries.chunk_by(|a, b| a.cell == b.cell) {
                let first = &entries[0];
                if holds_forms(first.cell) {
                    is_used[first.cell.index()] = true;
                    summary.known += usize::from(first.value != Value::Unknown);
                    summary.forms += first.value.form().map_or(0, |_| entries.len());
                }
            }
        }
        let slots = by_part_of_speech
            .values()
            .map(|(lexemes, is_used)| lexemes * is_used.iter().filter(|&&used| used).count());
        summary.unknown = slots.sum::<usize>() - summary.known;
        summary.lexemes = table.lexemes.len();
        let attributes = table.display_order.iter().filter(|&&cell| !holds_forms(cell));
        summary.attributes = attributes.map(|&c| table.cells[c.index()].tags.join(" ")).collect();
        summary.cells = table.cells.len() - summary.attributes.len();
        summary
    }

    /// Whether a fifth or more of the paradigms is unknown, so that prediction is worth offering.
    pub fn is_sparse(&self) -> bool {
        self.unknown > 0 && 4 * self.unknown >= self.known
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds: Vec<String> = self.kinds.iter().map(Kind::to_string).collect();
        let (lexemes, cells) = (count(self.lexemes, "lexeme"), count(self.cells, "cell"));
        write!(f, "{} table: {lexemes}, {cells}, ", kinds.join(" and "))?;
        f.write_str(&count(self.forms, "form"))?;
        if self.unknown > 0 {
            write!(f, ", {} unknown", self.unknown)?;
        }
        if !self.attributes.is_empty() {
            write!(f, "; attributes, not inflected: {}", self.attributes.join(", "))?;
        }
        Ok(())
    }
}

/// A remark, and the place that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// The name of the file or sheet.
    pub input: String,
    /// The line or spreadsheet row, from 1, unless the remark is about the whole input.
    pub line: Option<u32>,
    /// What there is to say.
    pub remark: Remark,
}

impl Remark {
    pub(crate) fn at(self, input: &str, line: u32) -> Notice {
        Notice { input: input.into(), line: Some(line), remark: self }
    }

    pub(crate) fn within(self, input: &str) -> Notice {
        Notice { input: input.into(), line: None, remark: self }
    }
}

/// Something that the user should know of how an input was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// This text above the header was left out.
    Title(String),
    /// This text among the forms was left out.
    Comment(String),
    /// This many further titles or comments were left out.
    MoreLeftOut(usize),
    /// Paralex ids that are unlike the forms stand as lemmas, for want of a `label`.
    IdsAsLemmas,
    /// The header has no known word, but is no paradigm as the other rows are.
    InferredHeader,
    /// This many rows repeat the header.
    RepeatedHeader(usize),
    /// These columns, or rows of a paradigm, were not read.
    Unread(Vec<String>),
    /// The sheet is hidden or has one column.
    SheetLeftOut,
    /// The sheet holds no paradigms, and no cell that another has.
    UnrelatedSheet,
    /// The first row of pairs is unlike the others, but names no cells.
    OddFirstPair(String),
    /// Fields hold a mark such as `???` for a form.
    Placeholders {
        /// The first such field.
        field: String,
        /// How many there are.
        fields: usize,
    },
    /// This many rows hold only a lemma, as a heading or a footnote would.
    NoForms(usize),
    /// This many wide rows end before the header does.
    ShortRows(usize),
    /// No form has a separator of morphs, though one was named.
    NoCuts,
    /// A language was named, but the input is of no kind that says which it is in.
    NoLanguages,
    /// A wordlist has no paradigms.
    NoCells,
    /// This many words or entries were left out, for this reason.
    Omitted(Omission, usize),
    /// A field was read as one form, but looks like several.
    Variants {
        /// The first such field.
        field: String,
        /// What seems to separate its variants.
        separator: char,
    },
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.input)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        let others = |rows: usize| match rows {
            1 => String::new(),
            _ => format!(" ({rows} such rows)"),
        };
        match &self.remark {
            Remark::Title(text) => write!(f, ": `{text}` is above the header, and left out"),
            Remark::Comment(text) => write!(f, ": `{text}` is no part of a paradigm, and left out"),
            Remark::MoreLeftOut(rows) => write!(f, ": likewise left out{}", others(*rows)),
            Remark::IdsAsLemmas => write!(
                f,
                ": the lemmas are ids that are unlike the forms, so no word can be inflected from \
                 its lemma alone; give each lexeme a `label` in the package's table of lexemes"
            ),
            Remark::InferredHeader => {
                write!(f, ": read as the header, as it is unlike the other rows")
            }
            Remark::RepeatedHeader(rows) => {
                write!(f, ": the header again, left out{}", others(*rows))
            }
            Remark::Unread(names) => write!(f, ": not read: {}", names.join(", ")),
            Remark::UnrelatedSheet => write!(
                f,
                ": left out, as it shares no cell with the other sheets and seems to hold no \
                 paradigms; `--sheet` would read it"
            ),
            Remark::OddFirstPair(text) => {
                write!(f, ": `{text}` is read as a pair; `--table wide` would make it the header")
            }
            Remark::Placeholders { field, fields } => write!(
                f,
                ": `{field}` is read as an unknown form ({} in all)",
                count(*fields, "placeholder")
            ),
            Remark::Omitted(what, all) => write!(f, ": {what} is left out ({all} in all)"),
            Remark::NoCuts => {
                write!(f, ": no form is cut with the separator that `--morphs` names")
            }
            Remark::NoLanguages => {
                write!(f, ": read whole, as `--language` is only for Wiktionary and CLDF")
            }
            Remark::NoCells => write!(
                f,
                ": no column or parameter names a cell, so each concept is a word with one form; \
                 `--tags` would name such a column"
            ),
            Remark::SheetLeftOut => write!(f, ": left out, as it is hidden or has one column"),
            Remark::NoForms(rows) => write!(f, ": read as a lemma on its own{}", others(*rows)),
            Remark::ShortRows(rows) => {
                write!(f, ": the row is short, so its last cells are unknown{}", others(*rows))
            }
            Remark::Variants { field, separator } => write!(
                f,
                ": `{field}` is read as one form; `--variants '{separator}'` would split it"
            ),
        }
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
