//! Judging the learner's proposals by the theories that they give for a sample.

use datr_morph::{Analyser, Learner, Proposal};
use rayon::prelude::*;

use super::Respelling;
use super::sample::{self, Relatives};
use crate::corpus::Corpus;
use crate::cost::{self, Cost};
use crate::search::search;
use crate::{Options, write};

/// How many forms the theories for one series of proposals may have between them, beyond two theories.
const EFFORT: usize = 20_000;

/// Beyond this many sentences, the transducers that spell out the rules begin to count.
const SMALL_GRAMMAR: Cost = 100;

struct Judge<'j, 'a> {
    sample: &'j Corpus<'a>,
    paradigms: Vec<Relatives<'a>>,
    /// What the theory costs without patterns or rules.
    plain: Cost,
}

impl Respelling {
    /// The underlying forms with which the theory of `corpus` is shortest, unless those are its own.
    pub(crate) fn best(corpus: &Corpus) -> Option<Self> {
        if !corpus.notation.has_words() || corpus.inflected == 0 || std::env::var("PLAIN").is_ok() {
            return None;
        }
        let paradigms = sample::relatives(corpus);
        let sample = sample::draw(corpus, &paradigms);
        let judge = Judge { paradigms: sample::relatives(&sample), plain: lengths(&sample).0, sample: &sample };
        log(&format!("plain {}", judge.plain / 10));
        let plain = judge.learner();
        let patterned = plain.with_patterns().filter(|_| std::env::var("NOPAT").is_err()).map(|learner| (judge.judge(&learner, &learner.without_rules()), learner));
        let (by_patterns, patterned) = patterned.filter(|((cost, _), _)| *cost < judge.plain).unzip();
        // A pattern may only mimic a sound rule, so where there is time, rules are also sought without.
        let learners = (patterned.is_none() || plain.is_small()).then_some(&plain).into_iter().chain(&patterned);
        let by_rules = Vec::from_iter(learners.flat_map(|learner| judge.rules(learner)));
        let (_, analyser) = by_rules.into_iter().chain(by_patterns).min_by_key(|it| it.0).filter(|it| it.0 < judge.plain)?;
        Some(Self::new(corpus, &paradigms, &analyser))
    }
}

fn log(s: &str) {
    static T: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    if std::env::var("TRIAL").is_ok() { eprintln!("{:?} {s}", T.elapsed()) }
}

impl Judge<'_, '_> {
    fn learner(&self) -> Learner {
        let mut roots = Vec::from_iter(self.paradigms.iter().flatten());
        roots.sort_unstable();
        let lexemes = Vec::from_iter(roots.into_iter().map(|&(index, root)| sample::lexeme(self.sample, index, root)));
        Learner::new(&lexemes, self.sample.paradigm_size())
    }

    /// The last of each series of proposals, and as many before it as there is time for.
    fn rules(&self, learner: &Learner) -> Vec<(Cost, Analyser)> {
        let count = (EFFORT / self.sample.lexemes.iter().map(|it| it.forms.len()).sum::<usize>().max(1)).max(2);
        let count = if std::env::var("ALL").is_ok() { 99 } else { count };
        let series = learner.rules();
        log("searched");
        let proposals = series.iter().flat_map(|it| it.iter().rev().step_by(it.len().div_ceil(count).max(1)));
        Vec::from_iter(proposals).into_par_iter().map(|proposal| self.judge(learner, proposal)).collect()
    }

    /// A rule is read from its comment, so a short grammar is the better for one though its transducer
    /// is longer. In a long grammar, every equation counts.
    fn judge(&self, learner: &Learner, proposal: &Proposal) -> (Cost, Analyser) {
        let analyser = learner.analyser(proposal);
        let (stated, spelt_out) = lengths(&Respelling::new(self.sample, &self.paradigms, &analyser).of(self.sample));
        let grammar = self.plain / cost::SENTENCE - 11 * self.sample.lexemes.len() as Cost / 4;
        let share = (grammar - SMALL_GRAMMAR).clamp(0, SMALL_GRAMMAR);
        let margin = (grammar * cost::SENTENCE) as f64 * cost::MARGIN;
        let cost = stated + (spelt_out - stated + margin as Cost).max(0) * share / SMALL_GRAMMAR;
        log(&format!("{} rules {} {}", analyser.phonology().rules().len(), cost / 10, analyser.phonology().patterns().len()));
        (cost, analyser)
    }
}

/// What the theory of `corpus` costs with its patterns and rules in their notation, and as equations.
fn lengths(corpus: &Corpus) -> (Cost, Cost) {
    let solution = search(corpus, &Options::default());
    let description = solution.description();
    let (nodes, transducers) = write::equations(&description);
    let length = |nodes: Vec<Vec<_>>| nodes.iter().map(|it| cost::NODE + it.iter().map(cost::equation).sum::<Cost>()).sum::<Cost>();
    let rest = length(nodes) + description.cost_of_choices();
    (rest + description.cost_of_sounds(), rest + length(transducers))
}
