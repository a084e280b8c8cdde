//! Carrying the bounds of morphs through a transducer.

use datr_eval::{Atom, Lookup};
use datr_morph::{Alignment, Alphabet, Word};
use unicode_normalization::char::is_combining_mark;

use super::pieces::Piece;

/// Stands for an atom that no form has, such as an archiphoneme.
const ABSTRACT: &str = "\u{fffd}";

/// What a path that has values in it is to the node that it is given to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Input {
    /// Letters, among them the stem's, to be respelt.
    Word,
    /// Affixes to be respelt. The node may add the stem itself.
    Affixes,
    /// Only a means of choosing an equation.
    Choice,
}

/// Tells what `pieces`, the path of `call`, are. Those that cannot show in its value are taken out.
pub(super) fn sort_out(pieces: &mut Vec<Piece>, call: Lookup) -> Input {
    let is_passed_on = |atom: Atom| {
        let mut library = call.descendants().filter(|it| it.is_library());
        call.value().ids().contains(&atom) || library.any(|it| it.path().ids().contains(&atom))
    };
    let is_long = |piece: &Piece| piece.text.chars().nth(1).is_some();
    let is_chosen = |piece: &Piece| piece.choice.named | piece.choice.referred != 0;
    pieces.retain_mut(|piece| {
        if piece.atom.is_some_and(|atom| is_long(piece) && !is_passed_on(atom)) {
            piece.text = ABSTRACT.into();
        }
        !is_boundary(piece) && (piece.text != ABSTRACT || is_chosen(piece))
    });
    // One letter may be in both by chance, as the gender `m` is in the ending `m`.
    let is_stem = |piece: &Piece| {
        piece.entry.is_some_and(|entry| piece.text != ABSTRACT && (entry.is_root || is_long(piece)))
    };
    if let Some(stem) = pieces.iter().position(is_stem) {
        // One abstract atom before the stem names a pattern, which then belongs to that.
        if stem == 1 && pieces[0].text == ABSTRACT {
            let pattern = pieces.remove(0);
            (pieces[0].choice, pieces[0].is_altered) = (pattern.choice, true);
        }
        return Input::Word;
    }
    let is_affix =
        |piece: &Piece| !piece.text.is_empty() && (is_chosen(piece) || piece.atom.is_none());
    if pieces.iter().any(is_affix) { Input::Affixes } else { Input::Choice }
}

/// Whether it is a symbol such as `+`, which rules see and then take out.
fn is_boundary(piece: &Piece) -> bool {
    piece.entry.is_none() && matches!(&*piece.text, "+" | "^" | "#" | "/" | "=")
}

/// Gives each of `pieces` its part of `after`, which is what a transducer has made of them.
pub(super) fn respell(pieces: &mut [Piece], after: &str, alphabet: &mut Alphabet) {
    pieces.iter_mut().for_each(|piece| piece.atom = None);
    if pieces.iter().flat_map(|it| it.text.bytes()).eq(after.bytes()) {
        return;
    }
    let (mut old, mut ends) = (Word::new(), Vec::new());
    for piece in pieces.iter() {
        old.extend(alphabet.read(&piece.text));
        ends.push(old.len());
    }
    let new = alphabet.read(after);
    let (alignment, mut start) = (Alignment::new(&old, &new, alphabet), 0);
    for (piece, end) in pieces.iter_mut().zip(ends) {
        let end = if end == old.len() { new.len() } else { moved(end, &alignment).max(start) };
        piece.is_altered |= start == end && piece.text.starts_with(is_combining_mark);
        piece.text = alphabet.write(&new[start..end]).into();
        start = end;
    }
}

/// Where a bound comes to lie. Within a change, letters are matched from the right, since it is the
/// first letter of a suffix that drops, and a letter that is put in goes with the suffix.
fn moved(bound: usize, alignment: &Alignment) -> usize {
    for index in 0..=alignment.kept.len() {
        let (old, new) = alignment.replaced(index);
        if bound <= old.start {
            return new.start - (old.start - bound);
        } else if bound <= old.end {
            return new.end.saturating_sub(old.end - bound).max(new.start);
        }
    }
    0
}
