//! What the theory and its comments call a lexeme.

use compact_str::CompactString;

/// What a lexeme is called.
#[derive(Clone, Default)]
pub(crate) struct Word {
    /// The name of its node.
    pub(crate) name: CompactString,
    /// What comments call it.
    pub(crate) label: CompactString,
    pub(crate) comment: Option<String>,
}
