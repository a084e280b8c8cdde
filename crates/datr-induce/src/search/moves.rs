//! The transformation rules. A move applies one of them wherever it holds.

use crate::slots::{Cut, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Move {
    GroupAll,
    AddTop,
    AddSuperclasses,
    Nest,
    Borrow,
    Refer,
    Segment,
    Reorder,
    Cut(Cut),
    /// A position among the search's conditions.
    Condition(usize),
    UseExemplars,
    LocalPaths,
    NodePaths,
}

impl Move {
    /// Whether it may change the classes, or their slots at `position`.
    pub(super) fn bears_on(&self, position: Position) -> bool {
        matches!(self, Self::Segment | Self::Reorder | Self::GroupAll | Self::Condition(_))
            || matches!(self, Self::Cut(cut) if cut.position == position)
    }

    /// Whether it only rewrites the finished theory, so that no other move can follow it.
    pub(super) fn is_final(&self) -> bool {
        matches!(self, Self::UseExemplars | Self::LocalPaths | Self::NodePaths)
    }

    /// Whether it changes only the sentences that it shortens, so that it needs no margin.
    pub(super) fn is_local(&self) -> bool {
        matches!(self, Self::Nest | Self::Borrow | Self::Refer)
    }

    /// Whether it is one of the rules for hierarchies that Barg applies for as long as any holds,
    /// though it may make a hypothesis less promising for a while.
    pub(super) fn is_bargs(&self) -> bool {
        matches!(self, Self::GroupAll | Self::AddSuperclasses | Self::Nest | Self::Borrow)
            || self.is_final()
    }
}
