//! Why a command could not do its work.

use std::io;

use datr_eval::Report;
use datr_inflect::UnknownTag;

use crate::wording::{alternatives, count, did_you_mean};

/// Input or options that a command cannot use. Files are called by their names in messages.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("cannot read {file}: {error}")]
    Read { file: String, error: io::Error },
    #[error("cannot write the output: {0}")]
    Sink(#[from] io::Error),
    #[error(
        "{file}:{line} is not {encoding} text; save it as UTF-8, or name its encoding, \
         as in `--encoding latin1`"
    )]
    NotText { file: String, line: usize, encoding: &'static str },
    #[error("{file} cannot hold its new text in {encoding}; save it as UTF-8")]
    NotEncodable { file: String, encoding: &'static str },
    #[error(
        "{file} is compressed; unpack it first, or pipe it in, as in \
         `gzip -dc nouns.tsv.gz | datr induce -`"
    )]
    Compressed { file: String },
    #[error(
        "{file} is a document or a picture; copy its table into a spreadsheet, and save that as \
         xlsx or CSV"
    )]
    NotData { file: String },
    #[error("{file} is DATR text, but a table is needed")]
    NotATable { file: String },
    #[error("{file} is a table, but a theory is needed; `datr induce` makes one of it")]
    NotATheory { file: String },
    #[error("{file} is not plain text; save it as a .txt file")]
    NotPlainText { file: String },
    #[error("{file} holds facts, but another input is a table; give one kind at a time")]
    FactsAndTables { file: String },
    #[error("{file} holds no facts")]
    NoFacts { file: String },
    #[error("{file} has no pairs; `--ask` lets you type some")]
    NoPairs { file: String },
    #[error("there are several tables of forms; fill one at a time")]
    SeveralTemplates,

    #[error(
        "cannot write this as a .{extension} file; name a {} file",
        alternatives(offered.iter().chain(&["txt"]).map(|offered| format!(".{offered}")))
    )]
    FormatNotOffered { extension: &'static str, offered: &'static [&'static str] },
    #[error("`--format` does not give a .{extension} file; leave it out, or name another file")]
    FormatsDiffer { extension: &'static str },

    #[error("the query is empty")]
    EmptyQuery,
    #[error("{} of {input} could not be read as a query", count(*lines, "line"))]
    NotQueries { input: String, lines: usize },
    #[error("`{0}` is not a path such as '<mor past>'")]
    NotAPath(String),
    #[error("there is no node `{name}`{}", did_you_mean(closest.as_deref()))]
    NoSuchNode { name: String, closest: Option<String> },
    #[error("several nodes have that lemma; name {}", alternatives(nodes.clone()))]
    Homonyms { nodes: Vec<String> },
    #[error("no shown path has a value, so there is nothing to search; try --show")]
    NothingToSearch,
    #[error("a guess has a lemma and a cell, which this format lacks; use dtr, unimorph or json")]
    FormatLacksGuesses,
    #[error(
        "no shown path has a value in either theory, so there is nothing to compare; try --show"
    )]
    NothingToCompare,
    /// The report has warnings about the first of them.
    #[error("too many queries run away, so the rest were not asked")]
    Runaway(Report),

    #[error("a word cannot be empty, or hold a tab or a line break")]
    NotAWord,
    #[error("no example has the part of speech {0}")]
    UnknownPartOfSpeech(String),
    #[error("cannot guess the cell {cell}: {tag}")]
    UnknownTag { cell: String, tag: UnknownTag },
    #[error("`{cell}` is not a whole cell, such as {example}")]
    PartialCell { cell: String, example: String },

    /// DATR text has errors.
    #[error("{0}")]
    Diagnostics(#[from] Report),
    /// Another crate refused its input, and its error says why.
    #[error("{0}")]
    Library(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Wraps another crate's error: `.map_err(Error::library)`.
    pub fn library(error: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Library(Box::new(error))
    }
}

impl From<datr_table::Error> for Error {
    fn from(error: datr_table::Error) -> Self {
        Self::library(error)
    }
}

impl From<datr_induce::Error> for Error {
    fn from(error: datr_induce::Error) -> Self {
        if let datr_induce::Error::Facts(report) = error {
            report.into()
        } else {
            Self::library(error)
        }
    }
}
