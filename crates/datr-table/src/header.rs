//! Finding the header among a table's first rows.

use rustc_hash::FxHashSet;

use crate::grid::Row;
use crate::text::resemble;
use crate::vocabulary::{is_known, key, names_attribute, names_cell, names_lemma};

/// The names of the columns.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    /// Rows above this line are titles.
    pub(crate) first_line: u32,
    /// Rows below this line are data.
    pub(crate) last_line: u32,
    pub(crate) names: Vec<String>,
}

impl Header {
    pub(crate) fn of(row: &Row) -> Self {
        let names = row.fields[..row.width()].to_vec();
        Self { first_line: row.line, last_line: row.line, names }
    }

    /// The header, if its words show it to be one.
    pub(crate) fn recognise(head: &[Row]) -> Option<Self> {
        const MOST_TITLES: usize = 10;
        // Rows such as `Author:, me` can be as wide as the table, but no data looks like this.
        let is_unmistakable = |row: &&Row| {
            row.filled().count() > 1
                && row.filled().all(|field| is_known(field) && !field.contains(';'))
                && row.filled().filter(|field| names_lemma(field)).count() == 1
        };
        Self::below_narrower_rows(head)
            .or_else(|| head.iter().take(MOST_TITLES).find(is_unmistakable).map(Self::of))
    }

    fn below_narrower_rows(head: &[Row]) -> Option<Self> {
        let mut widest_above = 0;
        for (i, row) in head.iter().enumerate() {
            let (filled, next) = (row.filled().count(), head.get(i + 1));
            if let Some(header) = next.and_then(|lower| Self::of_two_rows(row, lower)) {
                return (widest_above < header.names.len()).then_some(header);
            }
            // A title such as "Noun, plural" can look like a header, but a wider one follows it.
            let is_outdone =
                next.is_some_and(|next| next.filled().count() > filled && is_header(next));
            if filled > widest_above && is_header(row) && !is_outdone {
                return Some(Self::of(row));
            }
            widest_above = widest_above.max(filled);
            if head[i..].iter().all(|below| below.filled().count() <= widest_above) {
                break;
            }
        }
        None
    }

    /// Joins a row of groups, such as a merged *Singular*, with the row of cases below it.
    fn of_two_rows(upper: &Row, lower: &Row) -> Option<Self> {
        let distinct: FxHashSet<&str> = lower.filled().collect();
        let repeats = distinct.len() < lower.filled().count();
        let leaves_lemma_to_upper =
            (0..upper.width()).any(|i| names_lemma(upper.field(i)) && lower.field(i).is_empty());
        let is_split = upper.filled().count() >= 2
            && (repeats || leaves_lemma_to_upper)
            && lower.filled().filter(|field| names_cell(field)).count() >= 2
            && mostly_known(lower)
            && (mostly_known(upper) || upper.filled().count() < lower.filled().count())
            && (0..upper.width()).all(|i| {
                let below = lower.field(i);
                !names_lemma(upper.field(i)) || below.is_empty() || names_lemma(below)
            });
        if !is_split {
            return None;
        }
        let mut group = "";
        let name = |column| {
            let (above, below) = (upper.field(column), lower.field(column));
            if below.is_empty() || names_lemma(below) || names_attribute(below) {
                group = "";
                return if below.is_empty() { above } else { below }.to_owned();
            }
            if !above.is_empty() {
                group = above;
            }
            format!("{group} {below}").trim().to_owned()
        };
        let names = (0..upper.width().max(lower.width())).map(name).collect();
        Some(Self { first_line: upper.line, last_line: lower.line, names })
    }

    /// The column with this name, whatever its case and punctuation.
    pub(crate) fn column(&self, name: &str) -> Option<usize> {
        let wanted = key(name);
        self.find(|header| key(header) == wanted)
    }

    pub(crate) fn find(&self, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
        self.names.iter().position(|name| is_wanted(name))
    }

    /// Whether a row is the header again, as it is where files have been joined.
    pub(crate) fn is_repeated_by(&self, fields: &[impl AsRef<str>]) -> bool {
        fields.len() >= self.names.len()
            && self.names.iter().zip(fields).all(|(name, field)| name == field.as_ref())
    }
}

fn is_header(row: &Row) -> bool {
    // The row `word, words` is data, although it starts as a header might.
    let heads_lemmas = |name: &str| {
        names_lemma(name)
            && row.filled().filter(|field| field.to_lowercase().starts_with(&key(name))).count()
                == 1
            && (row.width() > 2 || row.filled().filter(|f| resemble(name, f)).count() == 1)
    };
    let distinct: FxHashSet<&str> = row.filled().collect();
    distinct.len() >= 2 && (mostly_known(row) || row.filled().any(heads_lemmas))
}

fn mostly_known(row: &Row) -> bool {
    2 * row.filled().filter(|field| is_known(field)).count() > row.filled().count()
}
