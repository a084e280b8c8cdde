//! One lexeme being inflected.

use std::borrow::Cow;
use std::sync::Arc;

use compact_str::CompactString;
use datr_table::Role;

use super::Inflector;
use super::corpus::Paradigm;
use super::evidence::Evidence;
use super::features::describe;
use super::network::FITTED;
use super::numbers::hash_text;
use super::tags::Tags;
use crate::alphabet::Alphabet;

/// The tags of a cell, and a form or attribute that is known to be in it.
pub type Known<'a> = (&'a [CompactString], &'a str);

/// A lexeme whose forms can be asked for.
#[derive(Debug)]
pub struct Subject<'a> {
    pub(super) inflector: &'a Inflector,
    pub(super) alphabet: Cow<'a, Alphabet>,
    pub(super) paradigm: Paradigm,
}

/// A form that a cell may hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    /// In NFC.
    pub form: String,
    /// The probability that the form is right: 1 if it is known, else less.
    pub confidence: f32,
}

impl<'a> Subject<'a> {
    pub(super) fn new(inflector: &'a Inflector, lemma: &str, known: &[Known]) -> Self {
        let corpus = &inflector.corpus;
        let mut alphabet = Cow::Borrowed(&corpus.alphabet);
        let lemma = Alphabet::read_shared(&mut alphabet, lemma);
        let mut paradigm = Paradigm { lemma, ..Paradigm::default() };
        for (tags, text) in known.iter().filter(|(_, text)| !text.is_empty()) {
            let tags = Tags::new(tags);
            if corpus.cells.get(&tags.key).is_some_and(|cell| cell.role == Role::Attribute) {
                paradigm.attributes.push((tags.key, hash_text(text)));
            } else {
                let word = Alphabet::read_shared(&mut alphabet, text);
                paradigm.push(Arc::new(tags), word, &alphabet);
            }
        }
        paradigm.sort();
        for namesake in corpus.with_lemma(&paradigm.lemma.clone()) {
            if !paradigm.contradicts(namesake) {
                paradigm.absorb(namesake);
            }
        }
        Self { inflector, alphabet, paradigm }
    }

    /// The forms that the cell with `tags` may hold, the likeliest first. Tags may come in any
    /// order and letter case. A cell of attributes gets no guess.
    pub fn inflect(&self, tags: &[impl AsRef<str>]) -> Vec<Guess> {
        let tags = Tags::new(tags);
        let cell = self.inflector.corpus.cells.get(&tags.key);
        if cell.is_some_and(|cell| cell.role == Role::Attribute) {
            return Vec::new();
        }
        let guess = |word, confidence| Guess { form: self.alphabet.write(word), confidence };
        if self.paradigm.position(tags.key).is_some() {
            return self.paradigm.variants(tags.key).map(|form| guess(&form.word, 1.0)).collect();
        }
        let mut evidence = Evidence::gather(self.inflector, &self.alphabet, &self.paradigm, &tags);
        let candidates = evidence.shortlist();
        let probabilities = FITTED.probabilities(&describe(&mut evidence, &candidates));
        let mut guesses: Vec<Guess> = (candidates.iter().zip(probabilities))
            .map(|(&candidate, probability)| Guess {
                form: self.alphabet.write(evidence.pool.word(candidate)),
                confidence: probability.min(0.999),
            })
            .collect();
        guesses.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        guesses
    }
}
