//! Judging the learner's proposals by the theories that they give for a sample.

use std::cell::OnceCell;

use datr_morph::{Analyser, FEW_WORDS, Learner, Proposal};
use rayon::prelude::*;

use super::Respelling;
use super::sample::{self, Relatives};
use crate::corpus::Corpus;
use crate::cost::{self, Cost};
use crate::search::search;
use crate::slots::Effort;
use crate::write::Draft;
use crate::{Options, write};

/// A grammar of up to this many sentences is short, and one of twice as many is long.
const SHORT: Cost = 100;

/// How many times its bits it costs a short grammar to leave a lexeme's class unexplained.
const EXPLANATION: Cost = 6;

/// Each rule must save this share of the grammar, as must the patterns together. One more word can
/// change a grammar's cost by nearly as much, and should seldom add or remove a rule.
const RULE_MARGIN: f64 = 0.05;

/// By how much an estimate may overstate a short grammar, as it may miss the best cuts.
const UNCERTAINTY: Cost = 3 * cost::SENTENCE;

/// How many of the proposals that a sample favours are tried on a larger one.
const MOST_TRIED: usize = 3;

struct Judge<'j, 'a> {
    sample: &'j Corpus<'a>,
    paradigms: Vec<Relatives<'a>>,
    /// The theory without patterns or rules.
    plain: Lengths,
}

impl Respelling {
    /// The underlying forms with which the theory of `corpus` is shortest, unless those are its own.
    pub(crate) fn best(corpus: &Corpus) -> Option<Self> {
        let paradigms = sample::relatives(corpus);
        let sample = sample::varied(corpus, &paradigms);
        let larger = (sample.lexemes.len() < corpus.lexemes.len()).then(|| sample::fair(corpus));
        let second_judge = OnceCell::new();
        let second_judge = || second_judge.get_or_init(|| larger.as_ref().map(Judge::new)).as_ref();
        // A sample whose best first rule does harm among other words will mislead in the rest too.
        let confirms = |analyser: &Analyser| {
            second_judge().is_none_or(|judge| judge.judge_one(analyser) < judge.cost(&judge.plain))
        };
        let mut analysers = Judge::new(&sample).search(confirms);
        if !analysers.is_empty()
            && let Some(judge) = second_judge()
        {
            // The last rules found are the likeliest to fit only the sample.
            let stride = (analysers.len() - 1).div_ceil(MOST_TRIED - 1).max(1);
            let tried = Vec::from_iter(analysers.into_iter().step_by(stride));
            analysers = judge.worthwhile(judge.judge(&tried).into_iter().zip(tried).collect());
        }
        Some(Self::new(corpus, &paradigms, analysers.first()?))
    }
}

impl<'j, 'a> Judge<'j, 'a> {
    fn new(sample: &'j Corpus<'a>) -> Self {
        let estimate = Lengths::of(sample, Effort::Estimate);
        let plain = if estimate.is_short() { Lengths::of(sample, Effort::Full) } else { estimate };
        Self { sample, paradigms: sample::relatives(sample), plain }
    }

    /// The patterns and rules that pay, the best first.
    fn search(&self, confirms: impl Fn(&Analyser) -> bool) -> Vec<Analyser> {
        let (plain, limit) = (self.learner(), self.cost(&self.plain));
        let rules = |learner: &Learner, limit: Cost| {
            let judge = |rivals: &[Proposal]| {
                self.judge(&rivals.par_iter().map(|it| learner.analyser(it)).collect::<Vec<_>>())
            };
            let proposals = learner.rules(judge, limit, |it| confirms(&learner.analyser(it)));
            Vec::from_iter(proposals.into_iter().map(|(cost, it)| (cost, learner.analyser(&it))))
        };
        let mut found = Vec::new();
        if let Some(learner) = plain.with_patterns() {
            let analyser = learner.analyser(&learner.without_rules());
            let cost = self.judge_one(&analyser);
            if cost < limit && learner.is_complete() {
                return self.worthwhile(vec![(cost, analyser)]);
            } else if cost < limit {
                found.extend(rules(&learner, cost).into_iter().chain([(cost, analyser)]));
            }
        }
        // A pattern may only mimic a sound rule, so rules are always sought without.
        found.extend(rules(&plain, limit));
        self.worthwhile(found)
    }

    /// Those that save enough, the best first.
    fn worthwhile(&self, mut judged: Vec<(Cost, Analyser)>) -> Vec<Analyser> {
        let limit = self.cost(&self.plain);
        let saved = judged.iter().map(|(cost, _)| limit - cost).fold(0, Cost::max);
        let sentences = self.plain.sentences - saved / cost::SENTENCE;
        // Among few words the margin sets in as the best grammar nears the length of a short one.
        let growth = match self.sample.lexemes.len() {
            ..=FEW_WORDS => (2 * sentences - SHORT).clamp(0, SHORT) as f64 / SHORT as f64,
            _ => 1.0,
        };
        let margin = ((sentences * cost::SENTENCE) as f64 * RULE_MARGIN * growth) as Cost;
        for (cost, analyser) in &mut judged {
            let phonology = analyser.phonology();
            let rules = phonology.rules().len() + usize::from(!phonology.patterns().is_empty());
            *cost += margin * rules as Cost;
        }
        judged.retain(|(cost, _)| *cost < limit);
        judged.sort_by_key(|(cost, _)| *cost);
        judged.into_iter().map(|(_, analyser)| analyser).collect()
    }

