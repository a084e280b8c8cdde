//! What the user says about the inputs.

use crate::Kind;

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
