//! The compiled form of equations.
//!
//! Every right side is a run of [`Op`]s in one array, in postfix order: the atoms of a path come
//! first, then the call that takes them off the value stack.

use std::ops::Range;

use datr_syntax::{Location, Scope};

use crate::variables::{Term, VariableId};
use crate::{Atom, AtomPath, NodeId};

/// A position in the theory's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Address(pub(crate) u32);

impl Address {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// The code begins with an [`Op::Return`], at which library nodes finish.
pub(crate) const RETURN: Address = Address(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Atom(Atom),
    /// The atom that the left side matched at this position.
    Matched(u32),
    /// A variable that is not on the left side.
    Unbound(VariableId),
    /// Starts a path whose length only evaluation can tell.
    Open,
    Call(Call),
    /// Ends the right side of this equation.
    Return(Option<RuleId>),
    /// Stands for the two equations at this index of the theory's contradictions.
    Contradiction(u32),
}

/// A reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Call {
    pub(crate) scope: Scope,
    pub(crate) node: Option<NodeId>,
    pub(crate) path: CallPath,
    pub(crate) cut: bool,
}

/// Where a [`Call`] finds its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CallPath {
    /// It names none, and keeps the path of its context.
    Unchanged,
    /// This many atoms on top of the value stack.
    Counted(u8),
    /// The atoms since the matching [`Op::Open`].
    Opened,
}

/// A position in [`Program::rules`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RuleId(u32);

/// An equation.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) node: NodeId,
    pub(crate) left: Range<u32>,
    pub(crate) entry: Address,
    pub(crate) location: Location,
}

/// Every equation read, in order, including goals and those that a later file replaced.
#[derive(Debug)]
pub(crate) struct Program {
    pub(crate) rules: Vec<Rule>,
    pub(crate) terms: Vec<Term>,
    pub(crate) code: Vec<Op>,
}

impl Default for Program {
    fn default() -> Self {
        Self { rules: Vec::new(), terms: Vec::new(), code: vec![Op::Return(None)] }
    }
}

impl Program {
    pub(crate) fn reserve(&mut self, equations: usize) {
        self.rules.reserve(equations);
        self.terms.reserve(equations);
        self.code.reserve(3 * equations);
    }

    /// The id that the next equation will get.
    pub(crate) fn next_rule(&self) -> RuleId {
        RuleId(self.rules.len() as u32)
    }

    /// The address that the next operation will get.
    pub(crate) fn next_address(&self) -> Address {
        Address(self.code.len() as u32)
    }

    /// The equations from `first` on.
    pub(crate) fn rules_from(&self, first: RuleId) -> impl Iterator<Item = RuleId> + use<> {
        (first.0..self.next_rule().0).map(RuleId)
    }

    pub(crate) fn rule(&self, rule: RuleId) -> &Rule {
        &self.rules[rule.0 as usize]
    }

    #[inline]
    pub(crate) fn left(&self, rule: RuleId) -> &[Term] {
        slice(&self.terms, &self.rule(rule).left)
    }

    /// The right side's code, without its final [`Op::Return`].
    pub(crate) fn right(&self, rule: RuleId) -> &[Op] {
        let code = &self.code[self.rule(rule).entry.index()..];
        &code[..code.iter().position(|op| matches!(op, Op::Return(_))).unwrap_or(0)]
    }

    /// The node `N`, if the right side at `entry` is `N` and no more.
    pub(crate) fn lone_node(&self, entry: Address) -> Option<NodeId> {
        let [Op::Call(call), Op::Return(_), ..] = self.code.get(entry.index()..)? else {
            return None;
        };
        call.node.filter(|_| call.scope == Scope::Local && call.path == CallPath::Unchanged)
    }

    /// The references of a right side, at any depth.
    pub(crate) fn calls(&self, rule: RuleId) -> impl Iterator<Item = Call> {
        self.right(rule)
            .iter()
            .filter_map(|&op| if let Op::Call(call) = op { Some(call) } else { None })
    }

    /// The equation whose code holds `address`.
    pub(crate) fn rule_at(&self, address: Address) -> Option<RuleId> {
        let owner = |&op: &Op| match op {
            Op::Return(rule) => Some(rule),
            Op::Contradiction(_) => Some(None),
            Op::Atom(_) | Op::Matched(_) | Op::Unbound(_) | Op::Open | Op::Call(_) => None,
        };
        self.code[address.index()..].iter().find_map(owner)?
    }
}

/// Indexes by the narrow ranges that keep a large theory compact.
#[inline]
pub(crate) fn slice<'a, T>(items: &'a [T], range: &Range<u32>) -> &'a [T] {
    &items[range.start as usize..range.end as usize]
}

/// The path that `ops` make from the path `matched`, if they hold no reference.
pub(crate) fn fixed_path(ops: &[Op], matched: &[Atom]) -> Option<AtomPath> {
    let atom = |&op| match op {
        Op::Atom(atom) => Some(atom),
        Op::Matched(position) => matched.get(position as usize).copied(),
        Op::Unbound(_) | Op::Open | Op::Call(_) | Op::Return(_) | Op::Contradiction(_) => None,
    };
    ops.iter().map(atom).collect()
}
