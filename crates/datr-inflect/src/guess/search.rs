//! Weighing every lemma that some rule leads back to.

use std::borrow::Cow;

use datr_morph::{Alphabet, LONGEST_SEARCHED, Unit, Word};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::category::{Use, has_capital};
use super::lemmatiser::Lemmatiser;
use super::rhymes::{Neighbours, rhyme};
use super::rule::split_particle;
use super::shapes::Memory;
use crate::numbers::ln;
use crate::rank::Rank;

/// An analysis that is less likely than the best by this log factor is not pursued.
const BEAM: f32 = 8.0;

/// Of the forms that a table lacks, about this share belongs to lexemes that it has.
const KNOWN_LEMMAS: f32 = 0.5;

/// How much less likely a lemma is if the table gives it another form in that cell.
const SECOND_FORM: f32 = 0.05;

/// How many of the nearest models vote on the class.
const MOST_VOTERS: usize = 16;

/// What a form may be.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// The lemma, which the examples may or may not have.
    pub lemma: String,
    /// The cell.
    pub cell: usize,
    /// The position of a paradigm that rhymes with the lemma, and makes its form in the same way.
    pub model: usize,
    /// The probability of this lemma and cell, if the form is of any kind that the examples have.
    pub confidence: f32,
}

/// All that is guessed of one form.
#[derive(Clone, Debug, Default)]
pub struct Analyses {
    /// The likeliest first.
    pub likeliest: Vec<Analysis>,
    /// How likely the form itself is, up to a constant, for choosing between two spellings of it.
    pub log_probability: Option<f32>,
}

/// One thread's means of asking a [`Lemmatiser`]. It grows faster with use.
#[derive(Debug)]
pub struct Guesser<'a> {
    lemmatiser: &'a Lemmatiser,
    alphabet: Cow<'a, Alphabet>,
    memory: Memory,
}

/// The support that one rule gives to one cell of a hypothesis.
struct Vote<'a> {
    hypothesis: usize,
    cell: usize,
    score: f32,
    models: &'a [Rank],
}

#[derive(Default)]
struct Search<'a> {
    /// Lemmas, each after its part of speech.
    hypotheses: IndexMap<(usize, Word), Neighbours, FxBuildHasher>,
    votes: Vec<Vote<'a>>,
    best: Option<f32>,
}

impl Lemmatiser {
    /// A guesser for one thread.
    pub fn guesser(&self) -> Guesser<'_> {
        let alphabet = Cow::Borrowed(&self.alphabet);
        Guesser { lemmatiser: self, alphabet, memory: Memory::default() }
    }
}

impl<'a> Guesser<'a> {
    /// The `most` likeliest analyses of `form`. One of over 200 letters has none.
    pub fn guess(&mut self, form: &str, most: usize) -> Analyses {
        let Lemmatiser { categories, accents, shapes, .. } = self.lemmatiser;
        let word = Alphabet::read_shared(&mut self.alphabet, form);
        if word.len() > LONGEST_SEARCHED {
            return Analyses::default();
        }
        shapes.take_up(accents.leave_out(&word).collect(), &self.alphabet, &mut self.memory);
        let mut search = Search::default();
        let (whole, parted) = ((&word[..], &[][..]), split_particle(&word, &self.alphabet));
        let (mut body, mut lemma) = (Word::new(), Word::new());
        for (form, particle) in [whole].into_iter().chain(parted) {
            // A long ending is likely to be the right one, and then narrows the search.
            for cut in (1..=form.len()).filter(|&cut| !accents.has(form[cut - 1])) {
                body.clear();
                body.extend(accents.leave_out(&form[..cut]));
                for (part, category) in categories.iter().enumerate() {
                    for found in category.uses(&form[cut..], !particle.is_empty()) {
                        particle.clone_into(&mut lemma);
                        if found.rule.undo(&body, &self.alphabet, &mut lemma).is_some() {
                            self.weigh((part, &lemma), found, &mut search);
                        }
                    }
                }
            }
        }
        self.conclude(search, most)
    }

