//! The forms that a theory lacks.

use datr_eval::{Atom, NodeId};
use datr_inflect::guess::{self, Analysis};
use datr_syntax::nfc;

use crate::Analyser;

/// One thread's means of guessing. It grows faster with use.
#[derive(Debug)]
pub struct Guesser<'a> {
    analyser: &'a Analyser<'a>,
    guesser: guess::Guesser<'a>,
}

/// A lemma, class and cell that a form may have.
#[derive(Clone, Debug)]
pub struct Guess<'a> {
    /// The lemma, which the theory may have with a gap in that cell.
    pub lemma: String,
    /// The cell's path.
    pub path: &'a [Atom],
    /// The atoms of that path.
    pub tags: &'a [&'a str],
    /// The name of the model's class, if it has one.
    pub class: Option<&'a str>,
    /// The lemma of a lexeme that ends alike, and makes this form in the same way.
    pub model: &'a str,
    /// The probability of this lemma and cell, if the form is of any kind that the theory has.
    pub confidence: f32,
    pub(crate) cell: usize,
    pub(crate) model_node: NodeId,
}

impl Guess<'_> {
    /// The confidence to three places, which is more than it is known to.
    pub fn rounded_confidence(&self) -> f64 {
        (f64::from(self.confidence) * 1000.0).round() / 1000.0
    }
}

impl Analyser<'_> {
    /// A guesser for one thread.
    pub fn guesser(&self) -> Guesser<'_> {
        Guesser { analyser: self, guesser: self.lemmatiser().guesser() }
    }
}

impl<'a> Guesser<'a> {
    /// The `most` likeliest guesses at `form`.
    pub fn guess(&mut self, form: &str, most: usize) -> Vec<Guess<'a>> {
        self.best_of([form], most).map(|(_, guesses)| guesses).unwrap_or_default()
    }

    /// The likeliest of some spellings of one word, with at least one guess at it.
    pub(crate) fn best_of<S: AsRef<str>>(
        &mut self,
        spellings: impl IntoIterator<Item = S>,
        most: usize,
    ) -> Option<(S, Vec<Guess<'a>>)> {
        let guessed = spellings.into_iter().filter_map(|spelling| {
            let analyses = self.guesser.guess(&nfc(spelling.as_ref()), most);
            Some((analyses.log_probability?, spelling, analyses.likeliest))
        });
        let (_, spelling, analyses) = guessed.min_by(|a, b| b.0.total_cmp(&a.0))?;
        let analyser = self.analyser;
        let guess = |Analysis { lemma, cell, model, confidence }| {
            let model_node = analyser.lexemes[model];
            Guess {
                lemma,
                path: analyser.cells.path(cell),
                tags: &analyser.cells[cell].tags,
                class: analyser.class(model_node),
                model: analyser.lemmas.of(model_node),
                confidence,
                cell,
                model_node,
            }
        };
        Some((spelling, analyses.into_iter().map(guess).collect()))
    }
}
