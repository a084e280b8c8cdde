//! Carrying the bounds of morphs through a transducer.

use datr_eval::{Atom, Lookup};
use datr_morph::{Alignment, Alphabet, Word};
use unicode_normalization::char::is_combining_mark;

use super::pieces::Piece;

/// The value of `call` shared out among the pieces of its path, unless it is not made of them.
pub(super) fn respell(
    mut pieces: Vec<Piece>,
    call: Lookup,
    alphabet: &mut Alphabet,
) -> Option<Vec<Piece>> {
    let is_passed_on = |atom: Atom| {
        let mut library = call.descendants().filter(|it| it.definition().is_none());
        call.value().ids().contains(&atom) || library.any(|it| it.path().ids().contains(&atom))
    };
    let passes = Vec::from_iter(pieces.iter().map(|it| it.atom.is_none_or(is_passed_on)));
    let letters = |piece: &Piece| piece.text.chars().count();
    // One letter may be in both by chance, as the gender `m` is in the ending `m`.
    let passed: usize = pieces.iter().zip(&passes).filter(|it| *it.1).map(|it| letters(it.0)).sum();
    if passed < 2 && (passed == 0 || call.definition().is_some()) {
        return None;
    }

    // A longer atom that is not passed on names a pattern, which then belongs to the stem.
    let (mut passes, mut pattern) = (passes.into_iter(), None);
    pieces.retain(|piece| {
        let is_name = passes.next() == Some(false) && letters(piece) > 1;
        pattern = if is_name { Some(piece.choice.clone()) } else { pattern.take() };
        !is_name && !is_boundary(piece)
    });
    for (piece, pattern) in pieces.iter_mut().filter(|it| it.entry.is_some()).zip(pattern) {
        (piece.choice, piece.is_altered) = (pattern, true);
    }

    let after = call.value().joined();
    if !pieces.iter().flat_map(|it| it.text.bytes()).eq(after.bytes()) {
        share_out(&mut pieces, &after, alphabet)?;
    }
    pieces.iter_mut().for_each(|piece| piece.atom = None);
    Some(pieces)
}

/// Whether it is a symbol such as `+`, which rules see and then take out.
fn is_boundary(piece: &Piece) -> bool {
    piece.entry.is_none() && matches!(&*piece.text, "+" | "^" | "#" | "/" | "=")
}

fn share_out(pieces: &mut [Piece], after: &str, alphabet: &mut Alphabet) -> Option<()> {
    let (mut old, mut ends) = (Word::new(), Vec::new());
    for piece in pieces.iter() {
        old.extend(alphabet.read(&piece.text));
        ends.push(old.len());
    }
    let new = alphabet.read(after);
    let alignment = Alignment::new(&old, &new, alphabet);
    let kept: usize = alignment.kept.iter().map(|it| it.len).sum();
    if kept == 0 && !pieces.iter().any(|it| it.is_altered) {
        return None;
    }
    let mut start = 0;
    for (piece, end) in pieces.iter_mut().zip(ends) {
        let end = if end == old.len() { new.len() } else { moved(end, &alignment).max(start) };
        piece.is_altered |= start == end && piece.text.starts_with(is_combining_mark);
        piece.text = alphabet.write(&new[start..end]).into();
        start = end;
    }
    Some(())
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
