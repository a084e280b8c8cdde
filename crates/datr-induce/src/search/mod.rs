//! The beam search over hypotheses.
//!
//! Any hypothesis gives an exact theory, since each lexeme's entry states whatever its class gets
//! wrong; moves only make it better by the criteria.

mod hypothesis;
mod measures;
mod memo;
mod moves;
mod refinement;
mod space;

use std::sync::Arc;

use datr_morph::Fingerprint;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use self::hypothesis::Hypothesis;
use self::measures::Measures;
use self::memo::Memo;
use self::moves::Move;
use self::space::Search;
use crate::classes::{Paradigm, Threshold, paradigms, propose_conditions};
use crate::corpus::{Corpus, Gaps};
use crate::cost::{self, Cost};
use crate::description::Description;
use crate::grammar::{Design, Grammar};
use crate::slots::{Effort, Layout};
use crate::{Criterion, Options, Rule, Step, write};

/// Up to this many forms, facts and other criteria than length get a wider beam.
const SMALL: usize = 5_000;
const WIDE_BEAM: usize = 4;

/// The best hypothesis found for a corpus.
pub(crate) struct Solution<'s, 'a> {
    corpus: &'s Corpus<'a>,
    hypothesis: Hypothesis<'a>,
}

/// With a `layout`, the forms get as many slots as that has.
pub(crate) fn search<'s, 'a>(
    corpus: &'s Corpus<'a>,
    options: &Options,
    (effort, layout): (Effort, Option<&Layout<'a>>),
) -> Solution<'s, 'a> {
    let (promising, best) = (options.criteria.for_search(), options.selection().for_result());
    let aims_at_length = promising.iter().chain(best).all(|&it| it == Criterion::DescriptionLength);
    let is_small = corpus.lexemes.iter().map(|lexeme| lexeme.forms.len()).sum::<usize>() <= SMALL;
    let measures_whole = !aims_at_length || corpus.gaps == Gaps::Open && is_small;
    let width =
        options.beam.map_or(if measures_whole && is_small { WIDE_BEAM } else { 1 }, usize::from);
    let search = Search {
        corpus,
        paradigms: paradigms(corpus, &[]).into(),
        conditions: propose_conditions(corpus),
        layout,
        aims_at_length,
        measures_whole,
        grouped: Memo::new(),
        cut: Memo::new(),
    };

    let mut result = search.start(effort);
    let (mut beam, mut seen) = (vec![result.clone()], FxHashSet::from_iter([result.identity]));
    while !beam.is_empty() {
        let mut next: Vec<Hypothesis> =
            beam.iter().flat_map(|it| search.successors(it, promising)).collect();
        next.sort_by_cached_key(|it| it.measures.rank(promising));
        let mut is_new = FxHashSet::default();
        next.retain(|it| !seen.contains(&it.identity) && is_new.insert(it.identity));
        let (ended, open): (Vec<_>, Vec<_>) =
            next.into_iter().partition(|it| it.moves.last().is_some_and(Move::is_final));
        beam = open.into_iter().take(width).collect();
        seen.extend(beam.iter().map(|it| it.identity));
        for candidate in beam.iter().chain(&ended) {
            if candidate.measures.rank(best) < result.measures.rank(best) {
                result = candidate.clone();
            }
        }
    }
    Solution { corpus, hypothesis: result }
}

impl<'a> Solution<'_, 'a> {
    pub(crate) fn description(&self) -> Description<'_, 'a> {
        self.hypothesis.complete(self.corpus)
    }

    pub(crate) fn layout(&self) -> Layout<'a> {
        self.hypothesis.template.layout(&self.hypothesis.classes)
    }

    pub(crate) fn steps(&self) -> &[Step] {
        &self.hypothesis.steps
    }
}

