//! The transformation rules. A move applies one of them wherever it holds.

use std::sync::Arc;

use super::{Hypothesis, Search};
use crate::Rule;
use crate::classes::{Classes, Outcome, Threshold};
use crate::corpus::{Corpus, Gaps};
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

impl<'a> Hypothesis<'a> {
    /// The slots, cut in the same way for other classes.
    pub(super) fn template_for(&self, corpus: &Corpus<'a>, classes: &Classes<'a>) -> Template<'a> {
        self.moves
            .iter()
            .fold(Template::default(), |template, it| it.reshape(corpus, classes, template))
    }
}

impl Move {
    fn reshape<'a>(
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

impl<'a> Search<'_, 'a> {
    /// The moves that `hypothesis` has not yet had.
    pub(super) fn moves(&self, hypothesis: &Hypothesis<'a>) -> Vec<Move> {
        let Hypothesis { template, classes, .. } = hypothesis;
        let mut moves = vec![Move::Nest, Move::Borrow, Move::Refer, Move::AddSuperclasses];
        if template.is_empty() {
            moves.extend([Move::AddTop, Move::Segment]);
        } else {
            moves.push(Move::Reorder);
        }
        // These lengthen a description, or save a sentence at the cost of sense.
        if !self.aims_at_length {
            moves.extend([Move::GroupAll, Move::UseExemplars, Move::LocalPaths, Move::NodePaths]);
        }
        let is_compatible = |&index: &usize| {
            let all = || classes.conditions.iter().chain(&self.conditions[index]);
            let is_conditional = |cell| all().any(|(&other, _)| Outcome::Cell(other) == cell);
            self.conditions[index].keys().all(|cell| !classes.conditions.contains_key(cell))
                && !all().flat_map(|(_, it)| it.outcomes.values()).any(|&it| is_conditional(it))
        };
        moves.extend((0..self.conditions.len()).filter(is_compatible).map(Move::Condition));
        moves.retain(|it| !hypothesis.moves.contains(it));
        moves.extend(template.promising_cuts(self.corpus, classes.main).into_iter().map(Move::Cut));
        moves
    }

    /// `hypothesis` after `next`, not yet measured.
    pub(super) fn apply(&self, hypothesis: &Hypothesis<'a>, next: &Move) -> Hypothesis<'a> {
        let mut new = hypothesis.clone();
        new.moves.push(next.clone());
        match next {
            Move::AddTop => new.design.has_top = true,
            Move::AddSuperclasses => new.design.has_superclasses = true,
            Move::Nest => new.design.nests = true,
            Move::Borrow => new.design.borrows = true,
            Move::Refer => new.design.refers = true,
            Move::Segment | Move::Reorder | Move::Cut(_) => {
                new.template = Arc::new(next.reshape(
                    self.corpus,
                    &new.classes,
                    Template::clone(&new.template),
                ));
            }
            Move::GroupAll | Move::Condition(_) => {
                new.design.prefers_nodes |= *next == Move::GroupAll;
                new.design.has_superclasses |= new.design.prefers_nodes;
                let threshold =
                    if new.design.prefers_nodes { Threshold::Shared } else { Threshold::Pays };
                let conditions = new.moves.iter().filter_map(|it| {
                    if let Move::Condition(index) = it { Some(*index) } else { None }
                });
                new.classes = self.classes(conditions.collect(), threshold);
                new.template = Arc::new(new.template_for(self.corpus, &new.classes));
            }
            Move::UseExemplars | Move::LocalPaths | Move::NodePaths => {}
        }
        new
    }

    /// The moves that every derivation starts with. A table's forms must be put together from
    /// slots, as only that keeps defaults to its cells.
    pub(super) fn first_moves(&self) -> &'static [Move] {
        if self.corpus.gaps == Gaps::Open { &[] } else { &[Move::Segment] }
    }

    pub(super) fn describe(&self, step: &Move) -> Rule {
        let features = &self.corpus.features;
        match step {
            Move::GroupAll => Rule::GroupAll,
            Move::AddTop => Rule::AddTop,
            Move::AddSuperclasses => Rule::AddSuperclasses,
            Move::Nest => Rule::Nest,
            Move::Borrow => Rule::Borrow,
            Move::Refer => Rule::Refer,
            Move::Segment => Rule::Segment,
            Move::Reorder => Rule::Reorder,
            Move::Cut(cut) => {
                Rule::CutSlot(cut.features.iter().map(|&it| features.describe(it)).collect())
            }
            Move::Condition(index) => {
                let attribute = self.conditions[*index]
                    .values()
                    .flat_map(|it| &self.corpus.cells[it.attribute]);
                Rule::Condition(attribute.take(1).map(|&tag| features.text(tag)).collect())
            }
            Move::UseExemplars => Rule::UseExemplars,
            Move::LocalPaths => Rule::LocalPaths,
            Move::NodePaths => Rule::NodePaths,
        }
    }
}
