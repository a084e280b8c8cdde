//! Nodes and their sentences, before they have names.

use smallvec::SmallVec;

use super::paths::{PathId, Paths};
use crate::classes::{Alternant, Pattern};
use crate::cost::{self, Cost};
use crate::features::{Key, Tag};
use crate::id::id;

id! {
    /// A position among a grammar's nodes. A node inherits only from earlier ones.
    NodeId
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Node<'a> {
    /// What `<>` inherits from.
    pub(crate) parent: Option<NodeId>,
    /// The others, by left side.
    pub(crate) sentences: Vec<Sentence<'a>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Sentence<'a> {
    pub(crate) left: Key,
    pub(crate) right: Right<'a>,
    /// Whether it holds for its left side alone, and leaves the longer cells without a value.
    pub(crate) is_closed: bool,
}

/// A right side. Of two that cost the same, the earlier kind is chosen.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Right<'a> {
    /// The node's parent.
    Parent,
    /// `UNDEF`, which is also what a path gets when no sentence covers it.
    Undefined,
    /// The slots, joined. Only the top class says so, and for all cells at once.
    Template,
    /// An affix, or a stem that is spelt out.
    Text(&'a str),
    /// `"<root>"`, or another stem alternant.
    Stem(Alternant),
    /// A whole form, or its variants.
    Forms(Pattern<'a>),
    /// Another node.
    Node(NodeId),
    /// `"<q>"`: a rule of referral.
    Referral(PathId),
    /// The like for all paths that share `depth` atoms with `source`, taking the rest along:
    /// `<pl> == "<sg>"`.
    Parallel { depth: usize, source: PathId, target: PathId },
    /// The condition on this very path.
    Conditional(PathId),
    /// `<q>` or `N:<q>`, for the left side of a sentence that has the same right side.
    Local(Option<NodeId>, Key),
}

/// The right sides that would be correct for a path, or for all that start like it.
#[derive(Clone, Debug)]
pub(crate) struct Requirement<'a> {
    pub(crate) path: PathId,
    /// How many of the path's atoms it is about.
    pub(crate) depth: usize,
    pub(crate) rights: SmallVec<[Right<'a>; 1]>,
    /// What it would cost others to have it unmet.
    pub(crate) penalty: Cost,
}

impl Requirement<'_> {
    /// The penalty of a requirement that must be met.
    pub(crate) const STRICT: Cost = 1 << 32;
}

impl Right<'_> {
    pub(crate) fn cost(&self) -> Cost {
        match self {
            Self::Parent | Self::Node(_) | Self::Undefined | Self::Template => cost::NODE,
            Self::Text(text) => cost::letters(text),
            Self::Stem(_) | Self::Referral(_) | Self::Parallel { .. } | Self::Local(None, _) => {
                cost::REFERENCE
            }
            Self::Forms(pattern) => pattern
                .iter()
                .map(|it| it.cost() + it.alternant.map_or(0, |_| cost::REFERENCE))
                .sum(),
            Self::Conditional(_) | Self::Local(Some(_), _) => cost::NODE + cost::REFERENCE,
        }
    }

    /// Whether it gives its value without asking for another path but a stem's.
    pub(crate) fn is_literal(&self) -> bool {
        matches!(self, Self::Text(_) | Self::Stem(_) | Self::Forms(_))
    }

    /// The path to which it refers `path`, if it is a referral.
    #[inline]
    pub(crate) fn target(&self, paths: &Paths, path: PathId) -> Option<PathId> {
        if let Right::Parallel { depth, target, .. } = *self {
            paths.transposed(path, depth, target)
        } else if let Right::Referral(target) = *self {
            Some(target)
        } else {
            None
        }
    }

    pub(crate) fn node(&self) -> Option<NodeId> {
        if let Self::Node(node) | Self::Local(Some(node), _) = self { Some(*node) } else { None }
    }
}

impl<'a> Sentence<'a> {
    pub(crate) fn new(left: &[Tag], right: Right<'a>) -> Self {
        Self { left: left.into(), right, is_closed: false }
    }

    pub(crate) fn cost(&self) -> Cost {
        cost::SENTENCE + self.right.cost() + if self.is_closed { cost::NODE } else { 0 }
    }
}

impl<'a> Node<'a> {
    pub(crate) fn cost(&self) -> Cost {
        let link = self.parent.map_or(0, |_| cost::SENTENCE + cost::NODE);
        link + self.sentences.iter().map(Sentence::cost).sum::<Cost>()
    }

    /// The nodes that it names.
    pub(crate) fn donors(&self) -> impl Iterator<Item = NodeId> {
        self.parent.into_iter().chain(self.lenders())
    }

    pub(crate) fn states(&self, sentence: &Sentence<'a>) -> bool {
        self.sentences.binary_search(sentence).is_ok()
    }

    /// Those that it names for a path other than `<>`.
    pub(crate) fn lenders(&self) -> impl Iterator<Item = NodeId> {
        self.sentences.iter().filter_map(|it| it.right.node())
    }
}
