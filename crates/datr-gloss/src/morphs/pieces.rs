//! The letters that one equation gives a form, and the tags by which it was chosen.

use compact_str::CompactString;
use datr_eval::Atom;
use smallvec::SmallVec;

use crate::cells::TagSet;

/// Some letters of a form, or none, from one equation.
#[derive(Clone, Debug, Default)]
pub(super) struct Piece {
    pub(super) text: CompactString,
    /// The atom that it is, until a transducer has had it.
    pub(super) atom: Option<Atom>,
    /// The look-up that gave it, by number.
    pub(super) source: usize,
    pub(super) choice: Choice,
    /// The innermost equation of the lexeme itself that it came through.
    pub(super) entry: Option<Entry>,
    /// Whether its equation is for a stem, so that it may be a theme vowel.
    pub(super) forms_stem: bool,
    /// Whether a stem pattern or a diacritic has changed it.
    pub(super) is_altered: bool,
}

/// How the tags of the cell led to a piece.
#[derive(Clone, Debug, Default)]
pub(super) struct Choice {
    /// Those on the left side of its equation.
    pub(super) named: TagSet,
    /// Those on the left sides that only handed on to that.
    pub(super) referred: TagSet,
    /// The positions of those that its equation was asked, in the order asked.
    pub(super) asked: SmallVec<[u8; 16]>,
}

/// An equation of a lexeme, in one derivation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// The look-up that matched it, by number.
    pub(super) source: usize,
    /// Whether its left side has the word `root` or `stem`.
    pub(super) is_root: bool,
    /// Whether most lexemes have an equation with that left side.
    pub(super) is_customary: bool,
}
