//! The plat: a row for each microclass, a column for each distillation, and exponents within.

use std::cmp::Reverse;
use std::hash::Hash;

use datr_morph::LONGEST_SEARCHED;
use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use crate::{CellId, Lexeme, Words};

/// Stands for a stretch of the stem in an exponent.
const STEM: char = '\0';

/// So many of the commonest sets of filled cells are tried as the plat's.
const MOST_SHAPES: usize = 8;

pub(super) struct Plat {
    /// How many cells the columns stand for.
    pub(super) cells: usize,
    pub(super) columns: Vec<Column>,
    /// The number of lexemes in each row.
    pub(super) sizes: Vec<usize>,
}

pub(super) struct Column {
    pub(super) cell: CellId,
    /// The exponent of each row, by number.
    pub(super) exponents: Vec<usize>,
}

/// Sets of rows that the columns chosen so far do not tell apart. None has only one.
pub(super) type Blocks = Vec<Vec<usize>>;

impl Plat {
    /// Nothing if it would hold less than a quarter of the forms.
    pub(super) fn of(words: &Words) -> Option<Self> {
        let (cells, lexemes) = fullest_rectangle(words);
        let forms: usize = words.lexemes.iter().map(|lexeme| lexeme.forms.len()).sum();
        if cells.len() < 2 || lexemes.len() < 2 || 4 * cells.len() * lexemes.len() < forms {
            return None;
        }
        let rows: Vec<Vec<String>> = lexemes.par_iter().map(|it| exponents(it, &cells)).collect();
        let mut sizes = IndexMap::<Vec<String>, usize, FxBuildHasher>::default();
        rows.into_iter().for_each(|row| *sizes.entry(row).or_default() += 1);
        // Neighbours then differ in few cells, which the search relies on for its speed.
        sizes.sort_unstable_keys();
        let mut columns = IndexMap::<Vec<usize>, CellId, FxBuildHasher>::default();
        for (index, &cell) in cells.iter().enumerate() {
            columns.entry(numbered(sizes.keys().map(|row| &row[index]))).or_insert(cell);
        }
        let columns = columns.into_iter().map(|(exponents, cell)| Column { cell, exponents });
        Some(Self {
            cells: cells.len(),
            columns: columns.collect(),
            sizes: sizes.into_values().collect(),
        })
    }

    /// The rows that `columns` do not tell apart.
    pub(super) fn blocks(&self, columns: &[usize]) -> Blocks {
        let all =
            Vec::from_iter(Some(Vec::from_iter(0..self.sizes.len())).filter(|it| it.len() > 1));
        columns.iter().fold(all, |blocks, &column| self.split(&blocks, column))
    }

    pub(super) fn split(&self, blocks: &Blocks, column: usize) -> Blocks {
        let (exponents, mut smaller) = (&self.columns[column].exponents, Vec::new());
        for mut rows in blocks.iter().cloned() {
            rows.sort_by_key(|&row| exponents[row]);
            let parts = rows.chunk_by(|&a, &b| exponents[a] == exponents[b]);
            smaller.extend(parts.filter(|part| part.len() > 1).map(Vec::from));
        }
        smaller
    }

    /// Chooses among `columns`, which tell all rows apart, the one that predicts most, and so on.
    /// Also gives how many lexemes are predicted after each.
    pub(super) fn most_telling_first(&self, columns: &[usize]) -> (Vec<usize>, Vec<usize>) {
        let (mut blocks, mut chosen, mut predicted) = (self.blocks(&[]), Vec::new(), Vec::new());
        while !blocks.is_empty()
            && let Some(&best) =
                columns.iter().min_by_key(|&&it| self.missed(&self.split(&blocks, it)))
        {
            blocks = self.split(&blocks, best);
            chosen.push(best);
            predicted.push(self.sizes.iter().sum::<usize>() - self.missed(&blocks));
        }
        (chosen, predicted)
    }

    /// `columns`, less any that the others make needless.
    pub(super) fn without_needless(&self, mut columns: Vec<usize>) -> Vec<usize> {
        for index in (0..columns.len()).rev() {
            let column = columns.remove(index);
            if !self.blocks(&columns).is_empty() {
                columns.insert(index, column);
            }
        }
        columns
    }

