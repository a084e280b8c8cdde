//! CoNLL-U, the format of Universal Dependencies treebanks, cut into sentences and fields.
//!
//! Nothing is interpreted or copied, so a caller can write a line back as it was.

use std::ops::RangeInclusive;

use crate::{Error, Problem, text};

const FIELDS: usize = 10;

/// The comments and token lines between two blank lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence<'a> {
    /// The comment lines, each with its `#`.
    pub comments: Vec<&'a str>,
    /// Words, multiword tokens and empty nodes, in the order written.
    pub tokens: Vec<Token<'a>>,
}

impl<'a> Sentence<'a> {
    /// The syntactic words: no ranges and no empty nodes.
    pub fn words(&self) -> impl Iterator<Item = &Token<'a>> {
        self.tokens.iter().filter(|token| matches!(token.id, TokenId::Word(_)))
    }

    /// The value of a comment such as `# text = …`.
    pub fn metadata(&self, key: &str) -> Option<&'a str> {
        let pairs = self.comments.iter().filter_map(|it| it.strip_prefix('#')?.split_once('='));
        pairs.into_iter().find(|(name, _)| name.trim() == key).map(|(_, value)| value.trim())
    }
}

/// What a token line stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TokenId {
    /// The word with this number, from 1.
    Word(u32),
    /// A token of the text that is several words, as Spanish *del* is *de* and *el*.
    Range(RangeInclusive<u32>),
    /// A word that is understood but not written, such as `5.1`.
    Empty(u32, u32),
}

impl TokenId {
    fn parse(field: &str) -> Option<Self> {
        let pair = |(first, second): (&str, &str)| first.parse().ok().zip(second.parse().ok());
        let range = || field.split_once('-').and_then(pair).map(|(a, b)| Self::Range(a..=b));
        let empty = || field.split_once('.').and_then(pair).map(|(a, b)| Self::Empty(a, b));
        field.parse().ok().map(Self::Word).or_else(range).or_else(empty)
    }
}

/// A token line. A field that is not given is `_`, as written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// What the first field says.
    pub id: TokenId,
    /// ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS and MISC.
    pub fields: [&'a str; FIELDS],
    /// The line, from 1.
    pub line: u32,
}

impl<'a> Token<'a> {
    /// The word as the text has it.
    pub fn form(&self) -> &'a str {
        self.fields[1]
    }

    /// The lemma, if it is given.
    pub fn lemma(&self) -> Option<&'a str> {
        given(self.fields[2])
    }

    /// The universal part of speech, if it is given.
    pub fn upos(&self) -> Option<&'a str> {
        given(self.fields[3])
    }

    /// The names and values in FEATS.
    pub fn features(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        pairs(self.fields[5])
    }

    /// The value of an attribute in MISC, such as `SpaceAfter`.
    pub fn misc(&self, name: &str) -> Option<&'a str> {
        pairs(self.fields[9]).find(|(other, _)| *other == name).map(|(_, value)| value)
    }

    fn parse(text: &'a str, line: u32) -> Result<Self, Problem> {
        let mut rest = text.trim_end().split('\t');
        let fields = [(); FIELDS].map(|()| rest.next().unwrap_or_default());
        if fields[FIELDS - 1].is_empty() || rest.next().is_some() {
            return Err(Problem::TokenFields(text.trim_end().split('\t').count()));
        }
        let id = TokenId::parse(fields[0]).ok_or_else(|| Problem::TokenId(fields[0].into()))?;
        Ok(Self { id, fields, line })
    }
}

/// The sentences of `text`, one at a time. Errors call it `name`.
///
/// ```
/// let text = "# text = Cats\n1\tCats\tcat\tNOUN\t_\tNumber=Plur\t0\troot\t_\t_\n";
/// let sentence = datr_table::conllu::sentences("cats.conllu", text).next().unwrap()?;
/// assert_eq!(sentence.metadata("text"), Some("Cats"));
/// assert_eq!((sentence.tokens[0].lemma(), sentence.tokens[0].line), (Some("cat"), 2));
/// # Ok::<(), datr_table::Error>(())
/// ```
pub fn sentences<'a>(
    name: &'a str,
    text: &'a str,
) -> impl Iterator<Item = Result<Sentence<'a>, Error>> {
    let mut lines = text::lines(text).peekable();
    std::iter::from_fn(move || {
        let (mut sentence, mut previous) = (Sentence::default(), None);
        // Where files were joined without a blank line, a comment still starts a sentence.
        while let Some((number, line)) = lines.next_if(|&(number, line)| {
            sentence.tokens.is_empty() || previous == Some(number - 1) && !line.starts_with('#')
        }) {
            previous = Some(number);
            if line.starts_with('#') {
                sentence.comments.push(line);
                continue;
            }
            match Token::parse(line, number) {
                Ok(token) => sentence.tokens.push(token),
                Err(problem) => return Some(Err(problem.at(name, number))),
            }
        }
        previous.map(|_| Ok(sentence))
    })
}

/// Whether the first line after the comments is a token line.
pub fn is_conllu(text: &str) -> bool {
    let first = text::lines(text).find(|(_, line)| !line.starts_with('#'));
    first.and_then(|(number, line)| Token::parse(line, number).ok()).is_some_and(|token| {
        // A wide table may have ten columns and numbered rows, but has no column of heads.
        token.fields[6] == "_" && token.fields[8] == "_" || token.fields[6].parse::<u32>().is_ok()
    })
}

fn given(field: &str) -> Option<&str> {
    Some(text::trim(field)).filter(|field| !matches!(*field, "" | "_"))
}

/// A name without a value has an empty one.
fn pairs(field: &str) -> impl Iterator<Item = (&str, &str)> {
    let items = given(field).into_iter().flat_map(|field| field.split('|'));
    items.filter(|item| !item.is_empty()).map(|item| item.split_once('=').unwrap_or((item, "")))
}
