//! A table's header, which may be written over several rows.

use crate::grid::Row;
use crate::vocabulary::{Heading, key};

/// The names of the columns.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    /// Rows above this line are titles.
    pub(crate) first_line: u32,
    /// Rows below this line are data.
    pub(crate) last_line: u32,
    pub(crate) names: Vec<String>,
    /// Whether all that shows it to be a header is that it is unlike the rows below.
    pub(super) is_inferred: bool,
}

impl Header {
    pub(crate) fn of(row: Row<'_>) -> Self {
        let names = row.fields[..row.width()].iter().map(ToString::to_string).collect();
        Self { first_line: row.line, last_line: row.line, names, is_inferred: false }
    }

    /// This header, for a file that goes on from another without repeating it.
    pub(super) fn above_first_line(&self) -> Self {
        Self { first_line: 0, last_line: 0, ..self.clone() }
    }

    pub(crate) fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }

    pub(crate) fn headings(&self) -> Vec<Heading> {
        self.names.iter().map(|name| Heading::of(name)).collect()
    }

    /// The column with this name, whatever its case and punctuation.
    pub(crate) fn column(&self, name: &str) -> Option<usize> {
        let wanted = key(name);
        self.names.iter().position(|header| key(header) == wanted)
    }

    /// Whether it is `word, form`, which names no cell.
    pub(super) fn is_of_pairs(&self) -> bool {
        let names: Vec<&String> = self.names.iter().skip_while(|name| name.is_empty()).collect();
        matches!(names[..], [_, form] if Heading::of(form) == Heading::Form)
    }

    /// Whether a row is the header again, as it is where files have been joined.
    pub(crate) fn is_repeated_by(&self, row: Row<'_>) -> bool {
        row.fields.len() >= self.names.len()
            && self.names.iter().zip(row.fields).all(|(a, b)| a == b)
    }
}

/// The names that rows of headings give, where a merged *Singular* stands over several cases.
pub(super) fn join_tiers(tiers: &[Row<'_>]) -> Vec<String> {
    let Some((lowest, upper)) = tiers.split_last() else { return Vec::new() };
    let mut groups = vec![""; upper.len()];
    let name = |column| {
        let own = lowest.field(column);
        let stands_alone = |heading: Heading| heading.is_lemma() || heading.describes();
        if !upper.is_empty() && (own.is_empty() || stands_alone(Heading::of(own))) {
            groups.fill("");
            if !own.is_empty() {
                return own.to_owned();
            }
        }
        for (level, tier) in upper.iter().enumerate() {
            if !["", groups[level]].contains(&tier.field(column)) {
                groups[level] = tier.field(column);
                groups[level + 1..].fill("");
            }
        }
        let mut words: Vec<&str> = groups.iter().copied().chain([own]).collect();
        words.retain(|word| !word.is_empty());
        // A cell that is merged downwards has its text in each row.
        if words.iter().all(|word| *word == own) || own.is_empty() {
            words.dedup();
            groups.fill("");
        }
        words.join(" ")
    };
    (0..tiers.iter().map(|tier| tier.width()).max().unwrap_or(0)).map(name).collect()
}
