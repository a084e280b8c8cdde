//! Compiling sentences.

use datr_syntax::{Descriptor, Equation, EquationKind, FileId, Name, Path, Reference, Sentence};

use super::Compiler;
use crate::NodeId;
use crate::code::{Address, Call, CallPath, Op, Rule, RuleId, Term};

impl Compiler {
    pub(super) fn sentence(&mut self, sentence: Sentence, file: FileId, replaces_before: RuleId) {
        let location = file.at(sentence.node.span);
        let node = self.node(sentence.node);
        for equation in sentence.equations {
            let pending = &mut self.nodes[node.index()];
            if equation.kind == EquationKind::Fact {
                pending.first_fact.get_or_insert(location);
                self.facts.push(self.program.rules.len() as RuleId);
            } else if pending.first_rule_in_force < replaces_before {
                pending.first_rule_in_force = replaces_before;
                pending.first_definition = Some(location);
            } else {
                pending.first_definition.get_or_insert(location);
            }
            self.equation(node, equation, file);
        }
    }

    pub(super) fn equation(&mut self, node: NodeId, equation: Equation, file: FileId) {
        let first_term = self.program.terms.len();
        for descriptor in equation.left.descriptors {
            let term = self.term(descriptor);
            self.program.terms.extend(term);
        }
        self.program.rules.push(Rule {
            node,
            left: first_term as u32..self.program.terms.len() as u32,
            entry: self.program.code.len() as Address,
            location: file.at(equation.span),
        });
        let possible_nodes = self.possible_nodes.len();
        self.descriptors(equation.right, first_term);
        if equation.kind == EquationKind::Fact {
            self.possible_nodes.truncate(possible_nodes);
        }
        self.program.code.push(Op::Return);
    }

    /// `None` for a reference, which the parser allows in no left side or range.
    pub(super) fn term(&mut self, descriptor: Descriptor) -> Option<Term> {
        match descriptor {
            Descriptor::Atom(name) => Some(Term::Atom(self.atom(name))),
            Descriptor::Variable(name) => Some(Term::Variable(self.variables.intern(&name.text))),
            Descriptor::Reference(_) => None,
        }
    }

    /// The equation's left side is the program's terms from `first_term` on.
    fn descriptors(&mut self, descriptors: Vec<Descriptor>, first_term: usize) {
        for descriptor in descriptors {
            let op = match descriptor {
                Descriptor::Atom(name) => {
                    let may_be_node = self.may_be_node(&name);
                    let atom = self.atom(name);
                    if may_be_node {
                        self.possible_nodes.push((self.program.code.len() as Address, atom));
                    }
                    Op::Atom(atom)
                }
                Descriptor::Variable(name) => {
                    let variable = self.variables.intern(&name.text);
                    let mut left = self.program.terms[first_term..].iter();
                    let position = left.position(|&term| term == Term::Variable(variable));
                    position.map_or(Op::Unbound(variable), |position| Op::Matched(position as u32))
                }
                Descriptor::Reference(reference) => {
                    let Reference { scope, node, path, .. } = *reference;
                    let cut = path.as_ref().is_some_and(|path| path.cut);
                    let path = path.map_or(CallPath::Unchanged, |path| self.path(path, first_term));
                    Op::Call(Call { scope, node: node.map(|name| self.node(name)), path, cut })
                }
            };
            self.program.code.push(op);
        }
    }

    fn path(&mut self, path: Path, first_term: usize) -> CallPath {
        let is_one_atom_each = path.descriptors.iter().all(|descriptor| match descriptor {
            Descriptor::Atom(name) => !self.may_be_node(name),
            Descriptor::Variable(_) => true,
            Descriptor::Reference(_) => false,
        });
        let count = u8::try_from(path.descriptors.len()).ok().filter(|_| is_one_atom_each);
        if count.is_none() {
            self.program.code.push(Op::Open);
        }
        self.descriptors(path.descriptors, first_term);
        count.map_or(CallPath::Opened, CallPath::Counted)
    }

    fn may_be_node(&self, name: &Name) -> bool {
        name.may_be_node() && self.declarations.is_node(&name.text).is_none()
    }
}
