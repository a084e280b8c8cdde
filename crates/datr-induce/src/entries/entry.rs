//! What a lexeme's own node states.

use crate::classes::Stems;
use crate::cost::Cost;
use crate::grammar::{Grammar, Node, Requirement};

#[derive(Clone)]
pub(crate) struct Entry<'a> {
    pub(crate) node: Node<'a>,
    /// Unless nothing asks for its root.
    pub(crate) stems: Option<Stems<'a>>,
    pub(crate) particle: Option<&'a str>,
    /// The position of a sound rule to which it is an exception.
    pub(crate) exemption: Option<usize>,
    pub(crate) cost: Cost,
}

impl Entry<'_> {
    /// The number of its sentences beside its class and root.
    pub(crate) fn size(&self) -> usize {
        self.node.sentences.len() + self.stems.iter().flat_map(Stems::others).count()
    }

    /// Whether it inflects just as its class does, whatever gaps it has.
    pub(crate) fn is_regular(&self, grammar: &Grammar) -> bool {
        self.cost < Requirement::STRICT
            && self.stems.iter().flat_map(Stems::others).next().is_none()
            && self
                .node
                .sentences
                .iter()
                .all(|it| grammar.is_about_gaps(it) || grammar.is_attribute(&it.left))
    }
}
