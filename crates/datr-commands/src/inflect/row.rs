//! What one cell of a word is taken to hold.

use compact_str::CompactString;
use datr_inflect::{Guess, Subject, per_cent};

/// What one cell of a word is taken to hold.
#[derive(Debug)]
pub struct Row {
    /// The word.
    pub lemma: String,
    /// The cell, as UniMorph writes it.
    pub tags: String,
    /// The best guess, or each variant that is known.
    pub guesses: Vec<Guess>,
    /// The reasons for the guess, if they were asked for.
    pub reasons: String,
}

impl Row {
    pub(super) fn new(
        subject: &Subject,
        lemma: &str,
        tags: &[CompactString],
        mut guesses: Vec<Guess>,
    ) -> Self {
        guesses.truncate(guesses.iter().take_while(|guess| guess.is_known()).count().max(1));
        Self {
            lemma: lemma.to_owned(),
            tags: subject.cell_name(tags),
            guesses,
            reasons: String::new(),
        }
    }

    pub(super) fn explained(subject: &Subject, lemma: &str, tags: &[CompactString]) -> Self {
        let explanation = subject.explain(tags);
        Self {
            reasons: explanation.to_string(),
            ..Self::new(subject, lemma, tags, explanation.guesses)
        }
    }

    /// The best guess, if it should be checked.
    pub fn unsure(&self) -> Option<&Guess> {
        self.guesses.first().filter(|guess| guess.is_unsure())
    }
}

pub(super) fn name(guess: &Guess, Row { lemma, tags, .. }: &Row) -> String {
    format!("{} ({lemma} {tags} {})", guess.form, per_cent(guess.confidence))
}
