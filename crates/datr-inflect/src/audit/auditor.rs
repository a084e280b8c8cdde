//! Auditing the forms of one lexeme.

use std::cmp::Reverse;

use datr_morph::{common_prefix, common_suffix};
use datr_table::CellId;
use rustc_hash::FxHashMap;

use super::assessment::{Assessment, compare};
use super::doubt::Doubt;
use super::evidence::{Evidence, OWN};
use super::index::{Index, around};
use super::paradigms::{Form, MOST_COMPARED, Paradigm, Paradigms};
use super::rows::Stray;
use super::votes::{Model, Rules, probability, weights};
use super::{Suspect, doubt, rows, shifts};
use crate::pool::Pool;
use crate::rank::Rank;

/// Besides the lemma, a form's guides are this many with the nearest tags, and this many more that
/// are spelt most like it. The second kind speak for an irregular stem.
const NEAR_GUIDES: usize = 4;
const LIKE_GUIDES: usize = 4;

/// A form is a suspect from this confidence on.
const LEAST_CONFIDENCE: f32 = 0.02;

/// A form that is this likely is not doubted.
const BEYOND_DOUBT: f32 = 0.7;

/// A form is held against at most this many that it may be a mistake for.
const MOST_RIVALS: usize = 4;

/// Audits lexemes one at a time. It keeps what it has worked out about their models, which makes
/// it quicker but changes no result.
pub(super) struct Auditor<'a> {
    index: &'a Index<'a>,
    paradigms: Paradigms<'a>,
    rules: Rules,
}

impl<'a> Auditor<'a> {
    pub(super) fn new(index: &'a Index<'a>) -> Self {
        Self { index, paradigms: Paradigms::new(index.table.spelling), rules: Rules::default() }
    }

    /// The suspects among the forms of `lexeme`, and the forms that may be another lexeme's.
    pub(super) fn lexeme(&mut self, lexeme: Rank) -> (Vec<Suspect>, Vec<Stray<'a>>) {
        let (index, assessments) = (self.index, self.assess(lexeme));
        let (paradigm, alphabet) = (self.paradigms.get(index, lexeme), &self.paradigms.alphabet);
        let strays = rows::strays(&paradigm, &assessments, alphabet);
        let mut suspects = shifts::shifted(index, &paradigm, &assessments, alphabet);
        if suspects.is_empty() {
            suspects = rows::out_of_place(index, &paradigm, &assessments, alphabet);
        }
        suspects.retain(Suspect::is_likely);
        let is_disordered = !suspects.is_empty();
        for ((&entry, form), assessment) in
            paradigm.entries.iter().zip(&paradigm.forms).zip(assessments)
        {
            // Guides that are out of place would cast doubt on forms that the lemma bears out.
            if is_disordered && assessment.from_lemma.iter().any(|(word, _)| *word == form.word) {
                continue;
            }
            let Some((confidence, doubt)) = doubt::gravest(assessment.doubts) else { continue };
            let Doubt { expected, reason, analogy, .. } = doubt;
            let suspect = index.suspect((lexeme, entry), expected, confidence, reason);
            suspects.push(Suspect { analogy, ..suspect });
        }
        suspects.retain(|suspect| suspect.confidence >= LEAST_CONFIDENCE);
        (suspects, strays)
    }

    /// An assessment of each form of `lexeme`.
    pub(super) fn assess(&mut self, lexeme: Rank) -> Vec<Assessment> {
        let (index, paradigm) = (self.index, self.paradigms.get(self.index, lexeme));
        let (mut known, mut assessments) = (FxHashMap::default(), Vec::new());
        for (position, entry) in paradigm.entries.iter().enumerate() {
            let cell = Some(entry.cell);
            let ours = &paradigm.variants(cell)[0];
            let model = |rank| {
                let (other, distance) = known.entry(rank).or_insert_with(|| {
                    let other = self.paradigms.get(index, rank);
                    let distance = paradigm.distance(&other);
                    (other, distance)
                });
                let kinship = distance.kinship(ours, &other.variants(cell)[0]);
                Model { paradigm: other.clone(), kinship }
            };
            let models: Vec<Model> =
                index.models(lexeme, entry.cell).into_iter().map(model).collect();
            assessments.push(self.assess_form(&paradigm, position, &models));
        }
        compare(index, &paradigm, &mut assessments);
        assessments
    }

