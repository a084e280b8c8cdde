//! Gathering what the examples say about one cell of one lexeme.

mod other_cells;
mod shortlist;

use std::borrow::Cow;
use std::sync::Arc;

use datr_morph::{Alphabet, Rule, Word};
use rustc_hash::FxHashMap;

pub(crate) use self::other_cells::Referral;
use self::shortlist::Adaptation;
use crate::Inflector;
use crate::analogy::Analogies;
use crate::corpus::{Corpus, cell_bits};
use crate::paradigm::{Form, Paradigm};
use crate::pool::{Candidate, Pool};
use crate::route::{BLEND, Link, Neighbour, Route, Support, tally};
use crate::sounds::DEPTH;
use crate::tags::Tags;
use crate::target::Target;
use crate::transducer::{Decoder, is_short};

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
    pub(crate) decoders: Vec<Decoder<'a>>,
    /// What each transducer proposes, with its probability.
    pub(crate) transduced: Vec<(Candidate, f32)>,
}

impl<'a> Evidence<'a> {
    pub(crate) fn gather(
        inflector: &'a Inflector,
        alphabet: &'a Alphabet,
        subject: &'a Paradigm,
        tags: &'a Tags,
    ) -> Self {
        let Inflector { corpus, routes, .. } = inflector;
        let mut evidence = Self {
            inflector,
            subject,
            tags,
            target: routes.target(corpus, tags),
            pool: Pool::new(alphabet),
            guides: Vec::new(),
            shared_with_relative: 0,
            is_plain: false,
            votes: Vec::new(),
            sure_analogies: Analogies::default(),
            guessed_analogies: Analogies::default(),
            referrals: Vec::new(),
            adaptations: Vec::new(),
            decoders: Vec::new(),
            transduced: Vec::new(),
        };
        evidence.pool.add_lemma(&subject.lemma);
        evidence.guides = evidence.ranked(&subject.forms);
        evidence.consult_routes();
        evidence
    }

    /// Sorts forms by how good a guide each is to the cell wanted.
    fn ranked(&self, forms: &'a [Form]) -> Vec<&'a Form> {
        if forms.len() < 2 {
            return forms.iter().collect();
        }
        let remoteness = self.inflector.routes.remoteness(&self.inflector.corpus, self.tags.key);
        let rate = |form: &'a Form| {
            let by_forms = remoteness.get(&form.key).unwrap_or(&1.2);
            (by_forms + 0.02 * form.tags.distance(self.tags) as f32, form)
        };
        let mut rated: Vec<_> = forms.iter().map(rate).collect();
        rated.sort_by(|a, b| a.0.total_cmp(&b.0));
        rated.into_iter().map(|(_, form)| form).collect()
    }

    fn consult_routes(&mut self) {
        let Inflector { corpus, routes, .. } = self.inflector;
        let (subject, key) = (self.subject, self.tags.key);
        let guides = self.guides[..self.guides.len().min(12)].to_vec();
        let mut by_class = by_class(corpus, subject, &guides);
        self.consult(Source::Lemma, routes.lemma_to(corpus, key), None, &mut by_class);
        self.transduce();
        self.is_plain = self.all_agree();
        let mut is_thin = false;
        for &guide in guides.iter().take(if self.is_plain { 2 } else { 6 }) {
            let route = routes.between(corpus, guide.key, key);
            is_thin |= route.examples.len() < 24;
            self.consult(Source::Form, route, Some(Cow::Borrowed(guide)), &mut by_class);
        }
        if self.is_plain {
            return;
        }
        let target = self.target.clone();
        let by_cell = |link: Link| target.likeness[&corpus.form(link.to).key];
        self.consult(Source::Nearby, target.nearby.clone(), None, by_cell);
        if is_thin {
            self.consult_differences();
        }
        self.consult_relatives();
        self.consult_other_cells();
        self.adapt();
    }

    /// Whether the lemma's route and both transducers are sure of one form.
    fn all_agree(&self) -> bool {
        let (Some(vote), Some(&(candidate, _))) = (self.lemma_vote(), self.transduced.first())
        else {
            return false;
        };
        let transduced = self
            .transduced
            .iter()
            .filter(|transduced| transduced.0 == candidate)
            .map(|transduced| transduced.1);
        let support = vote.supports.get(&candidate);
        transduced.sum::<f32>() > 1.5 && support.is_some_and(|support| support.shares[BLEND] > 0.85)
    }

    fn consult_differences(&mut self) {
        let (Inflector { corpus, routes, .. }, tags) = (self.inflector, self.tags);
        let mut nearest = self.guides.clone();
        nearest.sort_by_cached_key(|form| form.tags.distance(tags));
        for guide in nearest.into_iter().take(3) {
            let by_tags =
                |link: Link| DEPTH.saturating_sub(corpus.form(link.to).tags.distance(tags));
            let route = routes.like(corpus, guide.key, tags.key);
            self.consult(Source::Difference, route, Some(Cow::Borrowed(guide)), by_tags);
        }
    }

