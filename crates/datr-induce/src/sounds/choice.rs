//! Choosing the patterns and rules of each part of speech: its own, another's, or none.

use std::cell::OnceCell;

use datr_morph::{Analyser, FEW_WORDS, Phonology};
use rayon::prelude::*;

use super::Respelling;
use super::judge::Judge;
use super::sample::{self, Relatives};
use crate::corpus::Corpus;

/// How many of the proposals that a sample favours are tried on a larger one.
const MOST_TRIED: usize = 3;

/// How many other parts of speech one may take its rules from. They are those with most words.
const MOST_LENDERS: usize = 3;

/// What has been chosen for one part of speech, and by whom.
struct Choice<'c, 'a> {
    corpus: &'c Corpus<'a>,
    paradigms: Vec<Relatives<'a>>,
    judge: Judge<'a>,
    /// That of a larger sample, if there are more words.
    second_judge: OnceCell<Option<Judge<'a>>>,
    analyser: Option<Analyser>,
    /// Whether its rules are another's too, and so must stay.
    is_shared: bool,
}

impl Respelling {
    /// For each of `corpora`, the underlying forms with which the theory is shortest, unless those
    /// are its own.
    pub(crate) fn best(corpora: &[Option<&Corpus>]) -> Vec<Option<Self>> {
        let most = corpora.iter().flatten().map(|it| it.lexemes.len()).max().unwrap_or(0);
        let mut choices: Vec<_> =
            corpora.par_iter().map(|it| it.map(|it| Choice::new(it, most))).collect();
        let mut by_size = Vec::from_iter(choices.iter_mut().flatten());
        by_size.sort_by_key(|it| it.corpus.lexemes.len());
        share_rules(&mut by_size);
        let respelling = |Choice { corpus, paradigms, analyser, .. }| {
            Some(Self::new(corpus, &paradigms, &analyser?))
        };
        choices.into_par_iter().map(|it| it.and_then(respelling)).collect()
    }
}

/// Offers each of `choices` in turn the rules of the others, as a language has one phonology.
fn share_rules(choices: &mut [&mut Choice]) {
    for borrower in 0..choices.len() {
        // No rules of others could stand in for its patterns.
        let own = choices[borrower].analyser.as_ref().map(Analyser::phonology);
        if choices[borrower].is_shared || own.is_some_and(|it| !it.patterns().is_empty()) {
            continue;
        }
        let mut offers = Vec::<(usize, &Phonology)>::new();
        for (lender, choice) in choices.iter().enumerate().rev().filter(|it| it.0 != borrower) {
            let is_new = |new: &&Phonology| offers.iter().all(|it| !it.1.has_rules_of(new));
            let phonology = choice.analyser.as_ref().map(Analyser::phonology);
            offers.extend(
                phonology.filter(|it| it.rules().len() > 0).filter(is_new).map(|it| (lender, it)),
            );
        }
        offers.truncate(MOST_LENDERS);
        let Some(analyser) = choices[borrower].best_borrowed(offers.iter().map(|it| it.1)) else {
            continue;
        };
        let lender = offers.iter().find(|it| it.1.has_rules_of(analyser.phonology()));
        for sharer in lender.map(|it| it.0).into_iter().chain([borrower]) {
            choices[sharer].is_shared = true;
        }
        choices[borrower].analyser = Some(analyser);
    }
}

impl<'c, 'a> Choice<'c, 'a> {
    /// The best that the words of `corpus` themselves suggest. No part of speech has more than `most`.
    fn new(corpus: &'c Corpus<'a>, most: usize) -> Self {
        let paradigms = sample::relatives(corpus);
        let is_minor = (corpus.lexemes.len()..most).contains(&FEW_WORDS);
        let judge = Judge::new(sample::varied(corpus, &paradigms), is_minor);
        let (second_judge, is_shared) = (OnceCell::new(), false);
        let choice = Self { corpus, paradigms, judge, second_judge, analyser: None, is_shared };
        // A sample whose best first rule does harm among other words will mislead in the rest too.
        let confirms = |it: &Analyser| choice.second_judge().is_none_or(|judge| judge.favours(it));
        let mut analysers = choice.judge.search(confirms);
        if !analysers.is_empty()
            && let Some(judge) = choice.second_judge()
        {
            // The last rules found are the likeliest to fit only the sample.
            let stride = (analysers.len() - 1).div_ceil(MOST_TRIED - 1).max(1);
            analysers = judge.sift(analysers.into_iter().step_by(stride).collect());
        }
        Self { analyser: analysers.into_iter().next(), ..choice }
    }

    fn second_judge(&self) -> Option<&Judge<'a>> {
        let has_more = self.judge.sample_size() < self.corpus.lexemes.len();
        self.second_judge
            .get_or_init(|| {
                has_more.then(|| Judge::new(sample::fair(self.corpus), self.judge.is_minor))
            })
            .as_ref()
    }

    /// The analyser with the best of the rules `offered`, if those do better than what it has.
    fn best_borrowed<'p>(&self, offered: impl Iterator<Item = &'p Phonology>) -> Option<Analyser> {
        let own = self.analyser.as_ref();
        let borrowed = offered.map(|it| self.judge.under_rules_of(it)).collect();
        let mut borrowed = self.judge.sift_borrowed(borrowed, own);
        if !borrowed.is_empty()
            && let Some(judge) = self.second_judge()
        {
            borrowed = judge.sift_borrowed(borrowed, own);
        }
        borrowed.into_iter().next()
    }
}
