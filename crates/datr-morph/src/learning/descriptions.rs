//! The ways in which a form could be a prefix, a pattern of a given root, and a suffix.

use smallvec::SmallVec;

use crate::sound_set::Morph;
use crate::stem_pattern::{MOST_CHUNKS, chunks, seen_from};
use crate::{Inventory, Piece, Side, Sound, StemPattern};

/// How many sounds of its own a pattern may have.
const MOST_SOUNDS: usize = 4;

/// Reduplication copies up to this many chunks, which is two syllables, or else the whole root.
const MOST_COPIED: usize = 4;

const MOST_DESCRIPTIONS: usize = 48;

/// A prefix, a pattern and a suffix.
pub(super) type Description = (Morph, StemPattern, Morph);

/// Those in which the pattern does something.
pub(super) fn all(inventory: &Inventory, root: &[Sound], form: &[Sound]) -> Vec<Description> {
    let mut found = Vec::new();
    let takes_radicals = root.len() > 1 && !root.iter().any(|&it| inventory.vowels().contains(it));
    for side in [Side::Left, Side::Right].into_iter().take(if takes_radicals { 1 } else { 2 }) {
        // Marks are apart, so that a pattern can put the same one on any vowel.
        let apart =
            |sounds: &[Sound]| seen_from(side, &inventory.decomposed(&seen_from(side, sounds)));
        let root = seen_from(side, root);
        let starts = chunks(inventory, &root, takes_radicals);
        let chunks: Vec<Morph> =
            starts.windows(2).map(|ends| apart(&root[ends[0]..ends[1]])).collect();
        let (whole, form) = (apart(&root), apart(&seen_from(side, form)));
        for width in (0..chunks.len().min(MOST_CHUNKS + 1)).step_by(1 + usize::from(takes_radicals))
        {
            let rest = apart(&root[starts[width]..]);
            let places =
                (0..form.len()).filter(|&at| !rest.is_empty() && form[at..].starts_with(&rest));
            for at in places {
                let (pieces, after) = (SmallVec::new(), &form[at + rest.len()..]);
                let mut parser = Parser {
                    inventory,
                    side,
                    takes_radicals,
                    chunks: &chunks,
                    whole: &whole,
                    width,
                    after,
                    pieces,
                    found: &mut found,
                };
                parser.stem(&form[..at], width, MOST_SOUNDS, true);
            }
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// Reads what stands before the rest of the root, from its end backwards.
struct Parser<'p> {
    inventory: &'p Inventory,
    side: Side,
    takes_radicals: bool,
    chunks: &'p [Morph],
    whole: &'p [Sound],
    /// How many chunks are not in the rest.
    width: usize,
    after: &'p [Sound],
    /// The last first.
    pieces: SmallVec<[Piece; 16]>,
    found: &'p mut Vec<Description>,
}

impl Parser<'_> {
    /// Reads the first `count` chunks, of which vowels may be missing, and one or a syllable may be
    /// `doubled`.
    fn stem(&mut self, text: &[Sound], count: usize, spare: usize, doubled: bool) {
        if let Some(text) = self
            .chunks
            .get(count)
            .filter(|it| doubled && count < self.width && !it.is_empty())
            .and_then(|it| text.strip_suffix(&it[..]))
        {
            self.with(Piece::Chunk(count), |it| it.stem(text, count, spare, false));
        }
        let starts_syllable = count % 2 == self.side as usize && !self.takes_radicals;
        if let Some(text) = (self.chunks[..self.width].get(count..count + 2))
            .filter(|it| doubled && starts_syllable && it.iter().all(|it| !it.is_empty()))
            .and_then(|it| text.strip_suffix(&it[1][..])?.strip_suffix(&it[0][..]))
        {
            self.with(Piece::Chunk(count + 1), |it| {
                it.with(Piece::Chunk(count), |it| it.stem(text, count, spare, false));
            });
        }
        let Some(chunk) = count.checked_sub(1) else {
            self.finish(text);
            return self.reduplicant(text, spare);
        };
        if let Some(text) = text
            .strip_suffix(&self.chunks[chunk][..])
            .filter(|_| chunk % 2 == 0 || !self.takes_radicals)
        {
            self.with(Piece::Chunk(chunk), |it| it.stem(text, chunk, spare, doubled));
        }
        if chunk % 2 == 1 && !matches!(self.pieces.last(), Some(Piece::Sound(_))) {
            self.stem(text, chunk, spare, doubled);
        }
        if let Some((&sound, text)) = text.split_last().filter(|_| spare > 0) {
            self.with(Piece::Sound(sound), |it| it.stem(text, count, spare - 1, doubled));
        }
    }

    fn reduplicant(&mut self, text: &[Sound], spare: usize) {
        if let Some(text) = text.strip_suffix(self.whole).filter(|_| self.width == 0) {
            self.with(Piece::Rest, |it| it.finish(text));
        }
        let has_onset = !self.chunks[0].is_empty() && !self.takes_radicals;
        if let Some(text) = text
            .strip_suffix(&self.whole[self.chunks[0].len()..])
            .filter(|_| self.width == 0 && has_onset)
        {
            self.with(Piece::Rest, |it| it.infix(text, spare));
        }
        for count in (2..=MOST_COPIED.min(self.chunks.len())).filter(|_| has_onset) {
            self.copy(text, count, spare);
        }
        if let Some((&sound, text)) = text.split_last().filter(|_| spare == MOST_SOUNDS) {
            self.with(Piece::Sound(sound), |it| it.reduplicant(text, spare - 1));
        }
    }

    /// Reads a copy of the first `count` chunks, which may hold an infix after its first.
    fn copy(&mut self, text: &[Sound], count: usize, spare: usize) {
        let Some(chunk) = count.checked_sub(1) else { return self.finish(text) };
        if let Some(text) = text.strip_suffix(&self.chunks[chunk][..]) {
            self.with(Piece::Chunk(chunk), |it| it.copy(text, chunk, spare));
        }
        if let Some((&sound, text)) = text.split_last().filter(|_| spare > 0 && chunk == 0) {
            self.with(Piece::Sound(sound), |it| it.copy(text, count, spare - 1));
        }
    }

    /// Reads an infix, and the onset before it.
    fn infix(&mut self, text: &[Sound], spare: usize) {
        if let Some((&sound, text)) = text.split_last().filter(|_| spare > 0) {
            self.with(Piece::Sound(sound), |it| it.copy(text, 1, spare - 1));
        }
    }

    fn with(&mut self, piece: Piece, go_on: impl FnOnce(&mut Self)) {
        if self.found.len() < MOST_DESCRIPTIONS * (1 + self.side as usize) {
            self.pieces.push(piece);
            go_on(self);
            self.pieces.pop();
        }
    }

    fn finish(&mut self, before: &[Sound]) {
        let mut pieces: SmallVec<[Piece; 8]> = self.pieces.iter().rev().copied().collect();
        let chunk =
            |piece: &Piece| if let Piece::Chunk(chunk) = piece { Some(*chunk) } else { None };
        let mut width =
            pieces.iter().filter_map(chunk).map(|it| it + 1).fold(self.width, usize::max);
        pieces.extend((self.width..width).map(Piece::Chunk));
        // A chunk that only stays where it is belongs to the rest.
        while let Some((last, others)) = pieces.split_last()
            && width > 0
            && *last == Piece::Chunk(width - 1)
            && !others.contains(last)
            && !matches!(others.last(), Some(&Piece::Sound(it)) if self.inventory.is_accent(it) && self.side == Side::Right)
            && !self.takes_radicals
        {
            pieces.pop();
            width -= 1;
        }
        pieces.push(Piece::Rest);
        let mut ends =
            [before, self.after].map(|it| self.inventory.composed(&seen_from(self.side, it)));
        if self.side == Side::Right {
            ends.reverse();
        }
        let [prefix, suffix] = ends;
        let is_accent =
            |piece: &Piece| matches!(*piece, Piece::Sound(it) if self.inventory.is_accent(it));
        let is_bare = |pair: &[Piece]| {
            let (bearer, mark) =
                if self.side == Side::Left { (pair[0], pair[1]) } else { (pair[1], pair[0]) };
            is_accent(&mark)
                && (bearer == Piece::Rest || chunk(&bearer).is_some_and(|it| it % 2 == 0))
        };
        let is_sound = !pieces.windows(2).any(is_bare)
            && suffix.first().is_none_or(|&it| !self.inventory.is_accent(it));
        let is_plain = pieces.len() == 1
            || self.takes_radicals
                && pieces
                    .iter()
                    .map(chunk)
                    .take(pieces.len() - 1)
                    .eq((0..width).step_by(2).map(Some));
        let has_accent = pieces.iter().any(is_accent);
        let pattern = StemPattern {
            side: self.side,
            pieces,
            width,
            takes_radicals: self.takes_radicals,
            splits_cluster: false,
        };
        // Where a root ends in a vowel, what else happens to that is more simply an affix.
        let is_affix =
            self.chunks[0].is_empty() && width > 0 && !has_accent && !pattern.repeats_syllable();
        if is_sound && !is_plain && !is_affix {
            let pattern = pattern.composed(self.inventory);
            // One consonant could be all of a cluster or its first, and only other words will tell.
            if width % 2 == 1 && pattern.repeats_syllable() && self.chunks[width - 1].len() == 1 {
                let splitting = StemPattern { splits_cluster: true, ..pattern.clone() };
                self.found.push((prefix.clone(), splitting, suffix.clone()));
            }
            self.found.push((prefix, pattern, suffix));
        }
    }
}

impl StemPattern {
    /// The pattern with its own letters joined to their marks.
    fn composed(mut self, inventory: &Inventory) -> Self {
        let sound =
            |piece: &Piece| if let Piece::Sound(sound) = piece { Some(*sound) } else { None };
        let runs = self.pieces.chunk_by(|a, b| sound(a).is_some() && sound(b).is_some());
        let composed =
            runs.flat_map(|run| match run.iter().map(sound).collect::<Option<Morph>>() {
                Some(sounds) => {
                    let sounds = inventory.composed(&seen_from(self.side, &sounds));
                    seen_from(self.side, &sounds).into_iter().map(Piece::Sound).collect()
                }
                None => run.to_vec(),
            });
        self.pieces = composed.collect();
        self
    }
}