    fn learner(&self) -> Learner {
        let mut roots = Vec::from_iter(self.paradigms.iter().flatten());
        roots.sort_unstable();
        let lexemes = Vec::from_iter(
            roots.into_iter().map(|&(index, root)| sample::lexeme(self.sample, index, root)),
        );
        Learner::new(&lexemes, self.sample.paradigm_size())
    }

    /// The cost of the theory with each of `rivals`. Among short grammars one sentence may decide, so
    /// those that could be the best are measured again, in full.
    fn judge(&self, rivals: &[Analyser]) -> Vec<Cost> {
        let estimate = |analyser| {
            let respelling = Respelling::new(self.sample, &self.paradigms, analyser);
            let lengths = Lengths::of(&respelling.of(self.sample), Effort::Estimate);
            (lengths, respelling)
        };
        let estimates: Vec<_> = rivals.par_iter().map(estimate).collect();
        let best = estimates.iter().map(|it| self.cost(&it.0)).min().unwrap_or(0);
        let measure = |(estimate, respelling): (Lengths, Respelling)| {
            let cost = self.cost(&estimate);
            if estimate.is_short() && cost <= best + UNCERTAINTY {
                cost.min(self.cost(&Lengths::of(&respelling.of(self.sample), Effort::Full)))
            } else {
                cost
            }
        };
        estimates.into_par_iter().map(measure).collect()
    }

    fn judge_one(&self, analyser: &Analyser) -> Cost {
        self.judge(std::slice::from_ref(analyser))[0]
    }

    /// A short grammar is the better for a rule that explains which word does what, though its
    /// transducer be longer than the class that it replaces. In a long one, every equation counts.
    fn cost(&self, lengths: &Lengths) -> Cost {
        let explained = match lengths.classes {
            // Patterns get no credit for the classes that sound rules do away with.
            0 | 1 if lengths.patterns < lengths.rules => lengths.rules - lengths.patterns,
            0 | 1 => lengths.rules,
            classes => self.plain.classes.saturating_sub(classes).min(lengths.rules),
        };
        let excess = (lengths.transducers - lengths.notation) / lengths.rules.max(1) as Cost;
        let rules = lengths.transducers - excess * explained as Cost;
        let in_short = (rules + EXPLANATION * lengths.choices) as f64;
        let in_long = (lengths.transducers + lengths.choices) as f64;
        lengths.rest + (in_short + (in_long - in_short) * lengths.length()) as Cost
    }
}

/// What the parts of a theory cost.
struct Lengths {
    /// The patterns and rules, as their comments state them.
    notation: Cost,
    /// The same as equations, with a line for each set of sounds.
    transducers: Cost,
    /// The lexemes' choices of class.
    choices: Cost,
    /// How many patterns and rules there are.
    rules: usize,
    /// How many of those are patterns.
    patterns: usize,
    classes: usize,
    rest: Cost,
    /// The number of sentences in the rest, beside each lexeme's class and root.
    sentences: Cost,
}

impl Lengths {
    fn is_short(&self) -> bool {
        self.sentences <= SHORT
    }

    /// From 0 for a short grammar to 1 for a long one.
    fn length(&self) -> f64 {
        (self.sentences - SHORT).clamp(0, SHORT) as f64 / SHORT as f64
    }

    fn of(corpus: &Corpus, effort: Effort) -> Self {
        let solution = search(corpus, &Options::default(), effort);
        let description = solution.description();
        let Draft { nodes: rest, transducers, sound_sets } = write::draft(&description);
        let length = |nodes: &[Vec<_>]| {
            nodes.len() as Cost * cost::NODE
                + nodes.iter().flatten().map(cost::equation).sum::<Cost>()
        };
        let attributes: usize = corpus.lexemes.iter().map(|it| 2 + it.attributes.len()).sum();
        Self {
            notation: description.cost_of_sounds(),
            transducers: length(&transducers) + sound_sets as Cost * cost::SENTENCE,
            choices: description.cost_of_choices(),
            rules: description.patterns().len()
                + corpus.sounds.map_or(0, |it| it.phonology.rules().len()),
            patterns: description.patterns().len(),
            classes: description.class_sizes().count(),
            rest: length(&rest),
            sentences: rest.iter().map(Vec::len).sum::<usize>().saturating_sub(attributes) as Cost,
        }
    }
}
