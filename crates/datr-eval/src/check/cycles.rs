//! Inheritance cycles that are certain from the text.
//!
//! The search starts from each left side and follows the local references whose paths need no
//! evaluation. Global references are left alone: where they lead depends on who asks.

use datr_syntax::{Diagnostic, Scope};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::code::{Call, CallPath, Op, RuleId, fixed_path};
use crate::diagnosis::hint_on_capital;
use crate::machine::{Machine, Pair, PathId};
use crate::theory::pair_text;
use crate::trie::Body;
use crate::variables::Term;
use crate::{Atom, AtomPath, NodeId, Theory};

/// How many links of a cycle are spelt out.
const MOST_LINKS: usize = 12;

/// How many look-ups the search makes for each equation, on average, before it gives up.
const LOOKUPS_PER_EQUATION: usize = 50;

/// A look-up that a right side makes.
struct Target {
    node: NodeId,
    path: AtomPath,
    /// Whether the same equation would match, however the query's path went on.
    is_certain: bool,
}

/// A look-up under way.
struct Visit {
    rule: RuleId,
    path: AtomPath,
    /// How many of the links from the start to here are not certain.
    doubts: usize,
    targets: Vec<Target>,
}

struct Search<'t> {
    theory: &'t Theory,
    machine: Machine<'t>,
    stack: Vec<Visit>,
    /// Where on the stack each equation under way is.
    depth_of: FxHashMap<RuleId, usize>,
    seen: FxHashSet<(RuleId, AtomPath)>,
    is_reported: FxHashSet<RuleId>,
    found: Vec<Diagnostic>,
}

pub(super) fn find(theory: &Theory) -> Vec<Diagnostic> {
    let mut is_named = vec![false; theory.node_count()];
    for &rule in &theory.rules_by_node {
        for call in theory.program.calls(rule).filter(|call| call.scope == Scope::Local) {
            is_named[call.node.unwrap_or(theory.program.rule(rule).node).index()] = true;
        }
    }
    let mut search = Search {
        theory,
        machine: Machine::new(theory),
        stack: Vec::new(),
        depth_of: FxHashMap::default(),
        seen: FxHashSet::default(),
        is_reported: FxHashSet::default(),
        found: Vec::new(),
    };
    let mut lookups = LOOKUPS_PER_EQUATION * theory.equation_count();
    // A node that nothing inherits from, as most lexemes are, lies on no cycle.
    for &node in theory.defined.iter().filter(|node| is_named[node.index()]) {
        for &rule in theory.rules_of(node) {
            let Some(path) = example_path(theory, rule) else { continue };
            search.enter(Target { node, path, is_certain: true });
            while let Some(visit) = search.stack.last_mut() {
                if let Some(target) = visit.targets.pop().filter(|_| lookups > 0) {
                    lookups -= 1;
                    search.enter(target);
                } else {
                    search.depth_of.remove(&visit.rule);
                    search.stack.pop();
                }
            }
        }
    }
    search.found
}

/// A path that the left side of `rule` matches.
fn example_path(theory: &Theory, rule: RuleId) -> Option<AtomPath> {
    let example = |&term| match term {
        Term::Atom(atom) => Some(atom),
        Term::Variable(variable) => theory
            .variables
            .range(variable)
            .members()
            .map_or(Some(Atom::STRANGER), |mut all| all.next()),
    };
    theory.program.left(rule).iter().map(example).collect()
}

impl Search<'_> {
    fn enter(&mut self, Target { node, path, is_certain }: Target) {
        self.machine.paths.truncate(0);
        let id = self.machine.paths.prepend(&path, PathId::EMPTY);
        let found = self.machine.find(Pair { node, path: id });
        let Some(rule) = found.and_then(|found| self.theory.program.rule_at(found.entry)) else {
            return;
        };
        let doubts = self.stack.last().map_or(0, |visit| visit.doubts) + usize::from(!is_certain);
        if let Some(&depth) = self.depth_of.get(&rule) {
            let first = &self.stack[depth];
            // A theory that says what it shows may rely on longer left sides to break a circle of
            // paths, and its shown queries are tried anyway.
            let is_exact = first.path == path
                && (self.theory.declared_paths().is_empty()
                    || self.stack[depth..].iter().all(|visit| visit.path == path));
            if (is_exact || first.doubts == doubts) && self.is_reported.insert(rule) {
                self.report(depth, &path);
            }
        } else if self.seen.insert((rule, path.clone())) {
            self.depth_of.insert(rule, self.stack.len());
            self.stack.push(Visit { rule, targets: self.targets(rule, &path), path, doubts });
        }
    }

    /// The look-ups that `rule` makes for `path`, the first last.
    fn targets(&self, rule: RuleId, path: &[Atom]) -> Vec<Target> {
        let program = &self.theory.program;
        let (matched, extension) = path.split_at(program.left(rule).len());
        let right = program.right(rule);
        let target = |(index, &op): (usize, &Op)| {
            let Op::Call(call) = op else { return None };
            let node = call.node.unwrap_or(program.rule(rule).node);
            let mut path = match (call.scope, call.path) {
                (Scope::Local, CallPath::Unchanged) => matched.into(),
                (Scope::Local, CallPath::Counted(count)) => {
                    fixed_path(&right[index - usize::from(count)..index], matched)?
                }
                (Scope::Global, _) | (_, CallPath::Opened) => return None,
            };
            let is_certain = matches!(&self.theory.bodies[node.index()],
                Body::Literal { root, .. } if call.cut || !self.theory.tries.extends(root, &path));
            path.extend_from_slice(if call.cut { &[] } else { extension });
            Some(Target { node, path, is_certain })
        };
        right.iter().enumerate().rev().filter_map(target).collect()
    }

    fn report(&mut self, depth: usize, last_path: &[Atom]) {
        let theory = self.theory;
        let describe = |rule: RuleId, path: &[Atom]| {
            let text =
                |&atom: &Atom| if atom == Atom::STRANGER { "…" } else { theory.atom_text(atom) };
            let path: Vec<_> = path.iter().map(text).collect();
            pair_text(theory.node_name(theory.program.rule(rule).node), &path.join(" "))
        };
        let cycle = &self.stack[depth..];
        let shown = &cycle[..cycle.len().min(MOST_LINKS)];
        let mut chain: Vec<_> =
            shown.iter().map(|visit| describe(visit.rule, &visit.path)).collect();
        let mut error = Diagnostic::error("cycle", format!("{} inherits from itself", chain[0]));
        chain.extend((shown.len() < cycle.len()).then(|| "…".to_owned()));
        chain.push(describe(cycle[0].rule, last_path));
        for visit in shown {
            error = error.label(theory.program.rule(visit.rule).location, "");
            self.is_reported.insert(visit.rule);
        }
        // `Rome: <name> == Rome` is a common slip.
        if let [only] = cycle {
            let node = theory.program.rule(only.rule).node;
            let names_itself =
                |call: Call| call.node == Some(node) && call.path == CallPath::Unchanged;
            if theory.program.calls(only.rule).any(names_itself) {
                error.hints.extend(hint_on_capital(theory.node_name(node)));
            }
        }
        self.found.push(error.hint(format!("the cycle is {}", chain.join(" -> "))));
    }
}