impl<'a> Search<'_, 'a> {
    /// The facts with their roots quoted and their classes found, but in no hierarchy.
    fn start(&self, effort: Effort) -> Hypothesis<'a> {
        let form = |letters: Cost| cost::SENTENCE + letters;
        let forms = self.corpus.lexemes.iter().flat_map(|lexeme| lexeme.surface());
        let facts =
            forms.map(|it| form(it.variants.iter().map(|it| cost::letters(it)).sum())).sum();
        let quoted = |paradigm: &Paradigm| {
            let affixes = paradigm
                .alone
                .patterns
                .iter()
                .map(|it| form(cost::REFERENCE + it.iter().map(|it| it.cost()).sum::<Cost>()));
            paradigm.members.len() as Cost * (form(paradigm.alone.cost) + affixes.sum::<Cost>())
        };
        let mut cost = self.paradigms.iter().map(quoted).sum();
        let mut steps = vec![(Rule::Facts, facts), (Rule::QuoteRoots, cost)];
        for (rule, own) in self.corpus.sounds.iter().flat_map(|sounds| sounds.moves()) {
            cost += own;
            steps.push((rule, cost));
        }
        let start = Hypothesis {
            moves: Vec::new(),
            classes: self.classes(Vec::new(), Threshold::Pays),
            template: Arc::default(),
            design: Design::default(),
            effort,
            measures: Measures::default(),
            margin: 0,
            identity: 0,
            steps: steps.into_iter().map(|(rule, cost)| Step { rule, cost, classes: 0 }).collect(),
        };
        let take =
            |hypothesis, next| self.measured(self.apply(&hypothesis, next), self.describe(next));
        self.first_moves().iter().fold(self.measured(start, Rule::Group), take)
    }

    fn successors(
        &self,
        hypothesis: &Hypothesis<'a>,
        criteria: &[Criterion],
    ) -> Vec<Hypothesis<'a>> {
        let moves = self.moves(hypothesis);
        let successor = |next: &Move| {
            let new = self.measured(self.apply(hypothesis, next), self.describe(next));
            let is_worthwhile = match self.aims_at_length {
                true => {
                    new.measures.cost + if next.is_local() { 0 } else { hypothesis.margin }
                        < hypothesis.measures.cost
                }
                false => {
                    next.is_bargs()
                        || new.measures.rank(criteria) < hypothesis.measures.rank(criteria)
                }
            };
            is_worthwhile.then_some(new)
        };
        moves.par_iter().filter_map(successor).collect()
    }

    fn measured(&self, mut hypothesis: Hypothesis<'a>, rule: Rule) -> Hypothesis<'a> {
        let Hypothesis { classes, template, design, .. } = &hypothesis;
        // A slot is named wherever forms are put together, and needs a default.
        let slots = template.slots.len() as Cost * (2 * cost::SENTENCE);
        let (mut measures, mut margin) = (Measures::default(), 0);
        let (identity, count);
        if self.measures_whole {
            let description = hypothesis.complete(self.corpus);
            if !self.aims_at_length {
                measures = Measures::of(write::draft(&description).nodes.into_iter());
            }
            (measures.cost, measures.levels) = (description.cost() + slots, description.depth());
            // A reference to an equal value saves letters, but says nothing about the language.
            if hypothesis.moves.last().is_some_and(Move::is_final) {
                measures.cost = measures.cost.max(hypothesis.measures.cost + 1);
            }
            identity = Fingerprint::of((
                &description.grammar.nodes,
                &description.exemplars,
                measures.cost,
            ));
            count = description.used_nodes().count();
        } else {
            let grammar = Grammar::new(self.corpus, classes, template, *design, classes.main);
            let conditions =
                classes.conditions.values().map(|it| it.outcomes.len() as Cost * cost::SENTENCE);
            measures.cost = grammar.cost + slots + conditions.sum::<Cost>() + classes.cost_of_rest;
            margin = cost::margin(grammar.cost);
            identity = Fingerprint::of((&grammar.nodes, measures.cost));
            count = grammar.nodes.len() + classes.all.len() - classes.main;
        }
        hypothesis.steps.push(Step { rule, cost: measures.cost, classes: count });
        Hypothesis { measures, margin, identity, ..hypothesis }
    }
}
