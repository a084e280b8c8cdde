//! What a CLDF dataset says of its forms, beyond what the table of them does.

use rustc_hash::FxHashMap;

use super::sheet::Schema;

/// The default is that of a table of forms without metadata.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dataset {
    pub(super) forms: Schema,
    /// The name, Glottocode and ISO code for each language's id.
    pub(super) languages: FxHashMap<String, [String; 3]>,
    /// The name for each parameter's id.
    pub(super) parameters: FxHashMap<String, [String; 1]>,
}
