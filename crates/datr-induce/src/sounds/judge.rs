//! Judging the learner's proposals by the theories that they give for a sample.

use datr_morph::{Analyser, FEW_WORDS, Learner, Lexeme, Phonology, Proposal};
use rayon::prelude::*;

use super::Respelling;
use super::lengths::{Lengths, SHORT};
use super::sample::{self, Relatives};
use crate::Options;
use crate::corpus::Corpus;
use crate::cost::{self, Cost};
use crate::search::search;
use crate::slots::{Effort, Layout};

/// How many times its bits it costs a short grammar to leave a lexeme's class unexplained.
const EXPLANATION: Cost = 6;

/// Each rule must save this share of the grammar, as must the patterns together. One more word can
/// change a grammar's cost by nearly as much, and should seldom add or remove a rule. An assimilation
/// is seldom an accident, and needs half.
const RULE_MARGIN: f64 = 0.05;

/// By how much an estimate may overstate a short grammar, as it may miss the best cuts.
const UNCERTAINTY: Cost = 3 * cost::SENTENCE;

pub(super) struct Judge<'a> {
    sample: Corpus<'a>,
    paradigms: Vec<Relatives<'a>>,
    /// The theory without patterns or rules.
    plain: Lengths,
    /// The slots of that theory. Every estimate starts from them, or rivals would differ as much by
    /// their luck in finding slots as by their rules.
    layout: Layout<'a>,
    /// Whether its few words are a small part of a large table. A rule of the language would show among
    /// the others, so one of its own gets none of the allowances of a short grammar.
    pub(super) is_minor: bool,
}

impl<'a> Judge<'a> {
    pub(super) fn new(sample: Corpus<'a>, is_minor: bool) -> Self {
        let layout = search(&sample, &Options::default(), (Effort::Estimate, None)).layout();
        let estimate = Lengths::estimate(&sample, &layout);
        let plain = if estimate.is_short() { Lengths::in_full(&sample) } else { estimate };
        Self { paradigms: sample::relatives(&sample), sample, plain, layout, is_minor }
    }

    pub(super) fn sample_size(&self) -> usize {
        self.sample.lexemes.len()
    }

    /// Whether the theory is any the shorter for `analyser`.
    pub(super) fn favours(&self, analyser: &Analyser) -> bool {
        self.judge_one(analyser) < self.cost(&self.plain)
    }

    /// Those of `rivals` that save enough, the best first.
    pub(super) fn sift(&self, rivals: Vec<Analyser>) -> Vec<Analyser> {
        self.worthwhile(self.judge(&rivals).into_iter().zip(rivals).collect())
    }

    /// What the sample makes of rules that were found in other words.
    pub(super) fn under_rules_of(&self, other: &Phonology) -> Analyser {
        Analyser::with_rules_of(other, &self.lexemes(), self.sample.paradigm_size())
    }

    /// Those of the `borrowed` rules that do better than the sample's `own`, or than none, the best
    /// first. Their transducers are written in any case.
    pub(super) fn sift_borrowed(
        &self,
        borrowed: Vec<Analyser>,
        own: Option<&Analyser>,
    ) -> Vec<Analyser> {
        let cost =
            |lengths: &Lengths| self.cost(&Lengths { notation: 0, transducers: 0, ..*lengths });
        let costs = self.measure(&borrowed, cost);
        let mut limit = self.cost(&self.plain) - self.margin(self.plain.sentences);
        if let Some(own) = own.filter(|_| costs.iter().any(|&it| it < limit)) {
            // No rule is cheap for explaining what another, which is there, explains as well.
            let in_full = |it: &Lengths| self.cost(&Lengths { notation: it.transducers, ..*it });
            limit = limit.min(self.measure(std::slice::from_ref(own), in_full)[0]);
        }
        best_below(limit, costs.into_iter().zip(borrowed).collect())
    }

    /// The patterns and rules that pay, the best first.
    pub(super) fn search(&self, confirms: impl Fn(&Analyser) -> bool) -> Vec<Analyser> {
        let (plain, limit) =
            (Learner::new(&self.lexemes(), self.sample.paradigm_size()), self.cost(&self.plain));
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
        let margin = self.margin(self.plain.sentences - saved / cost::SENTENCE);
        for (cost, analyser) in &mut judged {
            let phonology = analyser.phonology();
            let rules = phonology.rules().len() + usize::from(!phonology.patterns().is_empty());
            let natural = phonology.rules().filter(|it| it.assimilates(phonology.inventory()));
            *cost += margin * rules as Cost - margin * natural.count() as Cost / 2;
        }
        best_below(limit, judged)
    }

    /// What a rule must save in a grammar of so many `sentences`. Among few words it sets in as the
    /// grammar nears the length of a short one.
    fn margin(&self, sentences: Cost) -> Cost {
        let growth = match self.sample.lexemes.len() {
            ..=FEW_WORDS if !self.is_minor => {
                (2 * sentences - SHORT).clamp(0, SHORT) as f64 / SHORT as f64
            }
            _ => 1.0,
        };
        ((sentences * cost::SENTENCE) as f64 * RULE_MARGIN * growth) as Cost
    }

    fn lexemes(&self) -> Vec<Lexeme<'a>> {
        let mut roots = Vec::from_iter(self.paradigms.iter().flatten());
        roots.sort_unstable();
        roots.into_iter().map(|&(index, root)| sample::lexeme(&self.sample, index, root)).collect()
    }

    fn judge(&self, rivals: &[Analyser]) -> Vec<Cost> {
        self.measure(rivals, |it| self.cost(it))
    }

    /// The `price` of the theory with each of `rivals`. Among short grammars one sentence may decide, so
    /// those that could be the best are measured again, in full.
    fn measure(&self, rivals: &[Analyser], price: impl Fn(&Lengths) -> Cost + Sync) -> Vec<Cost> {
        let estimate = |analyser| {
            let respelling = Respelling::new(&self.sample, &self.paradigms, analyser);
            let lengths = Lengths::estimate(&respelling.of(&self.sample), &self.layout);
            (lengths, respelling)
        };
        let estimates: Vec<_> = rivals.par_iter().map(estimate).collect();
        let best = estimates.iter().map(|it| price(&it.0)).min().unwrap_or(0);
        let measure = |(estimate, respelling): (Lengths, Respelling)| {
            let cost = price(&estimate);
            if estimate.is_short() && cost <= best + UNCERTAINTY {
                cost.min(price(&Lengths::in_full(&respelling.of(&self.sample))))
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
        let length = if self.is_minor { 1.0 } else { lengths.length() };
        lengths.rest + (in_short + (in_long - in_short) * length) as Cost
    }
}

/// Those of `judged` that cost less than `limit`, the best first.
fn best_below(limit: Cost, mut judged: Vec<(Cost, Analyser)>) -> Vec<Analyser> {
    judged.retain(|(cost, _)| *cost < limit);
    judged.sort_by_key(|(cost, _)| *cost);
    judged.into_iter().map(|(_, analyser)| analyser).collect()
}
