//! Glosses aligned with spaces.

use unicode_width::UnicodeWidthStr;

use super::tiers::{Markup, tiers};
use crate::{Sentence, Token, Word};

/// A longer sentence goes on in another block of lines.
const WIDTH: usize = 100;

const GAP: usize = 2;

/// The tiers of a word, each with its width.
pub(super) type Column = [(String, usize); 3];

pub(super) fn word(word: &Word) -> Column {
    tiers(word, &Markup { text: visible, labels: visible }).map(|tier| {
        let width = tier.width();
        (tier, width)
    })
}

pub(super) fn sentence(number: usize, sentence: &Sentence, words: &[Column], out: &mut String) {
    let width = |token: &Token| {
        let own = token.form.width();
        (own, words[token.word].iter().fold(own, |most, tier| most.max(tier.1)) + GAP)
    };
    let widths = Vec::from_iter(sentence.tokens.iter().map(width));
    let mut start = 0;
    while start < widths.len() {
        let ends = widths[start..].iter().scan(0, |end, it| Some(*end + it.1).inspect(|it| *end = *it));
        let block = start..start + ends.take_while(|&end| end <= WIDTH + GAP).count().max(1);
        out.push_str(if number > 1 || start > 0 { "\n" } else { "" });
        let columns = || sentence.tokens[block.clone()].iter().zip(&widths[block.clone()]);
        line(columns().map(|(token, width)| (token.form, width.0, width.1)), out);
        for tier in 0..3 {
            let of_token = |(token, width): (&Token, &(usize, usize))| {
                let (text, own) = &words[token.word][tier];
                (text.as_str(), *own, width.1)
            };
            line(columns().map(of_token), out);
        }
        start = block.end;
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
