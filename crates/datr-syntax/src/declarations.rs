//! The directives that tell nodes from atoms.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::Name;

/// The `#atom` and `#node` directives in force. They carry from one file into those it loads.
#[derive(Clone, Debug, Default)]
pub struct Declarations {
    is_node: FxHashMap<CompactString, bool>,
}

impl Declarations {
    /// `Some(true)` if `#node` last named `name`, `Some(false)` if `#atom` did.
    #[inline]
    pub fn is_node(&self, name: &str) -> Option<bool> {
        if self.is_node.is_empty() { None } else { self.is_node.get(name).copied() }
    }

    pub(crate) fn declare_nodes(&mut self, names: &[Name]) {
        self.is_node.extend(names.iter().map(|name| (name.text.clone(), true)));
    }

    pub(crate) fn declare_atoms(&mut self, names: &[Name]) {
        self.is_node.extend(names.iter().map(|name| (name.text.clone(), false)));
    }
}
