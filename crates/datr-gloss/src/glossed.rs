//! A text with its words analysed.

use std::ops::Range;

use compact_str::CompactString;
use datr_table::conllu;
use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use crate::readings::Reader;
use crate::text::{self, Spelt};
use crate::{Analyser, Status, Word};

/// How many sentences are cut up at a time, which bounds the memory for that.
const SENTENCES_AT_ONCE: usize = 1 << 12;

/// How many different words a thread takes at a time.
const WORDS_AT_ONCE: usize = 1 << 10;

/// How a text is glossed.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Whether a word that the theory lacks is guessed at.
    pub guess: bool,
}

/// A text with its words analysed.
#[derive(Debug)]
pub struct Glossed<'a> {
    /// The sentences, in order.
    pub sentences: Vec<Sentence<'a>>,
    /// Each different word once.
    pub words: Vec<Word<'a>>,
}

/// A sentence, or a line that is less than one.
#[derive(Debug)]
pub struct Sentence<'a> {
    /// As it was written.
    pub text: &'a str,
    /// Its words and punctuation.
    pub tokens: Vec<Token<'a>>,
    /// Its lines, if it came from a treebank.
    pub(crate) annotated: Option<Box<conllu::Sentence<'a>>>,
}

/// A word or a mark, in its place.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// As it was written.
    pub form: &'a str,
    /// Its position in [`Glossed::words`].
    pub word: usize,
    /// Whether the next token follows without a space.
    pub is_tight: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { guess: true }
    }
}

impl Analyser<'_> {
    /// Glosses running text. No sentence goes on beyond its line.
    pub fn gloss<'a>(&'a self, text: &'a str, options: Options) -> Glossed<'a> {
        self.for_text();
        let of_line = |line: &'a str| {
            let tokens = text::tokens(line, self);
            Vec::from_iter(text::sentences(line, &tokens).map(|it| Sentence::new(line, it)))
        };
        self.analyse(text.par_split(['\n', '\r']).flat_map_iter(of_line).collect(), options)
    }

    /// Glosses the words of a treebank's sentences, whatever those say of them.
    pub fn gloss_treebank<'a>(
        &'a self,
        sentences: Vec<conllu::Sentence<'a>>,
        options: Options,
    ) -> Glossed<'a> {
        self.for_text();
        self.analyse(sentences.into_iter().map(Sentence::of_treebank).collect(), options)
    }

    fn analyse<'a>(&'a self, mut sentences: Vec<Sentence<'a>>, options: Options) -> Glossed<'a> {
        // The words of a form are numbered in a row.
        let (mut forms, mut starts) = (IndexSet::<Spelt, FxBuildHasher>::default(), vec![0]);
        for sentences in sentences.chunks_mut(SENTENCES_AT_ONCE) {
            let forms_in = |sentence: &Sentence<'a>| {
                self.forms_in(&Vec::from_iter(sentence.tokens.iter().map(|token| token.form)))
            };
            let found: Vec<_> = sentences.par_iter().map(forms_in).collect();
            for (sentence, found) in sentences.iter_mut().zip(found) {
                for (spelt, positions) in found {
                    let (number, is_new) = forms.insert_full(spelt);
                    starts.extend(is_new.then(|| starts[number] + positions.len()));
                    for (position, word) in positions.into_iter().zip(starts[number]..) {
                        sentence.tokens[position].word = word;
                    }
                }
            }
        }
        // In alphabetical order a lexeme's forms come together, and find its entry in the cache.
        let mut forms = Vec::from_iter(forms.into_iter().zip(starts));
        forms.par_sort_by_cached_key(|(spelt, _)| CompactString::new(&spelt.text));
        let look_up = |forms: &[(Spelt, usize)]| {
            let mut reader = Reader::new(self);
            Vec::from_iter(forms.iter().flat_map(|it| (it.1..).zip(reader.look_up(&it.0))))
        };
        let mut words: Vec<_> = forms.par_chunks(WORDS_AT_ONCE).flat_map_iter(look_up).collect();
        words.par_sort_unstable_by_key(|&(position, _)| position);
        let mut words = Vec::from_iter(words.into_iter().map(|(_, word)| word));

        // A form of several words is only ever made of known ones.
        forms.retain(|&(_, position)| words[position].status == Status::Unknown);
        if options.guess && !forms.is_empty() {
            self.learn();
        }
        let fall_back = |forms: &[(Spelt, usize)]| {
            let (mut reader, mut guesser) =
                (Reader::new(self), options.guess.then(|| self.guesser()));
            Vec::from_iter(forms.iter().map(|it| (it.1, reader.fall_back(&it.0, guesser.as_mut()))))
        };
        let guessed: Vec<_> = forms.par_chunks(WORDS_AT_ONCE).flat_map_iter(fall_back).collect();
        guessed.into_iter().for_each(|(position, word)| words[position] = word);
        Glossed { sentences, words }
    }
}

impl<'a> Sentence<'a> {
    /// `tokens` are bytes of `line`, and there is at least one.
    fn new(line: &'a str, tokens: &[Range<usize>]) -> Self {
        let token = |range: &Range<usize>| Token {
            form: &line[range.clone()],
            word: 0,
            is_tight: line[range.end..].starts_with(|it: char| !it.is_whitespace()),
        };
        let text = &line[tokens[0].start..tokens[tokens.len() - 1].end];
        Self { text, tokens: tokens.iter().map(token).collect(), annotated: None }
    }

    fn of_treebank(sentence: conllu::Sentence<'a>) -> Self {
        let token = |word: &conllu::Token<'a>| Token {
            form: word.form(),
            word: 0,
            is_tight: word.misc("SpaceAfter") == Some("No"),
        };
        Self {
            text: sentence.metadata("text").unwrap_or_default(),
            tokens: sentence.words().map(token).collect(),
            annotated: Some(sentence.into()),
        }
    }
}
