//! A word that is a known one with a particle or a prefix, and so may inherit its irregularities.

use datr_eval::NodeId;
use datr_lexicon::Lexicon;

use crate::request::Entry;

/// A shorter word ends too many others by chance.
const SHORTEST_BASE: usize = 3;

/// The theory's longest word in which the lemma of `entry` ends.
pub(super) fn base(lexicon: &Lexicon, entry: &Entry) -> Option<NodeId> {
    let endings = entry.lemma.char_indices().skip(1).map(|(start, _)| &entry.lemma[start..]);
    let mut words = endings.take_while(|ending| ending.chars().count() >= SHORTEST_BASE);
    words.find_map(|word| lexicon.nodes_called(word).first().copied())
}
