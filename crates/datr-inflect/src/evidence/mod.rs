//! What the examples say about one cell of one lexeme.

mod gathering;
mod kinship;
mod other_cells;
mod shortlist;

use std::borrow::Cow;
use std::sync::Arc;

use datr_morph::Word;
use rustc_hash::FxHashMap;

use crate::Inflector;
use crate::analogy::Analogies;
use crate::paradigm::{Form, Paradigm};
use crate::pool::{Candidate, Pool};
use crate::route::{Link, Neighbour, Route, Support, tally};
use crate::tags::Tags;
use crate::target::Target;
use crate::transducer::Decoder;

/// How a route leads to the cell wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// From the lemma.
    Lemma,
    /// From the lemma, to a similar cell.
    Nearby,
    /// From a known form, as in other lexemes.
    Form,
    /// From a known form, as between any cells whose tags differ in the same way.
    Difference,
    /// From a form that it would have if it went like a lexeme that ends as it does, as a compound
    /// goes like its head.
    Relative,
    /// From its form in another cell, as from the lemma to a third that has the missing tags.
    Stacking,
}

/// The vote of one route.
pub(crate) struct Vote<'a> {
    pub(crate) kind: Source,
    pub(crate) route: Arc<Route>,
    /// The known form that the route starts from, if it is not the lemma.
    pub(crate) source: Option<Cow<'a, Form>>,
    pub(crate) neighbours: Vec<Neighbour>,
    pub(crate) supports: FxHashMap<Candidate, Support>,
    /// How often the route is expected to be right.
    pub(crate) trust: f32,
}

impl Vote<'_> {
    /// Roughly how much the route's word counts.
    pub(crate) fn weight(&self) -> f32 {
        match self.kind {
            Source::Lemma => 1.0,
            Source::Form => 1.2 * self.trust,
            Source::Nearby | Source::Difference | Source::Relative => 0.4,
            Source::Stacking => 0.2,
        }
    }
}

/// A rule of referral: the cell wanted may have the form of another.
pub(crate) struct Referral<'a> {
    pub(crate) tags: &'a Tags,
    /// The probability that the two cells are syncretic.
    pub(crate) odds: f32,
    /// The likeliest forms of the other cell, each with its probability, which is 1 if it is known.
    pub(crate) forms: Vec<(Candidate, f32)>,
}

/// A candidate that is another with its affixes adapted to the sounds of the stem.
pub(crate) struct Adaptation {
    pub(crate) from: Candidate,
    pub(crate) to: Candidate,
}

pub(crate) struct Evidence<'a> {
    pub(crate) inflector: &'a Inflector,
    pub(crate) subject: &'a Paradigm,
    pub(crate) tags: &'a Tags,
    pub(crate) target: Arc<Target>,
    pub(crate) pool: Pool<'a>,
    /// The subject's known forms, the best guides first.
    pub(crate) guides: Vec<&'a Form>,
    /// How long an ending the subject's lemma shares with the nearest relative consulted.
    pub(crate) shared_with_relative: usize,
    /// Whether the first sources left so little doubt that the remoter ones were not consulted.
    pub(crate) is_plain: bool,
    pub(crate) votes: Vec<Vote<'a>>,
    /// Among the subject's known forms.
    pub(crate) sure_analogies: Analogies,
    /// Among the forms that its lemma suggests.
    pub(crate) guessed_analogies: Analogies,
    pub(crate) referrals: Vec<Referral<'a>>,
    pub(crate) adaptations: Vec<Adaptation>,
    /// The regressions, forwards and backwards, and then the perceptrons if there is doubt.
    pub(crate) decoders: Vec<Decoder<'a>>,
    /// What each of them proposes, with its probability.
    pub(crate) transduced: Vec<(Candidate, f32)>,
}

impl<'a> Evidence<'a> {
    fn consult(
        &mut self,
        kind: Source,
        route: Arc<Route>,
        source: Option<Cow<'a, Form>>,
        kinship: impl FnMut(Link) -> usize,
    ) {
        let word = source.as_ref().map_or(&self.subject.lemma, |form| &form.word);
        let neighbours = route.neighbours(word, &self.inflector.corpus, &mut self.pool, kinship);
        if !neighbours.is_empty() {
            let trust = route.regularity.into_iter().fold(0.0, f32::max);
            self.votes.push(Vote {
                kind,
                supports: tally(&neighbours),
                route,
                source,
                neighbours,
                trust,
            });
        }
    }

    fn guessed_form(&self, word: Word, tags: Arc<Tags>) -> Form {
        let written = self.inflector.corpus.write(self.subject, &word, &tags, self.pool.alphabet);
        Form { key: tags.key, tags, word, written: written.into(), class: 0, placement: None }
    }

    /// The text of `candidate`, with the subject's particle and capitals.
    pub(crate) fn write(&self, candidate: Candidate) -> String {
        let word = self.pool.word(candidate);
        self.inflector.corpus.write(self.subject, word, self.tags, self.pool.alphabet)
    }

    pub(crate) fn lemma_vote(&self) -> Option<&Vote<'a>> {
        self.votes.first().filter(|vote| vote.kind == Source::Lemma)
    }
}
