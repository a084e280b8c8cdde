//! Arranging the classes in a hierarchy.
//!
//! The main classes shape it: they get any superclasses, and vote on the defaults above them. The
//! others are then placed in it one by one, each changing nothing that came before.

use std::cmp::Reverse;

use super::design::Design;
use super::requirements::{self};
use super::{Donors, Grammar, NodeId, Requirement, Right, Sentence};
use crate::classes::{Classes, MOST_COMPARED};
use crate::corpus::Corpus;
use crate::cost::{self, Cost};
use crate::slots::{Position, Template};

/// How many of the nearest nodes are tried as the parent of a class.
const MOST_PARENTS: usize = 3;

/// A node to be.
#[derive(Clone, Default)]
pub(super) struct Plan<'a> {
    pub(super) requirements: Vec<Requirement<'a>>,
    /// A position among the plans, if the parent is settled.
    pub(super) parent: Option<usize>,
}

impl<'a> Grammar<'a> {
    /// The grammar of the first `count` classes, which are at least the main ones.
    pub(crate) fn new(
        corpus: &Corpus<'a>,
        classes: &Classes<'a>,
        template: &Template<'a>,
        design: Design,
        count: usize,
    ) -> Self {
        let mut grammar =
            Self::empty(corpus, template, design, requirements::citation_cell(corpus));
        let of_classes = requirements::of_classes((corpus, classes, template), &grammar, count);
        let has_top = design.has_top || !template.is_empty();
        let mut plans: Vec<Plan> = of_classes
            .into_iter()
            .map(|requirements| Plan { requirements, parent: None })
            .collect();
        if design.has_superclasses {
            grammar.add_superclasses(&mut plans, classes.main);
        }
        if has_top {
            let requirements = requirements::of_top(&grammar, template, &classes.stem_space);
            insert_first(&mut plans, Plan { requirements, parent: None });
        }
        let first_class = plans.len() - count;
        let main = first_class + classes.main;

        // Defaults depend on who the heirs are, and parents on the defaults, so each is found twice.
        let unsettled = plans[..main].to_vec();
        let mut trial = unsettled.clone();
        trial
            .iter_mut()
            .skip(1)
            .filter(|_| has_top)
            .for_each(|plan| plan.parent = plan.parent.or(Some(0)));
        // At first a default must serve most classes, or the top would take the place of a family.
        grammar.choose_defaults(&mut trial, template, has_top, design.nests);
        if design.nests {
            trial.iter_mut().zip(&unsettled).for_each(|(trial, plan)| trial.parent = plan.parent);
            let parents = grammar.realise(&trial, template, (has_top, first_class, main)).1;
            trial = unsettled;
            trial.iter_mut().zip(parents).for_each(|(plan, parent)| plan.parent = parent);
            grammar.choose_defaults(&mut trial, template, has_top, false);
        }
        plans.splice(..main, trial);
        grammar.of_class = grammar
            .realise(&plans, template, (has_top, first_class, main))
            .0
            .split_off(first_class);
        grammar
    }

    /// Makes the nodes afresh. Gives the node of each plan, and the plan of its parent.
    fn realise(
        &mut self,
        plans: &[Plan<'a>],
        template: &Template,
        (has_top, first_class, main): (bool, usize, usize),
    ) -> (Vec<Option<NodeId>>, Vec<Option<usize>>) {
        (self.nodes, self.answers, self.cost) = (Vec::new(), Vec::new(), 0);
        let (mut nodes, mut parents) = (Vec::<Option<NodeId>>::new(), Vec::new());
        for (index, plan) in plans.iter().enumerate() {
            let is_top = has_top && index == 0;
            let is_free = plan.parent.is_none()
                && index >= first_class
                && (self.design.nests || index >= main);
            let usual =
                plan.parent.or((has_top && !is_top).then_some(0)).and_then(|parent| nodes[parent]);
            let nearest = self
                .nearest(&plan.requirements)
                .filter(|_| is_free)
                .filter(|&it| Some(it) != usual);
            let derive = |parent: Option<NodeId>| {
                let (node, cost) = self.derive(
                    &plan.requirements,
                    parent,
                    Donors { classes: self.design.borrows || index >= main, inventory: None },
                );
                let awkward = node
                    .sentences
                    .iter()
                    .map(|it| self.awkwardness(template, parent, it))
                    .sum::<Cost>();
                (node, cost + awkward + cost::LEVEL * self.depth(parent))
            };
            let candidates = [usual].into_iter().chain(nearest.map(Some)).map(derive);
            let (mut node, cost) = candidates.min_by_key(|(_, cost)| *cost).unwrap_or_default();
            parents.push(
                node.parent.and_then(|parent| nodes.iter().position(|&it| it == Some(parent))),
            );
            if is_top {
                self.add_slot_defaults(&mut node, template);
            }
            let is_kept = node.parent.is_some() && self.design.prefers_nodes
                || is_top && !template.is_empty();
            if node.sentences.is_empty() && !is_kept {
                self.cost += cost - node.cost() - cost::LEVEL * self.depth(node.parent);
                nodes.push(node.parent);
            } else {
                self.cost += cost + cost::NODE;
                nodes.push(Some(self.push(node, is_top.then_some(template))));
            }
        }
        (nodes, parents)
    }

    /// What `sentence` costs beyond its symbols: if it overrides an affix or a form of `parent`, or
    /// takes all endings from a class that might then as well be the parent.
    fn awkwardness(
        &self,
        template: &Template,
        parent: Option<NodeId>,
        sentence: &Sentence,
    ) -> Cost {
        let inherited = self.answer(parent, self.paths.under(&sentence.left).start);
        let suffixes = template.at(Position::Suffix);
        if sentence.right.node().is_some()
            && suffixes.len() == 1
            && sentence.left[..] == [self.paths.slot_atom(suffixes.start)]
        {
            2 * cost::SENTENCE
        } else if matches!(inherited, Right::Text(text) if !text.is_empty())
            || matches!(inherited, Right::Forms(_))
        {
            cost::OVERRIDE
        } else {
            0
        }
    }

    /// The nodes that meet most of `requirements`.
    fn nearest(&self, requirements: &[Requirement<'a>]) -> impl Iterator<Item = NodeId> + use<> {
        let met = |node| {
            requirements
                .iter()
                .filter(|it| it.rights.contains(self.answer(Some(node), it.path)))
                .count()
        };
        let mut ranked: Vec<_> = NodeId::below(self.nodes.len().min(MOST_COMPARED))
            .map(|node| (Reverse(met(node)), node))
            .collect();
        ranked.sort_unstable();
        ranked.into_iter().take(MOST_PARENTS).map(|(_, node)| node)
    }
}

pub(super) fn insert_first<'a>(plans: &mut Vec<Plan<'a>>, plan: Plan<'a>) {
    plans.iter_mut().flat_map(|plan| &mut plan.parent).for_each(|parent| *parent += 1);
    plans.insert(0, plan);
}
