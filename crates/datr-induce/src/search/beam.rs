//! The beam search: a few promising hypotheses are extended until no rule applies, and the best of
//! all that were ever promising is the result.

use rayon::prelude::*;

use super::hypothesis::Hypothesis;
use super::measure::Measures;
use super::problem::Problem;
use crate::analysis::Analysis;
use crate::criteria::Criterion;
use crate::derivation::{Rule, Step};
use crate::options::Options;
use crate::rules::inherit::{Parents, inherit};
use crate::rules::revise::{Revision, revise};
use crate::rules::similarity::{Grouping, build_hierarchy};
use crate::rules::{local, referral, split};

/// Problems with at most this many paradigms times paths get a wider beam unless told otherwise.
const SMALL: usize = 400;
const WIDE_BEAM: usize = 4;
/// Rounds of revision times paradigms times paths, within the bounds below.
const EFFORT: usize = 2_000_000;
const ROUNDS: std::ops::RangeInclusive<usize> = 2..=12;

/// A rule, and the function that applies it everywhere.
type Move = (Rule, fn(&Problem, &mut Hypothesis));

const INHERIT: Move = (Rule::Inherit, |problem, it| inherit(problem, it, Parents::Free));
const INHERIT_IN_PLACE: Move = (Rule::Inherit, |problem, it| inherit(problem, it, Parents::Fixed));
const GENERALISE: Move =
    (Rule::Generalise, |problem, it| revise(problem, it, Revision::Generalise));
const DROP: Move = (Rule::Drop, |problem, it| revise(problem, it, Revision::GeneraliseOrDrop));

/// The ways to revise a hypothesis. Each first makes it larger, so it is judged as a whole.
const REVISIONS: [&[Move]; 2] = [
    &[(Rule::Promote, split::promote), INHERIT, GENERALISE, DROP, INHERIT],
    &[(Rule::Pair, split::pair), GENERALISE, INHERIT, DROP, INHERIT],
];
const LOCAL_RULES: [Move; 2] =
    [(Rule::LocalPaths, local::refer_to_paths), (Rule::NodePaths, local::refer_to_node_paths)];

/// The winning hypothesis.
pub(crate) struct Solution<'a> {
    pub(crate) problem: Problem<'a>,
    pub(crate) hypothesis: Hypothesis,
    pub(crate) measures: Measures,
    pub(crate) steps: Vec<Step>,
}

#[derive(Clone)]
struct Candidate<'p> {
    problem: &'p Problem<'p>,
    /// The position of `problem` among all.
    origin: usize,
    hypothesis: Hypothesis,
    measures: Measures,
    steps: Vec<Step>,
    /// The DIA has had the last word, and only local rules can follow.
    reduced: bool,
}

struct Settings<'o> {
    beam: usize,
    rounds: usize,
    /// The rules beyond Barg's all aim at fewer sentences, so they apply only if that is an aim.
    seeks_size: bool,
    options: &'o Options,
}

/// The best theory for any of `analyses`, which are rival views of the same facts.
pub(crate) fn search<'a>(analyses: &'a [Analysis], options: &Options) -> Option<Solution<'a>> {
    let size = analyses.iter().map(|a| a.paradigms.len() * a.paths.len()).max()?.max(1);
    let seeks_size = options.criteria.for_search().contains(&Criterion::Sentences);
    let usual_beam = if size <= SMALL || !seeks_size { WIDE_BEAM } else { 1 };
    let beam = options.beam.map_or(usual_beam, usize::from);
    let rounds = (EFFORT / size).clamp(*ROUNDS.start(), *ROUNDS.end());
    let settings = Settings { beam, rounds, seeks_size, options };

    let with_referrals = analyses.iter().map(|it| Problem::new(it, &referral::propose(it)));
    let without = analyses.iter().filter(|_| beam > 1).map(|it| Problem::new(it, &[]));
    let mut problems: Vec<Problem> = with_referrals.chain(without).collect();
    let Candidate { origin, hypothesis, measures, steps, .. } = settings.run(&problems)?;
    Some(Solution { problem: problems.swap_remove(origin), hypothesis, measures, steps })
}

