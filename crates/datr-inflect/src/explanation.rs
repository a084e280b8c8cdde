//! Why a form was guessed.

use std::cmp::Reverse;
use std::fmt;

use datr_morph::{Rule, Unit, Word};
use datr_syntax::some_of;

use crate::confidence::{Guess, per_cent};
use crate::evidence::{Evidence, Source, Vote};
use crate::paradigm::Form;
use crate::pool::Candidate;
use crate::route::BLEND;

/// A guess with its reasons. It displays as a few indented lines, to go under the form.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Explanation {
    /// The form guessed, then the runners-up.
    pub guesses: Vec<Guess>,
    /// The rule that gives the form, such as `*um -> *a`. A known form has none.
    pub rule: Option<String>,
    /// What the rule is applied to, and where it comes from.
    pub basis: String,
    /// Examples that the rule gets right, the most like this word first. Only the nearest are
    /// consulted.
    pub examples_for: Vec<(String, String)>,
    /// Likewise those that it matches but gets wrong.
    pub examples_against: Vec<(String, String)>,
}

/// A word and its form.
type Pair<'a> = (&'a [Unit], &'a [Unit]);

/// A pair of the examples, and its text.
struct Example<'a> {
    pair: Pair<'a>,
    written: (&'a str, &'a str),
}

/// Where a form came from.
struct Origin<'a> {
    /// What was changed into the form, and an example of the same change.
    source: &'a [Unit],
    model: Pair<'a>,
    basis: String,
    examples: Vec<Example<'a>>,
}

impl Explanation {
    pub(crate) fn known(guesses: Vec<Guess>) -> Self {
        Self { guesses, basis: "the form is given".into(), ..Self::default() }
    }

    /// Explains `best`, the first of `guesses`.
    pub(crate) fn new(evidence: &Evidence, best: Candidate, guesses: Vec<Guess>) -> Self {
        let origin = by_vote(evidence, best).or_else(|| by_analogy(evidence, best));
        let origin = origin.unwrap_or_else(|| by_parts(evidence, best));
        let (alphabet, mut result) = (evidence.pool.alphabet, Word::new());
        let mut gives = |rule: &Rule, (word, form): Pair| {
            rule.apply(word, alphabet, &mut result).map(|()| result == form)
        };

        // Of the model's readings that give the form, the one with the most examples is shown.
        let mut readings = Rule::explaining(origin.model.0, origin.model.1, alphabet);
        readings
            .retain(|rule| gives(rule, (origin.source, evidence.pool.word(best))) == Some(true));
        let rule = readings.iter().rev().max_by_key(|rule| {
            origin.examples.iter().filter(|example| gives(rule, example.pair) == Some(true)).count()
        });
        let mut examples = |is_right: bool| {
            let is_wanted = |example: &&Example| {
                rule.and_then(|rule| gives(rule, example.pair)) == Some(is_right)
            };
            let pairs = origin.examples.iter().filter(is_wanted);
            pairs
                .map(|example| (example.written.0.to_owned(), example.written.1.to_owned()))
                .collect()
        };
        let (examples_for, examples_against) = (examples(true), examples(false));
        let rule = rule.map(|rule| rule.show(alphabet));
        let mut basis = origin.basis;
        if let Some(particle) = &evidence.subject.particle {
            basis += &format!(", apart from the particle {}", alphabet.write(&particle.units));
        }
        Self { guesses, rule, basis, examples_for, examples_against }
    }
}

/// The route that speaks most strongly for `best`, if any does.
fn by_vote<'a>(evidence: &'a Evidence, best: Candidate) -> Option<Origin<'a>> {
    let strength = |vote: &Vote| Some(vote.supports.get(&best)?.shares[BLEND] * vote.weight());
    let votes = evidence.votes.iter().rev().filter_map(|vote| Some((strength(vote)?, vote)));
    let (_, vote) = votes.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let from =
        vote.source.as_ref().map_or("from the lemma".to_owned(), |form| from(evidence, form));
    Some(Origin {
        source: vote.source.as_ref().map_or(&evidence.subject.lemma, |form| &form.word),
        model: neighbours(evidence, vote, Some(best)).first()?.pair,
        basis: match vote.kind {
            Source::Lemma | Source::Form => from,
            Source::Nearby | Source::Difference => {
                format!("{from}, as in similar cells")
            }
            Source::Relative | Source::Stacking => format!("{from}, itself a guess"),
        },
        examples: neighbours(evidence, vote, None),
    })
}

fn by_analogy<'a>(evidence: &'a Evidence, best: Candidate) -> Option<Origin<'a>> {
    let cells = evidence.sure_analogies.giving(best).next()?.proportion.cells;
    let [a, b, c] = cells.map(|key| evidence.subject.variants(key).next());
    let (a, b, c) = (a?, b?, c?);
    let example = Example { pair: (&a.word, &b.word), written: (&a.written, &b.written) };
    let basis = format!("{}, as in its other cells", from(evidence, c));
    Some(Origin { source: &c.word, model: example.pair, basis, examples: vec![example] })
}

fn by_parts<'a>(evidence: &'a Evidence, best: Candidate) -> Origin<'a> {
    let source = &evidence.subject.lemma[..];
    Origin {
        source,
        model: (source, evidence.pool.word(best)),
        basis: "from the lemma, pieced together from parts of other examples".to_owned(),
        examples: evidence
            .lemma_vote()
            .map_or_else(Vec::new, |vote| neighbours(evidence, vote, None)),
    }
}

/// The examples that voted, or those that voted for `only`, the most like the word first.
fn neighbours<'a>(
    evidence: &'a Evidence,
    vote: &Vote,
    only: Option<Candidate>,
) -> Vec<Example<'a>> {
    let corpus = &evidence.inflector.corpus;
    let mut neighbours: Vec<_> = vote.neighbours.iter().collect();
    neighbours.retain(|neighbour| only.is_none_or(|only| neighbour.candidates.contains(&only)));
    neighbours.sort_by_key(|neighbour| Reverse(neighbour.likeness[BLEND]));
    let links =
        neighbours.iter().map(|neighbour| vote.route.examples[neighbour.example as usize].link);
    links
        .map(|link| Example {
            pair: (link.source(corpus), &corpus.form(link.to).word),
            written: link.written(corpus),
        })
        .collect()
}

fn from(evidence: &Evidence, form: &Form) -> String {
    let cell = evidence.inflector.corpus.cells.get(&form.key);
    let name = cell.map(|cell| evidence.inflector.cell_name(&cell.names));
    format!("from {} ({})", form.written, name.as_deref().unwrap_or("given"))
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((best, others)) = self.guesses.split_first() else { return Ok(()) };
        let mut line = |label: &str, text: String| {
            writeln!(f, "    {label:<12}{}", if text.is_empty() { "none" } else { &text })
        };
        let mark = if best.is_unsure() { ", unsure" } else { "" };
        line("confidence", per_cent(best.confidence) + mark)?;
        let Some(rule) = &self.rule else { return line("rule", format!("none: {}", self.basis)) };
        line("rule", format!("{rule}, {}", self.basis))?;
        let pair = |(word, form): &(String, String)| format!("{word} -> {form}");
        line("for", some_of(&self.examples_for, 3, pair))?;
        line("against", some_of(&self.examples_against, 3, pair))?;
        let runners_up = others.iter().take(3).filter(|guess| guess.confidence >= 0.01);
        let runners_up =
            runners_up.map(|guess| format!("{} {}", guess.form, per_cent(guess.confidence)));
        line("runners-up", runners_up.collect::<Vec<_>>().join(", "))
    }
}
