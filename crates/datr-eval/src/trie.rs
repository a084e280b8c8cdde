//! Finding the equation whose left side is the longest prefix of a path.
//!
//! Each node has a trie of its left sides. All tries share one array, in which the children of a
//! branch lie side by side, so a lexeme's whole trie is a cache line or two. The commonest atoms of
//! left sides each have a bit in every branch, so that nearly every step finds its child, or finds
//! that there is none, without a search.

use std::cmp::Reverse;
use std::ops::Range;

use crate::code::{Address, Op, Program, RuleId, slice};
use crate::machine::{Builtin, PathId, Paths};
use crate::patterns::{Candidate, Patterns};
use crate::variables::Term;
use crate::{Atom, NodeId};

/// What children are sorted by: the rank of a common atom, or else `RARE` plus the atom's number.
type Key = u32;

/// The rank, and so the bit, that all but the commonest atoms share.
const RARE: Key = u64::BITS - 1;

/// The key of the edge that every variable takes.
const WILDCARD: Key = Key::MAX;

const NO_LEAF: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Branch {
    key: Key,
    /// For the left side that ends here: its address or, in a node with variables, the index of
    /// its candidates.
    leaf: u32,
    children: Range<u32>,
    /// The bits of the children's keys.
    mask: u64,
}

impl Branch {
    fn new(key: Key) -> Self {
        Self { key, leaf: NO_LEAF, children: 0..0, mask: 0 }
    }

    /// Whether a path that starts with an atom of this bit can match nothing longer than `<>`.
    #[inline]
    pub(crate) fn lacks(&self, bit: u64) -> bool {
        self.mask & bit == 0
    }

    /// The bits of the atoms that can come next.
    pub(crate) fn bits(&self) -> u64 {
        self.mask
    }

    /// The address of the equation for `<>`, in the root of a node with no variables.
    #[inline]
    pub(crate) fn default_entry(&self) -> Address {
        Address(self.leaf)
    }
}

#[inline]
fn bit(key: Key) -> u64 {
    1 << key.min(RARE)
}

/// The equation chosen for a path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Match {
    pub(crate) entry: Address,
    pub(crate) extension: PathId,
}

#[derive(Debug, Default)]
pub(crate) struct Tries {
    /// For each atom, its place among the commonest in left sides, or `RARE`.
    ranks: Vec<u8>,
    branches: Vec<Branch>,
    candidates: Vec<Vec<Candidate>>,
    /// Pairs of equations with one left side and different right sides, the earlier first.
    pub(crate) contradictions: Vec<[RuleId; 2]>,
}

