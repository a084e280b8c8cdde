//! The nodes that serve the classes, and what all hierarchies of a theory share.

use std::collections::BTreeMap;

use compact_str::CompactString;
use datr_lexicon::{Names, UNDEFINED_NODE};
use datr_syntax::{Descriptor, Equation, Path};

use super::cascade::{Cascade, Dots};
use super::variables::Variables;

/// A node that serves the classes: a slot, a condition or an alternation.
pub(super) struct Helper {
    pub(super) name: CompactString,
    pub(super) equations: Vec<Equation>,
}

impl Helper {
    /// The node that has no value for any path but the empty one.
    pub(super) fn end(names: &mut Names) -> Self {
        Self::for_one_atom(names.claim(["END".into()]), vec![Descriptor::node(UNDEFINED_NODE)])
    }

    /// The node that puts a space before an atom.
    pub(super) fn apart(names: &mut Names) -> Self {
        Self::for_one_atom(
            names.claim(["APART".into()]),
            vec![Descriptor::atom(" "), Descriptor::variable("$1")],
        )
    }

    /// A node that gives nothing for the empty path, and `right` for any other.
    fn for_one_atom(name: CompactString, right: Vec<Descriptor>) -> Self {
        let longer = Equation::new(Path::new(vec![Descriptor::variable("$1")]), right);
        Self { name, equations: vec![Equation::new(Path::default(), Vec::new()), longer] }
    }
}

/// What all hierarchies of a theory have in common.
#[derive(Default)]
pub(super) struct Shared {
    pub(super) names: Names,
    pub(super) variables: Variables,
    /// By the text of their equations.
    pub(super) alternations: BTreeMap<String, Helper>,
    /// The name of each transducer so far, by the text of its equations.
    pub(super) transducers: BTreeMap<String, CompactString>,
    pub(super) cascades: Vec<Cascade>,
    pub(super) end: Option<Helper>,
    pub(super) apart: Option<Helper>,
    pub(super) dots: Option<Dots>,
    /// With their comments.
    pub(super) headword: Option<[(Helper, Option<String>); 2]>,
}
