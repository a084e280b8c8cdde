//! The rows of UniMorph tables, as text.

use datr_table::split_tags;

pub(crate) const GERMAN: &str = "unimorph/deu-nouns.tsv.gz";

/// The lines of a table that are not blank.
pub(crate) fn rows(table: &str) -> impl DoubleEndedIterator<Item = &str> {
    table.lines().filter(|row| !row.trim().is_empty())
}

pub(crate) fn lemma(row: &str) -> &str {
    row.split('\t').next().unwrap_or_default()
}

pub(crate) fn lines<T: AsRef<str>>(lines: impl IntoIterator<Item = T>) -> String {
    lines.into_iter().fold(String::new(), |text, line| text + line.as_ref() + "\n")
}

/// A UniMorph row, spelt so that equal rows are equal strings.
pub(crate) fn normalise(row: &str) -> String {
    let (forms, tags) = row.rsplit_once('\t').unwrap_or((row, ""));
    let mut tags = split_tags(tags).unwrap_or_default();
    tags.sort();
    format!("{}\t{}", datr_syntax::nfc(forms), tags.join(";"))
}
