//! Finding the stem among the pieces of a form.

use datr_morph::{Alignment, Alphabet};
use datr_syntax::nfc;
use unicode_normalization::char::is_combining_mark;

use super::cut::Kind;
use super::pieces::Piece;

/// The pieces joined into one stem and the morphs round it. Some of those may be empty.
pub(super) fn gather(pieces: &[Piece], lemma: &str, alphabet: &mut Alphabet) -> Vec<(Kind, Piece)> {
    // What comes through one equation of the lexeme is one candidate, whatever that refers to.
    let candidate = |piece: &Piece| piece.entry.map_or(piece.source, |entry| entry.source);
    let same = |a: &Piece, b: &Piece| {
        candidate(a) == candidate(b) && a.entry.is_some_and(|it| it.is_root) || a.source == b.source
    };
    let mut morphs = Vec::from_iter(pieces.chunk_by(same).filter_map(joined));
    let standing = |piece: &Piece| (!piece.text.is_empty(), piece.entry.map(|it| it.is_root));
    let best = morphs.iter().map(standing).max();
    let rivals = || (0..morphs.len()).rev().filter(|&index| Some(standing(&morphs[index])) == best);
    let stem = if rivals().count() == 1 {
        rivals().next()
    } else {
        let lemma = alphabet.read(lemma);
        rivals().max_by_key(|&index| {
            let text = alphabet.read(&morphs[index].text);
            (Alignment::new(&lemma, &text, alphabet).stem().len, text.len())
        })
    };
    if let Some(stem) = stem.map(|index| &mut morphs[index]) {
        let is_root = stem.entry.is_some_and(|it| it.is_customary && it.source == stem.source);
        stem.is_altered |= !is_root && !lemma.contains(&*nfc(&stem.text));
    }
    let kind = |index: usize, piece: &Piece| match piece.entry {
        _ if Some(index) == stem => Kind::Stem,
        Some(_) if piece.choice.asked.is_empty() => Kind::Particle,
        Some(_) | None => Kind::Affix,
    };
    let mut morphs: Vec<_> =
        morphs.into_iter().enumerate().map(|it| (kind(it.0, &it.1), it.1)).collect();
    keep_marks_on_letters(&mut morphs);
    morphs
}

/// One morph of `pieces`. It counts as its equation's own only if all of them are.
fn joined(pieces: &[Piece]) -> Option<Piece> {
    let mut whole = pieces.first()?.clone();
    for piece in &pieces[1..] {
        whole.text.push_str(&piece.text);
        whole.source = whole.source.max(piece.source);
        whole.is_altered |= piece.is_altered;
    }
    Some(whole)
}

/// A hyphen cannot stand between a letter and its diacritic.
fn keep_marks_on_letters(morphs: &mut [(Kind, Piece)]) {
    let mut host: Option<usize> = None;
    for index in 0..morphs.len() {
        let text = &morphs[index].1.text;
        let marks = text.len() - text.trim_start_matches(is_combining_mark).len();
        if let Some(host) = host.filter(|_| marks > 0) {
            let moved = morphs[index].1.text.drain(..marks).collect::<String>();
            morphs[host].1.text.push_str(&moved);
            morphs[index].1.is_altered |= morphs[index].1.text.is_empty();
        }
        host = if morphs[index].1.text.is_empty() { host } else { Some(index) };
    }
}
