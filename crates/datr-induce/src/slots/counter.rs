//! Counting the sentences that a node would need in the stem's slot.

use super::parsimony::{Choices, Defaults, Votes};
use super::trie::Trie;
use super::{Position, Template};
use crate::classes::Alternant;
use crate::corpus::Corpus;

/// The number of the right side that is inherited. Those of alternants follow it.
const INHERITED: u32 = 0;

pub(crate) struct StemSentences {
    trie: Trie,
    defaults: Defaults,
    votes: Votes,
}

impl StemSentences {
    /// For the cells of `template`, unless it has no slots.
    pub(crate) fn new(corpus: &Corpus, template: &Template) -> Option<Self> {
        let slot = &template.slots[template.at(Position::Stem).next()?];
        let trie = Trie::new(&corpus.features, &template.tags, slot.order.clone());
        Some(Self { defaults: Defaults::new(&trie), trie, votes: Votes::default() })
    }

    /// The fewest that give each cell the alternant that it `needs`, if any, in place of the one
    /// that it inherits.
    pub(crate) fn count(
        &mut self,
        needs: impl Iterator<Item = (Option<Alternant>, Alternant)>,
    ) -> usize {
        for (cell, (needed, inherited)) in needs.enumerate() {
            let mut choices = Choices::from_iter(needed.map(|it| 1 + it.index() as u32));
            choices.extend((needed == Some(inherited)).then_some(INHERITED));
            self.defaults.set(&self.trie, cell, choices);
        }
        self.defaults.sentences(&self.trie, INHERITED, &mut self.votes)
    }
}
