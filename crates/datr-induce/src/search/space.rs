//! The search space: which moves are open to a hypothesis, and where each leads.

use std::sync::Arc;

use super::hypothesis::Hypothesis;
use super::memo::Memo;
use super::moves::Move;
use crate::Rule;
use crate::classes::{Classes, Conditions, Outcome, Paradigm, Threshold, attributes, paradigms};
use crate::corpus::{Corpus, Gaps};
use crate::slots::{Cut, Layout, Position, Slot, Template};

pub(super) struct Search<'s, 'a> {
    pub(super) corpus: &'s Corpus<'a>,
    /// The paradigms, whatever their attributes.
    pub(super) paradigms: Arc<[Paradigm<'a>]>,
    pub(super) conditions: Vec<Conditions<'a>>,
    /// The slots to start from, if their number is given and not sought.
    pub(super) layout: Option<&'s Layout<'a>>,
    /// Whether description length is the only criterion.
    pub(super) aims_at_length: bool,
    /// Whether each hypothesis is measured with all its lexemes placed. If not, only its main
    /// classes count, with an estimate for the rest, so that no rare word sways a move.
    pub(super) measures_whole: bool,
    /// The classes found under some conditions and a threshold.
    pub(super) grouped: Memo<(Vec<usize>, Threshold), Arc<Classes<'a>>>,
    /// The slots on one side of the stem, after the moves that bear on them.
    pub(super) cut: Memo<Vec<Move>, Vec<Slot<'a>>>,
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
        if self.layout.is_none() {
            moves.extend(template.cuts(self.corpus).into_iter().map(Move::Cut));
        }
        moves
    }

    /// `hypothesis` after `next`, not yet measured.
    pub(super) fn apply(&self, hypothesis: &Hypothesis<'a>, next: &Move) -> Hypothesis<'a> {
        let Hypothesis { template, classes, .. } = hypothesis;
        let reordered = |it: Template<'a>| it.reordered(self.corpus, &classes.all[..classes.main]);
        let mut new = hypothesis.clone();
        new.moves.push(next.clone());
        match next {
            Move::AddTop => new.design.has_top = true,
            Move::AddSuperclasses => new.design.has_superclasses = true,
            Move::Nest => new.design.nests = true,
            Move::Borrow => new.design.borrows = true,
            Move::Refer => new.design.refers = true,
            Move::Segment => {
                let template = match self.layout {
                    Some(layout) => layout.recut(self.corpus, classes, hypothesis.effort),
                    None => Template::new(self.corpus, &classes.all),
                };
                // A slot is ordered when it is cut out, and given ones are cut out here.
                let is_cut = self.corpus.positions.is_some();
                new.template = if is_cut { reordered(template) } else { template }.into();
            }
            Move::Reorder => new.template = reordered(Template::clone(template)).into(),
            &Move::Cut(cut) => {
                let history = new.moves.iter().filter(|it| it.bears_on(cut.position)).cloned();
                let slots = self.cut.get(history.collect(), || {
                    Template::clone(template).cut(
                        (self.corpus, classes),
                        cut.position,
                        hypothesis.effort,
                    )
                });
                new.template = template.with(cut.position, slots).into();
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
                new.template = Arc::new(hypothesis.template_for(self.corpus, &new.classes));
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
            Move::Cut(Cut { position: Position::Prefix, count }) => Rule::CutPrefixes(*count),
            Move::Cut(Cut { count, .. }) => Rule::CutSuffixes(*count),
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

    /// The classes under the conditions at `indices`.
    pub(super) fn classes(
        &self,
        mut indices: Vec<usize>,
        threshold: Threshold,
    ) -> Arc<Classes<'a>> {
        indices.sort_unstable();
        self.grouped.get((indices.clone(), threshold), || {
            let conditions: Conditions =
                indices.iter().flat_map(|&index| self.conditions[index].clone()).collect();
            let paradigms = match attributes(&conditions)[..] {
                [] => self.paradigms.clone(),
                ref attributes => paradigms(self.corpus, attributes).into(),
            };
            let has_conditions = !self.conditions.is_empty();
            Classes::common((self.corpus, paradigms), (conditions, threshold), has_conditions)
                .into()
        })
    }
}
