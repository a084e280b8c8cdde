//! The units of description length, and what a sound rule or a stem pattern costs in them.
//!
//! A rule costs what it takes to state in the usual notation. Any transducer only spells that out.

/// A description length, in tenths of a letter.
pub type Cost = i64;

/// A letter of a stem or an affix.
pub const LETTER: Cost = 10;

/// A statement of its own, which is about twenty letters to read.
pub const LINE: Cost = 20 * LETTER;

/// A place in a rule's context, a boundary or a feature there, or a pair of sounds in its change.
pub(crate) const SYMBOL: Cost = LETTER;

/// A sound that a set lists, or leaves out of its natural class. It has to be learnt by heart.
pub(crate) const LISTED: Cost = 25;

/// Looking past other sounds for a context.
pub(crate) const DISTANCE: Cost = 5 * LETTER;

/// A place in a context at which anything may stand, as few real rules have one.
pub(crate) const SKIPPED: Cost = 3 * LETTER;

/// A change that is unlike the others of its rule, and so is nearly a rule of its own.
pub(crate) const UNLIKE: Cost = 3 * LINE / 4;

/// Each word that has a fault, for its choice of the class or exception that puts it right.
pub(crate) const FAULT: Cost = 2 * LETTER;

/// What something costs that `count` words or cells have, if one costs `once`. Classes and defaults
/// let them share their statements, so each counts for less than the one before.
pub(crate) fn shared(once: Cost, count: usize) -> Cost {
    // 1 + ln(count), in integers so that every machine chooses alike.
    let doublings = count.max(1).ilog2();
    let sixteenths = 16 * Cost::from(doublings) + ((16 * count.max(1)) >> doublings) as Cost - 16;
    Cost::from(count > 0) * (once + once * sixteenths * 7 / 160)
}
