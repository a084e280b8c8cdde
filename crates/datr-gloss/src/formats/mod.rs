//! Writing a glossed text.

mod conllu;
mod html;
mod json;
mod latex;
mod text;
mod tiers;

use std::io::{self, Write};

use rayon::prelude::*;

use crate::{Glossed, Sentence, Word};

/// How many sentences a thread writes at a time, and how many such blocks are held at once.
const BLOCK: usize = 256;
const BLOCKS: usize = 16;

/// How a glossed text is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Lines of words, morphs, glosses and lemmas, aligned with spaces.
    #[default]
    Text,
    /// A LaTeX document with an example of gb4e for each sentence.
    Gb4e,
    /// The same for expex.
    Expex,
    /// A page that loads nothing.
    Html,
    /// One object a line for each token, with all its analyses.
    Json,
    /// CoNLL-U, with the likeliest analysis in its columns and the others in MISC.
    Conllu,
}

impl Glossed<'_> {
    /// Writes the whole text to `out`.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => self.write_each(text::word, text::sentence, out),
            Format::Gb4e => latex::write(self, &latex::GB4E, out),
            Format::Expex => latex::write(self, &latex::EXPEX, out),
            Format::Html => html::write(self, out),
            Format::Json => self.write_each(json::word, json::sentence, out),
            Format::Conllu => self.write_each(conllu::word, conllu::sentence, out),
        }
    }

    /// Lays out each different word once, and then writes each sentence, numbered from 1, with those.
    fn write_each<T: Send + Sync>(
        &self,
        word: impl Fn(&Word) -> T + Send + Sync,
        sentence: impl Fn(usize, &Sentence, &[T], &mut String) + Sync,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let words: Vec<T> = self.words.par_iter().map(word).collect();
        let blocks = Vec::from_iter(self.sentences.chunks(BLOCK).zip((1..).step_by(BLOCK)));
        let write = |&(sentences, first): &(&[Sentence], usize)| {
            let mut text = String::new();
            sentences
                .iter()
                .zip(first..)
                .for_each(|(it, number)| sentence(number, it, &words, &mut text));
            text
        };
        for blocks in blocks.chunks(BLOCKS) {
            let texts: Vec<String> = blocks.par_iter().map(write).collect();
            texts.iter().try_for_each(|text| out.write_all(text.as_bytes()))?;
        }
        Ok(())
    }

    /// What [`write_each`](Self::write_each) writes, as the body of a document.
    fn body<T: Send + Sync>(
        &self,
        word: impl Fn(&Word) -> T + Send + Sync,
        sentence: impl Fn(usize, &Sentence, &[T], &mut String) + Sync,
    ) -> io::Result<String> {
        let mut body = Vec::new();
        self.write_each(word, sentence, &mut body)?;
        String::from_utf8(body).map_err(io::Error::other)
    }
}
