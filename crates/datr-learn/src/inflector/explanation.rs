//! Why a form was guessed.

use std::cmp::Reverse;
use std::fmt;

use super::Guess;
use super::corpus::Form;
use super::evidence::{Ballot, Evidence, Way};
use super::pool::Candidate;
use super::route::{BLEND, Voter};
use crate::alphabet::{Unit, Word};
use crate::rule::Rule;
use crate::wording::{cell_name, per_cent, some_of};

/// A guess with its reasons. It displays as a few indented lines, to go under the form.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// The form guessed, then the runners-up.
    pub guesses: Vec<Guess>,
    /// The rule that gives the form, such as `*um -> *a`. A known form has none.
    pub rule: Option<String>,
    /// What the rule is applied to, and where it comes from.
    pub basis: String,
    /// Examples of the rule, the most like this word first. Only the nearest are consulted.
    pub examples_for: Vec<(String, String)>,
    /// Examples whose own rule would give another form.
    pub examples_against: Vec<(String, String)>,
}

impl Explanation {
    pub(super) fn known(guesses: Vec<Guess>) -> Self {
        let (examples_for, examples_against) = Default::default();
        Self {
            guesses,
            rule: None,
            basis: "the form is given".into(),
            examples_for,
            examples_against,
        }
    }

    /// Explains `best`, the first of `guesses`, by the route that speaks most strongly for it.
    pub(super) fn new(evidence: &Evidence, best: Candidate, guesses: Vec<Guess>) -> Self {
        let strength = |ballot: &Ballot| {
            let share = ballot.supports.get(&best)?.shares[BLEND];
            Some(share * ballot.weight())
        };
        let ballots =
            evidence.ballots.iter().rev().filter_map(|ballot| Some((strength(ballot)?, ballot)));
        let strongest = ballots.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, ballot)| ballot);
        let ballot = strongest.or_else(|| evidence.ballots.first());
        let (mut pro, mut contra): (Vec<&Voter>, Vec<&Voter>) =
            (ballot.iter().flat_map(|ballot| &ballot.voters))
                .partition(|voter| voter.candidates.contains(&best));
        pro.sort_by_key(|voter| Reverse(voter.likeness[BLEND]));
        contra.sort_by_key(|voter| Reverse(voter.likeness[BLEND]));

        let (corpus, alphabet) = (&evidence.inflector.corpus, evidence.pool.alphabet);
        let texts = |word: &[Unit], form: &[Unit]| (alphabet.write(word), alphabet.write(form));
        let examples = |voters: &[&Voter]| {
            let links = voters
                .iter()
                .filter_map(|voter| Some(ballot?.route.examples[voter.example as usize].link));
            links.map(|link| texts(link.source(corpus), &corpus.form(link.to).word)).collect()
        };
        let mut examples_for: Vec<_> = examples(&pro);
        let from_form = |form: &Form| {
            let name = corpus.cells.get(&form.key).map(|cell| cell_name(&cell.names));
            format!("from {} ({})", alphabet.write(&form.word), name.as_deref().unwrap_or("given"))
        };
        let (subject, form) = (evidence.subject, evidence.pool.word(best));
        let analogy = evidence.sure_analogies.giving(best).next().and_then(|solution| {
            let [a, b, c] = solution.proportion.cells.map(|key| subject.variants(key).next());
            Some([a?, b?, c?])
        });
        let (source, pair, basis) = match (strongest.zip(pro.first()), analogy) {
            (Some((ballot, voter)), _) => {
                let link = ballot.route.examples[voter.example as usize].link;
                let from = ballot.source.as_deref().map_or("from the lemma".to_owned(), from_form);
                let basis = match ballot.way {
                    Way::Lemma | Way::Form => from,
                    Way::Nearby | Way::Difference => format!("{from}, as in similar cells"),
                    Way::Relative => format!("{from}, itself a guess"),
                };
                let source = ballot.source.as_ref().map_or(&subject.lemma, |form| &form.word);
                (source, (link.source(corpus), &corpus.form(link.to).word[..]), basis)
            }
            (None, Some([a, b, c])) => {
                examples_for.push(texts(&a.word, &b.word));
                (
                    &c.word,
                    (&a.word[..], &b.word[..]),
                    format!("{}, as in its other cells", from_form(c)),
                )
            }
            (None, None) => {
                let basis = "from the lemma, pieced together from parts of other examples";
                (&subject.lemma, (&subject.lemma[..], form), basis.to_owned())
            }
        };
        let mut result = Word::new();
        let gives_form =
            |rule: &Rule| rule.apply(source, alphabet, &mut result).is_some() && result == form;
        // The first rule spells inner changes out in full, so it is the last resort.
        let mut rules = Rule::explaining(pair.0, pair.1, alphabet);
        rules.rotate_left(1);
        let rule = rules.into_iter().find(gives_form).map(|rule| rule.show(alphabet));
        Self { guesses, rule, basis, examples_for, examples_against: examples(&contra) }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((best, others)) = self.guesses.split_first() else { return Ok(()) };
        let mut line = |label: &str, text: String| {
            writeln!(f, "    {label:<12}{}", if text.is_empty() { "none" } else { &text })
        };
        line("confidence", per_cent(best.confidence))?;
        let Some(rule) = &self.rule else { return line("rule", format!("none: {}", self.basis)) };
        line("rule", format!("{rule}, {}", self.basis))?;
        let pair = |(word, form): &(String, String)| format!("{word} -> {form}");
        line("for", some_of(&self.examples_for, 3, pair))?;
        line("against", some_of(&self.examples_against, 3, pair))?;
        let runner_up = |guess: &Guess| format!("{} {}", guess.form, per_cent(guess.confidence));
        line("runners-up", some_of(&others[..others.len().min(3)], 3, runner_up))
    }
}
