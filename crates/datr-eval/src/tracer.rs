//! Recording the look-ups of a query as the machine makes them.

use std::ops::Range;

use datr_syntax::Scope;

use crate::code::{Address, Call, CallPath, Op, RuleId};
use crate::machine::{Context, Machine, Observer};
use crate::{Atom, Inheritance, Limit, NoValue, NodeId};

/// How many look-ups a trace keeps.
pub(crate) const MOST_STEPS: usize = 2_000;

/// How many atoms of a path or a value a look-up keeps.
pub(crate) const MOST_ATOMS: usize = 1_000;

/// Records the look-ups of one query, in the order made.
#[derive(Debug, Default)]
pub(crate) struct Tracer {
    pub(crate) limit: usize,
    pub(crate) records: Vec<Record>,
    pub(crate) atoms: Vec<Atom>,
    pub(crate) open: Vec<Open>,
}

/// Paths and values are ranges of [`Tracer::atoms`].
#[derive(Debug)]
pub(crate) struct Record {
    pub(crate) depth: usize,
    pub(crate) inheritance: Inheritance,
    pub(crate) is_in_path: bool,
    pub(crate) local: (NodeId, Range<usize>),
    pub(crate) global: (NodeId, Range<usize>),
    pub(crate) entry: Option<Address>,
    pub(crate) value: Option<Range<usize>>,
    /// The position of the first record that this one did not lead to.
    pub(crate) end: usize,
}

/// A look-up that has no value yet.
#[derive(Debug)]
pub(crate) struct Open {
    pub(crate) index: usize,
    pub(crate) value_start: usize,
    pub(crate) open_paths: usize,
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
        let inheritance = self.inheritance(machine.vocabulary.theory.program.code[from.index()]);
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
