//! Cutting a line into words and punctuation.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::{Spelt, is_word};
use crate::Analyser;

/// The bytes of each token of `line`, by Unicode's word boundaries unless the theory knows better.
pub(crate) fn tokens(line: &str, analyser: &Analyser) -> Vec<Range<usize>> {
    let mut tokens = Vec::new();
    for chunk in line.split(char::is_whitespace).filter(|chunk| !chunk.is_empty()) {
        let offset = chunk.as_ptr().addr() - line.as_ptr().addr();
        if chunk.chars().all(|it| it.is_lowercase() || it.is_uppercase()) {
            tokens.push(offset..offset + chunk.len());
        } else {
            cut(chunk, analyser, |range| tokens.push(offset + range.start..offset + range.end));
        }
    }
    tokens
}

/// Cuts what stands between two spaces.
fn cut(chunk: &str, analyser: &Analyser, mut each: impl FnMut(Range<usize>)) {
    let phrases = &analyser.for_text().phrases;
    let bounds = chunk.split_word_bound_indices().map(|(start, _)| start).chain([chunk.len()]);
    let bounds = Vec::from_iter(bounds);
    let parts = bounds.len() - 1;
    let text = |range: Range<usize>| &chunk[bounds[range.start]..bounds[range.end]];
    let part = |index: usize| if index < parts { text(index..index + 1) } else { "" };
    let mut start = 0;
    while start < parts {
        let longest = parts.min(start + phrases.longest_compound(part(start)));
        let known = (start + 2..=longest).rev().find(|&end| phrases.is_compound(text(start..end)));
        let mut end = known.unwrap_or(start + 1);
        if is_word(part(start)) {
            loop {
                match part(end) {
                    "-" | "‐" | "‑" if is_word(part(end + 1)) => end += 2,
                    next if is_word(next) && [part(end - 1), next].into_iter().any(is_tone) => {
                        end += 1
                    }
                    _ => break,
                }
            }
        } else if known.is_none() {
            // Three full stops are one mark.
            end += (end..parts).take_while(|&next| part(next) == part(start)).count();
        }
        match known_parts(text(start..end), analyser) {
            Some(parts) => parts.into_iter().for_each(|it| {
                each(bounds[start] + it.start..bounds[start] + it.end);
            }),
            None => each(bounds[start]..bounds[end]),
        }
        start = end;
    }
}

/// Whether it is a raised or lowered digit, as in *ma⁵⁵*. Unicode's rules set those apart.
fn is_tone(part: &str) -> bool {
    part.starts_with(|it: char| it.is_numeric() && !it.is_ascii())
}

/// An unknown word such as *l'homme* or *dit-il* as its parts and hyphens, if all those are known.
fn known_parts(word: &str, analyser: &Analyser) -> Option<Vec<Range<usize>>> {
    const JOINTS: [char; 3] = ['-', '\'', '’'];
    let knows = |it: &str| analyser.knows(&Spelt::word(it));
    if !word.contains(JOINTS) || !is_word(word) || knows(word) {
        return None;
    }
    let (mut parts, mut start) = (Vec::new(), 0);
    for part in word.split_inclusive(JOINTS) {
        let bare = Some(part.strip_suffix('-').unwrap_or(part)).filter(|it| knows(it))?;
        parts.push(start..start + bare.len());
        parts.extend((bare != part).then_some(start + bare.len()..start + part.len()));
        start += part.len();
    }
    Some(parts)
}
