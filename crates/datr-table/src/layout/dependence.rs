//! What the other columns are, where a lexeme has several rows. One that tells forms apart holds
//! tags, one that is constant for a lexeme holds an attribute, and any other is not read.

use rustc_hash::FxHashMap;

use super::columns::{Columns, holds};
use super::partition::Partition;
use crate::grid::{Grid, Row};
use crate::likeness::{Share, is_given, mostly};
use crate::vocabulary::{Heading, is_tag};

/// The rows of a table, sorted by what the columns that have a use so far say.
struct Rows<'a> {
    grid: &'a Grid,
    lexemes: Partition,
    /// By lexeme and tags.
    slots: Partition,
    forms: Partition,
}

enum Use {
    Tags,
    Attribute,
    /// An attribute in which homonyms differ.
    Homonyms,
}

/// Gives `others` their uses in `columns`, which has the lemma, the forms and any tags that are
/// known already. Says whether the tags then tell most of a lexeme's rows apart.
pub(super) fn sort_others(grid: &Grid, columns: &mut Columns, others: &[usize]) -> bool {
    let mut rows = Rows::of(grid, columns);
    // Of two columns that say the same, the one with fewer values says it more plainly.
    let mut others: Vec<_> =
        others.iter().map(|&it| (Partition::by_column(grid, it), it)).collect();
    others.sort_by_key(|(values, column)| (values.sets, *column));
    for (values, column) in others {
        match rows.use_of(column, &values, columns) {
            Some(Use::Tags) => {
                columns.tags.push(column);
                rows.slots = rows.slots.and(&values);
            }
            Some(Use::Homonyms) => {
                columns.attributes.push(column);
                columns.homonyms.push(column);
                (rows.lexemes, rows.slots) = (rows.lexemes.and(&values), rows.slots.and(&values));
            }
            Some(Use::Attribute) => columns.attributes.push(column),
            None => {}
        }
    }
    columns.tags.sort_unstable();
    columns.attributes.sort_unstable();
    rows.slots.splits_by(&rows.forms) < rows.slots.sets - rows.lexemes.sets
}

impl<'a> Rows<'a> {
    fn of(grid: &'a Grid, columns: &Columns) -> Self {
        let name = |row: Row<'a>| {
            [columns.lemma, columns.part_of_speech].map(|it| it.map(|it| row.field(it)))
        };
        let lexemes = Partition::of(grid.rows().map(name));
        // Forms that are still to be filled in may all differ.
        let forms = Partition::of(grid.rows().map(|row| {
            let forms: Vec<&str> = columns.forms.iter().map(|&column| row.field(column)).collect();
            if forms.iter().any(|form| is_given(form)) { Ok(forms) } else { Err(row.line) }
        }));
        Self { grid, slots: lexemes.and_columns(grid, &columns.tags), lexemes, forms }
    }

    fn use_of(&self, column: usize, values: &Partition, columns: &Columns) -> Option<Use> {
        let Self { grid, lexemes, slots, forms } = self;
        let (heading, is_named) =
            (Heading::of(columns.name(column)), !columns.name(column).is_empty());
        let (varies, has_company) = (lexemes.is_split_by(values), lexemes.has_company());
        if !varies.contains(&true) {
            // Where lexemes have one row each, an id or a count is as constant as a gender.
            let is_of_lexeme =
                mostly(has_company) || matches!(heading, Heading::Class | Heading::Meaning);
            return (is_named && is_of_lexeme).then_some(Use::Attribute);
        }
        if matches!(heading, Heading::Remark | Heading::Stem) {
            return None;
        }
        let is_filled = |&i: &usize| !grid.row(i).field(column).is_empty();
        let filled = || (0..grid.len()).filter(is_filled);
        // Gender varies for every adjective, but for a noun only where two are homonyms.
        let mut by_part_of_speech: FxHashMap<_, Vec<bool>> = FxHashMap::default();
        for i in filled().filter(|&i| has_company[i]) {
            let part_of_speech = columns.part_of_speech.map(|it| grid.row(i).field(it));
            by_part_of_speech.entry(part_of_speech).or_default().push(varies[i]);
        }
        let usually_varies = by_part_of_speech.into_values().any(mostly);
        let (is_shared, are_known) = (values.is_split_by(lexemes), holds(grid, column, is_tag));
        let are_labels = are_known
            || Share::of(filled().map(|i| is_shared[i])).is_half_or_more()
            || heading == Heading::Dimension
            || lexemes.sets == 1 && heading != Heading::Meaning;
        let tells_forms_apart =
            slots.and(values).pairs_parted_by(forms) < slots.pairs_parted_by(forms);
        let is_in_paradigm = lexemes.and(values).has_company();
        let marks_paradigms =
            (0..grid.len()).all(|i| !varies[i] || is_in_paradigm[i] && is_filled(&i));
        if tells_forms_apart && marks_paradigms && is_named && !(are_labels && usually_varies) {
            Some(Use::Homonyms)
        } else {
            (tells_forms_apart && are_labels || are_known && usually_varies).then_some(Use::Tags)
        }
    }
}

/// Whether a column has a word on the first of each lexeme's rows, and nothing on most others.
pub(super) fn has_lemmas_once(grid: &Grid, column: usize) -> bool {
    let is_filled = || grid.rows().map(|row| !row.field(column).is_empty());
    let filled = Share::of(is_filled());
    is_filled().next() == Some(true) && 2 * (filled.tried - filled.held) > filled.held
}

/// The rows on which `column` is empty because it would only repeat the row above.
///
/// It is so if the column is filled wherever the lemma changes, never repeats itself, and would
/// tell rows apart no worse if written out. Otherwise an empty field is a form without that tag.
pub(super) fn dittos(grid: &Grid, column: usize, lemma: usize, labels: &[usize]) -> Vec<usize> {
    let field = |i: usize| grid.row(i).field(column);
    let is_new = |i: usize| {
        i == 0 || column > lemma && grid.row(i).field(lemma) != grid.row(i - 1).field(lemma)
    };
    let empty: Vec<usize> = (0..grid.len()).filter(|&i| field(i).is_empty()).collect();
    let others: Vec<usize> = labels.iter().copied().filter(|&other| other != column).collect();
    let is_full = |&other: &usize| grid.rows().all(|row| !row.field(other).is_empty());
    let is_written_once = |i: usize| match field(i) {
        "" => !is_new(i),
        text => is_new(i) || text != field(i - 1),
    };
    if empty.is_empty() || !(0..grid.len()).all(is_written_once) || !others.iter().any(is_full) {
        return Vec::new();
    }
    let written_out = (0..grid.len()).scan("", |above, i| {
        *above = Some(field(i)).filter(|text| !text.is_empty()).unwrap_or(above);
        Some(*above)
    });
    let rest = Partition::by_column(grid, lemma).and_columns(grid, &others);
    let as_it_stands = rest.splits_by(&Partition::by_column(grid, column));
    if rest.splits_by(&Partition::of(written_out)) >= as_it_stands { empty } else { Vec::new() }
}

pub(super) fn write_out_lemmas(grid: &mut Grid, lemma: usize) {
    for row in 1..grid.len() {
        if grid.row(row).field(lemma).is_empty() {
            grid.copy_from_above(row, lemma);
        }
    }
}
