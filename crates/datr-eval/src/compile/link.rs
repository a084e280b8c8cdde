//! What can only be settled once every file has been read.

use datr_syntax::{Diagnostic, Scope, closest_name};

use super::Compiler;
use crate::code::{Call, CallPath, Op, RuleId, slice};
use crate::machine::Builtin;
use crate::template::Templates;
use crate::theory::{NodeInfo, UNDEF};
use crate::trie::{Body, Tries};
use crate::variables::Term;
use crate::{Atom, LEMMA, NodeId, Theory, VARIANT_SEPARATOR};

impl Compiler {
    pub(super) fn link(mut self) -> Theory {
        self.variables.resolve();
        let shown = self.shown();
        let is_only_facts = self.facts.len() == self.program.rules.len();
        let goals = if is_only_facts { Vec::new() } else { std::mem::take(&mut self.facts) };
        let (defined, infos, rules_by_node) = self.group_rules(&goals);
        self.settle_possible_nodes(&infos);

        let mut tries = Tries::new(&self.program.terms, self.atoms.len() as usize);
        let mut bodies = vec![Body::Undefined; infos.len()];
        let mut rules = Vec::new();
        for node in &defined {
            rules.clear();
            rules.extend(slice(&rules_by_node, &infos[node.index()].rules));
            bodies[node.index()] = tries.add(&mut self.program, &mut rules);
        }
        break_class_cycles(&mut bodies);
        self.add_library_nodes(&mut bodies);

        let left_sides = || rules_by_node.iter().map(|&rule| self.program.left(rule));
        let starts_left_side =
            |&atom: &Atom| left_sides().any(|left| left.starts_with(&[Term::Atom(atom)]));
        let lemma = self.atoms.find(LEMMA).map(Atom).filter(starts_left_side);
        let longest_left_side = left_sides().map(<[_]>::len).max().unwrap_or(0) as u32;
        let variant_separator = Atom(self.atoms.intern(VARIANT_SEPARATOR));
        Theory {
            quotings: self.atoms.iter().map(|text| self.declarations.quoting(text)).collect(),
            sources: self.sources,
            diagnostics: self.diagnostics,
            declarations: self.declarations,
            atoms: self.atoms,
            variant_separator,
            lemma,
            node_names: self.node_names,
            bodies,
            infos,
            defined,
            program: self.program,
            rules_by_node,
            goals,
            tries,
            longest_left_side,
            variables: self.variables,
            shown,
            templates: Templates::default(),
        }
    }

    /// Sorts the equations in force by node, by counting. Gives the nodes in the order written,
    /// where each node's equations are, and the equations.
    fn group_rules(&self, goals: &[RuleId]) -> (Vec<NodeId>, Vec<NodeInfo>, Vec<RuleId>) {
        let in_force = || {
            self.program
                .rules_from(RuleId::default())
                .zip(&self.program.rules)
                .map(|(id, rule)| (id, rule.node))
                .filter(|(id, node)| {
                    *id >= self.nodes[node.index()].first_rule_in_force
                        && goals.binary_search(id).is_err()
                })
        };
        let mut defined = Vec::new();
        let mut infos = vec![NodeInfo::default(); self.nodes.len()];
        for (_, node) in in_force() {
            let count = &mut infos[node.index()].rules.end;
            if *count == 0 {
                defined.push(node);
            }
            *count += 1;
        }
        let mut total = 0;
        for node in &defined {
            let (info, pending) = (&mut infos[node.index()], self.nodes[node.index()]);
            let count = info.rules.end;
            *info = NodeInfo {
                rules: total..total,
                location: pending.first_definition.or(pending.first_fact),
            };
            total += count;
        }
        let mut rules_by_node = vec![RuleId::default(); total as usize];
        for (rule, node) in in_force() {
            let end = &mut infos[node.index()].rules.end;
            rules_by_node[*end as usize] = rule;
            *end += 1;
        }
        (defined, infos, rules_by_node)
    }

    fn settle_possible_nodes(&mut self, infos: &[NodeInfo]) {
        for &(address, atom) in &self.possible_nodes {
            let node = self.node_names.find(self.atoms.text(atom.0)).map(NodeId::new);
            if node.is_some_and(|node| !infos[node.index()].rules.is_empty()) {
                let call =
                    Call { scope: Scope::Local, node, path: CallPath::Unchanged, cut: false };
                self.program.code[address.index()] = Op::Call(call);
            }
        }
    }

    fn add_library_nodes(&mut self, bodies: &mut [Body]) {
        for &(node, location) in &self.library_nodes {
            let name = self.node_names.text(node.index() as u32);
            let body = &mut bodies[node.index()];
            if name == UNDEF || !matches!(body, Body::Undefined) {
                continue;
            }
            if let Some(builtin) = Builtin::named(name) {
                *body = Body::Builtin(builtin);
                continue;
            }
            let message = format!("the library has no node `{name}`");
            let mut warning =
                Diagnostic::warning("unknown-library-node", message).label(location, "");
            let close = closest_name(name, Builtin::names());
            warning.hints.extend(close.map(|close| format!("did you mean `{close}`?")));
            self.diagnostics.push(warning);
        }
    }
}

/// Removes one short cut from each circle of classes. The equation itself stays, and loops.
pub(super) fn break_class_cycles(bodies: &mut [Body]) {
    let mut reached_from = vec![usize::MAX; bodies.len()];
    for start in 0..bodies.len() {
        let mut node = start;
        while reached_from[node] == usize::MAX
            && let Body::Literal { class, .. } = &mut bodies[node]
            && let Some(next) = class.map(NodeId::index)
        {
            reached_from[node] = start;
            class.take_if(|_| reached_from[next] == start);
            node = next;
        }
    }
}