    fn weigh(&mut self, (part, lemma): (usize, &[Unit]), found: &'a Use, search: &mut Search<'a>) {
        let Lemmatiser { categories, shapes, known, .. } = self.lemmatiser;
        let (category, alphabet) = (&categories[part], &*self.alphabet);
        let floor = search.best.map_or(f32::MIN, |best| best - BEAM);
        let capitals = category.capitals;
        let case = ln(if has_capital(lemma, alphabet) { capitals } else { 1.0 - capitals });
        // At best, every lexeme has the rule.
        let ceiling = ln(category.paradigms.len() as f32 * found.weight) + case;
        let fit = shapes.fit((part, lemma), floor - ceiling, alphabet, &mut self.memory);
        let (fit, filled) = (fit.map(|fit| fit + case), known[part].get(lemma));
        if fit.is_none() && filled.is_none() {
            return;
        }
        let entry = search.hypotheses.entry((part, lemma.to_vec()));
        let hypothesis = entry.index();
        let neighbours = entry
            .or_insert_with(|| category.rhymes.neighbours(&rhyme(shapes.rhyme(lemma, alphabet))));
        let prior = ln(category.rhymes.forms() as f32 * found.weight);
        // A lexeme that has many forms is a common one, and the likelier to turn up in another.
        let as_known = filled
            .map(|filled| ln(KNOWN_LEMMAS * filled.len() as f32 / category.rhymes.forms() as f32));
        for (cells, users) in &found.cells {
            let (share, models) = neighbours.share(users);
            let of_rule = prior + ln(share);
            for &cell in cells {
                let of_lemma = match filled.map(|it| it.binary_search(&cell)) {
                    None => fit,
                    Some(Ok(_)) => fit.map(|fit| fit + ln(SECOND_FORM)),
                    Some(Err(_)) => as_known,
                };
                let Some(of_lemma) = of_lemma else { continue };
                let score = of_rule + of_lemma;
                if score >= floor {
                    search.best = Some(search.best.map_or(score, |best| best.max(score)));
                    search.votes.push(Vote { hypothesis, cell, score, models });
                }
            }
        }
    }

    fn conclude(&self, Search { hypotheses, mut votes, best }: Search, most: usize) -> Analyses {
        let Some(best) = best else { return Analyses::default() };
        votes.retain(|vote| vote.score >= best - BEAM);
        let key = |vote: &Vote| (vote.hypothesis, vote.cell);
        votes.sort_by(|a, b| key(a).cmp(&key(b)).then(b.score.total_cmp(&a.score)));
        let weight = |votes: &[Vote]| votes.iter().map(|it| libm::expf(it.score - best)).sum();
        let mut sums: Vec<(f32, &Vote)> =
            votes.chunk_by(|a, b| key(a) == key(b)).map(|it| (weight(it), &it[0])).collect();
        let total: f32 = sums.iter().map(|it| it.0).sum();
        sums.sort_by(|a, b| b.0.total_cmp(&a.0));
        let analysis = |&(weight, vote): &(f32, &Vote)| {
            let ((part, lemma), _) = hypotheses.get_index(vote.hypothesis)?;
            Some(Analysis {
                lemma: self.alphabet.write(lemma),
                cell: vote.cell,
                model: self.model(*part, vote.models)?,
                confidence: weight / total,
            })
        };
        let likeliest = sums.iter().take(most).filter_map(analysis).collect();
        Analyses { likeliest, log_probability: Some(best + ln(total)) }
    }

    /// The first of `models` whose class is the commonest among them.
    fn model(&self, part: usize, models: &[Rank]) -> Option<usize> {
        let Lemmatiser { categories, classes, .. } = self.lemmatiser;
        let voters = || {
            let ranks = datr_morph::spread(models, MOST_VOTERS);
            ranks.map(|&rank| categories[part].paradigms[rank.index()])
        };
        let fellows = |model: usize| voters().filter(|&it| classes[it] == classes[model]).count();
        voters().min_by_key(|&model| std::cmp::Reverse(fellows(model)))
    }
}
