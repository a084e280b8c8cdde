//! What a lexeme's own node states.

use super::alternation::Alternation;
use crate::allomorphy::Allomorphs;
use crate::classes::Reading;
use crate::cost::Cost;
use crate::grammar::{Grammar, Node, Requirement};

#[derive(Clone)]
pub(crate) struct Entry<'a> {
    pub(crate) node: Node<'a>,
    /// Its root, unless nothing asks for that. If it has other stems, all that its forms ask for.
    pub(crate) stems: Allomorphs<'a>,
    /// Those of them that follow from no other, and so must be stated.
    pub(super) stated: Allomorphs<'a>,
    pub(super) alternation: Option<Alternation>,
    pub(crate) particle: Option<&'a str>,
    /// The position of a sound rule to which it is an exception.
    pub(crate) exemption: Option<usize>,
    pub(crate) reading: Reading,
    /// As if no other entry had its alternation.
    pub(crate) cost: Cost,
}

impl Entry<'_> {
    /// The number of its sentences beside its class and root.
    pub(crate) fn size(&self) -> usize {
        self.node.sentences.len() + self.stated.len().saturating_sub(1)
    }

    /// Its cost if other entries have paid for the node of its alternation.
    pub(super) fn least_cost(&self) -> Cost {
        self.cost - self.alternation.map_or(0, |it| it.saving.max(0))
    }

    /// Whether it inflects just as its class does, whatever gaps it has.
    pub(crate) fn is_regular(&self, grammar: &Grammar) -> bool {
        self.cost < Requirement::STRICT
            && self.stated.len() <= 1
            && !self.node.sentences.iter().any(|it| grammar.is_exception(it))
    }
}