impl Settings<'_> {
    fn run<'p>(&self, problems: &'p [Problem<'p>]) -> Option<Candidate<'p>> {
        let groupings: &[Grouping] = match (self.seeks_size, self.beam) {
            (false, _) => &[Grouping::Whole],
            (true, 1) => &[Grouping::Pairwise],
            (true, _) => &[Grouping::Pairwise, Grouping::Whole],
        };
        let starts: Vec<_> =
            groupings.iter().flat_map(|&g| (0..problems.len()).map(move |i| (i, g))).collect();
        let mut beam: Vec<Candidate> = (starts.into_par_iter())
            .map(|(origin, grouping)| Candidate::start(&problems[origin], origin, grouping))
            .collect();

        let mut best: Option<Candidate> = None;
        let selection = self.options.selection().for_result();
        for round in 0.. {
            let criteria = self.options.criteria.for_search();
            beam.sort_by(|a, b| a.measures.compare(&b.measures, criteria));
            beam.dedup_by(|a, b| a.origin == b.origin && a.hypothesis == b.hypothesis);
            beam.truncate(self.beam);
            for candidate in &beam {
                let beats = |b: &Candidate| candidate.measures.compare(&b.measures, selection);
                if best.as_ref().is_none_or(|best| beats(best).is_lt()) {
                    best = Some(candidate.clone());
                }
            }
            beam = beam.par_iter().flat_map_iter(|one| self.successors(one, round)).collect();
            if beam.is_empty() {
                break;
            }
        }
        let mut best = best?;
        self.reduce(&mut best);
        best.record(Rule::Reduce);
        Some(best)
    }

    fn successors<'p>(&self, candidate: &Candidate<'p>, round: usize) -> Vec<Candidate<'p>> {
        if self.seeks_size && !candidate.reduced && round < self.rounds {
            let in_turn = REVISIONS.iter().cycle().skip(round).take(REVISIONS.len());
            let revised = in_turn.map(|rules| candidate.clone().after(rules));
            let smaller = revised.filter(|r| r.measures.sentences < candidate.measures.sentences);
            let successors: Vec<Candidate> = smaller.take(self.beam).collect();
            if !successors.is_empty() {
                return successors;
            }
        }
        let mut reduced = candidate.clone();
        self.reduce(&mut reduced);
        let rewritten = LOCAL_RULES.map(|rule| reduced.clone().after(&[rule]));
        rewritten.into_iter().filter(|one| one.hypothesis != reduced.hypothesis).collect()
    }

    /// Repeats the reduction until no class states anything that its heirs have stopped using.
    fn reduce(&self, candidate: &mut Candidate) {
        if std::mem::replace(&mut candidate.reduced, true) {
            return;
        }
        let parents = if self.seeks_size { Parents::Free } else { Parents::Fixed };
        for _ in 0..self.rounds {
            let before = candidate.hypothesis.clone();
            inherit(candidate.problem, &mut candidate.hypothesis, parents);
            if candidate.hypothesis == before {
                break;
            }
        }
        candidate.measures = Measures::of(candidate.problem, &candidate.hypothesis);
    }
}

impl<'p> Candidate<'p> {
    fn start(problem: &'p Problem<'p>, origin: usize, grouping: Grouping) -> Self {
        let hypothesis = build_hierarchy(problem, grouping);
        let (measures, steps) = (Measures::default(), Vec::new());
        let mut candidate = Self { problem, origin, hypothesis, measures, steps, reduced: false };
        let (rule, settling): (Rule, &[Move]) = match grouping {
            Grouping::Pairwise => (Rule::GroupPairwise, &[GENERALISE, DROP, INHERIT]),
            Grouping::Whole => (Rule::Group, &[INHERIT_IN_PLACE]),
        };
        candidate.record(rule);
        candidate.after(settling)
    }

    fn after(mut self, moves: &[Move]) -> Self {
        for (rule, apply) in moves {
            apply(self.problem, &mut self.hypothesis);
            self.record(*rule);
        }
        self
    }

    fn record(&mut self, rule: Rule) {
        self.measures = Measures::of(self.problem, &self.hypothesis);
        let Measures { sentences, classes, .. } = self.measures;
        self.steps.push(Step { rule, sentences, classes });
    }
}