    /// How many lexemes are not in the largest row of their block.
    fn missed(&self, blocks: &Blocks) -> usize {
        let missed = |rows: &Vec<usize>| {
            let sizes = rows.iter().map(|&row| self.sizes[row]);
            sizes.clone().sum::<usize>() - sizes.max().unwrap_or(0)
        };
        blocks.iter().map(missed).sum()
    }
}

/// Cells, and the lexemes that fill them all, chosen so as to hold the most forms.
fn fullest_rectangle(words: &Words) -> (Vec<CellId>, Vec<&Lexeme>) {
    let mut shapes = IndexMap::<Vec<CellId>, usize, FxBuildHasher>::default();
    for lexeme in &words.lexemes {
        *shapes.entry(lexeme.forms.iter().map(|form| form.cell).collect()).or_default() +=
            lexeme.forms.len();
    }
    let rectangles = shapes.sorted_by(|_, a, _, b| b.cmp(a)).take(MOST_SHAPES).map(|(cells, _)| {
        let fills = |lexeme: &&Lexeme| cells.iter().all(|&cell| lexeme.form(cell).is_some());
        let lexemes: Vec<&Lexeme> = words.lexemes.iter().filter(fills).collect();
        (cells, lexemes)
    });
    rectangles
        .min_by_key(|(cells, lexemes)| Reverse(cells.len() * lexemes.len()))
        .unwrap_or_default()
}

/// The form of each of `cells` without the stem: the letters that all the forms have, in order.
/// A vowel sign is a letter of its own, or no Arabic stem would be shared.
fn exponents(lexeme: &Lexeme, cells: &[CellId]) -> Vec<String> {
    let letters = |&cell| lexeme.form(cell).unwrap_or_default().chars().collect();
    let forms: Vec<Vec<char>> = cells.iter().map(letters).collect();
    let mut stem = forms.iter().min_by_key(|form| form.len()).cloned().unwrap_or_default();
    stem.truncate(LONGEST_SEARCHED);
    for form in &forms {
        if places(&stem, form, 0).count() < stem.len() {
            stem = common_subsequence(&stem, form);
        }
    }
    forms.iter().map(|form| without(&stem, form)).collect()
}

/// The earliest places in `form`, from `start` on, of as many letters of `stem` as it has in order.
fn places(stem: &[char], form: &[char], start: usize) -> impl Iterator<Item = usize> {
    let mut rest = start..form.len();
    stem.iter().map_while(move |letter| rest.find(|&place| form[place] == *letter))
}

/// The stem is taken to be where its letters are closest together, and not partly in an affix.
fn without(stem: &[char], form: &[char]) -> String {
    let starts = (0..form.len()).filter(|&start| stem.first() == form.get(start));
    let fits = starts.take(LONGEST_SEARCHED).map(|start| Vec::from_iter(places(stem, form, start)));
    let fits = fits.take_while(|places| places.len() == stem.len());
    let places = fits.min_by_key(|places| places[places.len() - 1] - places[0]).unwrap_or_default();
    let mut exponent = String::new();
    for (place, letter) in form.iter().enumerate() {
        match places.binary_search(&place) {
            Ok(_) => exponent.extend((!exponent.ends_with(STEM)).then_some(STEM)),
            Err(_) => exponent.push(*letter),
        }
    }
    exponent
}

/// A longest sequence of letters that both have.
fn common_subsequence(a: &[char], b: &[char]) -> Vec<char> {
    // The length of the answer for the rest of both, from each pair of places on.
    let mut rest = vec![vec![0; b.len() + 1]; a.len() + 1];
    for (i, j) in (0..a.len()).rev().flat_map(|i| (0..b.len()).rev().map(move |j| (i, j))) {
        rest[i][j] =
            if a[i] == b[j] { rest[i + 1][j + 1] + 1 } else { rest[i + 1][j].max(rest[i][j + 1]) };
    }
    let (mut common, mut i, mut j) = (Vec::new(), 0, 0);
    while rest[i][j] > 0 {
        if a[i] == b[j] {
            common.push(a[i]);
            (i, j) = (i + 1, j + 1);
        } else if rest[i][j + 1] == rest[i][j] {
            j += 1;
        } else {
            i += 1;
        }
    }
    common
}

/// A number for each of `items`, the same for equal ones, counting up from 0.
fn numbered<T: Hash + Eq>(items: impl Iterator<Item = T>) -> Vec<usize> {
    let mut seen = IndexSet::<T, FxBuildHasher>::default();
    items.map(|item| seen.insert_full(item).0).collect()
}
