//! The evidence on one form, as named numbers of which none depends on the language.

use datr_morph::{Rule, Unit, Word, common_prefix};
use datr_table::Spelling;

use super::doubt::Doubt;
use super::index::around;
use super::paradigms::{Form, MOST_COMPARED, Paradigm};
use super::slip::{Slip, differences};
use super::votes::{Model, Vote, probability};
use super::{Analogy, Reason};
use crate::features::{count, root};
use crate::letters::EDGE;
use crate::numbers::largest;
use crate::pool::{Candidate, Pool};

/// The form being assessed is the first in its pool.
pub(super) const OWN: Candidate = Pool::LEMMA;

/// The votes on the form at `position` of `paradigm`.
pub(super) struct Evidence<'h> {
    pub(super) paradigm: &'h Paradigm<'h>,
    pub(super) position: usize,
    pub(super) models: &'h [Model<'h>],
    /// The lemma's comes first.
    pub(super) votes: &'h [Vote<'h>],
    pub(super) weights: &'h [f32],
    pub(super) pool: &'h Pool<'h>,
    pub(super) spelling: Spelling,
}

impl Evidence<'_> {
    /// The evidence for the form being a mistake for `rival`.
    pub(super) fn doubt(&self, rival: Candidate) -> Doubt {
        let (form, word) = (self.form(), self.pool.word(rival));
        let expected = self.pool.alphabet.write(word);
        let slip = Slip::between(&expected, form.text, self.spelling);
        let (lost, gained) = differences(word, &form.word);
        let variants = self.paradigm.variants(form.cell);
        let is_mark = |&unit: &Unit| self.pool.alphabet.is_mark(unit);
        let mut doubt = Doubt {
            expected,
            reason: slip.clone().map_or(Reason::Unexpected, Reason::Typo),
            analogy: self.analogy(rival),
            features: Vec::with_capacity(64),
            change: [lost.to_vec(), gained.to_vec()],
        };
        doubt.add(
            "table",
            [("models", count(self.models.len())), ("guides", count(self.votes.len()))],
        );
        doubt.add(
            "form",
            [
                ("length", count(form.word.len())),
                ("is_lemma", f32::from(form.word == self.paradigm.lemma.word)),
                ("has_variants", f32::from(variants.len() > 1)),
            ],
        );
        doubt.add("form", self.support(OWN, rival));
        doubt.add("expected", self.support(rival, OWN));
        doubt.add(
            "expected",
            [("is_variant", f32::from(variants.iter().any(|it| it.word == word)))],
        );
        doubt.add(
            "change",
            [
                ("is_slip", f32::from(slip.is_some())),
                ("is_drop", f32::from(matches!(slip, Some(Slip::Dropped(_))))),
                ("is_addition", f32::from(matches!(slip, Some(Slip::Added(_))))),
                ("is_of_marks", f32::from(lost.iter().chain(gained).all(is_mark))),
                ("size", count(lost.len() + gained.len())),
                ("before_end", count(word.len() - common_prefix(word, &form.word) - lost.len())),
            ],
        );
        doubt
    }

    fn form(&self) -> &Form<'_> {
        &self.paradigm.forms[self.position]
    }

    /// What speaks for `candidate`, as against `other`.
    fn support(&self, candidate: Candidate, other: Candidate) -> [(&'static str, f32); 12] {
        let supports: Vec<_> = self.votes.iter().map(|vote| vote.support(candidate)).collect();
        let mixed = probability(self.votes, self.weights, candidate).min(1.0);
        let best = largest(supports.iter().map(|it| it.share)).min(1.0);
        let roots = supports.iter().zip(self.weights).map(|(it, weight)| weight * root(it.share));
        let wins = self.votes.iter().filter(|it| it.winner().is_some_and(|it| it.0 == candidate));
        let [to_lexeme, to_cell, to_both] =
            self.novelty(self.pool.word(candidate), self.pool.word(other));
        [
            ("probability", root(mixed)),
            ("improbability", root(1.0 - mixed)),
            ("mean_share", roots.sum()),
            ("best_share", root(best)),
            ("best_share_lacks", root(1.0 - best)),
            ("share_from_lemma", root(supports[0].share)),
            ("models", count(supports.iter().map(|it| it.models).max().unwrap_or(0))),
            ("nearest_model", count(supports.iter().map(|it| it.nearest.0).max().unwrap_or(0))),
            ("guides_won", wins.count() as f32 / self.votes.len() as f32),
            ("new_to_lexeme", root(to_lexeme)),
            ("new_to_cell", root(to_cell)),
            ("new_to_both", root(to_both)),
        ]
    }

    /// Of the strings of three units where `word` parts from `other`, what share is not in the
    /// lexeme's other forms, not in the models' forms for the cell, and in neither.
    fn novelty(&self, word: &[Unit], other: &[Unit]) -> [f32; 3] {
        const LOOKED_AT: usize = 6;
        let (Paradigm { lemma, forms, .. }, cell) = (self.paradigm, self.form().cell);
        let own = &forms[around(self.position, MOST_COMPARED, forms.len())];
        let padded = [&[EDGE], word, &[EDGE]].concat();
        let trigrams = padded.windows(3).skip(common_prefix(word, other).saturating_sub(1));
        let mut counts = [0.0; 3];
        for trigram in trigrams.take(LOOKED_AT).filter(|it| !has_trigram(other, it)) {
            let has = |form: &Form| has_trigram(&form.word, trigram);
            let in_lexeme = has(lemma) || own.iter().filter(|it| it.cell != cell).any(has);
            let in_cell = self.models.iter().any(|it| it.paradigm.variants(cell).iter().any(has));
            let is_new = [!in_lexeme, !in_cell, !in_lexeme && !in_cell];
            counts.iter_mut().zip(is_new).for_each(|(count, is)| *count += f32::from(is));
        }
        counts.map(|count| count / LOOKED_AT as f32)
    }

    /// The nearest model, by the guide that speaks most strongly for `rival`.
    fn analogy(&self, rival: Candidate) -> Option<Analogy> {
        let (wanted, alphabet) = (self.pool.word(rival), self.pool.alphabet);
        // A guide that is spelt like the form expected, or like the suspect, shows a reader less.
        let strength = |vote: &Vote| {
            let is_telling = vote.guide.word != wanted && vote.guide.word != self.form().word;
            vote.support(rival).share * if is_telling { 1.0 } else { 0.9 }
        };
        let vote = self.votes.iter().rev().max_by(|a, b| strength(a).total_cmp(&strength(b)))?;
        let (support, mut result) = (vote.support(rival), Word::new());
        let model = &self.models.get(support.nearest.1)?.paradigm;
        let (sources, targets) =
            (model.variants(vote.guide.cell), model.variants(self.form().cell));
        let mut pairs = sources.iter().flat_map(|from| targets.iter().map(move |to| (from, to)));
        let (from, to) = pairs.find(|(from, to)| {
            Rule::explaining(&from.word, &to.word, alphabet).iter().any(|rule| {
                rule.apply(&vote.guide.word, alphabet, &mut result).is_some() && result == wanted
            })
        })?;
        Some(Analogy {
            source: vote.guide.text.to_owned(),
            model: (from.text.to_owned(), to.text.to_owned()),
            supporters: support.models,
            opponents: vote.support(OWN).models,
        })
    }
}

/// Whether `word`, with an [`EDGE`] at either end, has `trigram`.
fn has_trigram(word: &[Unit], trigram: &[Unit]) -> bool {
    let at = |position: usize| word.get(position).copied().unwrap_or(EDGE);
    let has_neighbours =
        |middle: usize| [at(middle.wrapping_sub(1)), at(middle + 1)] == [trigram[0], trigram[2]];
    (0..word.len()).any(|middle| word[middle] == trigram[1] && has_neighbours(middle))
}
