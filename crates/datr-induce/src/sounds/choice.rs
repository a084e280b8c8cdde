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

/// A grammar of up to this many sentences is short, and one of twice as many is long.
const SHORT: Cost = 100;

/// How many times its bits it costs a short grammar to leave a lexeme's class unexplained.
const EXPLANATION: Cost = 6;

struct Judge<'j, 'a> {
    sample: &'j Corpus<'a>,
    paradigms: Vec<Relatives<'a>>,
    /// What the theory costs without patterns or rules.
    plain: Lengths,
}

impl Respelling {
    /// The underlying forms with which the theory of `corpus` is shortest, unless those are its own.
    pub(crate) fn best(corpus: &Corpus) -> Option<Self> {
        if !corpus.notation.has_words() || corpus.inflected == 0 || std::env::var("PLAIN").is_ok() {
            return None;
        }
        let paradigms = sample::relatives(corpus);
        let sample = sample::draw(corpus, &paradigms);
        let judge = Judge { paradigms: sample::relatives(&sample), plain: Lengths::of(&sample), sample: &sample };
        let limit = judge.cost(&judge.plain);
        log(&format!("plain {} {}", limit / 10, judge.plain.sentences));
        let plain = judge.learner();
        let patterned = plain.with_patterns().filter(|_| std::env::var("NOPAT").is_err()).map(|learner| {
            let proposal = learner.without_rules();
            (judge.judge(&learner, &proposal), learner.is_complete(&proposal), learner)
        });
        let (by_patterns, patterned) = match patterned.filter(|((cost, _), ..)| *cost < limit) {
            Some(((_, analyser), true, _)) => return Some(Self::new(corpus, &paradigms, &analyser)),
            patterned => patterned.map(|(judged, _, learner)| (judged, learner)).unzip(),
        };
        // A pattern may only mimic a sound rule, so where there is time, rules are also sought without.
        let learners = (patterned.is_none() || plain.is_small()).then_some(&plain).into_iter().chain(&patterned);
        let by_rules = Vec::from_iter(learners.flat_map(|learner| judge.rules(learner)));
        let (_, analyser) = by_rules.into_iter().chain(by_patterns).min_by_key(|it| it.0).filter(|it| it.0 < limit)?;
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

    fn judge(&self, learner: &Learner, proposal: &Proposal) -> (Cost, Analyser) {
        let analyser = learner.analyser(proposal);
        let cost = self.cost(&Lengths::of(&Respelling::new(self.sample, &self.paradigms, &analyser).of(self.sample)));
        log(&format!("{} rules {} {}", analyser.phonology().rules().len(), cost / 10, analyser.phonology().patterns().len()));
        (cost, analyser)
    }

    /// A short grammar is the better for a rule that explains which word does what, though its
    /// transducer be longer than the classes that it replaces. In a long one, every equation counts.
    fn cost(&self, lengths: &Lengths) -> Cost {
        let margin = if lengths.transducers > 0 { (self.plain.sentences * cost::SENTENCE) as f64 * cost::MARGIN } else { 0.0 };
        let in_short = lengths.notation + EXPLANATION * lengths.choices;
        let in_long = lengths.transducers + lengths.choices + margin as Cost;
        let longness = (self.plain.sentences - SHORT).clamp(0, SHORT);
        lengths.rest + (in_short * (SHORT - longness) + in_long * longness) / SHORT
    }
}

/// What the parts of a theory cost.
struct Lengths {
    /// The patterns and rules, as their comments state them.
    notation: Cost,
    /// The same as equations.
    transducers: Cost,
    /// The lexemes' choices of class.
    choices: Cost,
    rest: Cost,
    /// The number of sentences in the rest, beside each lexeme's class and root.
    sentences: Cost,
}

impl Lengths {
    fn of(corpus: &Corpus) -> Self {
        let _t = datr_morph::timer::t("lengths");
        let solution = search(corpus, &Options::default());
        let description = solution.description();
        let (rest, transducers) = write::equations(&description);
        let length = |nodes: &[Vec<_>]| nodes.len() as Cost * cost::NODE + nodes.iter().flatten().map(cost::equation).sum::<Cost>();
        let attributes: usize = corpus.lexemes.iter().map(|it| 2 + it.attributes.len()).sum();
        Self {
            notation: description.cost_of_sounds(),
            transducers: length(&transducers),
            choices: description.cost_of_choices(),
            rest: length(&rest),
            sentences: rest.iter().map(Vec::len).sum::<usize>().saturating_sub(attributes) as Cost,
        }
    }
}
