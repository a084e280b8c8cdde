//! Every look-up that a query makes, as data.

use std::ops::Range;

use datr_syntax::Scope;

use crate::atoms::Vocabulary;
use crate::code::{Address, Call, CallPath, Op, RETURN, RuleId};
use crate::machine::{Context, MAX_STEPS, Machine, Observer};
use crate::{Atom, Atoms, Definition, Evaluator, Inheritance, Limit, NoValue, NodeId};

/// How many look-ups a trace keeps.
pub(crate) const MOST_STEPS: usize = 2_000;

/// How many atoms of a path or a value a look-up keeps.
const MOST_ATOMS: usize = 1_000;

/// One look-up of a path at a node, with all that it led to. It holds no text, and so costs far less
/// than a [`Derivation`](crate::Derivation).
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    tracer: &'a Tracer,
    vocabulary: &'a Vocabulary<'a>,
    index: usize,
}

/// Records the look-ups of one query, in the order made.
#[derive(Debug, Default)]
pub(crate) struct Tracer {
    limit: usize,
    pub(crate) records: Vec<Record>,
    pub(crate) atoms: Vec<Atom>,
    open: Vec<Open>,
}

/// Paths and values are ranges of [`Tracer::atoms`].
#[derive(Debug)]
pub(crate) struct Record {
    pub(crate) depth: usize,
    pub(crate) inheritance: Inheritance,
    pub(crate) is_in_path: bool,
    pub(crate) local: (NodeId, Range<usize>),
    pub(crate) global: (NodeId, Range<usize>),
    entry: Option<Address>,
    pub(crate) value: Option<Range<usize>>,
    /// The position of the first record that this one did not lead to.
    end: usize,
}

/// A look-up that has no value yet.
#[derive(Debug)]
struct Open {
    index: usize,
    value_start: usize,
    open_paths: usize,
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

impl Record {
    pub(crate) fn rule(&self, theory: &crate::Theory) -> Option<RuleId> {
        theory.program.rule_at(self.entry?)
    }
}

impl Tracer {
    /// Forgets the last query. The next is stopped after `limit` look-ups.
    pub(crate) fn restart(&mut self, limit: usize) {
        self.limit = limit;
        self.records.clear();
        self.atoms.clear();
        self.open.clear();
    }

    fn keep(&mut self, atoms: impl Iterator<Item = Atom>) -> Range<usize> {
        let start = self.atoms.len();
        self.atoms.extend(atoms.take(MOST_ATOMS));
        start..self.atoms.len()
    }

    fn inheritance(&self, reference: Op) -> Inheritance {
        let Op::Call(Call { scope, node, path, .. }) = reference else {
            return if self.records.is_empty() { Inheritance::Query } else { Inheritance::Library };
        };
        match (node, path) {
            (None, _) => Inheritance::Path(scope),
            (Some(_), CallPath::Unchanged) => Inheritance::Node(scope),
            (Some(_), CallPath::Counted(_) | CallPath::Opened) => Inheritance::NodeAndPath(scope),
        }
    }
}

impl Observer for Tracer {
    const SEES_EVERY_RETURN: bool = true;

    fn enter(&mut self, machine: &Machine, context: Context, from: Address) -> Result<(), NoValue> {
        if self.records.len() == self.limit {
            return Err(NoValue::Limit(Limit::Steps));
        }
        let inheritance = self.inheritance(machine.vocabulary.theory.program.code[from as usize]);
        let local = (context.local.node, self.keep(machine.paths.iter(context.local.path)));
        let is_local = matches!(
            inheritance,
            Inheritance::Path(Scope::Local)
                | Inheritance::Node(Scope::Local)
                | Inheritance::NodeAndPath(Scope::Local)
        );
        let global = match self.open.last() {
            _ if context.global == context.local => local.clone(),
            Some(parent) if is_local => self.records[parent.index].global.clone(),
            _ => (context.global.node, self.keep(machine.paths.iter(context.global.path))),
        };
        let (index, open_paths) = (self.records.len(), machine.open_path_count());
        self.records.push(Record {
            depth: self.open.len(),
            inheritance,
            is_in_path: self.open.last().is_some_and(|parent| parent.open_paths < open_paths),
            local,
            global,
            entry: None,
            value: None,
            end: index + 1,
        });
        self.open.push(Open { index, value_start: machine.values.len(), open_paths });
        Ok(())
    }

    fn matched(&mut self, entry: Address) {
        self.records.last_mut().into_iter().for_each(|record| record.entry = Some(entry));
    }

    fn leave(&mut self, machine: &Machine) -> Result<(), NoValue> {
        if let Some(Open { index, value_start, .. }) = self.open.pop() {
            let value = self.keep(machine.values[value_start..].iter().copied());
            self.records[index].value = Some(value);
            self.records[index].end = self.records.len();
        }
        Ok(())
    }
}
