//! Compiling sentences.

use datr_syntax::{Declarations, EquationKind, FileId, FlatEquation, FlatEquations, Part, Word};

use super::Compiler;
use crate::NodeId;
use crate::code::{Call, CallPath, Op, Rule, RuleId};
use crate::variables::Term;

/// The file that a sentence is in, and the declarations in force there.
pub(super) type Setting<'a> = (FileId, &'a Declarations);

impl Compiler {
    pub(super) fn sentence(
        &mut self,
        name: &Word,
        equations: &FlatEquations,
        setting @ (file, _): Setting,
        replaces_before: RuleId,
    ) {
        let (location, node) = (file.at(name.span), self.node(&name.text()));
        for equation in equations.iter() {
            let pending = &mut self.nodes[node.index()];
            if equation.kind == EquationKind::Fact {
                pending.first_fact.get_or_insert(location);
                self.facts.push(self.program.next_rule());
            } else if pending.first_rule_in_force < replaces_before {
                pending.first_rule_in_force = replaces_before;
                pending.first_definition = Some(location);
            } else {
                pending.first_definition.get_or_insert(location);
            }
            self.equation(node, equation, setting);
        }
    }

    #[inline]
    pub(super) fn equation(&mut self, node: NodeId, equation: FlatEquation, setting: Setting) {
        let (first_term, (file, declarations)) = (self.program.terms.len(), setting);
        for part in equation.left {
            let term = match part {
                Part::Atom(word) => Term::Atom(self.atom(&word.text())),
                Part::Variable(word) => Term::Variable(self.variables.intern(&word.text())),
                Part::Open | Part::Close { .. } | Part::Reference { .. } => continue,
            };
            self.program.terms.push(term);
        }
        let rule = self.program.next_rule();
        self.program.rules.push(Rule {
            node,
            left: first_term as u32..self.program.terms.len() as u32,
            entry: self.program.next_address(),
            location: file.at(equation.span),
        });
        let may_be_node = |word: &Word| {
            word.may_be_node()
                && equation.kind == EquationKind::Definition
                && declarations.is_node(&word.text()).is_none()
        };
        self.right_side(equation.right, first_term, may_be_node);
        self.program.code.push(Op::Return(Some(rule)));
    }

    /// The equation's left side is the program's terms from `first_term` on.
    #[inline]
    fn right_side(
        &mut self,
        parts: &[Part],
        first_term: usize,
        may_be_node: impl Fn(&Word) -> bool,
    ) {
        let is_one_atom = |part: &&Part| match part {
            Part::Atom(word) => !may_be_node(word),
            Part::Variable(_) => true,
            Part::Open | Part::Close { .. } | Part::Reference { .. } => false,
        };
        // The length of the path that is open, if it is known, and the one that has just closed.
        let (mut count, mut closed) = (None, None);
        for (index, part) in parts.iter().enumerate() {
            let op = match part {
                Part::Atom(word) => {
                    let atom = self.atom(&word.text());
                    if may_be_node(word) {
                        self.possible_nodes.push((self.program.next_address(), atom));
                    }
                    Op::Atom(atom)
                }
                Part::Variable(word) => {
                    let variable = self.variables.intern(&word.text());
                    let mut left = self.program.terms[first_term..].iter();
                    let position = left.position(|&term| term == Term::Variable(variable));
                    position.map_or(Op::Unbound(variable), |position| Op::Matched(position as u32))
                }
                Part::Open => {
                    let atoms = parts[index + 1..].iter().take_while(is_one_atom).count();
                    let is_all = matches!(parts.get(index + 1 + atoms), Some(Part::Close { .. }));
                    count = u8::try_from(atoms).ok().filter(|_| is_all);
                    if count.is_some() {
                        continue;
                    }
                    Op::Open
                }
                &Part::Close { cut, .. } => {
                    closed = Some((count.take().map_or(CallPath::Opened, CallPath::Counted), cut));
                    continue;
                }
                Part::Reference { scope, node, .. } => {
                    let (path, cut) = closed.take().unwrap_or((CallPath::Unchanged, false));
                    let node = node.as_ref().map(|word| self.node(&word.text()));
                    Op::Call(Call { scope: *scope, node, path, cut })
                }
            };
            self.program.code.push(op);
        }
    }
}
