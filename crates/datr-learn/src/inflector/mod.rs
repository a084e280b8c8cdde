//! Inflecting words that were never seen.
//!
//! For one cell of one lexeme, [`evidence`] collects candidate forms from rules, analogies and
//! spellers; [`features`] describes the support for each; and [`network`] weighs it.

mod analogy;
mod corpus;
mod edits;
mod evidence;
mod features;
#[cfg(feature = "fit")]
pub(crate) mod fitting;
mod letters;
mod network;
mod numbers;
mod pool;
mod route;
mod routes;
mod sounds;
mod speller;
mod subject;
mod tags;

use datr_table::Table;
use rayon::prelude::*;

use self::corpus::Corpus;
use self::letters::LetterModel;
use self::numbers::spread;
use self::routes::Routes;
use self::speller::Speller;
pub use self::subject::{Guess, Known, Subject};

/// Guesses forms from examples. There is no model file: the examples are the model.
///
/// Its answers depend only on the content of the examples, not on their order, the order of the
/// questions or the number of threads.
#[derive(Debug)]
pub struct Inflector {
    corpus: Corpus,
    /// The number of forms among the examples.
    size: usize,
    routes: Routes,
    letters: LetterModel,
    spellers: Vec<Speller>,
}

impl Inflector {
    /// Learns from every form of `examples`.
    pub fn new(examples: &Table) -> Self {
        Self::from_tables(&[examples])
    }

    /// Learns from several tables, which are spelt as the first is. A lexeme may be continued in
    /// a later table.
    pub fn from_tables(examples: &[&Table]) -> Self {
        let corpus = Corpus::new(examples);
        let forms = corpus.paradigms.iter().flat_map(|paradigm| &paradigm.forms);
        let words: Vec<&[_]> = forms.map(|form| &form.word[..]).collect();
        let (letters, spellers) = rayon::join(
            || LetterModel::new(spread(&words, 100_000).copied()),
            || [false, true].par_iter().map(|&backwards| Speller::new(&corpus, backwards)).collect(),
        );
        Self { size: words.len(), corpus, routes: Routes::default(), letters, spellers }
    }

    /// Takes up the lexeme `lemma`, of which the forms and attributes `known` are given. Whatever
    /// the examples hold for that lemma counts as known too, unless it contradicts them.
    pub fn subject<'a>(&'a self, lemma: &str, known: &[Known]) -> Subject<'a> {
        Subject::new(self, lemma, known)
    }
}
