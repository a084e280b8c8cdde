//! What each column holds, in the layouts that have a lemma on each row.

use std::cmp::Reverse;

use super::Header;
use crate::grid::{Grid, Position, Row, SAMPLE};
use crate::likeness::{Share, is_given, mostly};
use crate::morphs::Separators;
use crate::{Notice, Remark};

#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    pub(crate) header: Option<Header>,
    /// Without it, a row's first form is its lemma.
    pub(crate) lemma: Option<usize>,
    /// In a file of lemmas and tags alone, this is the column after the last.
    pub(crate) forms: Vec<usize>,
    /// The columns that together name a row's cell, or the part of it that the header does not.
    pub(crate) tags: Vec<usize>,
    pub(crate) attributes: Vec<usize>,
    /// The attributes that tell homonyms apart.
    pub(crate) homonyms: Vec<usize>,
    pub(crate) part_of_speech: Option<usize>,
    /// The column that has the one form again, cut into morphs.
    pub(crate) segmentation: Option<usize>,
    /// How many columns the table is known to have, whether or not they are read.
    pub(crate) width: usize,
}

impl Columns {
    pub(crate) fn pairs(header: Option<Header>, left: usize) -> Self {
        Self {
            header,
            lemma: Some(left),
            forms: vec![left + 1],
            width: left + 2,
            ..Self::default()
        }
    }

    /// The header of a column, or nothing.
    pub(crate) fn name(&self, column: usize) -> &str {
        self.header.as_ref().map_or("", |header| header.name(column))
    }

    /// The columns that hold lemmas, forms or tags.
    fn words(&self) -> impl Iterator<Item = usize> {
        self.lemma.iter().chain(&self.forms).chain(&self.tags).copied()
    }

    pub(crate) fn holds_word(&self, at: Position) -> bool {
        self.header.as_ref().is_none_or(|header| at.line > header.last_line)
            && self.words().any(|column| column == at.column)
    }

    /// Finds a column such as UniMorph 4's fourth, which is then neither tags nor an attribute.
    pub(super) fn find_segmentation(&mut self, grid: &Grid, separators: Separators<'_>) {
        let [form] = self.forms[..] else { return };
        let cuts_forms = |&column: &usize| {
            let cut = grid.rows().filter(|row| separators.are_in(row.field(column))).take(SAMPLE);
            let spells =
                |row: Row<'_>| separators.remove(row.field(column), "").0 == row.field(form);
            Share::of(cut.map(spells)).is_half_or_more()
        };
        let others = (0..self.width).filter(|&it| it != form && Some(it) != self.lemma);
        self.segmentation = others.filter(|_| !separators.marks.is_empty()).find(cuts_forms);
        for columns in [&mut self.tags, &mut self.attributes, &mut self.homonyms] {
            columns.retain(|&column| Some(column) != self.segmentation);
        }
    }

    /// Names the columns that have a header or a content, but no use.
    pub(super) fn unread(&self, grid: &Grid) -> Option<Notice> {
        let mut is_read = vec![false; self.width];
        let others = self.part_of_speech.into_iter().chain(self.segmentation);
        for column in self.words().chain(self.attributes.clone()).chain(others) {
            is_read.get_mut(column).into_iter().for_each(|is_read| *is_read = true);
        }
        let describe = |column: usize| match self.name(column) {
            "" => given(grid, column).next().map(|_| format!("column {}", column + 1)),
            name => Some(name.to_owned()),
        };
        let unread = (0..self.width).filter(|&column| !is_read[column]);
        let names: Vec<String> = unread.filter_map(describe).collect();
        (!names.is_empty()).then(|| Remark::Unread(names).within(&grid.name))
    }
}

/// The first rows that have something in `column`.
pub(super) fn given(grid: &Grid, column: usize) -> impl Iterator<Item = Row<'_>> {
    grid.rows().filter(move |row| is_given(row.field(column))).take(SAMPLE)
}

/// Whether most of what `column` holds is such.
pub(super) fn holds(grid: &Grid, column: usize, is_such: impl Fn(&str) -> bool) -> bool {
    mostly(given(grid, column).map(|row| is_such(row.field(column))))
}

pub(super) fn is_number(field: &str) -> bool {
    field.bytes().all(|byte| byte.is_ascii_digit())
}

/// The largest set of `candidates` whose fields resemble those of its first, as the forms of a word
/// do. It is empty if no two columns are alike.
pub(super) fn alike(rows: &[Row<'_>], candidates: impl Iterator<Item = usize>) -> Vec<usize> {
    // Every column is compared with every other, and a few show as much as all would.
    const MOST_COLUMNS: usize = 12;
    const MOST_ROWS: usize = 40;
    let candidates: Vec<usize> = candidates.take(MOST_COLUMNS).collect();
    let kin_of = |first: usize| {
        let (mut columns, mut rows_alike) = (vec![first], 0);
        for &other in candidates.iter().filter(|&&other| other > first) {
            let pairs = rows.iter().map(|row| (row.field(first), row.field(other)));
            let share = Share::alike(pairs.take(MOST_ROWS));
            if share.is_half_or_more() {
                columns.push(other);
                rows_alike += share.held;
            }
        }
        (columns, rows_alike)
    };
    let sets = candidates.iter().map(|&first| kin_of(first)).filter(|(set, _)| set.len() > 1);
    sets.min_by_key(|(set, rows)| Reverse((set.len(), *rows))).map_or_else(Vec::new, |(set, _)| set)
}
