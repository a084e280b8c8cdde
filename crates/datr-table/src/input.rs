//! What the caller hands to the reader.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::package::Catalogue;

/// A file's content, with the name that messages give it.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) name: String,
    pub(crate) content: Content,
    pub(crate) catalogue: Arc<Catalogue>,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Text(String),
    Workbook(Vec<u8>),
    Rows(Vec<Vec<String>>),
}

impl Input {
    /// What messages call the input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Lines of fields with tabs, commas, semicolons or bars between them.
    pub fn text(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new(name.into(), Content::Text(text.into()))
    }

    /// The bytes of an xlsx, xls or ods file.
    pub fn workbook(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self::new(name.into(), Content::Workbook(bytes))
    }

    /// Rows that are already cut into fields, the header among them if there is one.
    pub fn rows(name: impl Into<String>, rows: Vec<Vec<String>>) -> Self {
        Self::new(name.into(), Content::Rows(rows))
    }

    fn new(name: String, content: Content) -> Self {
        Self { name, content, catalogue: Arc::default() }
    }
}

/// What the user says about the inputs. The default leaves everything to the reader.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The kind of every input.
    pub kind: Option<Kind>,
    /// The column of a Paralex or CLDF table that holds the forms.
    pub column: Option<String>,
    /// What separates the variants within a field.
    pub variants: Option<String>,
    /// What separates the morphs within a form, such as `-` and `=`.
    pub morphs: Vec<String>,
    /// The only language to read of a dictionary or a wordlist that has several.
    pub language: Option<String>,
    /// The only sheet of a workbook to read.
    pub sheet: Option<String>,
    /// The column that holds the lemmas, whatever it is called.
    pub lemmas: Option<String>,
    /// Columns that hold no forms, whatever they look like.
    pub attributes: Vec<String>,
    /// Columns that hold forms, whatever they look like.
    pub forms: Vec<String>,
    /// Columns that hold tags, whatever they look like.
    pub tags: Vec<String>,
}

impl Options {
    pub(crate) fn variant_separator(&self) -> Option<&str> {
        self.variants.as_deref().filter(|separator| !separator.is_empty())
    }
}

/// A way of laying out forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A row for each form: lemma, form, tags.
    UniMorph,
    /// A row for each form: form, lemma, tags.
    FormFirst,
    /// A row for each form, under the header of a Paralex forms table.
    Paralex,
    /// A row for each lexeme and a column for each cell.
    Wide,
    /// Several rows for each lexeme, such as one for each case, and several forms in a row.
    Rows,
    /// A column for each lexeme and a row for each cell.
    Transposed,
    /// A grid for each lexeme, as grammars print them.
    Grids,
    /// A word and a form on each row.
    Pairs,
    /// A treebank: running text with a lemma and features for each word.
    Conllu,
    /// What Apertium's `lt-expand` prints.
    Apertium,
    /// The JSON lines that wiktextract makes of Wiktionary.
    Wiktionary,
    /// The forms of a CLDF wordlist.
    Cldf,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 12] = [
        Self::UniMorph,
        Self::FormFirst,
        Self::Paralex,
        Self::Wide,
        Self::Rows,
        Self::Transposed,
        Self::Grids,
        Self::Pairs,
        Self::Conllu,
        Self::Apertium,
        Self::Wiktionary,
        Self::Cldf,
    ];

    /// What `--table` calls it.
    pub fn option(self) -> &'static str {
        match self {
            Self::UniMorph => "unimorph",
            Self::FormFirst => "form-first",
            Self::Paralex => "paralex",
            Self::Wide => "wide",
            Self::Rows => "rows",
            Self::Transposed => "transposed",
            Self::Grids => "grids",
            Self::Pairs => "pairs",
            Self::Conllu => "conllu",
            Self::Apertium => "apertium",
            Self::Wiktionary => "wiktionary",
            Self::Cldf => "cldf",
        }
    }

    /// What a table of this kind has.
    pub fn description(self) -> &'static str {
        match self {
            Self::UniMorph => "each lemma before its form",
            Self::FormFirst => "each form before its lemma",
            Self::Paralex => "the columns of Paralex",
            Self::Wide => "a header and then a row for each lexeme",
            Self::Rows => "several rows for each lexeme",
            Self::Transposed => "a column for each lexeme",
            Self::Grids => "a grid for each lexeme",
            Self::Pairs => "a word and its form on every row",
            Self::Conllu => "the lines of CoNLL-U",
            Self::Apertium => "the lines of lt-expand",
            Self::Wiktionary => "the lines of wiktextract",
            Self::Cldf => "the text of a CLDF table",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UniMorph => "UniMorph",
            Self::Paralex => "Paralex",
            Self::Rows => "multi-row",
            Self::Grids => "grid",
            Self::Conllu => "CoNLL-U",
            Self::Apertium => "Apertium",
            Self::Wiktionary => "Wiktionary",
            Self::Cldf => "CLDF",
            Self::FormFirst | Self::Wide | Self::Transposed | Self::Pairs => self.option(),
        })
    }
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|kind| kind.option().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            format!("the kinds of table are {}", Self::ALL.map(Self::option).join(", "))
        })
    }
}
