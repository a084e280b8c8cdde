//! How much of a text a theory knows.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::{Glossed, Status};

/// How many of the unknown words are named.
const MOST_NAMED: usize = 10;

/// The words of a text, counted. Numbers and punctuation are none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// How many the theory has.
    pub known: usize,
    /// How many it lacks, but guesses at.
    pub guessed: usize,
    /// How many have no analysis.
    pub unknown: usize,
    /// The ten commonest that it lacks, guessed or not, each with its count.
    pub commonest_missing: Vec<(String, usize)>,
}

impl Glossed<'_> {
    /// How much of the text the theory knows.
    pub fn coverage(&self) -> Coverage {
        let mut coverage = Coverage::default();
        let mut missing = IndexMap::<&str, usize, FxBuildHasher>::default();
        for token in self.sentences.iter().flat_map(|sentence| &sentence.tokens) {
            let status = self.words[token.word].status;
            match status {
                Status::Known => coverage.known += 1,
                Status::Guessed => coverage.guessed += 1,
                Status::Unknown => coverage.unknown += 1,
                Status::Number | Status::Punctuation => {}
            }
            if matches!(status, Status::Guessed | Status::Unknown) {
                *missing.entry(token.form).or_default() += 1;
            }
        }
        // Of a word that both starts sentences and stands inside them, the small spelling is named.
        let mut merged = IndexMap::<_, (&str, usize), FxBuildHasher>::default();
        for (form, count) in missing {
            let (spelling, total) = merged.entry(form.to_lowercase()).or_insert((form, 0));
            (*spelling, *total) = (form.max(spelling), *total + count);
        }
        merged.sort_by_key(|_, &(_, count)| Reverse(count));
        let named = merged.into_values().take(MOST_NAMED);
        Coverage {
            commonest_missing: named.map(|it| (it.0.to_owned(), it.1)).collect(),
            ..coverage
        }
    }
}
