//! Measuring the inflector against known answers.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use datr_morph::{Alphabet, common_prefix, common_suffix, literal};
use datr_syntax::some_of;
use datr_table::{Lexeme, Role, Table};
use rayon::prelude::*;

use crate::{Guess, Inflector, Known};

/// The confidences at which a report starts a new band, in per cent.
const BANDS: [u32; 3] = [90, 50, 0];

/// How the inflector did on a table. It displays as a report.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// One for each cell of each lexeme that has a form.
    pub marks: Vec<Mark>,
}

/// One guess beside the answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// The lexeme asked about.
    pub lemma: String,
    /// The cell, as UniMorph writes it.
    pub cell: String,
    /// The table's form, or the first of its variants.
    pub expected: String,
    /// The inflector's best guess.
    pub guess: Guess,
    /// The part of the guess that is wrong and what should be there, unless the guess is right.
    pub error: Option<String>,
}

impl Inflector {
    /// Guesses each form of `table` from its lemma and attributes, and compares. Any variant
    /// counts as right.
    pub fn test(&self, table: &Table) -> Score {
        let marks = table.lexemes.par_iter().flat_map_iter(|lexeme| self.mark(table, lexeme));
        Score { marks: marks.collect() }
    }

    fn mark(&self, table: &Table, lexeme: &Lexeme) -> Vec<Mark> {
        let cell = |id: datr_table::CellId| &table.cells[id.index()];
        let is_attribute = |id| cell(id).role == Role::Attribute;
        let attributes = lexeme.entries.iter().filter(|entry| is_attribute(entry.cell));
        let known: Vec<Known> = attributes
            .filter_map(|entry| Some((&cell(entry.cell).tags[..], entry.value.form()?)))
            .collect();
        let subject = self.subject(&lexeme.lemma, &known);
        let mark = |id| {
            let expected = lexeme.forms(id).next().filter(|_| !is_attribute(id))?;
            let guess = subject.inflect(&cell(id).tags).into_iter().next()?;
            let is_right = lexeme.forms(id).any(|form| form == guess.form);
            let error =
                (!is_right).then(|| difference(&guess.form, expected, &self.corpus.alphabet));
            let (lemma, cell) = (lexeme.lemma.to_string(), self.cell_name(&cell(id).tags));
            Some(Mark { lemma, cell, expected: expected.to_owned(), guess, error })
        };
        lexeme
            .entries
            .chunk_by(|a, b| a.cell == b.cell)
            .filter_map(|entries| mark(entries[0].cell))
            .collect()
    }
}

/// Such as `*es for *s`.
fn difference(guess: &str, expected: &str, alphabet: &Alphabet) -> String {
    let mut alphabet = alphabet.with_whole_letters();
    let (guess, expected) = (alphabet.read(guess), alphabet.read(expected));
    let front = common_prefix(&guess, &expected);
    let back = common_suffix(&guess[front..], &expected[front..]);
    let star = |len| if len > 0 { "*" } else { "" };
    let part = |word: &[_]| {
        format!(
            "{}{}{}",
            star(front),
            literal(&word[front..word.len() - back], &alphabet),
            star(back)
        )
    };
    format!("{} for {}", part(&guess), part(&expected))
}

impl Score {
    /// The share of the guesses that are right, from 0 to 1.
    pub fn accuracy(&self) -> f64 {
        let (right, all) = count(self.marks.iter());
        right as f64 / all.max(1) as f64
    }
}

fn count<'a>(marks: impl Iterator<Item = &'a Mark>) -> (usize, usize) {
    marks.fold((0, 0), |(right, all), mark| (right + usize::from(mark.error.is_none()), all + 1))
}

fn fraction((right, all): (usize, usize)) -> String {
    format!("{:.2}% ({right} of {all})", 100.0 * right as f64 / all.max(1) as f64)
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "accuracy: {}", fraction(count(self.marks.iter())))?;
        let mut above = 101;
        for from in BANDS {
            let in_band =
                |mark: &&Mark| (from..above).contains(&((mark.guess.confidence * 100.0) as u32));
            let counts = count(self.marks.iter().filter(in_band));
            if counts.1 > 0 {
                writeln!(f, "    at confidence {from} to {}: {}", above - 1, fraction(counts))?;
            }
            above = from;
        }
        let mut errors = BTreeMap::<&str, Vec<&Mark>>::new();
        for mark in &self.marks {
            mark.error.iter().for_each(|error| errors.entry(error).or_default().push(mark));
        }
        let mut errors: Vec<_> = errors.into_iter().collect();
        errors.sort_by_key(|(_, marks)| Reverse(marks.len()));
        if !errors.is_empty() {
            writeln!(f, "commonest errors:")?;
        }
        for (error, marks) in errors.iter().take(10) {
            let show = |mark: &&Mark| {
                format!("{} for {} ({} {})", mark.guess.form, mark.expected, mark.lemma, mark.cell)
            };
            writeln!(f, "{:>5}  {error}: {}", marks.len(), some_of(marks, 1, show))?;
        }
        Ok(())
    }
}
