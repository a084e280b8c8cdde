//! The stem patterns and sound rules of a respelt corpus.

use datr_morph::Phonology;

use crate::Rule;
use crate::cost::Cost;

/// What a respelt corpus has beside its lexemes.
#[derive(Clone, Copy)]
pub(crate) struct Sounds<'a> {
    pub(crate) phonology: &'a Phonology,
    /// The phonology without each of its rules.
    pub(super) for_exceptions: &'a [Phonology],
    /// The name of each pattern.
    pub(crate) names: &'a [String],
}

impl Sounds<'_> {
    /// Each pattern and rule as a move, with its cost.
    pub(crate) fn moves(&self) -> impl Iterator<Item = (Rule, Cost)> {
        let inventory = self.phonology.inventory();
        let patterns = self
            .phonology
            .patterns()
            .iter()
            .map(|it| (Rule::StemPattern(it.notation(inventory)), it.cost()));
        patterns.chain(
            self.phonology
                .rules()
                .map(|it| (Rule::SoundRule(it.notation(inventory)), it.cost(inventory))),
        )
    }
}
