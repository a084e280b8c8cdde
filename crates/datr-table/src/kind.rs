//! The kinds of table that can be read, and what they are called.

use std::fmt;
use std::str::FromStr;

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
