//! Reading a compiled theory's equations.

use datr_syntax::{Descriptor, Equation, Location, Name, Path, Reference, Span};

use crate::code::{CallPath, Op, RuleId};
use crate::variables::Term;
use crate::{Atom, NodeId, Theory};

/// An equation that is in force in a [`Theory`].
#[derive(Clone, Copy)]
pub struct Definition<'t> {
    pub(crate) theory: &'t Theory,
    pub(crate) rule: RuleId,
}

/// A step in evaluating a right side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Gives this atom.
    Atom(Atom),
    /// Gives the atom at this position of the local path.
    Variable(usize),
    /// Follows a reference, whose path is this many of the last atoms and variables.
    Reference(usize),
    /// Starts a path that has references in it.
    OpenPath,
    /// Follows the reference whose path is all that was given since that was opened.
    ClosePath,
}

impl Theory {
    /// The equations of `node`, from all its sentences and files, in the order written.
    pub fn definitions(&self, node: NodeId) -> impl ExactSizeIterator<Item = Definition<'_>> {
        self.rules_of(node).iter().map(move |&rule| Definition { theory: self, rule })
    }

    /// The node's class: the one node that its equation for `<>` consists of a reference to.
    pub fn class_of(&self, node: NodeId) -> Option<NodeId> {
        self.definitions(node).find(|definition| definition.is_default())?.parent()
    }
}

impl<'t> Definition<'t> {
    /// The node that it belongs to.
    pub fn node(self) -> NodeId {
        self.theory.program.rule(self.rule).node
    }

    /// Where it stands; [`datr_syntax::Sources::text`] gives it as written.
    pub fn location(self) -> Location {
        self.theory.program.rule(self.rule).location
    }

    /// Whether its left side is `<>`.
    pub fn is_default(self) -> bool {
        self.theory.program.left(self.rule).is_empty()
    }

    /// The text of each atom and variable of the left side.
    pub fn left(self) -> impl ExactSizeIterator<Item = &'t str> {
        self.theory.program.left(self.rule).iter().map(move |&term| match term {
            Term::Atom(atom) => self.theory.atom_text(atom),
            Term::Variable(variable) => self.theory.variables.name(variable),
        })
    }

    /// The atom at each position of the left side, or none for a variable.
    pub fn left_atoms(self) -> impl ExactSizeIterator<Item = Option<Atom>> + use<'t> {
        self.theory.program.left(self.rule).iter().map(|term| term.atom())
    }

    /// The right side in the order of evaluation, in which a path comes before its reference.
    pub fn operations(self) -> impl Iterator<Item = Operation> + use<'t> {
        self.theory.program.right(self.rule).iter().filter_map(|&op| match op {
            Op::Atom(atom) => Some(Operation::Atom(atom)),
            Op::Matched(position) => Some(Operation::Variable(position as usize)),
            Op::Open => Some(Operation::OpenPath),
            Op::Call(call) => Some(match call.path {
                CallPath::Unchanged => Operation::Reference(0),
                CallPath::Counted(count) => Operation::Reference(count.into()),
                CallPath::Opened => Operation::ClosePath,
            }),
            Op::Unbound(_) | Op::Return(_) | Op::Contradiction(_) => None,
        })
    }

    /// The node inherited from, if the right side is one reference that names a node.
    pub fn parent(self) -> Option<NodeId> {
        let (Op::Call(call), before) = self.theory.program.right(self.rule).split_last()? else {
            return None;
        };
        let is_alone = match call.path {
            CallPath::Unchanged => before.is_empty(),
            CallPath::Counted(count) => before.len() == usize::from(count),
            CallPath::Opened => self.to_equation().right.len() == 1,
        };
        call.node.filter(|_| is_alone)
    }

    /// Every node that the right side names, at any depth, defined or not.
    pub fn named_nodes(self) -> impl Iterator<Item = NodeId> + use<'t> {
        self.theory.program.calls(self.rule).filter_map(|call| call.node)
    }

    /// The equation as a tree, without spans or comments. It displays on one line.
    pub fn to_equation(self) -> Equation {
        let Theory { program, variables, .. } = self.theory;
        let atom = |atom: Atom| Descriptor::atom(self.theory.atom_text(atom));
        let left = program.left(self.rule).iter().map(|&term| match term {
            Term::Atom(id) => atom(id),
            Term::Variable(variable) => Descriptor::variable(variables.name(variable)),
        });
        let left: Vec<_> = left.collect();
        let (mut right, mut open_paths) = (Vec::new(), Vec::new());
        for &op in program.right(self.rule) {
            match op {
                Op::Atom(id) => right.push(atom(id)),
                Op::Matched(position) => right.push(left[position as usize].clone()),
                Op::Unbound(variable) => right.push(Descriptor::variable(variables.name(variable))),
                Op::Open => open_paths.push(right.len()),
                Op::Call(call) => {
                    let start = match call.path {
                        CallPath::Unchanged => None,
                        CallPath::Counted(count) => Some(right.len() - usize::from(count)),
                        CallPath::Opened => open_paths.pop(),
                    };
                    let path = start
                        .map(|start| Path { cut: call.cut, ..Path::new(right.split_off(start)) });
                    let node = call.node.map(|node| Name::bare(self.theory.node_name(node)));
                    let reference =
                        Reference { scope: call.scope, node, path, span: Span::default() };
                    right.push(Descriptor::Reference(Box::new(reference)));
                }
                Op::Return(_) | Op::Contradiction(_) => {}
            }
        }
        Equation::new(Path::new(left), right)
    }
}

impl std::fmt::Debug for Definition<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}:{}", self.theory.node_name(self.node()), self.to_equation())
    }
}
