//! Choosing the candidates that deserve a closer look.

use datr_morph::Alignment;

use super::{Adaptation, Evidence};
use crate::phonotactics::Segments;
use crate::pool::{Candidate, Pool};
use crate::route::BLEND;

/// The most candidates that are described to the network.
const MOST: usize = 20;

/// With this many examples, a cell is well attested.
const WELL_ATTESTED: usize = 100;

impl Evidence<'_> {
    /// The best candidates by a rough count, each with its score.
    pub(crate) fn shortlist(&self) -> Vec<(Candidate, f32)> {
        let mut ranked: Vec<_> = self.pool.candidates().zip(self.rough_scores()).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked.truncate(MOST);
        // Where a cell has many examples, a form with little support is hardly ever right.
        let is_well_attested = self.inflector.corpus.forms_in(self.tags.key).len() >= WELL_ATTESTED;
        let least_share = if is_well_attested { 0.05 } else { 0.005 };
        let floor = ranked.first().map_or(0.0, |best| best.1) * least_share;
        ranked.retain(|&(_, score)| score >= floor);
        ranked
    }

    /// Adds what harmony and assimilation make of the best candidates.
    pub(super) fn adapt(&mut self) {
        let (inflector, alphabet) = (self.inflector, self.pool.alphabet);
        for (from, _) in self.shortlist().into_iter().take(6) {
            let word = self.pool.word(from);
            let alignment = Alignment::new(&self.subject.lemma, word, alphabet);
            let segments = Segments::new(word, &alignment, &inflector.corpus.vowels, alphabet);
            let adapted = inflector.phonotactics().adapt(word, segments);
            let to = adapted.and_then(|word| self.pool.add(&word));
            self.adaptations.extend(to.map(|to| Adaptation { from, to }));
        }
    }

    fn rough_scores(&self) -> Vec<f32> {
        let mut scores = vec![0.0f32; self.pool.len()];
        for vote in &self.votes {
            for (&candidate, support) in &vote.supports {
                scores[candidate.index()] += vote.weight() * support.shares[BLEND];
            }
        }
        for analogies in [&self.sure_analogies, &self.guessed_analogies] {
            for solution in &analogies.solutions {
                scores[solution.candidate.index()] += solution.weight / analogies.weight;
            }
        }
        for referral in &self.referrals {
            for &(candidate, share) in &referral.forms {
                scores[candidate.index()] += referral.odds * share;
            }
        }
        for &(candidate, probability) in &self.transduced {
            scores[candidate.index()] += probability.sqrt();
        }
        if self.tags.properties.iter().all(|property| property.is_cited) {
            scores[Pool::LEMMA.index()] += 0.1;
        }
        for &Adaptation { from, to } in &self.adaptations {
            scores[to.index()] += 0.5 * scores[from.index()];
        }
        scores
    }
}
