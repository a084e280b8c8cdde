//! Left sides with variables: what each matches, and which of two is the more specific.

use crate::Atom;
use crate::code::{Address, Program, RuleId};
use crate::variables::{Term, Variables};

/// Left sides, read with the ranges of their variables.
#[derive(Clone, Copy)]
pub(crate) struct Patterns<'t> {
    pub(crate) program: &'t Program,
    pub(crate) variables: &'t Variables,
}

impl Patterns<'_> {
    /// Whether each variable gets an atom of its range, and the same one wherever it recurs.
    #[inline]
    pub(crate) fn admits(self, rule: RuleId, path: impl Iterator<Item = Atom> + Clone) -> bool {
        let left = self.program.left(rule);
        left.iter().zip(path.clone()).enumerate().all(|(position, (&term, atom))| {
            let Term::Variable(variable) = term else { return true };
            match left[..position].iter().position(|&earlier| earlier == term) {
                Some(first) => path.clone().nth(first) == Some(atom),
                None => self.variables.range(variable).contains(atom),
            }
        })
    }

    /// Whether the left side is longer than `path`, and matches it so far.
    pub(crate) fn may_extend(self, rule: RuleId, path: &[Atom]) -> bool {
        let left = self.program.left(rule);
        left.len() > path.len()
            && left.iter().zip(path).all(|(term, &atom)| term.atom().is_none_or(|it| it == atom))
            && self.admits(rule, path.iter().copied())
    }

    /// Of matches of one length, those than which no other is more specific.
    pub(crate) fn unbeaten(self, rivals: &[Candidate]) -> impl Iterator<Item = &Candidate> {
        rivals
            .iter()
            .filter(move |one| !rivals.iter().any(|other| self.beats(other.rule, one.rule)))
    }

    /// Whether `a` is the more specific at the first place where either is.
    pub(crate) fn beats(self, a: RuleId, b: RuleId) -> bool {
        let is_narrower = |a, b| match (a, b) {
            (Term::Atom(_), Term::Variable(_)) => true,
            (Term::Variable(a), Term::Variable(b)) => a != b && self.variables.is_narrower(a, b),
            (_, Term::Atom(_)) => false,
        };
        let mut pairs = self.program.left(a).iter().zip(self.program.left(b));
        let decision = pairs.find(|&(&a, &b)| is_narrower(a, b) || is_narrower(b, a));
        decision.is_some_and(|(&a, &b)| is_narrower(a, b))
    }
}

/// One of the left sides that have the same atoms, and variables in the same places.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    /// The last equation with this left side.
    pub(crate) rule: RuleId,
    pub(crate) entry: Address,
}
