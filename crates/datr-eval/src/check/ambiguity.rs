//! Left sides with variables that match the same path, where neither is the more specific.

use datr_syntax::Diagnostic;

use crate::code::{RuleId, Term};
use crate::machine::{Machine, Pair, PathId};
use crate::{Atom, AtomPath, Theory};

/// Pairs are compared one by one, so each equation meets only this many earlier ones of its shape.
const MOST_RIVALS: usize = 200;

/// How many shared paths are tried. A third, more specific equation may settle some of them.
const MOST_EXAMPLES: usize = 100;

pub(super) fn find(theory: &Theory) -> Vec<Diagnostic> {
    let mut machine = Machine::new(theory);
    let mut found = Vec::new();
    for candidates in theory.tries.candidates.iter().filter(|candidates| candidates.len() > 1) {
        let mut rules: Vec<_> = candidates.iter().map(|candidate| candidate.rule).collect();
        rules.sort_unstable();
        for (index, &later) in rules.iter().enumerate() {
            let mut earlier = rules[..index].iter().rev().take(MOST_RIVALS);
            found.extend(earlier.find_map(|&earlier| ambiguity(&mut machine, earlier, later)));
        }
    }
    found
}

fn ambiguity(machine: &mut Machine, earlier: RuleId, later: RuleId) -> Option<Diagnostic> {
    let theory = machine.vocabulary.theory;
    let (program, patterns) = (&theory.program, theory.patterns());
    if program.right(earlier) == program.right(later)
        || patterns.beats(earlier, later)
        || patterns.beats(later, earlier)
    {
        return None;
    }
    let places = program.left(earlier).iter().zip(program.left(later));
    let choices: Vec<_> =
        places.map(|(&a, &b)| shared_atoms(theory, a, b)).collect::<Option<_>>()?;
    let mut examples = (0..choices.iter().map(Vec::len).max()?)
        .map(|turn| choices.iter().map(|atoms| atoms[turn % atoms.len()]).collect::<AtomPath>());
    let example = examples.find(|example| {
        machine.paths.truncate(0);
        let path = machine.paths.prepend(example, PathId::EMPTY);
        machine.find(Pair { node: program.rule(later).node, path });
        let tied: Vec<_> =
            patterns.unbeaten(&machine.search.best).map(|rival| rival.rule).collect();
        tied.contains(&earlier) && tied.contains(&later)
    })?;
    let text = |&atom: &Atom| if atom == Atom::STRANGER { "…" } else { theory.atom_text(atom) };
    let example: Vec<_> = example.iter().map(text).collect();
    let message = format!("two equations match <{}> equally well", example.join(" "));
    let warning = Diagnostic::warning("ambiguous-match", message)
        .label(program.rule(later).location, "this one is used, because it comes later")
        .label(program.rule(earlier).location, "this one matches too");
    Some(warning.hint("other implementations may choose differently; keep the ranges apart"))
}

/// Some of the atoms that both terms match, or `None` if they share none.
fn shared_atoms(theory: &Theory, a: Term, b: Term) -> Option<Vec<Atom>> {
    let (Term::Variable(a), Term::Variable(b)) = (a, b) else { return Some(vec![a.atom()?]) };
    let (a, b) = (theory.variables.range(a), theory.variables.range(b));
    let Some(members) = a.members().or(b.members()) else { return Some(vec![Atom::STRANGER]) };
    let shared = members.filter(|&atom| a.contains(atom) && b.contains(atom));
    Some(shared.take(MOST_EXAMPLES).collect::<Vec<_>>()).filter(|shared| !shared.is_empty())
}
