//! The beam search: a few promising hypotheses are extended until no rule applies, and the best of
//! all that were ever promising is the result.

use rayon::prelude::*;

use super::hypothesis::Hypothesis;
use super::measure::{Measures, sentences};
use super::prices::{Prices, SENTENCE};
use super::problem::Problem;
use crate::analysis::{Analysis, Member, Reach};
use crate::criteria::Criterion;
use crate::derivation::{Rule, Step};
use crate::options::Options;
use crate::rules::inherit::{Parents, inherit, invert};
use crate::rules::revise::{Revision, revise};
use crate::rules::similarity::{Grouping, build_hierarchy};
use crate::rules::{local, loops, referral, spell_out, split};

/// Problems with at most this many paradigms times paths get a wider beam unless told otherwise.
const SMALL: usize = 400;
const WIDE_BEAM: usize = 4;
/// Rounds of revision times paradigms times paths, within the bounds below.
const EFFORT: usize = 1_500_000;
const ROUNDS: std::ops::RangeInclusive<usize> = 1..=12;
/// How often the last reduction is repeated at most, if it is to be maximal, and if not.
const MAXIMAL_REDUCTIONS: usize = 12;
const REDUCTIONS: usize = 2;

/// A revision that gains less than one sentence in this many is not worth repeating.
const WORTHWHILE: i64 = 200;

/// A rule, and the function that applies it everywhere.
type Move = (Rule, fn(&Problem, &mut Hypothesis));

const INHERIT: Move = (Rule::Inherit, |problem, it| inherit(problem, it, Parents::Free));
const INHERIT_IN_PLACE: Move = (Rule::Inherit, |problem, it| inherit(problem, it, Parents::Fixed));
const GENERALISE: Move =
    (Rule::Generalise, |problem, it| revise(problem, it, Revision::Generalise));
const DROP: Move = (Rule::Drop, |problem, it| revise(problem, it, Revision::GeneraliseOrDrop));

/// The ways to revise a hypothesis. Each first makes it larger, so it is judged as a whole.
const REVISIONS: [&[Move]; 3] = [
    &[(Rule::Invert, invert), GENERALISE, DROP, INHERIT],
    &[(Rule::Promote, split::promote), INHERIT, GENERALISE, DROP, INHERIT],
    &[(Rule::Pair, split::pair), GENERALISE, INHERIT, DROP, INHERIT],
];
const LOCAL_RULES: [Move; 2] =
    [(Rule::LocalPaths, local::refer_to_paths), (Rule::NodePaths, local::refer_to_node_paths)];

