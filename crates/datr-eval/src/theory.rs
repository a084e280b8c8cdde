//! A compiled theory.

use std::ops::Range;

use datr_syntax::{Declarations, Diagnostic, Location, Quoting, Sources, write_node};

use crate::Atom;
use crate::code::{Address, Program, RuleId, slice};
use crate::interner::Interner;
use crate::node::NodeId;
use crate::patterns::Patterns;
use crate::shown::Shown;
use crate::template::Templates;
use crate::trie::{Body, Tries};
use crate::variables::Variables;

/// The name that by custom no theory defines, so that a reference to it has no value.
pub(crate) const UNDEF: &str = "UNDEF";

/// What only messages and tools ask about a node; apart from [`Body`] to spare the cache.
#[derive(Clone, Debug, Default)]
pub(crate) struct NodeInfo {
    /// Its place in [`Theory::rules_by_node`].
    pub(crate) rules: Range<u32>,
    /// Its name in its first sentence.
    pub(crate) location: Option<Location>,
}

/// A theory, compiled for answering queries. It never changes, and threads may share it.
#[derive(Debug)]
pub struct Theory {
    pub(crate) sources: Sources,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) declarations: Declarations,
    pub(crate) atoms: Interner,
    /// For each atom, how an answer gives it.
    pub(crate) quotings: Vec<Quoting>,
    pub(crate) variant_separator: Atom,
    /// The atom `lemma`, if some left side starts with it.
    pub(crate) lemma: Option<Atom>,
    pub(crate) node_names: Interner,
    pub(crate) bodies: Vec<Body>,
    pub(crate) infos: Vec<NodeInfo>,
    /// The defined nodes, in the order written.
    pub(crate) defined: Vec<NodeId>,
    pub(crate) program: Program,
    /// The equations in force, node by node, each node's in the order written.
    pub(crate) rules_by_node: Vec<RuleId>,
    pub(crate) goals: Vec<RuleId>,
    pub(crate) tries: Tries,
    pub(crate) longest_left_side: u32,
    pub(crate) variables: Variables,
    pub(crate) shown: Shown,
    pub(crate) templates: Templates,
}

impl Theory {
    /// The files that the theory was read from.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// What reading the files found wrong. Only [`Theory::load_leniently`] lets errors through.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The `#atom` and `#node` directives in force at the end of the theory.
    pub fn declarations(&self) -> &Declarations {
        &self.declarations
    }

    /// The nodes that have equations, in the order written.
    pub fn nodes(&self) -> &[NodeId] {
        &self.defined
    }

    /// Whether some left side starts with `lemma`.
    pub fn has_lemmas(&self) -> bool {
        self.lemma.is_some()
    }

    /// The number of nodes defined or mentioned.
    pub fn node_count(&self) -> usize {
        self.bodies.len()
    }

    /// The number of equations in force; goals do not count.
    pub fn equation_count(&self) -> usize {
        self.rules_by_node.len()
    }

    /// The node of this name, if the theory defines it or takes it from the library.
    #[inline]
    pub fn node(&self, name: &str) -> Option<NodeId> {
        self.node_names.find(name).map(NodeId::new).filter(|&node| self.is_defined(node))
    }

    /// Whether the node has equations or comes from the library.
    #[inline]
    pub fn is_defined(&self, node: NodeId) -> bool {
        !matches!(self.bodies[node.index()], Body::Undefined)
    }

    /// The node's name, without escapes.
    #[inline]
    pub fn node_name(&self, node: NodeId) -> &str {
        self.node_names.text(node.index() as u32)
    }

    /// The node's name in its first sentence.
    pub fn node_location(&self, node: NodeId) -> Option<Location> {
        self.infos[node.index()].location
    }

    /// The defined node that `name` is most likely a slip for.
    pub fn closest_node(&self, name: &str) -> Option<&str> {
        datr_syntax::closest_name(name, self.defined.iter().map(|&node| self.node_name(node)))
    }

    /// The atom with this text, if the theory mentions it.
    #[inline]
    pub fn atom(&self, text: &str) -> Option<Atom> {
        self.atoms.find(text).map(Atom)
    }

    /// The text of one of the theory's own atoms.
    #[inline]
    pub fn atom_text(&self, atom: Atom) -> &str {
        self.atoms.text(atom.0)
    }

    pub(crate) fn rules_of(&self, node: NodeId) -> &[RuleId] {
        slice(&self.rules_by_node, &self.infos[node.index()].rules)
    }

    /// Whether all are atoms that the theory mentions, which mean the same in every query.
    #[inline]
    pub(crate) fn owns(&self, atoms: &[Atom]) -> bool {
        atoms.iter().all(|atom| atom.0 < self.atoms.len())
    }

    /// The equation that `path` matches at `node`, unless it is that for `<>`, or the node has variables.
    #[inline]
    pub(crate) fn stated(&self, node: NodeId, path: &[Atom]) -> Option<Address> {
        let Body::Literal { root, .. } = &self.bodies[node.index()] else { return None };
        self.tries.stated(root, path)
    }

    /// The node that such an equation hands `path` to, if it does no more.
    #[inline]
    pub(crate) fn referral(&self, node: NodeId, path: &[Atom]) -> Option<NodeId> {
        self.program.lone_node(self.stated(node, path)?)
    }

    pub(crate) fn patterns(&self) -> Patterns<'_> {
        Patterns { program: &self.program, variables: &self.variables }
    }
}

/// `Node:<path>`, for messages.
pub(crate) fn pair_text(node: &str, path: &str) -> String {
    let mut text = String::new();
    write_node(&mut text, node);
    text + ":<" + path + ">"
}
