//! Finding the equation whose left side is the longest prefix of a path.
//!
//! Each node has a trie of its left sides. All tries share one array, in which the children of a
//! branch lie side by side in order of their atoms, so a lexeme's whole trie is a cache line or two.

use std::ops::Range;

use crate::Atom;
use crate::code::{Address, Op, Program, RuleId, Term, slice};
use crate::machine::{PathId, Paths};
use crate::variables::Variables;

/// Labels the edge that every variable takes, and sorts after all atoms.
const WILDCARD: Atom = Atom(u32::MAX);

const NO_LEAF: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Branch {
    atom: Atom,
    /// For the left side that ends here: its address or, in a node with variables, the index of
    /// its candidates.
    leaf: u32,
    children: Range<u32>,
}

/// One of the left sides that have the same atoms, and variables in the same places.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub(crate) rule: RuleId,
    pub(crate) entry: Address,
}

/// The equation chosen for a path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Match {
    pub(crate) entry: Address,
    pub(crate) extension: PathId,
}

#[derive(Debug, Default)]
pub(crate) struct Tries {
    branches: Vec<Branch>,
    pub(crate) candidates: Vec<Vec<Candidate>>,
    /// Pairs of equations with one left side and different right sides, the earlier first.
    pub(crate) contradictions: Vec<[RuleId; 2]>,
}

/// The root of a node's trie.
pub(crate) enum Root {
    Literal(Branch),
    WithVariables(Branch),
}

/// Working space for matching in nodes with variables, kept so that a step allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct Search {
    pending: Vec<(u32, PathId)>,
    /// The longest matches so far.
    pub(crate) best: Vec<Candidate>,
    /// The branches and candidates that the last match looked at.
    pub(crate) work: usize,
}

impl Tries {
    /// Adds the trie of one node's equations, and reorders `rules`.
    pub(crate) fn add(&mut self, program: &mut Program, rules: &mut [RuleId]) -> Root {
        let label = |term: &Term| term.atom().unwrap_or(WILDCARD);
        rules.sort_unstable_by(|&a, &b| {
            let (left, right) = (program.left(a), program.left(b));
            left.iter().map(label).cmp(right.iter().map(label)).then((left, a).cmp(&(right, b)))
        });
        let has_variables =
            rules.iter().any(|&rule| program.left(rule).iter().any(|term| term.atom().is_none()));
        let mut root = Branch { atom: WILDCARD, leaf: NO_LEAF, children: 0..0 };
        let mut pending = smallvec::SmallVec::<[_; 8]>::new();
        pending.push((None, 0, &*rules));
        while let Some((index, depth, rules)) = pending.pop() {
            let ending = rules.partition_point(|&rule| program.left(rule).len() == depth);
            let (ending, longer) = rules.split_at(ending);
            let leaf = match ending {
                [] => NO_LEAF,
                _ if has_variables => self.add_candidates(program, ending),
                _ => self.entry(program, ending),
            };
            let first_child = self.branches.len() as u32;
            let edge = |rule: RuleId| label(&program.left(rule)[depth]);
            for group in longer.chunk_by(|&a, &b| edge(a) == edge(b)) {
                pending.push((Some(self.branches.len()), depth + 1, group));
                self.branches.push(Branch { atom: edge(group[0]), leaf: NO_LEAF, children: 0..0 });
            }
            let children = first_child..self.branches.len() as u32;
            let branch = index.map_or(&mut root, |index| &mut self.branches[index]);
            (branch.leaf, branch.children) = (leaf, children);
        }
        if has_variables { Root::WithVariables(root) } else { Root::Literal(root) }
    }

    fn add_candidates(&mut self, program: &mut Program, rules: &[RuleId]) -> u32 {
        let alike: Vec<_> = rules.chunk_by(|&a, &b| program.left(a) == program.left(b)).collect();
        let candidates = alike
            .into_iter()
            .map(|rules| Candidate { rule: rules[0], entry: self.entry(program, rules) })
            .collect();
        self.candidates.push(candidates);
        self.candidates.len() as u32 - 1
    }

