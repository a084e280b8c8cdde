//! Judging the learner's proposals by the theories that they give for a sample.

use datr_morph::{Analyser, Learner, Proposal};

use super::Respelling;
use super::sample::{self, Relatives};
use crate::corpus::Corpus;
use crate::cost::{self, Cost};
use crate::search::search;
use crate::{Options, write};

/// How many forms the theories for sound rules may have between them, once there have been two.
const EFFORT: usize = 20_000;

struct Judge<'j, 'a> {
    sample: &'j Corpus<'a>,
    paradigms: Vec<Relatives<'a>>,
}

/// A proposal with the length of its theory.
struct Judged {
    analyser: Option<Analyser>,
    cost: Cost,
}

impl Respelling {
    /// The underlying forms with which the theory of `corpus` is shortest, unless those are its own.
    pub(crate) fn best(corpus: &Corpus) -> Option<Self> {
        if !corpus.notation.has_words() || corpus.inflected == 0 || std::env::var("PLAIN").is_ok() {
            return None;
        }
        let t = std::time::Instant::now();
        let log = |s: &str| if std::env::var("TRIAL").is_ok() { eprintln!("{:?} {s}", t.elapsed()) };
        let paradigms = sample::relatives(corpus);
        let sample = sample::draw(corpus, &paradigms);
        let judge = Judge { paradigms: sample::relatives(&sample), sample: &sample };
        let mut lexemes = Vec::from_iter(judge.paradigms.iter().flatten());
        lexemes.sort_unstable();
        let lexemes = Vec::from_iter(lexemes.into_iter().map(|&(index, root)| sample::lexeme(&sample, index, root)));
        let mut learner = Learner::new(&lexemes, corpus.paradigm_size());

        log("sampled");
        let mut best = judge.measure(&sample, None);
        log(&format!("plain {}", best.cost / 10));
        if let Some(with_patterns) = learner.with_patterns().filter(|_| std::env::var("NOPAT").is_err()) {
            log("patterns");
            let judged = with_patterns.without_rules().map(|it| judge.judge(&with_patterns, &it, best.cost));
            if let Some(j) = &judged { let p = j.analyser.as_ref().unwrap().phonology(); log(&format!("with patterns {} {:?}", j.cost / 10, p.patterns().iter().map(|it| it.notation(p.inventory())).collect::<Vec<_>>())); }
            if let Some(judged) = judged.filter(|it| it.cost < best.cost) {
                (best, learner) = (judged, with_patterns);
            }
        }
        let paths = learner.rules();
        log("rules");
        let count = (EFFORT / lexemes.iter().map(|it| it.forms.len()).sum::<usize>().max(1)).max(2);
        let before = best.cost;
        let count = if std::env::var("ALL").is_ok() { 99 } else { count };
        let judged = paths.iter().flat_map(|path| path.iter().rev().step_by(path.len().div_ceil(count).max(1))).map(|it| judge.judge(&learner, it, before));
        let judged = judged.inspect(|j| log(&format!("{} rules {}", j.analyser.as_ref().unwrap().phonology().rules().len(), j.cost / 10)));
        if let Some(judged) = judged.min_by_key(|it| it.cost).filter(|it| it.cost < before) {
            best = judged;
        }
        if let Ok(force) = std::env::var("FORCE") {
            let k: usize = force.parse().unwrap();
            best = if k == 0 { judge.judge(&learner, &learner.without_rules()?, 0) } else { judge.judge(&learner, &paths[0][(k - 1).min(paths[0].len() - 1)], 0) };
            eprintln!("FORCED {}", best.cost / 10);
        }
        let respelling = Self::new(corpus, &paradigms, &best.analyser?);
        log("respelt");
        Some(respelling)
    }
}

impl Judge<'_, '_> {
    fn judge(&self, learner: &Learner, proposal: &Proposal, rival: Cost) -> Judged {
        let analyser = learner.analyser(proposal);
        let respelling = Respelling::new(self.sample, &self.paradigms, &analyser);
        let mut judged = self.measure(&respelling.of(self.sample), Some(analyser));
        let entries = self.sample.lexemes.len() as Cost * (2 * cost::SENTENCE + cost::NODE + 5 * cost::LETTER);
        judged.cost += (rival - entries).max(0) * (proposal.phonology().rules().len() as Cost + 2) / 150;
        judged
    }

    fn measure(&self, corpus: &Corpus, analyser: Option<Analyser>) -> Judged {
        let solution = search(corpus, &Options::default());
        let description = solution.description();
        let equations = write::equations(&description).into_iter().flatten();
        let cost = equations.map(|it| cost::equation(&it)).sum::<Cost>() + description.cost_of_sounds();
        let mut sizes = vec![0; description.grammar.nodes.len()];
        description.entries.iter().filter_map(|it| it.node.parent).for_each(|class| sizes[class] += 1);
        let choices = sizes.iter().map(|&size| size as Cost * cost::choice(size, corpus.lexemes.len()));
        Judged { analyser, cost: cost + choices.sum::<Cost>() + description.used_nodes().count() as Cost * cost::NODE }
    }
}