/// The winning hypothesis.
pub(crate) struct Solution<'a> {
    pub(crate) problem: Problem<'a>,
    pub(crate) hypothesis: Hypothesis,
    /// For each paradigm, the grades whose stems it spells out.
    pub(crate) private_grades: Vec<u32>,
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
    /// How many revisions have been tried, and how many of the last gained next to nothing.
    revisions: usize,
    idle: usize,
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
    let aims = [(Criterion::ReadableSize, Prices::READABLE), (Criterion::Sentences, Prices::BARE)];
    let prices_for =
        |criterion: &Criterion| aims.iter().find(|aim| aim.0 == *criterion).map(|aim| aim.1);
    let aim = options.criteria.for_search().iter().find_map(prices_for);
    let (seeks_size, prices) = (aim.is_some(), aim.unwrap_or(Prices::BARE));
    let usual_beam = if size <= SMALL || !seeks_size { WIDE_BEAM } else { 1 };
    let beam = options.beam.map_or(usual_beam, usize::from);
    let rounds = (EFFORT / size).clamp(*ROUNDS.start(), *ROUNDS.end());
    let settings = Settings { beam, rounds, seeks_size, options };

    let with_referrals = analyses.iter().map(|it| Problem::new(it, &referral::propose(it), prices));
    let without = analyses.iter().filter(|_| beam > 1).map(|it| Problem::new(it, &[], prices));
    let mut problems: Vec<Problem> = with_referrals.chain(without).collect();
    let Candidate { origin, hypothesis, mut measures, mut steps, .. } = settings.run(&problems)?;
    let problem = problems.swap_remove(origin);

    let private_grades = spell_out::private_grades(&problem, &hypothesis);
    let before = measures.sentences;
    for (members, &private) in problem.analysis.paradigms.values().zip(&private_grades) {
        let saved =
            |member: &Member| member.roots.len() - spell_out::stated_roots(member, private).count();
        measures.sentences -= members.iter().map(saved).sum::<usize>();
    }
    let step = |rule| Step { rule, sentences: measures.sentences, classes: measures.classes };
    steps.extend((measures.sentences < before).then(|| step(Rule::SpellOut)));
    steps.push(step(Rule::Reduce));
    Some(Solution { problem, hypothesis, private_grades, measures, steps })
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
        loop {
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
            beam = beam.par_iter().flat_map_iter(|one| self.successors(one)).collect();
            if beam.is_empty() {
                break;
            }
        }
        let mut best = best?;
        self.reduce(&mut best);
        Some(best)
    }

    fn successors<'p>(&self, candidate: &Candidate<'p>) -> Vec<Candidate<'p>> {
        if self.seeks_size && !candidate.reduced && candidate.revisions < self.rounds {
            let untried = 0..REVISIONS.len().saturating_sub(candidate.idle);
            let revised = untried.filter_map(|skipped| candidate.revised(skipped));
            let successors: Vec<Candidate> = revised.take(self.beam).collect();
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
        let is_maximal = candidate.problem.analysis.reach == Reach::Maximal;
        for _ in 0..if is_maximal { MAXIMAL_REDUCTIONS } else { REDUCTIONS } {
            let before = candidate.hypothesis.clone();
            inherit(candidate.problem, &mut candidate.hypothesis, parents);
            if candidate.hypothesis == before {
                break;
            }
        }
        candidate.hypothesis.bypass_empty(candidate.problem);
        if is_maximal {
            loops::break_loops(candidate.problem, &mut candidate.hypothesis);
        }
        candidate.measures = Measures::of(candidate.problem, &candidate.hypothesis);
    }
}

impl<'p> Candidate<'p> {
    fn start(problem: &'p Problem<'p>, origin: usize, grouping: Grouping) -> Self {
        let hypothesis = build_hierarchy(problem, grouping);
        let (measures, steps) = (Measures::default(), Vec::new());
        let mut candidate = Self {
            problem,
            origin,
            hypothesis,
            measures,
            steps,
            revisions: 0,
            idle: 0,
            reduced: false,
        };
        let (rule, settling): (Rule, &[Move]) = match grouping {
            Grouping::Pairwise => (Rule::GroupPairwise, &[GENERALISE, DROP, INHERIT]),
            Grouping::Whole => (Rule::Group, &[INHERIT_IN_PLACE]),
        };
        candidate.record(rule);
        candidate.after(settling)
    }

    /// The result of the next revision but `skipped`, if it is cheaper.
    fn revised(&self, skipped: usize) -> Option<Self> {
        let mut revised =
            self.clone().after(REVISIONS[(self.revisions + skipped) % REVISIONS.len()]);
        let gain = self.measures.cost - revised.measures.cost;
        let grammar = SENTENCE
            * self.hypothesis.nodes.iter().map(|node| node.sentences.len() as i64).sum::<i64>();
        revised.revisions += skipped + 1;
        revised.idle = if gain * WORTHWHILE > grammar { 0 } else { self.idle + skipped + 1 };
        (gain > 0).then_some(revised)
    }

    fn after(mut self, moves: &[Move]) -> Self {
        for (rule, apply) in moves {
            apply(self.problem, &mut self.hypothesis);
            self.record(*rule);
        }
        self.measures = Measures::of(self.problem, &self.hypothesis);
        self
    }

    fn record(&mut self, rule: Rule) {
        let sentences = sentences(self.problem, &self.hypothesis);
        let classes = self.hypothesis.classes(self.problem).len();
        self.steps.push(Step { rule, sentences, classes });
    }
}