    /// The code for equations that share a left side.
    fn entry(&mut self, program: &mut Program, rules: &[RuleId]) -> Address {
        let first = rules[0];
        let known = self.contradictions.len();
        let differing =
            rules[1..].iter().filter(|&&rule| program.right(rule) != program.right(first));
        self.contradictions.extend(differing.map(|&rule| [first, rule]));
        if self.contradictions.len() == known {
            return program.rule(first).entry;
        }
        program.code.push(Op::Contradiction(known as u32));
        program.code.len() as Address - 1
    }

    #[inline]
    fn child(&self, branch: &Branch, atom: Atom) -> Option<(u32, &Branch)> {
        /// Below this, a scan beats a binary search.
        const FEW: usize = 12;
        let children = slice(&self.branches, &branch.children);
        let index = if children.len() <= FEW {
            children.iter().position(|child| child.atom == atom)?
        } else {
            children.binary_search_by_key(&atom, |child| child.atom).ok()?
        };
        Some((branch.children.start + index as u32, &children[index]))
    }

    /// The match in a node with no variables.
    #[inline]
    pub(crate) fn match_literal(
        &self,
        root: &Branch,
        paths: &Paths,
        path: PathId,
    ) -> Option<Match> {
        let mut best = Match { entry: root.leaf, extension: path };
        let (mut branch, mut rest) = (root, path);
        while let Some((atom, next)) = paths.split_first(rest)
            && let Some((_, child)) = self.child(branch, atom)
        {
            (branch, rest) = (child, next);
            if child.leaf != NO_LEAF {
                best = Match { entry: child.leaf, extension: rest };
            }
        }
        (best.entry != NO_LEAF).then_some(best)
    }

    /// The match in a node with variables. Leaves its rivals of the same length in `search.best`.
    pub(crate) fn match_with_variables(
        &self,
        root: &Branch,
        patterns: Patterns,
        paths: &Paths,
        path: PathId,
        search: &mut Search,
    ) -> Option<Match> {
        search.best.clear();
        search.work = 0;
        let mut extension = path;
        let (mut branch, mut rest) = (root, path);
        loop {
            let candidates =
                self.candidates.get(branch.leaf as usize).map_or(&[][..], Vec::as_slice);
            search.work += 1 + candidates.len();
            for &candidate in candidates {
                if paths.len(rest) <= paths.len(extension)
                    && patterns.admits(candidate.rule, paths.iter(path))
                {
                    if rest != extension {
                        search.best.clear();
                        extension = rest;
                    }
                    search.best.push(candidate);
                }
            }
            if let Some((atom, next)) = paths.split_first(rest) {
                let children =
                    [WILDCARD, atom].into_iter().filter_map(|atom| self.child(branch, atom));
                search.pending.extend(children.map(|(index, _)| (index, next)));
            }
            let Some((index, next)) = search.pending.pop() else { break };
            (branch, rest) = (&self.branches[index as usize], next);
        }
        search.work += search.best.len().pow(2);
        let winner = match search.best.as_slice() {
            [only] => only,
            rivals => patterns.unbeaten(rivals).max_by_key(|rival| rival.rule).or(rivals.first())?,
        };
        Some(Match { entry: winner.entry, extension })
    }

    /// Whether some left side is longer than `path` and starts with it. Variables are not followed.
    pub(crate) fn extends(&self, root: &Branch, path: &[Atom]) -> bool {
        let end = path.iter().try_fold(root, |branch, &atom| Some(self.child(branch, atom)?.1));
        end.is_some_and(|branch| !branch.children.is_empty())
    }
}

/// Left sides, read with the ranges of their variables.
#[derive(Clone, Copy)]
pub(crate) struct Patterns<'t> {
    pub(crate) program: &'t Program,
    pub(crate) variables: &'t Variables,
}

impl Patterns<'_> {
    /// Whether each variable gets an atom of its range, and the same one wherever it recurs.
    fn admits(self, rule: RuleId, path: impl Iterator<Item = Atom> + Clone) -> bool {
        let pairs = self.program.left(rule).iter().copied().zip(path);
        pairs.clone().enumerate().all(|(position, (term, atom))| match term {
            Term::Atom(_) => true,
            Term::Variable(variable) => {
                let first = pairs.clone().take(position).find(|&(earlier, _)| earlier == term);
                first.map_or_else(
                    || self.variables.range(variable).contains(atom),
                    |(_, bound)| bound == atom,
                )
            }
        })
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
