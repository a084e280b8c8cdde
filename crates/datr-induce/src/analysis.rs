//! What the search starts from: facts with each object's own stems abstracted away.
//!
//! Once `fels _n` and `herr _n` both read `"<root>" _n`, most objects are identical, so the search
//! works on distinct paradigms and never sees the objects themselves.

use compact_str::CompactString;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use crate::units::Unit;

/// A position in [`Analysis::paths`].
pub(crate) type PathId = u32;
/// A position in [`Analysis::values`].
pub(crate) type ValueId = u32;
/// One of a lexeme's stems: `<root>` is grade 0, and any grade that it lacks defaults to that.
pub(crate) type Grade = u8;

/// One element of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Symbol {
    Unit(Unit),
    /// The `|` between variants.
    Bar,
    /// The object's value for a path.
    Path(PathId),
    /// The object's stem of a grade.
    Root(Grade),
    /// A position in the object's [`Member::own`].
    Own(u32),
    /// A position in [`Roots::alternations`].
    Alternation(u32),
}

/// What a paradigm says of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Fact {
    /// Any answer will do.
    Unstated,
    /// There must be no answer.
    Undefined,
    Stated(ValueId),
    /// The value comes about by joining the path's [`Path::parts`].
    Assembled(ValueId),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Path {
    pub(crate) atoms: Vec<CompactString>,
    /// Whether the input has it, rather than the analysis making it up.
    pub(crate) is_given: bool,
    /// Only paths of one family refer to each other.
    pub(crate) family: Option<Family>,
    /// The prefix, stem and ending of a form.
    pub(crate) parts: Vec<Symbol>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Family {
    Forms,
    Prefixes,
    Stems,
    Endings,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Paradigm {
    /// One for each path.
    pub(crate) facts: Vec<Fact>,
    /// A bit for each grade whose stem differs from `<root>`.
    pub(crate) grades: u32,
}

/// An object of a paradigm, with what is its alone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Member {
    /// Its position among the input's nodes or lexemes.
    pub(crate) object: u32,
    pub(crate) own: Vec<Vec<Symbol>>,
    /// Its stems, where the analysis has made up paths for them.
    pub(crate) roots: Vec<(Grade, Vec<Symbol>)>,
}

/// The paths made up for stems, and the alternations that stems share.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roots {
    /// The path of each grade.
    pub(crate) paths: Vec<Vec<CompactString>>,
    /// A bit for each grade that few of the lexemes with several stems have.
    pub(crate) rare: u32,
    /// What a changing part of a stem is in grade 0, and in each grade where it differs.
    pub(crate) alternations: Vec<Vec<(Grade, Vec<Symbol>)>>,
}

/// How far the defaults may reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// As far as the facts allow, as in Barg's paper.
    Maximal,
    /// A path whose first atom the analysis doesn't know has no value, and a left side is shortened
    /// only where that saves a sentence.
    Closed,
    /// Like `Closed`, but `<>` may join a form's parts, since no other forms need keeping out.
    FormsAtRoot,
}

#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    /// In the order in which to write them.
    pub(crate) paths: Vec<Path>,
    pub(crate) values: IndexSet<Vec<Symbol>, FxBuildHasher>,
    pub(crate) paradigms: IndexMap<Paradigm, Vec<Member>, FxBuildHasher>,
    pub(crate) roots: Roots,
    pub(crate) reach: Reach,
}

impl Analysis {
    pub(crate) fn new(paths: Vec<Path>, reach: Reach) -> Self {
        let (values, paradigms) = (IndexSet::default(), IndexMap::default());
        Self { paths, values, paradigms, roots: Roots::default(), reach }
    }

    pub(crate) fn intern(&mut self, value: &[Symbol]) -> ValueId {
        let known = self.values.get_index_of(value);
        known.unwrap_or_else(|| self.values.insert_full(value.to_vec()).0) as ValueId
    }

    /// The value of a fact, if it has one.
    pub(crate) fn value(&self, fact: Fact) -> Option<&[Symbol]> {
        fact.value().map(|id| self.values[id as usize].as_slice())
    }

    /// The sentences that state stems and their alternations.
    pub(crate) fn root_sentences(&self) -> usize {
        let stems = self.paradigms.values().flatten().map(|member| member.roots.len());
        stems.chain(self.roots.alternations.iter().map(Vec::len)).sum()
    }

    /// Puts the commonest paradigms first. Ties go by content, not by who the members are, so that
    /// a new member seldom changes the order.
    pub(crate) fn sort(&mut self) {
        let values = &self.values;
        let content = |fact: &Fact| fact.value().map(|id| &values[id as usize]);
        self.paradigms.sort_by(|a, a_members, b, b_members| {
            (steady_weight(b_members.len()).cmp(&steady_weight(a_members.len())))
                .then_with(|| a.facts.iter().map(content).cmp(b.facts.iter().map(content)))
                .then_with(|| a.cmp(b))
        });
    }
}

impl Symbol {
    pub(crate) fn alternation(self) -> Option<usize> {
        if let Self::Alternation(index) = self { Some(index as usize) } else { None }
    }

    pub(crate) fn unit(self) -> Option<Unit> {
        if let Self::Unit(unit) = self { Some(unit) } else { None }
    }
}

impl Member {
    /// Takes a value as the member's own, and gives the symbol that stands for it.
    pub(crate) fn keep(&mut self, value: Vec<Symbol>) -> Symbol {
        self.own.push(value);
        Symbol::Own(self.own.len() as u32 - 1)
    }
}

impl Fact {
    pub(crate) fn value(self) -> Option<ValueId> {
        match self {
            Self::Stated(value) | Self::Assembled(value) => Some(value),
            Self::Unstated | Self::Undefined => None,
        }
    }
}

/// A count, rounded so coarsely that one more lexeme seldom changes any decision.
pub(crate) fn steady_weight(count: usize) -> u32 {
    match count {
        0..=1 => count as u32,
        2..=11 => 3,
        _ => 1 << ((count / 3).ilog(4) * 2 + 2).min(16),
    }
}
