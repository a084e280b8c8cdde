//! Variables and their ranges.

use std::sync::OnceLock;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::interner::Interner;
use crate::{Atom, AtomPath};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct VariableId(u32);

/// The variables of a theory. Ranges are known only after [`Variables::resolve`], because a
/// declaration holds for the whole theory wherever it stands.
#[derive(Clone, Debug, Default)]
pub(crate) struct Variables {
    names: Interner,
    declarations: Vec<Vec<Declaration>>,
    ranges: Vec<AtomSet>,
    /// For each variable, those whose ranges are strictly wider; found when first needed.
    wider: Vec<OnceLock<Vec<VariableId>>>,
}

/// One `#vars`. `included` is `None` for any atom.
#[derive(Clone, Debug, Default)]
pub(crate) struct Declaration {
    pub(crate) included: Option<Vec<Term>>,
    pub(crate) excluded: Vec<Term>,
}

impl Variables {
    pub(crate) fn intern(&mut self, name: &str) -> VariableId {
        let id = self.names.intern(name);
        self.declarations.resize_with(self.names.len() as usize, Vec::new);
        VariableId(id)
    }

    pub(crate) fn name(&self, variable: VariableId) -> &str {
        self.names.text(variable.0)
    }

    pub(crate) fn declare(&mut self, variable: VariableId, declaration: Declaration) {
        if !self.name(variable).starts_with("$$") {
            self.declarations[variable.0 as usize].push(declaration);
        }
    }

    /// Works out each range after those that it names. A range that names itself adds nothing.
    pub(crate) fn resolve(&mut self) {
        let count = self.declarations.len();
        self.ranges = vec![AtomSet::default(); count];
        self.wider = vec![OnceLock::new(); count];
        let mut is_started = vec![false; count];
        let mut pending: Vec<_> = (0..count).rev().map(|variable| (variable, false)).collect();
        while let Some((variable, is_ready)) = pending.pop() {
            if is_ready {
                self.ranges[variable] = self.declared_range(variable);
            } else if !std::mem::replace(&mut is_started[variable], true) {
                pending.push((variable, true));
                for Declaration { included, excluded } in &self.declarations[variable] {
                    for term in included.iter().flatten().chain(excluded) {
                        if let Term::Variable(named) = term {
                            pending.push((named.0 as usize, false));
                        }
                    }
                }
            }
        }
    }

    /// Works out the ranges again, if a variable has been met since.
    pub(crate) fn resolve_new(&mut self) {
        if self.ranges.len() < self.declarations.len() {
            self.resolve();
        }
    }

    fn declared_range(&self, variable: usize) -> AtomSet {
        let declarations = &self.declarations[variable];
        let start = if declarations.is_empty() { AtomSet::any() } else { AtomSet::default() };
        declarations.iter().fold(start, |range, Declaration { included, excluded }| {
            let included = included.as_ref().map_or_else(AtomSet::any, |terms| self.union(terms));
            range.union(&included.complement().union(&self.union(excluded)).complement())
        })
    }

    fn union(&self, terms: &[Term]) -> AtomSet {
        terms.iter().fold(AtomSet::default(), |set, &term| match term {
            Term::Atom(atom) => set.with(atom),
            Term::Variable(variable) => set.union(self.range(variable)),
        })
    }

    #[inline]
    pub(crate) fn range(&self, variable: VariableId) -> &AtomSet {
        &self.ranges[variable.0 as usize]
    }

    /// Whether the range of `wide` holds all that of `narrow` does, and more.
    pub(crate) fn is_narrower(&self, narrow: VariableId, wide: VariableId) -> bool {
        let wider = self.wider[narrow.0 as usize].get_or_init(|| {
            let range = self.range(narrow);
            let all = (0..self.names.len()).map(VariableId);
            all.filter(|&other| range.is_within(self.range(other)) && range != self.range(other))
                .collect()
        });
        wider.binary_search(&wide).is_ok()
    }

    /// Every path that `pattern` matches, or `None` if there are more than `limit`.
    pub(crate) fn expand(&self, pattern: &[Term], limit: usize) -> Option<Vec<AtomPath>> {
        let mut paths = vec![AtomPath::new()];
        for (position, &term) in pattern.iter().enumerate() {
            match term {
                Term::Atom(atom) => paths.iter_mut().for_each(|path| path.push(atom)),
                Term::Variable(variable) => {
                    if let Some(first) = pattern[..position].iter().position(|&t| t == term) {
                        paths.iter_mut().for_each(|path| path.push(path[first]));
                        continue;
                    }
                    let range = self.range(variable);
                    if range.is_complement || paths.len().saturating_mul(range.atoms.len()) > limit
                    {
                        return None;
                    }
                    let longer = |path: AtomPath| {
                        range
                            .atoms
                            .iter()
                            .map(move |&atom| path.iter().copied().chain([atom]).collect())
                    };
                    paths = paths.into_iter().flat_map(longer).collect();
                }
            }
        }
        Some(paths)
    }
}

/// A finite set of atoms in the order declared, or all atoms but such a set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct AtomSet {
    atoms: IndexSet<Atom, FxBuildHasher>,
    /// A bit for each of them that is among the theory's first atoms, as tags and letters mostly are.
    early: u128,
    is_complement: bool,
}

impl AtomSet {
    fn any() -> Self {
        Self::default().complement()
    }

    #[inline]
    pub(crate) fn contains(&self, atom: Atom) -> bool {
        let is_listed = match self.early.checked_shr(atom.0) {
            Some(bits) => bits & 1 == 1,
            None => self.atoms.contains(&atom),
        };
        is_listed != self.is_complement
    }

    /// The members, or `None` if there is no end to them.
    pub(crate) fn members(&self) -> Option<impl Iterator<Item = Atom>> {
        (!self.is_complement).then(|| self.atoms.iter().copied())
    }

    fn complement(self) -> Self {
        Self { is_complement: !self.is_complement, ..self }
    }

    fn with(mut self, atom: Atom) -> Self {
        if self.is_complement {
            self.atoms.swap_remove(&atom);
        } else {
            self.atoms.insert(atom);
        }
        self.early ^= if self.contains(atom) { 0 } else { bit(atom) };
        self
    }

    fn union(mut self, other: &Self) -> Self {
        match (self.is_complement, other.is_complement) {
            (false, false) => self.atoms.extend(&other.atoms),
            (true, _) => self.atoms.retain(|&atom| !other.contains(atom)),
            (false, true) => return other.clone().union(&self),
        }
        self.early = self.atoms.iter().fold(0, |bits, &atom| bits | bit(atom));
        self
    }

    fn is_within(&self, other: &Self) -> bool {
        if self.is_complement {
            other.is_complement && other.atoms.is_subset(&self.atoms)
        } else {
            self.atoms.iter().all(|&atom| other.contains(atom))
        }
    }
}

fn bit(atom: Atom) -> u128 {
    1_u128.checked_shl(atom.0).unwrap_or(0)
}

/// An element of a left side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Term {
    Atom(Atom),
    Variable(VariableId),
}

impl Term {
    pub(crate) fn atom(self) -> Option<Atom> {
        match self {
            Self::Atom(atom) => Some(atom),
            Self::Variable(_) => None,
        }
    }
}
