//! Why a table could not be read.

use std::fmt;

use crate::{Kind, Omission};

/// A problem, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Error {
    /// The name of the file or sheet.
    pub input: String,
    /// The line or spreadsheet row, from 1, unless the whole input is at fault.
    pub line: Option<u32>,
    /// What is wrong.
    pub problem: Problem,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.input, self.problem),
            None => write!(f, "{}: {}", self.input, self.problem),
        }
    }
}

/// What is wrong with an input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Problem {
    #[error("the table has no rows of forms")]
    Empty,
    #[error("there is only one column; separate the columns with tabs, commas or semicolons")]
    OneColumn,
    #[error(
        "cannot tell what kind of table this is, as this row is no clear header, and the \
         columns are not clearly lemma, form and tags; \
         add a header such as `lemma,nom.sg,gen.sg`, or say which with \
         `--table unimorph` (lemma, form, tags) or `--table wide` (this row is the header)"
    )]
    Unnamed,
    #[error(
        "cannot tell whether the table has {} or {}; say which with `--table {}` or `--table {}`",
        .0.description(), .1.description(), .0.option(), .1.option()
    )]
    Ambiguous(Kind, Kind),
    #[error("the table does not have {}, as `--table {}` says", .0.description(), .0.option())]
    NotOfKind(Kind),
    #[error(
        "the rows differ in length, and nothing names the cells; add a header such as \
         `lemma,pos,pl,pst`, and put each form in its cell's column"
    )]
    Ragged,
    #[error("this looks like CoNLL-U, which must be a file of text, read with `--table conllu`")]
    Corpus,
    #[error("a line of CoNLL-U has ten fields with tabs between them, but this has {0}")]
    TokenFields(usize),
    #[error("`{0}` is no number of a word, such as `3`, `3-4` or `3.1`")]
    TokenId(String),
    #[error("`--morphs` needs a separator, and another one than `--variants` has")]
    MorphSeparator,
    #[error("a line of lt-expand is a form, a colon and an analysis, such as `cats:cat<n><pl>`")]
    NoAnalysis,
    #[error("a `<` opens a tag here and is never closed")]
    OpenTag,
    #[error("the line is no entry of wiktextract: {0}")]
    NotAnEntry(String),
    #[error("this is not a CLDF wordlist: {0}")]
    Wordlist(String),
    #[error("a grammar is of one language; choose with `--language` among {0}")]
    SeveralLanguages(String),
    #[error("there is no language `{name}`; the languages are {languages}")]
    NoSuchLanguage { name: String, languages: String },
    #[error("there are no forms to read, as {0} is left out")]
    AllOmitted(Omission),
    #[error("a Paralex table needs a header with `lexeme`, `cell`, and `orth_form` or `phon_form`")]
    NotParalex,
    #[error("this is a {0} table, but two columns, word and form, are needed")]
    NotPairs(Kind),
    #[error("there is no column `{name}`; the columns are {}", .columns.join(", "))]
    NoSuchColumn { name: String, columns: Vec<String> },
    #[error("`--column` chooses among the columns of a Paralex table, but this is a {0} table")]
    ColumnOfOtherKind(Kind),
    #[error("`--lemmas` names a column of lemmas, but a {0} table has none")]
    NoLemmaColumn(Kind),
    #[error("expected {expected} columns but found {found}{}", count_hint(*.expected, *.found))]
    ColumnCount { expected: usize, found: usize },
    #[error(
        "`{value}` is in column {column}, which has no header; name the column, or quote a field \
         that holds the separator"
    )]
    NoHeader { column: usize, value: String },
    #[error("columns {first} and {second} are both headed `{name}`; give each its own header")]
    RepeatedHeader { first: usize, second: usize, name: String },
    #[error("no column seems to hold forms; name those that do with `--forms`")]
    NoFormColumn,
    #[error("the row has no lemma")]
    NoLemma,
    #[error("the row has no tags; remove it if it is a title or a comment")]
    NoTags,
    #[error("the row has no form")]
    NoForm,
    #[error("the brackets in the tags `{0}` do not match")]
    UnbalancedTags(String),
    #[error("a quotation mark opens a field here and is never closed")]
    UnclosedQuote,
    #[error("a lemma or form holds a line break; write variants as `a/b` and use `--variants /`")]
    LineBreak,
    #[error("a lemma or form holds the control character {0:?}")]
    ControlCharacter(char),
    #[error("`{lemma}` is said to have no `{cell}`, but {other} gives it one")]
    DefectiveWithForm { lemma: String, cell: String, other: String },
    #[error("the forms here are phonemes, but those of {0} are letters; see `--column`")]
    MixedSpelling(String),
    #[error("cell {cell} holds {what}, not text; format the cell as text and type it again")]
    NotText { cell: String, what: &'static str },
    #[error(
        "the formula in cell {0} was never calculated; open the file in a spreadsheet program, \
         recalculate it and save it"
    )]
    Uncalculated(String),
    #[error("`{0}` holds a space, which separates the columns here; separate them with tabs")]
    SpaceInField(String),
    #[error("cannot write the workbook: {0}")]
    Unwritable(String),
    #[error("cannot read the workbook: {0}")]
    Workbook(String),
    #[error("there is no sheet `{name}`; the sheets are {}", .sheets.join(", "))]
    NoSuchSheet { name: String, sheets: Vec<String> },
    #[error("choose one of the sheets {} with `--sheet`", .0.join(", "))]
    SeveralSheets(Vec<String>),
    #[error("{0}; to read one sheet alone, use `--sheet`")]
    InOneSheet(Box<Problem>),
    #[error("this is not a Paralex package: {0}")]
    Package(String),
}

impl Problem {
    pub(crate) fn at(self, input: &str, line: u32) -> Error {
        Error { input: input.into(), line: Some(line), problem: self }
    }

    pub(crate) fn within(self, input: &str) -> Error {
        Error { input: input.into(), line: None, problem: self }
    }
}

fn count_hint(expected: usize, found: usize) -> &'static str {
    match found {
        1 => "; remove the line if it is a title or a comment, or else check its separators",
        _ if found < expected => "; an empty field still needs its separator",
        _ => "",
    }
}
