//! Consulting the sources of evidence, the remoter ones only while there is doubt.

use std::borrow::Cow;

use datr_morph::{Alphabet, Rule, Word};

use super::kinship::{by_class, kinship};
use super::{Evidence, Source};
use crate::Inflector;
use crate::analogy::Analogies;
use crate::paradigm::{Form, Paradigm};
use crate::pool::Pool;
use crate::route::{BLEND, Link};
use crate::sounds::DEPTH;
use crate::tags::Tags;
use crate::transducer::{Decoder, Model, is_short};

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
        self.transduce(Model::Regression);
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
        self.transduce(Model::Perceptron);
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

    /// Whether the lemma's route and both regressions are sure of one form.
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

    fn transduce(&mut self, model: Model) {
        let (lemma, corpus) = (&self.subject.lemma, &self.inflector.corpus);
        for transducer in self.inflector.transducers.iter().filter(|_| is_short(lemma)) {
            let mut decoder = Decoder::new(
                transducer,
                model,
                self.subject,
                self.tags,
                corpus,
                self.pool.alphabet,
            );
            for (word, probability) in decoder.propose() {
                self.transduced
                    .extend(self.pool.add(&word).map(|candidate| (candidate, probability)));
            }
            self.decoders.push(decoder);
        }
    }
}
