//! What a Paralex package or a CLDF dataset adds to each of its files of forms.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::field::cldf::Dataset;
use crate::layout::Header;

/// What a package says about its forms, beyond what one file of them does.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalogue {
    /// The cells' ids, in the package's order.
    pub(crate) cells: Vec<String>,
    /// The label and the part of speech for each lexeme's id.
    pub(crate) lexemes: FxHashMap<CompactString, [CompactString; 2]>,
    /// The header of the first of several files of forms, which the others may leave out.
    pub(crate) header: Option<Header>,
    /// Whether any of several files of forms has an `orth_form`.
    pub(crate) has_orthography: bool,
    /// What the metadata says, if the forms are those of a CLDF dataset.
    pub(crate) wordlist: Option<Dataset>,
}
