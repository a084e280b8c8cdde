//! The templates of one class.

use std::ops::Range;
use std::sync::Arc;

use super::cascade::Cascade;
use crate::shown::ShownPath;
use crate::{Atom, AtomPath};

/// The atoms allowed in a path, a template or a hole. With [`MOST_STEPS`], this keeps a query far
/// below the machine's limits, so the machine would have found every value that a template does.
pub(super) const MOST_ATOMS: usize = 100;

/// The steps allowed for a template, a hole or a letter.
pub(super) const MOST_STEPS: usize = 1_000;

/// The most holes in the templates of one class, which has a bit for each.
pub(super) const MOST_HOLES: usize = u32::BITS as usize;

/// The templates of one class, and what they point into.
#[derive(Debug, Default)]
pub(super) struct Paradigm {
    /// One for each shown path.
    pub(super) templates: Vec<Template>,
    /// The cells that are no gaps. A gap, such as a verb's cell in a class of nouns, has no value
    /// whatever is in the holes.
    pub(super) cells: Vec<ShownPath>,
    /// The `inherited_bits` of all the gaps.
    pub(super) gap_bits: u64,
    /// The paths that are asked at the lexeme.
    pub(super) holes: Vec<AtomPath>,
    pub(super) pieces: Vec<Piece>,
    /// Paths, each ended by [`Atom::STRANGER`].
    pub(super) inherited: Vec<Atom>,
    pub(super) cascades: Vec<Arc<Cascade>>,
}

/// What one cell gives for the members of one class.
#[derive(Debug, Default)]
pub(super) struct Template {
    pub(super) outcome: Outcome,
    pub(super) pieces: Range<u32>,
    /// A bit for each hole that must have a value, whether or not a piece uses it.
    pub(super) holes: u32,
    /// The paths that the lexeme must leave to its class.
    pub(super) inherited: Range<u32>,
    /// The bits of their first atoms. Most lexemes have none of them, and need no closer look.
    pub(super) inherited_bits: u64,
}

/// What a template says of a query.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Outcome {
    Value,
    /// It has no value, through no fault of the theory.
    NoValue,
    /// The machine must answer.
    #[default]
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Piece {
    Atom(Atom),
    Hole(u8),
    WordStart,
    /// The cascade at this index makes one atom of the pieces since the start of the word.
    WordEnd(u32),
}