/// How much a set of [`Tries`] holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent([usize; 3]);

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
    /// An empty set of tries, made to suit these left sides.
    pub(crate) fn new(terms: &[Term], atom_count: usize) -> Self {
        let mut counts = vec![0_u32; atom_count];
        terms.iter().filter_map(|term| term.atom()).for_each(|atom| counts[atom.0 as usize] += 1);
        let mut commonest: Vec<_> = (0..atom_count).filter(|&atom| counts[atom] > 0).collect();
        commonest.sort_by_key(|&atom| Reverse(counts[atom]));
        let mut ranks = vec![RARE as u8; atom_count];
        (0..RARE as u8).zip(commonest).for_each(|(rank, atom)| ranks[atom] = rank);
        Self { ranks, branches: Vec::with_capacity(terms.len()), ..Self::default() }
    }

    /// An empty set of tries, made to suit the same left sides.
    pub(crate) fn emptied(&self) -> Self {
        Self { ranks: self.ranks.clone(), ..Self::default() }
    }

    pub(crate) fn extent(&self) -> Extent {
        Extent([self.branches.len(), self.candidates.len(), self.contradictions.len()])
    }

    /// Forgets the tries added since it had this extent.
    pub(crate) fn truncate(&mut self, Extent([branches, candidates, contradictions]): Extent) {
        self.branches.truncate(branches);
        self.candidates.truncate(candidates);
        self.contradictions.truncate(contradictions);
    }

    /// Adds the trie of one node's equations, and reorders `rules`.
    pub(crate) fn add(&mut self, program: &mut Program, rules: &mut [RuleId]) -> Body {
        rules.sort_unstable_by(|&a, &b| {
            let keys = |rule| program.left(rule).iter().map(|&term| self.term_key(term));
            keys(a).cmp(keys(b)).then_with(|| (program.left(a), a).cmp(&(program.left(b), b)))
        });
        let has_variables =
            rules.iter().any(|&rule| program.left(rule).iter().any(|term| term.atom().is_none()));
        let mut root = Branch::new(WILDCARD);
        let mut pending = smallvec::SmallVec::<[_; 8]>::new();
        pending.push((None, 0, &*rules));
        while let Some((index, depth, rules)) = pending.pop() {
            let ending = rules.partition_point(|&rule| program.left(rule).len() == depth);
            let (ending, longer) = rules.split_at(ending);
            let leaf = match ending {
                [] => NO_LEAF,
                _ if has_variables => self.add_candidates(program, ending),
                _ => self.entry(program, ending).0,
            };
            let (first_child, mut mask) = (self.branches.len() as u32, 0);
            let edge = |rule: RuleId| program.left(rule)[depth];
            for group in longer.chunk_by(|&a, &b| edge(a).atom() == edge(b).atom()) {
                let key = self.term_key(edge(group[0]));
                mask |= bit(key);
                pending.push((Some(self.branches.len()), depth + 1, group));
                self.branches.push(Branch::new(key));
            }
            let children = first_child..self.branches.len() as u32;
            let branch = index.map_or(&mut root, |index| &mut self.branches[index]);
            *branch = Branch { key: branch.key, leaf, children, mask };
        }
        if has_variables {
            return Body::WithVariables(root);
        }
        let class = program.lone_node(root.default_entry());
        Body::Literal { root, class }
    }

    fn add_candidates(&mut self, program: &mut Program, rules: &[RuleId]) -> u32 {
        let alike: Vec<_> = rules.chunk_by(|&a, &b| program.left(a) == program.left(b)).collect();
        let candidates = alike
            .into_iter()
            .map(|rules| Candidate {
                rule: rules[rules.len() - 1],
                entry: self.entry(program, rules),
            })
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
        let address = program.next_address();
        program.code.push(Op::Contradiction(known as u32));
        address
    }

    #[inline]
    fn key(&self, atom: Atom) -> Key {
        let rank = self.ranks.get(atom.0 as usize).map_or(RARE, |&rank| rank.into());
        if rank < RARE { rank } else { RARE + atom.0 }
    }

    fn term_key(&self, term: Term) -> Key {
        term.atom().map_or(WILDCARD, |atom| self.key(atom))
    }

    /// The bit that a branch has if it may have a child for `atom`.
    #[inline]
    pub(crate) fn bit(&self, atom: Atom) -> u64 {
        bit(self.key(atom))
    }

    #[inline]
    fn child(&self, branch: &Branch, key: Key) -> Option<(u32, &Branch)> {
        if branch.lacks(bit(key)) {
            return None;
        }
        let place = if key < RARE {
            (branch.mask & (bit(key) - 1)).count_ones()
        } else {
            let children = slice(&self.branches, &branch.children);
            children.binary_search_by_key(&key, |child| child.key).ok()? as u32
        };
        let index = branch.children.start + place;
        Some((index, &self.branches[index as usize]))
    }

    /// The child that variables lead to, which sorts last.
    #[inline]
    fn wildcard(&self, branch: &Branch) -> Option<u32> {
        let last = branch.children.clone().next_back()?;
        (self.branches[last as usize].key == WILDCARD).then_some(last)
    }

    /// The match in a node with no variables.
    #[inline]
    pub(crate) fn match_literal(
        &self,
        root: &Branch,
        paths: &Paths,
        path: PathId,
    ) -> Option<Match> {
        let mut best = Match { entry: Address(root.leaf), extension: path };
        let (mut branch, mut rest) = (root, path);
        while let Some((atom, next)) = paths.split_first(rest)
            && let Some((_, child)) = self.child(branch, self.key(atom))
        {
            (branch, rest) = (child, next);
            if child.leaf != NO_LEAF {
                best = Match { entry: Address(child.leaf), extension: rest };
            }
        }
        (best.entry.0 != NO_LEAF).then_some(best)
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
            let ways = paths.split_first(rest).map(|(atom, next)| {
                (self.child(branch, self.key(atom)), self.wildcard(branch), next)
            });
            let way = match ways {
                Some((Some((index, _)), wildcard, next)) => {
                    search.pending.extend(wildcard.map(|index| (index, next)));
                    Some((index, next))
                }
                Some((None, Some(index), next)) => Some((index, next)),
                Some((None, None, _)) | None => search.pending.pop(),
            };
            let Some((index, next)) = way else { break };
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
        let end =
            path.iter().try_fold(root, |branch, &atom| Some(self.child(branch, self.key(atom))?.1));
        end.is_some_and(|branch| !branch.children.is_empty())
    }

    /// The address of the commonest left side of one atom, in a node with no variables.
    #[inline]
    pub(crate) fn first_entry(&self, root: &Branch) -> Option<Address> {
        slice(&self.branches, &root.children).first().map(|child| Address(child.leaf))
    }

    /// The equation that `path` matches in a node with no variables, unless it is that for `<>`.
    #[inline]
    pub(crate) fn stated(&self, root: &Branch, path: &[Atom]) -> Option<Address> {
        let leaves = path.iter().scan(root, |branch, &atom| {
            *branch = self.child(branch, self.key(atom))?.1;
            Some(branch.leaf)
        });
        leaves.filter(|&leaf| leaf != NO_LEAF).last().map(Address)
    }
}

/// What a query finds at a node.
#[derive(Clone, Debug)]
pub(crate) enum Body {
    Undefined,
    /// `class` is the node `N` of an equation `<> == N`. Following it never leads in a circle.
    Literal {
        root: Branch,
        class: Option<NodeId>,
    },
    WithVariables(Branch),
    Builtin(Builtin),
}

impl Body {
    pub(crate) fn class(&self) -> Option<NodeId> {
        if let Self::Literal { class, .. } = self { *class } else { None }
    }
}
