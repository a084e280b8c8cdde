//! What the page can ask for.

use std::path::PathBuf;
use std::str::FromStr;

use datr_commands::Encoding;
use datr_induce::Criteria;
use datr_table::Kind;
use serde::{Deserialize, Deserializer, de};

/// Where there is an `output`, its extension chooses the format, as it does for `-o`.
#[derive(Debug, Deserialize)]
#[serde(tag = "command", rename_all = "camelCase")]
pub(crate) enum Request {
    Sort { names: Vec<PathBuf> },
    Text { name: PathBuf },
    Layouts,
    Readings,
    Induce,
    Extend,
    Fill { output: PathBuf },
    Learn { output: PathBuf },
    Audit { output: PathBuf, all: bool, table: bool },

    Check,
    CheckReport,
    Disagreements { node: String },
    Locate { node: String, equation: Option<usize> },
    NodeAt { line: usize },
    Format,
    Diff { old: String },

    View { classes: usize },
    Explain { node: String, cell: Vec<String> },
    Query { text: String, explain: bool },
    Lookup { forms: Vec<String>, guess: bool },
    Gloss { text: String, output: PathBuf, guess: bool, expex: bool },
    Describe { output: PathBuf, all: bool },
    Dump { output: PathBuf, unimorph: bool },
    Graph { output: PathBuf, classes: usize },

    Guess { word: String, known: Vec<(String, String)>, output: Option<PathBuf> },
    AddWord { rows: Vec<Vec<String>> },
}

/// Which files are the data, and how they are read and induced from.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub(crate) data: Vec<PathBuf>,
    #[serde(deserialize_with = "parsed")]
    pub(crate) encoding: Option<Encoding>,
    #[serde(deserialize_with = "parsed")]
    pub(crate) criteria: Option<Criteria>,
    pub(crate) predict: bool,
    #[serde(deserialize_with = "parsed")]
    table: Option<Kind>,
    column: Option<String>,
    variants: Option<String>,
    morphs: Vec<String>,
    language: Option<String>,
    sheet: Option<String>,
    lemmas: Option<String>,
    forms: Vec<String>,
    attributes: Vec<String>,
    tags: Vec<String>,
}

impl Settings {
    pub(crate) fn table_options(&self) -> datr_table::Options {
        datr_table::Options {
            kind: self.table,
            column: self.column.clone(),
            variants: self.variants.clone(),
            morphs: self.morphs.clone(),
            language: self.language.clone(),
            sheet: self.sheet.clone(),
            lemmas: self.lemmas.clone(),
            forms: self.forms.clone(),
            attributes: self.attributes.clone(),
            tags: self.tags.clone(),
        }
    }
}

/// Reads a value as the command line spells it.
fn parsed<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err: std::fmt::Display>,
{
    String::deserialize(deserializer)?.parse().map(Some).map_err(de::Error::custom)
}
