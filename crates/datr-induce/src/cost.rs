//! Description length: the one cost by which everything is chosen.
//!
//! A theory costs its symbols, and each lexeme its choice of class. The unit is a tenth of a letter.

use datr_syntax::{Descriptor, Equation};

use crate::notation::ENDS;

pub use datr_morph::cost::{Cost, LETTER};

/// A letter carries about five bits.
const BIT: Cost = LETTER / 5;

/// A line with a left side and its `==`, which is about twenty letters to read.
pub const SENTENCE: Cost = datr_morph::cost::LINE;

/// A quoted path. An affix of two letters is plainer spelt out; a longer one is worth looking up.
pub const REFERENCE: Cost = 25;

/// The name of a node, where it is defined or named. Reading on means turning to another place.
pub const NODE: Cost = 45;

/// What a class costs before it says anything: its name, and the sentence that names its parent.
pub(crate) const CLASS: Cost = NODE + SENTENCE + NODE;

/// What each step down the hierarchy costs a class, since a reader must hold all its ancestors.
pub(crate) const LEVEL: Cost = SENTENCE / 4;

/// What it costs to override an affix, since the reader has learnt it for nothing.
pub(crate) const OVERRIDE: Cost = SENTENCE / 4;

/// What each different affix in a slot costs beside its letters, since the reader must learn it.
pub(crate) const MORPH: Cost = SENTENCE / 5;

/// What it costs that two features stand in a slot's paths in other than the customary order.
pub(crate) const INVERSION: Cost = SENTENCE / 3;

/// A move must save this share of the grammar, so that one more word seldom tips the balance.
const MARGIN: f64 = 0.03;

/// What a move must save that rewrites a `grammar` of this cost.
pub(crate) fn margin(grammar: Cost) -> Cost {
    (grammar as f64 * MARGIN) as Cost
}

/// The cost of `text`, spelt out.
pub fn letters(text: &str) -> Cost {
    text.chars().filter(|letter| !ENDS.contains(letter)).count() as Cost * LETTER
}

/// The cost of an equation as it is written.
pub fn equation(equation: &Equation) -> Cost {
    let descriptor = |descriptor: &Descriptor| match descriptor {
        Descriptor::Atom(name) => letters(&name.text),
        Descriptor::Variable(_) => LETTER,
        Descriptor::Reference(it) => {
            it.node.as_ref().map_or(0, |_| NODE) + it.path.as_ref().map_or(0, |_| REFERENCE)
        }
    };
    SENTENCE + equation.right.iter().map(descriptor).sum::<Cost>()
}

/// The cost of stating `stem` beside `root`: a sentence, and the letters that are not the root's.
pub(crate) fn stem(root: &str, stem: &str) -> Cost {
    let start = root.chars().zip(stem.chars()).take_while(|(a, b)| a == b).count();
    let end = root.chars().rev().zip(stem.chars().rev()).take_while(|(a, b)| a == b).count();
    let longer = root.chars().count().max(stem.chars().count());
    SENTENCE + hidden_affix(root, stem) + longer.saturating_sub(start + end).max(1) as Cost * LETTER
}

/// What `stem` costs more if it only adds to `root`, since it hides an affix. A letter that is
/// doubled is none.
pub(crate) fn hidden_affix(root: &str, stem: &str) -> Cost {
    let suffix = stem.strip_prefix(root).filter(|added| !root.ends_with(added));
    let prefix = stem.strip_suffix(root).filter(|added| !root.starts_with(added));
    Cost::from(suffix.or(prefix).is_some()) * SENTENCE / 2
}

/// The cost of choosing a class that `members` of `all` lexemes are in.
pub fn choice(members: usize, all: usize) -> Cost {
    BIT * Cost::from(all.max(1).ilog2().saturating_sub(members.max(1).ilog2()))
}

/// A count, rounded down to a power of four, or to 2. Ranks go by this and then by content, so that
/// one more lexeme seldom changes them.
pub(crate) fn magnitude(count: usize) -> usize {
    if count < 4 { count.min(2) } else { 1 << (count.ilog(4) * 2) }
}
