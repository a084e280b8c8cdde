//! Tables with a column for each lexeme and a row for each cell.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::blocks::{Block, Blocks, row_labels};
use super::role::names_inflection;
use super::verdict::is_known;
use crate::grid::{Row, margin, spread, usual_width};
use crate::likeness::{Share, coverage, is_given, mostly, share_stem};
use crate::vocabulary::{Heading, is_tag, is_tag_list};
use crate::{Error, Kind, Problem, Remark};

/// How many rows and columns are compared with their neighbours.
const COMPARED: usize = 24;

const MOST_LABELS: usize = 6;

/// The rows from that of the lemmas down, and the columns of the labels and of the lexemes.
struct TransposedTable<'a> {
    rows: &'a [Row<'a>],
    labels: Range<usize>,
    lexemes: Range<usize>,
}

/// Whether the fields resemble those above them, or the rows but not the columns are headed by tags.
pub(super) fn fits(input: &str, rows: &[Row<'_>], may_be_grid: bool) -> Result<bool, Error> {
    let Some(table) = TransposedTable::of(rows).filter(TransposedTable::may_be_transposed) else {
        return Ok(false);
    };
    let (top, below) = (table.rows[0], &table.rows[1..]);
    let corner = Heading::of(top.field(table.labels.start));
    let labels_are = |is_such: fn(&str) -> bool| {
        !corner.is_lemma()
            && mostly(
                spread(below).map(|row| table.labels.clone().any(|it| is_such(row.field(it)))),
            )
    };
    let columns = || table.lexemes.clone().take(COMPARED);
    let down = columns().map(|column| table.likeness_down(column)).filter(|share| share.tried > 0);
    let is_alike_down = Share::of(down.map(Share::is_half_or_more)).is_half_or_more();
    let is_empty = below.iter().all(|row| row.width() <= table.lexemes.start);
    if is_alike_down && table.forms_keep_to_their_lemmas()
        || (is_alike_down || is_empty) && labels_are(is_tag)
    {
        return Ok(true);
    }
    if !labels_are(names_inflection) || table.lexemes.len() < 2 || corner == Heading::Cell {
        return Ok(false);
    }
    let is_paradigm = |column| {
        let forms = || spread(below).map(move |row| row.field(column));
        Share::alike(forms().zip(forms().skip(1))).is_most()
    };
    // The columns are paradigms under glosses, or else nothing resembles anything.
    match mostly(columns().map(is_paradigm)) || !may_be_grid {
        true => Ok(true),
        false => Err(Problem::Ambiguous(Kind::Transposed, Kind::Grids).at(input, top.line)),
    }
}

pub(super) fn cut(input: &str, rows: &[Row<'_>]) -> Option<Blocks> {
    let table = TransposedTable::of(rows)?;
    let top = table.rows[0];
    let mut found = Blocks::default();
    let titles = rows.iter().take_while(|row| row.line < top.line);
    found.notices.extend(titles.map(|row| Remark::Title(row.text()).at(input, row.line)));
    // The top row is a cell as well if it has a cell's name, such as `infinitive`.
    let first_cell = usize::from(Heading::of(top.field(table.labels.start)) != Heading::Cell);
    let labelled = table.rows.iter().zip(table.row_labels()).skip(first_cell);
    let labelled: Vec<_> = labelled.map(|(row, it)| (*row, found.label(&it, false))).collect();
    for column in table.lexemes.clone() {
        if table.rows.iter().any(|row| !row.field(column).is_empty()) {
            let lemma = Some((top.field(column).into(), top.at(column)));
            let mut block = Block { lemma, slots: Vec::new() };
            labelled.iter().for_each(|&(row, label)| block.add(label, row, column));
            found.blocks.push(block);
        }
    }
    Some(found)
}

impl<'a> TransposedTable<'a> {
    fn of(rows: &'a [Row<'a>]) -> Option<Self> {
        let usual = usual_width(rows);
        let rows = &rows[rows.iter().position(|row| row.width() >= usual.max(2))?..];
        let (left, width) = (margin(rows), rows.iter().map(|row| row.width()).max()?);
        let mut table = Self { rows, labels: left..left + 1, lexemes: left + 1..width };
        while table.labels.len() < MOST_LABELS
            && !table.lexemes.is_empty()
            && table.has_more_labels()
        {
            table.labels.end += 1;
            table.lexemes.start += 1;
        }
        (!table.lexemes.is_empty() && rows.len() > 1).then_some(table)
    }

    /// Whether the first of the columns that are taken for lexemes holds labels instead.
    fn has_more_labels(&self) -> bool {
        let column = self.lexemes.start;
        let name = self.rows[0].field(column);
        name.is_empty()
            || Heading::of(name) == Heading::Dimension
            || self.holds_tags(column)
            || !self.has_distinct_labels() && !self.likeness_down(column).is_most()
    }

    fn has_distinct_labels(&self) -> bool {
        let mut seen = FxHashSet::default();
        let is_new =
            |labels: Vec<&'a str>| labels.iter().any(|it| !it.is_empty()) && seen.insert(labels);
        let share = Share::of(self.row_labels().skip(1).map(is_new));
        // A row may come twice, for variants.
        4 * share.held > 3 * share.tried
    }

    fn may_be_transposed(&self) -> bool {
        let top = self.rows[0];
        let lemmas = || self.lexemes.clone().take(COMPARED).map(|column| top.field(column));
        let is_one_word =
            mostly(lemmas().zip(lemmas().skip(1)).map(|(a, b)| b.contains(a) || a.contains(b)));
        self.has_distinct_labels()
            && !mostly(lemmas().map(is_known))
            && !self.lexemes.clone().take(COMPARED).any(|column| self.holds_tags(column))
            && !is_one_word
    }

    /// Whether more of a form is in the word above it than in the word above its neighbour.
    fn forms_keep_to_their_lemmas(&self) -> bool {
        let top = self.rows[0];
        let neighbours = || self.lexemes.clone().zip(self.lexemes.clone().skip(1)).take(COMPARED);
        let both_ways = || neighbours().flat_map(|(a, b)| [(a, b), (b, a)]);
        mostly(self.rows[1..].iter().take(COMPARED).flat_map(|row| {
            both_ways().filter(|&(own, _)| is_given(row.field(own))).map(|(own, other)| {
                coverage(top.field(own), row.field(own))
                    > coverage(top.field(other), row.field(own))
            })
        }))
    }

    fn row_labels(&self) -> impl Iterator<Item = Vec<&'a str>> {
        self.rows.iter().scan(Vec::new(), |above, &row| {
            *above = row_labels(row, self.labels.clone(), above);
            Some(above.clone())
        })
    }

    fn holds_tags(&self, column: usize) -> bool {
        let fields = spread(&self.rows[1..]).map(|row| row.field(column));
        // A word such as *participate* starts as a tag does, but so does the lemma above it.
        let top = self.rows[0].field(column);
        let is_form = |field| field != top && !is_tag_list(field) && share_stem(top, field);
        mostly(fields.filter(|it| is_given(it)).take(8).map(|it| is_tag(it) && !is_form(it)))
    }

    fn likeness_down(&self, column: usize) -> Share {
        let lemma = self.rows[0].field(column);
        Share::alike(spread(&self.rows[1..]).map(|row| (lemma, row.field(column))))
    }
}
