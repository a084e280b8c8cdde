//! Left sides of one length that match the same path, where the choice between them is in doubt.
//!
//! Here the more specific wins, and in Sussex DATR the later. A theory is safe when both rules pick
//! the same answer, and when order alone does not decide it.

use std::collections::BTreeMap;

use datr_syntax::Diagnostic;

use crate::code::{Op, RuleId};
use crate::machine::{Machine, Pair, PathId};
use crate::trie::Body;
use crate::variables::Term;
use crate::{Atom, AtomPath, NodeId, Theory};

/// Left sides with variables are compared in pairs, so each meets only this many earlier ones.
const MOST_RIVALS: usize = 200;

/// How many shared paths are tried. A third, more specific equation may settle some of them.
const MOST_EXAMPLES: usize = 100;

/// Two equations that match one path, and give it different right sides.
#[derive(Clone, Copy)]
struct Conflict {
    earlier: RuleId,
    later: RuleId,
    winner: RuleId,
}

impl Conflict {
    fn is_decided_by_order(self) -> bool {
        self.winner == self.later
    }
}

/// At most one warning of each kind for each equation, as the later of two.
pub(super) fn find(theory: &Theory) -> Vec<Diagnostic> {
    let mut machine = Machine::new(theory);
    let mut found = BTreeMap::new();
    for &node in theory.nodes() {
        if matches!(theory.bodies[node.index()], Body::WithVariables(_)) {
            for (conflict, path) in conflicts(&mut machine, node) {
                let key = (conflict.later, conflict.is_decided_by_order());
                found.entry(key).or_insert_with(|| warning(theory, conflict, &path));
            }
        }
    }
    found.into_values().collect()
}

/// Conflicts among the equations of `node`, each with a path that shows it.
fn conflicts(machine: &mut Machine, node: NodeId) -> Vec<(Conflict, AtomPath)> {
    let theory = machine.vocabulary.theory;
    let (program, patterns) = (&theory.program, theory.patterns());
    let mut try_path = |path: AtomPath| Some((conflict(machine, node, &path)?, path));
    let (mut found, mut general) = (Vec::new(), Vec::new());
    for &rule in theory.rules_of(node) {
        match program.left(rule).iter().map(|term| term.atom()).collect() {
            Some(literal) => found.extend(try_path(literal)),
            None => general.push(rule),
        }
    }
    general.sort_by_key(|&rule| program.left(rule).len());
    for (index, &later) in general.iter().enumerate() {
        let left = program.left(later);
        let earlier = general[..index].iter().copied().rev().take(MOST_RIVALS);
        let rivals = earlier.filter(|&rule| {
            may_overlap(program.left(rule), left)
                && program.right(rule) != program.right(later)
                && !patterns.beats(later, rule)
        });
        let (narrower, tied): (Vec<_>, _) = rivals.partition(|&rule| patterns.beats(rule, later));
        for (rivals, is_tie) in [(narrower, false), (tied, true)] {
            let paths =
                rivals.iter().filter_map(|&it| shared_paths(theory, program.left(it), left));
            let mut shown = paths.flatten().filter_map(&mut try_path);
            found.extend(shown.find(|(conflict, _)| is_tie || !conflict.is_decided_by_order()));
        }
    }
    found
}

/// A quick test that looks at no ranges.
fn may_overlap(a: &[Term], b: &[Term]) -> bool {
    let agree = |(a, b): (&Term, &Term)| a.atom().zip(b.atom()).is_none_or(|(a, b)| a == b);
    a.len() == b.len() && a.iter().zip(b).all(agree)
}

/// Some of the paths that both left sides match, or `None` if they share none.
fn shared_paths(theory: &Theory, a: &[Term], b: &[Term]) -> Option<Vec<AtomPath>> {
    // A variable that recurs ties its places together: they get one label, and so one atom.
    let mut labels: Vec<usize> = (0..a.len()).collect();
    for left in [a, b] {
        for (place, term) in left.iter().enumerate().filter(|(_, term)| term.atom().is_none()) {
            let first = left.iter().position(|other| other == term)?;
            let (old, new) = (labels[place], labels[first]);
            labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
        }
    }
    let atoms_for = |label: &usize| {
        let places = (0..a.len()).filter(|&place| labels[place] == *label);
        shared_atoms(theory, &places.flat_map(|place| [a[place], b[place]]).collect::<Vec<_>>())
    };
    let choices: Vec<_> = labels.iter().map(atoms_for).collect::<Option<_>>()?;
    let path = |turn: usize| choices.iter().map(|atoms| atoms[turn % atoms.len()]).collect();
    Some((0..choices.iter().map(Vec::len).max()?).map(path).collect())
}

/// Some of the atoms that all the terms match, or `None` if they share none.
fn shared_atoms(theory: &Theory, terms: &[Term]) -> Option<Vec<Atom>> {
    let fits_all = |&atom: &Atom| {
        terms.iter().all(|&term| match term {
            Term::Atom(other) => atom == other,
            Term::Variable(variable) => theory.variables.range(variable).contains(atom),
        })
    };
    let listed = terms.iter().find_map(|&term| match term {
        Term::Atom(atom) => Some([atom].into_iter().filter(fits_all).collect()),
        Term::Variable(variable) => {
            let members = theory.variables.range(variable).members()?;
            Some(members.filter(fits_all).take(MOST_EXAMPLES).collect())
        }
    });
    Some(listed.unwrap_or_else(|| vec![Atom::STRANGER])).filter(|shared| !shared.is_empty())
}

fn conflict(machine: &mut Machine, node: NodeId, path: &[Atom]) -> Option<Conflict> {
    let theory = machine.vocabulary.theory;
    machine.paths.truncate(0);
    let pair = Pair { node, path: machine.paths.prepend(path, PathId::EMPTY) };
    let entry = machine.find(pair)?.entry;
    let rivals = &machine.search.best;
    let winner = rivals.iter().find(|rival| rival.entry == entry)?.rule;
    let later = rivals.iter().map(|rival| rival.rule).max()?;
    let right = |rule| {
        let bind =
            |&op| if let Op::Matched(place) = op { Op::Atom(path[place as usize]) } else { op };
        theory.program.right(rule).iter().map(bind)
    };
    let unbeaten = theory.patterns().unbeaten(rivals).map(|rival| rival.rule);
    let loser = [later].into_iter().chain(unbeaten).find(|&rule| right(rule).ne(right(winner)))?;
    Some(Conflict { earlier: loser.min(winner), later: loser.max(winner), winner })
}

fn warning(theory: &Theory, conflict: Conflict, path: &[Atom]) -> Diagnostic {
    let text = |&atom: &Atom| if atom == Atom::STRANGER { "…" } else { theory.atom_text(atom) };
    let path = path.iter().map(text).collect::<Vec<_>>().join(" ");
    let [earlier, later] =
        [conflict.earlier, conflict.later].map(|rule| theory.program.rule(rule).location);
    if conflict.is_decided_by_order() {
        Diagnostic::warning("ambiguous-match", format!("two equations match <{path}> equally well"))
            .label(later, "this one is used, because it comes later")
            .label(earlier, "this one matches too")
            .hint("other implementations may choose differently; keep the ranges apart")
    } else {
        Diagnostic::warning("precedence", format!("Sussex DATR uses another equation for <{path}>"))
            .label(later, "Sussex uses this one, because it comes later")
            .label(earlier, "`datr` uses this one, because it is more specific")
            .hint("write the general equation first, and the two agree")
    }
}
