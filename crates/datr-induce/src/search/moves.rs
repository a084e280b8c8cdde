//! The transformation rules. A move applies one of them wherever it holds.

use crate::classes::Classes;
use crate::corpus::Corpus;
use crate::slots::{Cut, Template};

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
    pub(super) fn reshape<'a>(
        &self,
        corpus: &Corpus<'a>,
        classes: &Classes<'a>,
        template: Template<'a>,
    ) -> Template<'a> {
        if *self == Self::Segment {
            let template = Template::new(corpus, &classes.all);
            // A slot is ordered when it is cut out, and given ones are cut out here.
            if corpus.positions.is_some() { template.reordered(corpus, classes) } else { template }
        } else if *self == Self::Reorder {
            template.reordered(corpus, classes)
        } else if let Self::Cut(cut) = self {
            template.cut(corpus, classes, cut)
        } else {
            template
        }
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
