//! A form with its stem taken out, which is what the members of a class have in common.

use smallvec::{SmallVec, smallvec};

use crate::cost::{self, Cost};
use crate::notation::without_affixes;
use crate::slots::Position;
use crate::sounds::split_prefix;

/// A stem alternant, by number. The root comes first, and stands for any that a lexeme lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Alternant(usize);

impl Alternant {
    pub(crate) const ROOT: Self = Self(0);

    #[inline]
    pub(crate) fn new(index: usize) -> Self {
        Self(index)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0
    }
}

/// The most stems that one lexeme has. Any form that would need another is stated whole.
pub(crate) const MOST_ALTERNANTS: usize = 32;

/// A lexeme's stem alternants, as far as they differ from the root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stems<'a>(pub(crate) SmallVec<[&'a str; 3]>);

/// What stands round a stem. Without a stem, the prefix is the whole form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Affixes<'a> {
    pub(crate) prefix: &'a str,
    pub(crate) suffix: &'a str,
    pub(crate) alternant: Option<Alternant>,
}

/// The affixes of each variant in a cell, sorted.
pub(crate) type Pattern<'a> = SmallVec<[Affixes<'a>; 1]>;

impl<'a> Stems<'a> {
    pub(crate) fn of_root(root: &'a str) -> Self {
        Self(smallvec![root])
    }

    pub(crate) fn root(&self) -> &'a str {
        self.0[0]
    }

    #[inline]
    pub(crate) fn get(&self, alternant: Alternant) -> &'a str {
        self.0.get(alternant.0).unwrap_or(&self.0[0])
    }

    pub(crate) fn set(&mut self, alternant: Alternant, stem: &'a str) {
        let root = self.root();
        self.0.resize(self.0.len().max(alternant.0 + 1), root);
        self.0[alternant.0] = stem;
    }

    #[inline]
    pub(crate) fn alternants(&self) -> impl DoubleEndedIterator<Item = Alternant> + use<> {
        (0..self.0.len()).map(Alternant)
    }

    /// The stems that must be stated beside the root.
    pub(crate) fn others(&self) -> impl Iterator<Item = (Alternant, &'a str)> {
        self.alternants().zip(self.0.iter().copied()).filter(|(_, stem)| *stem != self.root())
    }

    pub(crate) fn has_others(&self) -> bool {
        self.others().next().is_some()
    }

    /// The cost of the root's letters, and of a sentence for each different stem beside it.
    pub(crate) fn cost(&self) -> Cost {
        let different = self.others().filter(|(it, stem)| !self.0[..it.0].contains(stem));
        cost::letters(self.root())
            + different.map(|(_, stem)| cost::stem(self.root(), stem)).sum::<Cost>()
    }

    /// Whether `pattern` gives just `variants` with these stems.
    #[inline]
    pub(crate) fn give(&self, pattern: &[Affixes], variants: &[&str]) -> bool {
        let gives = |affixes: &Affixes, form: &str| {
            let stem = without_affixes(form, affixes.prefix, affixes.suffix);
            stem == Some(affixes.alternant.map_or("", |alternant| self.get(alternant)))
        };
        pattern.len() == variants.len()
            && variants.iter().all(|form| pattern.iter().any(|affixes| gives(affixes, form)))
    }
}

impl<'a> Affixes<'a> {
    pub(crate) fn whole(form: &'a str) -> Self {
        Self { prefix: form, suffix: "", alternant: None }
    }

    /// The affixes and the alternant, if `pattern` has one variant and that has a stem.
    #[inline]
    pub(crate) fn of(pattern: &[Self]) -> Option<(Self, Alternant)> {
        if let [affixes] = pattern { Some((*affixes, affixes.alternant?)) } else { None }
    }

    /// What it has in the slots at `position`, other than the stem's.
    #[inline]
    pub(crate) fn at(&self, position: Position) -> Option<&'a str> {
        match position {
            Position::Prefix => Some(split_prefix(self.prefix).0),
            Position::Pattern => Some(split_prefix(self.prefix).1),
            Position::Stem => None,
            Position::Suffix => Some(self.suffix),
        }
    }

    /// Whether it has a prefix, beside any pattern.
    pub(crate) fn has_prefix(&self) -> bool {
        !split_prefix(self.prefix).0.is_empty()
    }

    pub(crate) fn cost(&self) -> Cost {
        cost::letters(self.prefix) + cost::letters(self.suffix)
    }
}