    fn consult_relatives(&mut self) {
        let Inflector { corpus, routes, .. } = self.inflector;
        if self.guides.len() > 2 {
            return;
        }
        for (shared, relative) in corpus.relatives(self.subject) {
            // Its form in the very cell has had its say already.
            let guide =
                self.ranked(&relative.forms).into_iter().find(|form| form.key != self.tags.key);
            let Some(guide) = guide else { continue };
            let (alphabet, mut word) = (self.pool.alphabet, Word::new());
            let rules = Rule::explaining(&relative.lemma, &guide.word, alphabet);
            if rules
                .iter()
                .any(|rule| rule.apply(&self.subject.lemma, alphabet, &mut word).is_some())
            {
                self.shared_with_relative = self.shared_with_relative.max(shared);
                let source = self.guessed_form(word, guide.tags.clone());
                let by_class = |link: Link| kinship(relative, &[guide], corpus.paradigm(link.to));
                let route = routes.between(corpus, guide.key, self.tags.key);
                self.consult(Source::Relative, route, Some(Cow::Owned(source)), by_class);
            }
        }
    }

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

    fn transduce(&mut self) {
        let (lemma, corpus) = (&self.subject.lemma, &self.inflector.corpus);
        for transducer in self.inflector.transducers.iter().filter(|_| is_short(lemma)) {
            let mut decoder =
                Decoder::new(transducer, self.subject, self.tags, corpus, self.pool.alphabet);
            for (word, probability) in decoder.propose() {
                self.transduced
                    .extend(self.pool.add(&word).map(|candidate| (candidate, probability)));
            }
            self.decoders.push(decoder);
        }
    }

    /// The text of `candidate`, with the subject's particle and capitals.
    pub(crate) fn write(&self, candidate: Candidate) -> String {
        let word = self.pool.word(candidate);
        self.inflector.corpus.write(self.subject, word, self.tags, self.pool.alphabet)
    }

    pub(crate) fn lemma_vote(&self) -> Option<&Vote<'a>> {
        self.votes.first().filter(|vote| vote.kind == Source::Lemma)
    }

    /// The form that reduplication gives, if many of the cell's examples show it.
    pub(crate) fn reduplicated(&self) -> Option<Candidate> {
        let vote = self.lemma_vote()?;
        let rules = vote
            .neighbours
            .iter()
            .flat_map(|neighbour| &vote.route.examples[neighbour.example as usize].rules);
        let echoes = rules.filter(|&&rule| vote.route.rules[rule as usize].reduplicates()).count();
        let leader =
            vote.supports.iter().max_by_key(|&(candidate, support)| (support.examples, candidate));
        leader
            .filter(|_| echoes >= 2 && 2 * echoes > vote.neighbours.len())
            .map(|(&candidate, _)| candidate)
    }

    /// Moves probability to a reduplicated form that outvotes all others. The languages that the
    /// network is fitted on do not reduplicate, so it cannot be left to judge one.
    pub(crate) fn favour_reduplication(&self, ranked: &mut [(Candidate, f32)]) {
        let Some((leader, vote)) = self.reduplicated().zip(self.lemma_vote()) else { return };
        let votes = vote.supports[&leader].examples;
        if vote.supports.values().filter(|support| support.examples == votes).count() == 1 {
            let share = votes as f32 / (vote.neighbours.len() + 1) as f32;
            for (candidate, odds) in ranked {
                *odds += share * (f32::from(*candidate == leader) - *odds);
            }
        }
    }
}

/// Rates the examples of a route by how far they inflect as `subject` does in its best `guides`.
fn by_class(corpus: &Corpus, subject: &Paradigm, guides: &[&Form]) -> impl FnMut(Link) -> usize {
    let (guides, mut kinships) = (&guides[..guides.len().min(12)], FxHashMap::default());
    let cells = cell_bits(guides.iter().copied());
    let shares_no_cell = move |link: Link| corpus.filled[link.to.paradigm as usize] & cells == 0;
    move |link| match subject.attributes.is_empty() && shares_no_cell(link) {
        true => DEPTH / 2,
        false => *(kinships.entry(link.to.paradigm))
            .or_insert_with(|| kinship(subject, guides, corpus.paradigm(link.to))),
    }
}

/// How far `other` inflects as `subject` does in the cells that both fill, from 0 to [`DEPTH`].
fn kinship(subject: &Paradigm, guides: &[&Form], other: &Paradigm) -> usize {
    let forms = guides.iter().filter_map(|guide| {
        other.position(guide.key).map(|at| other.forms[at].class == guide.class)
    });
    let attributes = subject.attributes.iter().filter_map(|ours| {
        other.attributes.iter().find(|theirs| theirs.0 == ours.0).map(|theirs| theirs == ours)
    });
    let count = |(same, all), agrees| (same + usize::from(agrees), all + 1);
    let (same, all) = forms.chain(attributes).fold((0, 0), count);
    (DEPTH * (2 * same + 1) + all) / (2 * all + 2)
}
