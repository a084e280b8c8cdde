//! Judging the forms of one lexeme.

use std::cmp::Reverse;

use datr_morph::{Word, common_prefix, common_suffix};
use datr_table::CellId;
use rustc_hash::FxHashMap;

use super::doubt::{self, Doubt};
use super::hearing::{Hearing, OWN};
use super::index::{Index, Rank, around};
use super::paradigms::{Form, Paradigm, Paradigms};
use super::rows::{self, Stray};
use super::votes::{Model, Rules, probability, weights};
use super::{LEAST_CONFIDENCE, Suspect, shifts};
use crate::pool::Pool;

/// Besides the lemma, a form's guides are this many with the nearest tags, and this many more that
/// are spelt most like it. The second kind speak for an irregular stem.
const NEAR_GUIDES: usize = 4;
const LIKE_GUIDES: usize = 4;

/// A form that is this likely is not doubted.
const BEYOND_DOUBT: f32 = 0.7;

/// A form is held against at most this many that it may be a mistake for.
const MOST_RIVALS: usize = 4;

/// A form is compared with at most this many of its lexeme's others.
pub(super) const MOST_COMPARED: usize = 400;

/// Judges lexemes one at a time. It keeps what it has worked out about their models, which makes
/// it quicker but changes no verdict.
pub(super) struct Judge<'a> {
    index: &'a Index<'a>,
    paradigms: Paradigms<'a>,
    rules: Rules,
}

/// What the votes say of one form.
pub(super) struct Verdict {
    /// The probability of the form, given the rest of the table.
    pub(super) probability: f32,
    /// The forms that the lemma alone makes at all likely there, the likeliest first. They stand
    /// when many of the other forms are wrong.
    pub(super) from_lemma: Vec<(Word, f32)>,
    /// The forms that it may be a mistake for.
    pub(super) doubts: Vec<Doubt>,
}

impl Verdict {
    /// Whether the rest of the table makes the form unlikely.
    pub(super) fn is_surprise(&self) -> bool {
        self.probability < 0.2
    }
}

impl<'a> Judge<'a> {
    pub(super) fn new(index: &'a Index<'a>) -> Self {
        Self { index, paradigms: Paradigms::new(index.table.spelling), rules: Rules::default() }
    }

    /// The suspects among the forms of `lexeme`, and the forms that may be another lexeme's.
    pub(super) fn lexeme(&mut self, lexeme: Rank) -> (Vec<Suspect>, Vec<Stray<'a>>) {
        let (index, verdicts) = (self.index, self.verdicts(lexeme));
        let (paradigm, alphabet) = (self.paradigms.get(index, lexeme), &self.paradigms.alphabet);
        let strays = rows::strays(&paradigm, &verdicts, alphabet);
        let mut suspects = shifts::shifted(index, &paradigm, &verdicts, alphabet);
        if suspects.is_empty() {
            suspects = rows::out_of_place(index, &paradigm, &verdicts, alphabet);
        }
        suspects.retain(Suspect::is_likely);
        let is_disordered = !suspects.is_empty();
        for ((&entry, form), verdict) in paradigm.entries.iter().zip(&paradigm.forms).zip(verdicts)
        {
            // Guides that are out of place would cast doubt on forms that the lemma bears out.
            if is_disordered && verdict.from_lemma.iter().any(|(word, _)| *word == form.word) {
                continue;
            }
            let Some((confidence, doubt)) = doubt::gravest(verdict.doubts) else { continue };
            let Doubt { expected, reason, analogy, .. } = doubt;
            let suspect = index.suspect((lexeme, entry), expected, confidence, reason);
            suspects.push(Suspect { analogy, ..suspect });
        }
        suspects.retain(|suspect| suspect.confidence >= LEAST_CONFIDENCE);
        (suspects, strays)
    }

    /// A verdict on each form of `lexeme`.
    pub(super) fn verdicts(&mut self, lexeme: Rank) -> Vec<Verdict> {
        let (index, paradigm) = (self.index, self.paradigms.get(self.index, lexeme));
        let (mut known, mut verdicts) = (FxHashMap::default(), Vec::new());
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
            verdicts.push(self.verdict(&paradigm, position, &models));
        }
        doubt::compare(index, &paradigm, &mut verdicts);
        verdicts
    }

    fn verdict(&mut self, paradigm: &Paradigm, position: usize, models: &[Model]) -> Verdict {
        /// A form with a lower probability than this is not worth keeping in mind.
        const NEGLIGIBLE: f32 = 0.02;
        let (form, cell) = (&paradigm.forms[position], paradigm.entries[position].cell);
        let mut pool = Pool::new(&self.paradigms.alphabet);
        pool.add_lemma(&form.word);
        let guides = guides(paradigm, position, self.index.cells_near(cell)).into_iter();
        let votes: Vec<_> = guides.map(|it| self.rules.vote(it, cell, models, &mut pool)).collect();
        let weights = weights(&votes);
        let mut ranked: Vec<_> =
            (0..pool.len() as u32).map(|it| (it, probability(&votes, &weights, it))).collect();
        let own = ranked[OWN as usize].1;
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
        let hearing = Hearing { paradigm, position, models, votes, weights, pool, spelling };
        Verdict {
            probability: own,
            from_lemma,
            doubts: ranked
                .iter()
                .take(MOST_RIVALS)
                .map(|&(rival, _)| hearing.doubt(rival))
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
