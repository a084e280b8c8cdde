//! Glosses aligned with spaces.

use compact_str::CompactString;
use unicode_width::UnicodeWidthStr;

use super::tiers::{Markup, tiers};
use crate::{Sentence, Token, Word};

/// A longer sentence goes on in another block of lines.
const WIDTH: usize = 100;

const GAP: usize = 2;

/// The tiers of a word, each with its width.
pub(super) type Tiers = [(String, usize); 3];

struct Column<'a> {
    /// The word as written, and its width.
    form: (CompactString, usize),
    tiers: &'a Tiers,
    width: usize,
}

pub(super) fn word(word: &Word) -> Tiers {
    tiers(word, &Markup { text: visible, labels: visible }).map(|tier| {
        let width = tier.width();
        (tier, width)
    })
}

pub(super) fn sentence(number: usize, sentence: &Sentence, words: &[Tiers], out: &mut String) {
    let is_bare = |token: &Token| words[token.word].iter().all(|tier| tier.0.is_empty());
    // A mark stays with the word that it touches.
    let mut has_word = false;
    let together = |this: &Token, next: &Token| {
        has_word |= !is_bare(this);
        let joins = this.is_tight && (!has_word || is_bare(next));
        has_word &= joins;
        joins
    };
    let column = |tokens: &[Token]| {
        let tiers = &words[tokens.iter().find(|it| !is_bare(it)).unwrap_or(&tokens[0]).word];
        let form = CompactString::from_iter(tokens.iter().map(|it| it.form));
        let own = form.width();
        Column {
            form: (form, own),
            tiers,
            width: tiers.iter().fold(own, |most, it| most.max(it.1)) + GAP,
        }
    };
    let columns = Vec::from_iter(sentence.tokens.chunk_by(together).map(column));
    let mut rest = &columns[..];
    while !rest.is_empty() {
        let ends = rest.iter().scan(0, |end, it| Some(*end + it.width).inspect(|it| *end = *it));
        let (block, later) =
            rest.split_at(ends.take_while(|&end| end <= WIDTH + GAP).count().max(1));
        out.push_str(if number > 1 || rest.len() < columns.len() { "\n" } else { "" });
        line(block.iter().map(|it| (&*it.form.0, it.form.1, it.width)), out);
        for tier in 0..3 {
            line(block.iter().map(|it| (&*it.tiers[tier].0, it.tiers[tier].1, it.width)), out);
        }
        rest = later;
    }
}

/// Writes each text, which has the first width, in a column of the second. An empty line is left out.
fn line<'a>(columns: impl Iterator<Item = (&'a str, usize, usize)>, out: &mut String) {
    let (start, mut owed) = (out.len(), 0);
    for (text, own, width) in columns {
        if !text.is_empty() {
            out.extend(std::iter::repeat_n(' ', std::mem::take(&mut owed)));
            out.push_str(text);
        }
        owed += width - own;
    }
    out.push_str(if out.len() > start { "\n" } else { "" });
}

fn visible(text: &str) -> String {
    text.replace(char::is_control, " ")
}
