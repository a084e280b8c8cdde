//! Measuring the theory of a sample, part by part.

use crate::corpus::Corpus;
use crate::cost::{self, Cost};
use crate::search::search;
use crate::slots::{Effort, Layout};
use crate::write::Draft;
use crate::{Options, write};

/// A grammar of up to this many sentences is short, and one of twice as many is long.
pub(super) const SHORT: Cost = 100;

/// What the parts of a theory cost.
pub(super) struct Lengths {
    /// The patterns and rules, as their comments state them.
    pub(super) notation: Cost,
    /// The same as equations, with a line for each set of sounds.
    pub(super) transducers: Cost,
    /// The lexemes' choices of class.
    pub(super) choices: Cost,
    /// How many patterns and rules there are.
    pub(super) rules: usize,
    /// How many of those are patterns.
    pub(super) patterns: usize,
    pub(super) classes: usize,
    pub(super) rest: Cost,
    /// The number of sentences in the rest, beside each lexeme's class and root.
    pub(super) sentences: Cost,
}

impl Lengths {
    pub(super) fn is_short(&self) -> bool {
        self.sentences <= SHORT
    }

    /// From 0 for a short grammar to 1 for a long one.
    pub(super) fn length(&self) -> f64 {
        (self.sentences - SHORT).clamp(0, SHORT) as f64 / SHORT as f64
    }

    pub(super) fn estimate<'a>(corpus: &Corpus<'a>, layout: &Layout<'a>) -> Self {
        Self::of(corpus, Effort::Estimate, Some(layout))
    }

    pub(super) fn in_full(corpus: &Corpus) -> Self {
        Self::of(corpus, Effort::Full, None)
    }

    fn of<'a>(corpus: &Corpus<'a>, effort: Effort, layout: Option<&Layout<'a>>) -> Self {
        let solution = search(corpus, &Options::default(), (effort, layout));
        let description = solution.description();
        let Draft { nodes: rest, transducers, sound_sets } = write::draft(&description);
        let length = |nodes: &[Vec<_>]| {
            nodes.len() as Cost * cost::NODE
                + nodes.iter().flatten().map(cost::equation).sum::<Cost>()
        };
        let attributes: usize = corpus.lexemes.iter().map(|it| 2 + it.attributes.len()).sum();
        Self {
            notation: description.cost_of_sounds(),
            transducers: length(&transducers) + sound_sets as Cost * cost::SENTENCE,
            choices: description.cost_of_choices(),
            rules: description.patterns().len()
                + corpus.sounds.map_or(0, |it| it.phonology.rules().len()),
            patterns: description.patterns().len(),
            classes: description.class_sizes().count(),
            rest: length(&rest),
            sentences: rest.iter().map(Vec::len).sum::<usize>().saturating_sub(attributes) as Cost,
        }
    }
}
