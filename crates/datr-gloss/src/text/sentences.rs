//! Where sentences end.

use std::ops::Range;

use super::is_word;

/// A longer sentence is cut, since TeX cannot set one of thousands of words.
const MOST_TOKENS: usize = 500;

const STOPS: [char; 12] = ['.', '!', '?', '…', '。', '！', '？', '؟', '۔', '।', '።', '։'];

/// After these, too, any word may have a capital.
const OPENERS: [char; 9] = [':', '"', '“', '„', '«', '»', '¿', '¡', '—'];

/// Follows a sentence, to say which of its words stand where any word would have a capital.
#[derive(Default)]
pub(crate) struct Opening {
    is_inside: bool,
}

impl Opening {
    /// Whether `token`, the next one, stands at such a place.
    pub(crate) fn pass(&mut self, token: &str) -> bool {
        let was_inside = self.is_inside;
        let opens = || token.starts_with(STOPS) || token.starts_with(OPENERS);
        self.is_inside = is_word(token) || was_inside && !opens();
        !was_inside
    }
}

/// Whether `token` is only marks that end a sentence.
pub(crate) fn is_stop(token: &str) -> bool {
    token.chars().all(|mark| STOPS.contains(&mark))
}

/// The `tokens` of `line`, sentence by sentence.
///
/// A sentence ends at a space after a stop, unless a small letter follows, or the stop is that of a
/// number or an initial. A line whose stops stand apart has been cut up already, and stays whole.
pub(crate) fn sentences<'t>(
    line: &'t str,
    tokens: &'t [Range<usize>],
) -> impl Iterator<Item = &'t [Range<usize>]> {
    let text = |range: &Range<usize>| &line[range.clone()];
    let mut has_stop = false;
    tokens
        .chunk_by(move |this, next| {
            let is_spaced = this.end < next.start;
            let ends = has_stop && (is_spaced || !text(this).is_ascii() && is_word(text(next)));
            let is_short = !text(this).contains(char::is_alphabetic) && is_word(text(this))
                || text(this).chars().count() == 1 && text(this).contains(char::is_uppercase);
            has_stop = match text(next) {
                _ if is_spaced || is_word(text(next)) => false,
                "." if is_short => false,
                mark => has_stop || mark.starts_with(STOPS),
            };
            !ends || text(next).starts_with(char::is_lowercase)
        })
        .flat_map(|sentence| sentence.chunks(MOST_TOKENS))
}
