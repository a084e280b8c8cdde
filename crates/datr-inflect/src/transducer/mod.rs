//! Spelling a form out from its lemma, edit by edit.
//!
//! A rule needs an example of the very cell and the very combination of changes. A transducer
//! instead learns which tags and which neighbouring letters call for each single edit, and so can
//! join a stem change seen in one cell to an ending seen in another. It has two models of the next
//! edit, which are trained on the user's examples and seldom go wrong in the same way.

mod choices;
mod decoder;
mod derivation;
mod edits;
mod endings;
mod gate;
mod input;
mod judge;
mod perceptron;
mod regression;
#[cfg(test)]
mod tests;

use datr_morph::Unit;
use rustc_hash::FxHashSet;

use self::choices::Choices;
pub(crate) use self::decoder::Decoder;
use self::derivation::Derivation;
pub(crate) use self::edits::{Direction, is_short};
use self::endings::CitationEndings;
use self::gate::CopyGate;
pub(crate) use self::judge::Model;
use self::perceptron::Perceptron;
use self::regression::Regression;
use crate::corpus::Corpus;
use crate::numbers::shuffle;

/// The most examples that a transducer is trained on.
const EXAMPLES: usize = 30_000;

/// The regression goes over its examples until it has seen about this many, within these bounds on
/// the passes.
const LESSONS: usize = 20_000;
const PASSES: (usize, usize) = (3, 10);

#[derive(Debug)]
pub(crate) struct Transducer {
    direction: Direction,
    endings: CitationEndings,
    choices: Choices,
    /// The units that some example's lemma loses. The weights alone would drop any letter that
    /// stands where those do, and make *doies* of *dog* after *city, cities*.
    deletable: FxHashSet<Unit>,
    /// Without an example, its models find every edit as likely as the next.
    has_examples: bool,
    gate: CopyGate,
    regression: Regression,
    perceptron: Perceptron,
}

impl Transducer {
    pub(crate) fn new(corpus: &Corpus, direction: Direction) -> Self {
        let mut ids = corpus.form_ids();
        ids.retain(|&id| is_short(&corpus.form(id).word) && is_short(&corpus.paradigm(id).lemma));
        shuffle(&mut ids, direction as u64);
        ids.truncate(EXAMPLES);
        // Only one of the two takes endings off, so that they seldom make the same mistake.
        let endings = match direction {
            Direction::Forwards => CitationEndings::new(corpus, &ids),
            Direction::Backwards => CitationEndings::default(),
        };
        let derivations: Vec<_> =
            ids.iter().filter_map(|&id| Derivation::new(corpus, id, direction, &endings)).collect();

        let passes = (LESSONS / derivations.len().max(1)).clamp(PASSES.0, PASSES.1);
        let choices = Choices::new(corpus, derivations.iter().flat_map(|it| &it.edits).copied());
        let gate = CopyGate::new(&derivations, (passes + 1) / 3);
        let deletable = derivations.iter().flat_map(Derivation::deleted).collect();
        let has_examples = !derivations.is_empty();
        let perceptron = Perceptron::new(&derivations, &choices, &gate);
        let regression = Regression::new(derivations, &choices, &gate, passes);
        Self { direction, endings, choices, deletable, has_examples, gate, regression, perceptron }
    }

    /// The share of examples that the regression spelt right on first sight.
    pub(crate) fn accuracy(&self) -> f32 {
        self.regression.accuracy
    }
}
