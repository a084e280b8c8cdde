//! Why a query has no value.

use std::fmt;

/// Why a query has no value. [`Evaluator::diagnose`](crate::Evaluator::diagnose) says where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum NoValue {
    /// No left side is a prefix of the path.
    #[error("no equation matches the path")]
    NoMatch,
    /// A node has no equations.
    #[error("a node is not defined")]
    UndefinedNode,
    /// A library node cannot take its path, as with `First:<>`.
    #[error("a library node has no value for its path")]
    BadArguments,
    /// The left side that matches has two different right sides.
    #[error("two equations contradict each other")]
    Contradiction,
    /// A variable on a right side is not on the left.
    #[error("a variable is not bound")]
    UnboundVariable,
    /// A library node such as `System` was reached.
    #[error("a library node with side effects is not offered")]
    SideEffect,
    /// Evaluation would never end.
    #[error("the inheritance loops")]
    Loop,
    /// Evaluation grew too large.
    #[error("evaluation {0}")]
    Limit(Limit),
}

impl NoValue {
    /// Whether the theory is at fault, and does not merely leave the path without a value.
    pub fn is_fault(self) -> bool {
        !matches!(self, Self::NoMatch | Self::UndefinedNode | Self::BadArguments)
    }
}

/// A bound on one query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Limit {
    /// On the descriptors evaluated.
    Steps,
    /// On the right sides and paths that wait for a value.
    Depth,
    /// On the atoms in the value and the paths together.
    Atoms,
}

impl Limit {
    /// The most that is allowed.
    pub const fn size(self) -> usize {
        match self {
            Self::Steps => 50_000_000,
            Self::Depth => 4_000_000,
            Self::Atoms => 10_000_000,
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let millions = self.size() / 1_000_000;
        match self {
            Self::Steps => write!(formatter, "takes more than {millions} million steps"),
            Self::Depth => write!(formatter, "nests more than {millions} million deep"),
            Self::Atoms => write!(formatter, "grows past {millions} million atoms"),
        }
    }
}
