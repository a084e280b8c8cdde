//! What the rest of the paradigm, known or guessed, suggests for the cell wanted.

use std::borrow::Cow;
use std::sync::Arc;

use datr_morph::Word;
use rustc_hash::FxHashMap;

use super::kinship::by_class;
use super::{Evidence, Referral, Source};
use crate::Inflector;
use crate::analogy::proportions;
use crate::pool::Pool;
use crate::route::{BLEND, tally};
use crate::sounds::DEPTH;
use crate::tags::{Key, Tags};

/// The likeliest forms of the subject in each cell that has been looked at.
#[derive(Default)]
pub(super) struct Guesses(FxHashMap<Key, Vec<(Word, f32)>>);

impl<'a> Evidence<'a> {
    pub(super) fn consult_other_cells(&mut self) {
        let mut guesses = Guesses::default();
        self.refer(&mut guesses);
        self.draw_sure_analogies();
        self.draw_guessed_analogies(&mut guesses);
        self.stack_affixes(&mut guesses);
    }

    fn refer(&mut self, guesses: &mut Guesses) {
        let (inflector, target) = (self.inflector, self.target.clone());
        let odds = |other: &Tags| inflector.syncretism().between(self.tags, other);
        let likely = target.syncretic(&inflector.corpus, self.tags, odds).iter();
        let mut cells: Vec<(&Tags, f32)> =
            likely.map(|(key, odds)| (&*inflector.corpus.cells[key].tags, *odds)).collect();
        for guide in self.guides.iter().take(4) {
            if cells.iter().all(|(tags, _)| tags.key != guide.key) {
                cells.push((&guide.tags, odds(&guide.tags)));
            }
        }
        for (tags, odds) in cells {
            let forms = guesses.of(self, tags.key).iter();
            let forms = forms.filter_map(|(word, share)| Some((self.pool.add(word)?, *share)));
            self.referrals.push(Referral { tags, odds, forms: forms.collect() });
        }
    }

    fn draw_sure_analogies(&mut self) {
        let subject = self.subject;
        if subject.forms.len() < 3 {
            return;
        }
        let mut cells: Vec<&Tags> = subject.forms.iter().map(|form| &*form.tags).collect();
        cells.dedup_by_key(|tags| tags.key);
        cells.sort_by_cached_key(|tags| tags.distance(self.tags));
        cells.truncate(200);
        for proportion in proportions(self.tags, &cells, 12) {
            let known = |key| subject.variants(key).next().map_or(&[][..], |form| &form.word);
            self.sure_analogies.solve(proportion, proportion.cells.map(known), 1.0, &mut self.pool);
        }
    }

    fn draw_guessed_analogies(&mut self, guesses: &mut Guesses) {
        for &proportion in &self.target.clone().proportions {
            let best = proportion.cells.map(|key| guesses.of(self, key).first().cloned());
            if let [Some(a), Some(b), Some(c)] = &best {
                let (words, trust) = ([&a.0[..], &b.0, &c.0], (a.1 * b.1 * c.1).sqrt());
                self.guessed_analogies.solve(proportion, words, trust, &mut self.pool);
            }
        }
    }

    /// Inflects the form of one cell for another, as if it were a lemma.
    fn stack_affixes(&mut self, guesses: &mut Guesses) {
        let Inflector { corpus, routes, .. } = self.inflector;
        for &[inner, outer] in &self.target.clone().stackings {
            let Some((word, _)) = guesses.of(self, inner).first() else { continue };
            let source = self.guessed_form(word.clone(), Arc::clone(&corpus.cells[&inner].tags));
            let route = routes.lemma_to(corpus, outer);
            self.consult(Source::Stacking, route, Some(Cow::Owned(source)), |_| DEPTH / 2);
        }
    }
}

impl Guesses {
    /// The subject's forms in the cell `key`, by the quickest route.
    fn of(&mut self, evidence: &Evidence, key: Key) -> &[(Word, f32)] {
        let Evidence { inflector: Inflector { corpus, routes, .. }, subject, guides, .. } =
            evidence;
        self.0.entry(key).or_insert_with(|| {
            if let Some(form) = subject.variants(key).next() {
                return vec![(form.word.clone(), 1.0)];
            }
            let mut pool = Pool::new(evidence.pool.alphabet);
            let kinship = by_class(corpus, subject, guides);
            let route = routes.lemma_to(corpus, key);
            let supports = tally(&route.neighbours(&subject.lemma, corpus, &mut pool, kinship));
            let mut shares: Vec<_> =
                supports.iter().map(|(&it, by)| (it, by.shares[BLEND])).collect();
            shares.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
            shares
                .iter()
                .take(3)
                .map(|&(it, share)| (pool.word(it).to_vec(), share.min(0.99)))
                .collect()
        })
    }
}
