//! Every look-up that a query makes, as data.

use crate::atoms::Vocabulary;
use crate::code::RETURN;
use crate::machine::MAX_STEPS;
use crate::tracer::{MOST_STEPS, Record, Tracer};
use crate::{Atom, Atoms, Definition, Evaluator, NodeId};

/// One look-up of a path at a node, with all that it led to. It holds no text, and so costs far less
/// than a [`Derivation`](crate::Derivation).
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    tracer: &'a Tracer,
    vocabulary: &'a Vocabulary<'a>,
    index: usize,
}

impl Evaluator<'_> {
    /// Like [`evaluate`](Self::evaluate), but gives the look-ups. There are none if the query has no
    /// value, or needs more than 2,000.
    pub fn trace(&mut self, node: NodeId, path: &[Atom]) -> Option<Lookup<'_>> {
        self.prepare(node, path);
        self.tracer.restart(MOST_STEPS);
        self.stop = self.machine.run(node, path, MAX_STEPS, &mut self.tracer).err();
        let vocabulary = &self.machine.vocabulary;
        self.stop.is_none().then_some(Lookup { tracer: &self.tracer, vocabulary, index: 0 })
    }
}

impl<'a> Lookup<'a> {
    /// The local node.
    pub fn node(self) -> NodeId {
        self.record().local.0
    }

    /// The local path, up to its thousandth atom.
    pub fn path(self) -> Atoms<'a> {
        self.vocabulary.view(&self.tracer.atoms[self.record().local.1.clone()])
    }

    /// The value, up to its thousandth atom.
    pub fn value(self) -> Atoms<'a> {
        self.vocabulary.view(&self.tracer.atoms[self.record().value.clone().unwrap_or_default()])
    }

    /// The equation that matched. A library node has none.
    pub fn definition(self) -> Option<Definition<'a>> {
        let theory = self.vocabulary.theory;
        Some(Definition { theory, rule: self.record().rule(theory)? })
    }

    /// Whether the node is one of the library's.
    pub fn is_library(self) -> bool {
        self.record().entry.is_none_or(|entry| entry == RETURN)
    }

    /// A look-up for each reference of the right side, in the order of evaluation: those inside a
    /// path come before the one whose path it is.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let within = move |index| (index < self.record().end).then_some(Self { index, ..self });
        std::iter::successors(within(self.index + 1), move |child| within(child.record().end))
    }

    /// This look-up, and all that it led to at any depth.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.record().end).map(move |index| Self { index, ..self })
    }

    fn record(self) -> &'a Record {
        &self.tracer.records[self.index]
    }
}

impl std::fmt::Debug for Lookup<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let node = self.vocabulary.theory.node_name(self.node());
        write!(formatter, "{node}:<{}> = {}", self.path(), self.value())
    }
}