    fn assess_form(
        &mut self,
        paradigm: &Paradigm,
        position: usize,
        models: &[Model],
    ) -> Assessment {
        /// A form with a lower probability than this is not worth keeping in mind.
        const NEGLIGIBLE: f32 = 0.02;
        let (form, cell) = (&paradigm.forms[position], paradigm.entries[position].cell);
        let mut pool = Pool::new(&self.paradigms.alphabet);
        pool.add_lemma(&form.word);
        let guides = guides(paradigm, position, self.index.cells_near(cell)).into_iter();
        let votes: Vec<_> = guides.map(|it| self.rules.vote(it, cell, models, &mut pool)).collect();
        let weights = weights(&votes);
        let mut ranked: Vec<_> =
            pool.candidates().map(|it| (it, probability(&votes, &weights, it))).collect();
        let own = ranked[OWN.index()].1;
        ranked.retain(|&(it, probability)| {
            own < BEYOND_DOUBT && it != OWN && probability >= NEGLIGIBLE
        });
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));

        let by_lemma = votes[0].supports.iter().filter(|(_, it)| it.share >= NEGLIGIBLE);
        let mut from_lemma: Vec<_> =
            by_lemma.map(|(it, support)| (pool.word(*it).to_vec(), support.share)).collect();
        from_lemma.sort_by(|a, b| b.1.total_cmp(&a.1));
        let spelling = self.index.table.spelling;
        let (votes, weights, pool) = (&votes[..], &weights[..], &pool);
        let evidence = Evidence { paradigm, position, models, votes, weights, pool, spelling };
        Assessment {
            probability: own,
            from_lemma,
            doubts: ranked
                .iter()
                .take(MOST_RIVALS)
                .map(|&(rival, _)| evidence.doubt(rival))
                .collect(),
        }
    }
}

/// The forms from which the one at `position` is derived, the lemma first.
fn guides<'p>(paradigm: &'p Paradigm, position: usize, near: &[CellId]) -> Vec<&'p Form<'p>> {
    let (form, mut guides) = (&paradigm.forms[position], vec![&paradigm.lemma]);
    let likeness = |other: &Form| {
        let (a, b) = (&form.word, &other.word);
        let front = common_prefix(a, b);
        let shared = front + common_suffix(&a[front..], &b[front..]);
        (front.max(shared - front), Reverse(a.len() + b.len() - 2 * shared))
    };
    let likest = |&cell| paradigm.variants(Some(cell)).iter().max_by_key(|it| likeness(it));
    guides.extend(near.iter().filter_map(likest).take(NEAR_GUIDES));
    let others = &paradigm.forms[around(position, MOST_COMPARED, paradigm.forms.len())];
    let is_new = |it: &&Form| it.cell != form.cell && guides.iter().all(|of| of.cell != it.cell);
    let mut others: Vec<&Form> = others.iter().filter(is_new).collect();
    others.sort_by_cached_key(|other| Reverse(likeness(other)));
    others.truncate(1 + NEAR_GUIDES + LIKE_GUIDES - guides.len());
    guides.append(&mut others);
    guides
}

/// The name of each input of the networks.
#[cfg(any(test, feature = "fit"))]
pub(super) fn feature_names() -> Vec<String> {
    // Every doubt has the same features, so any will do.
    let table = datr_table::Table::parse("a\tas\tPL\nb\tbs\tPL\nc\tcx\tPL\n").unwrap_or_default();
    let index = Index::new(&table);
    let doubts = Auditor::new(&index).assess(Rank::new(2)).remove(0).doubts;
    crate::features::spelt_out(doubts[0].features.iter().map(|(name, _)| name))
}
