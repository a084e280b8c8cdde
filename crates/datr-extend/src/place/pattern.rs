//! Forms with holes in them, and finding what fills the holes.
//!
//! A hole is an atom of one private-use character. The evaluator carries it into a value like any
//! other atom, so a lexeme with holes for its stems answers with the patterns of its class.

use compact_str::CompactString;
use datr_syntax::Descriptor;
use smallvec::SmallVec;

use crate::notation::{END_OF_ATOM, Notation, Outcome, Value};

const FIRST_HOLE: u32 = 0x10_f000;

/// More than any lexeme has runs of atoms that are worth telling apart.
pub(super) const MOST_HOLES: usize = 256;

/// How many ways of matching one form are tried. Many holes in a row could have millions.
const MOST_ATTEMPTS: usize = 400;

/// What fills each hole, as far as that is known.
pub(super) type Fillers<'a> = [Option<&'a str>];

/// The variants in one cell; none if it has no value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Pattern(SmallVec<[Vec<Piece>; 1]>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Text(CompactString),
    Hole(usize),
}

/// How strongly forms suggest each filler for one hole.
#[derive(Default)]
pub(super) struct Votes<'a>(SmallVec<[(&'a str, u32); 8]>);

pub(super) fn hole_letter(index: usize) -> char {
    char::from_u32(FIRST_HOLE + index as u32).unwrap_or_default()
}

pub(super) fn hole(index: usize) -> Descriptor {
    Descriptor::atom(CompactString::from_iter([hole_letter(index)]))
}

/// Which hole `descriptor` is, if it is one.
pub(super) fn hole_index(descriptor: &Descriptor) -> Option<usize> {
    index_of(descriptor.as_atom()?.parse().ok()?)
}

fn index_of(letter: char) -> Option<usize> {
    (letter as u32).checked_sub(FIRST_HOLE).map(|it| it as usize).filter(|&it| it < MOST_HOLES)
}

impl Pattern {
    /// The pattern in what a lexeme with `holes` holes has answered.
    pub(super) fn new(outcome: &Outcome, holes: usize) -> Self {
        let pieces = |text: &CompactString| {
            let mut pieces = Vec::new();
            for letter in text.chars() {
                match (index_of(letter).filter(|&hole| hole < holes), pieces.last_mut()) {
                    (Some(hole), _) => pieces.push(Piece::Hole(hole)),
                    (None, Some(Piece::Text(text))) => text.push(letter),
                    // The filler brings the ends of its own atoms.
                    (None, Some(Piece::Hole(_))) if letter == END_OF_ATOM => {}
                    (None, _) => pieces.push(Piece::Text([letter].into_iter().collect())),
                }
            }
            pieces
        };
        Self(outcome.value().into_iter().flatten().map(pieces).collect())
    }

    pub(super) fn has_value(&self) -> bool {
        !self.0.is_empty()
    }

    pub(super) fn has_hole(&self, hole: usize) -> bool {
        self.0.iter().any(|pieces| pieces.contains(&Piece::Hole(hole)))
    }

    /// A quick test that is true of every value that some fillers would give.
    pub(super) fn could_give(&self, value: &Value) -> bool {
        let ([pieces], [form]) = (&self.0[..], &value[..]) else {
            return self.0.len() == value.len();
        };
        !matches!(pieces.last(), Some(Piece::Text(end)) if !form.ends_with(end.as_str()))
            && !matches!(pieces.first(), Some(Piece::Text(start)) if !form.starts_with(start.as_str()))
    }

    /// The value that `fillers` give. A hole that has none is left empty.
    pub(super) fn fill(&self, fillers: &Fillers) -> Option<Value> {
        let form = |pieces: &Vec<Piece>| -> CompactString {
            pieces.iter().map(|piece| piece.text(fillers).unwrap_or_default()).collect()
        };
        let mut value: Value = self.0.iter().map(form).collect();
        value.sort_unstable();
        self.has_value().then_some(value)
    }

    /// Everything that could fill `hole` so that the pattern gives a variant of `value`.
    pub(super) fn solve<'a>(
        &self,
        value: &'a Value,
        hole: usize,
        fillers: &Fillers,
        notation: Notation,
    ) -> SmallVec<[&'a str; 8]> {
        let (found, attempts) = (SmallVec::new(), 0);
        let mut search = Search { hole, fillers, notation, found, attempts };
        for (pieces, form) in self.0.iter().flat_map(|it| value.iter().map(move |form| (it, form)))
        {
            search.attempts = 0;
            search.follow(pieces, form, 0, None);
        }
        search.found
    }
}

impl Piece {
    fn text<'a>(&'a self, fillers: &Fillers<'a>) -> Option<&'a str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Hole(hole) => fillers[*hole],
        }
    }
}

struct Search<'a, 'f> {
    hole: usize,
    fillers: &'f Fillers<'f>,
    notation: Notation,
    found: SmallVec<[&'a str; 8]>,
    attempts: usize,
}

impl<'a> Search<'a, '_> {
    /// Matches `pieces` against `form` from the byte `at`. Other open holes match anything.
    fn follow(&mut self, pieces: &[Piece], form: &'a str, at: usize, filler: Option<&'a str>) {
        self.attempts += 1;
        let Some((piece, rest)) = pieces.split_first() else {
            let is_new = |filler: &&str| at == form.len() && !self.found.contains(filler);
            let filler = filler.filter(is_new);
            return self.found.extend(filler);
        };
        let is_sought = *piece == Piece::Hole(self.hole);
        if let Some(text) = if is_sought { filler } else { piece.text(self.fillers) } {
            if form[at..].starts_with(text) {
                self.follow(rest, form, at + text.len(), filler);
            }
            return;
        }
        // If the rest is known, so is its length, and there is only one place to cut.
        let lengths = rest.iter().map(|piece| piece.text(self.fillers).map(str::len));
        let ends = match lengths.sum::<Option<usize>>() {
            Some(length) if length > form.len() - at => return,
            Some(length) => form.len() - length..=form.len() - length,
            None => at..=form.len(),
        };
        for end in ends.rev() {
            if self.attempts < MOST_ATTEMPTS && self.notation.can_cut(form, end) {
                self.follow(rest, form, end, if is_sought { Some(&form[at..end]) } else { filler });
            }
        }
    }
}

impl<'a> Votes<'a> {
    pub(super) fn cast(&mut self, fillers: impl IntoIterator<Item = &'a str>, weight: u32) {
        for filler in fillers {
            match self.0.iter_mut().find(|(other, _)| *other == filler) {
                Some((_, votes)) => *votes += weight,
                None => self.0.push((filler, weight)),
            }
        }
    }

    /// Of the fillers with the most votes, the longest.
    pub(super) fn winner(&self) -> Option<&'a str> {
        self.0.iter().max_by_key(|(filler, votes)| (*votes, filler.len())).map(|it| it.0)
    }
}
