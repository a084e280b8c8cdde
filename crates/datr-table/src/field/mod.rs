//! What other tools write: formats that have a specification, and so no layout to be found.

mod apertium;
pub(crate) mod cldf;
mod language;
mod omission;
mod renaming;
mod sink;
mod treebank;
mod wiktionary;

pub use omission::Omission;

use self::sink::Sink;
use crate::builder::Builder;
use crate::input::Content;
use crate::{Error, Input, Kind, Options, Problem, Spelling, conllu};

/// One of the kinds of input that are read here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Conllu,
    Apertium,
    Wiktionary,
    Cldf(Spelling),
}

impl Format {
    /// The format that the user names, or else the one that the input shows.
    pub(crate) fn of(input: &Input, options: &Options) -> Option<Self> {
        let kind = options.kind.or_else(|| match &input.content {
            _ if input.catalogue.wordlist.is_some() => Some(Kind::Cldf),
            Content::Text(text) => kind_shown_by(&input.name, text),
            Content::Workbook(_) | Content::Rows(_) => None,
        })?;
        let all =
            [Self::Conllu, Self::Apertium, Self::Wiktionary, Self::Cldf(cldf::spelling(options))];
        all.into_iter().find(|format| format.kind() == kind)
    }

    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Conllu => Kind::Conllu,
            Self::Apertium => Kind::Apertium,
            Self::Wiktionary => Kind::Wiktionary,
            Self::Cldf(_) => Kind::Cldf,
        }
    }

    /// Reads the input that has the given number among them all.
    pub(crate) fn read(
        self,
        (input, number): (&Input, u32),
        options: &Options,
        builder: &mut Builder<'_>,
    ) -> Result<(), Error> {
        let name = &input.name;
        let Content::Text(text) = &input.content else {
            return Err(Problem::NotOfKind(self.kind()).within(name));
        };
        let mut sink = Sink::new(builder, number);
        match self {
            Self::Conllu => treebank::read(name, text, &mut sink)?,
            Self::Apertium => apertium::read(name, text, &mut sink)?,
            Self::Wiktionary => wiktionary::read(name, text, options, &mut sink)?,
            Self::Cldf(_) => cldf::read((input, text), options, &mut sink)?,
        }
        sink.finish(name)
    }
}

/// Whether a file's name or text shows it to be in the format of another tool, such as CoNLL-U.
pub fn is_field_data(name: &str, text: &str) -> bool {
    kind_shown_by(name, text).is_some()
}

fn kind_shown_by(name: &str, text: &str) -> Option<Kind> {
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
    match extension.as_deref() {
        Some("conllu") => Some(Kind::Conllu),
        Some("jsonl") => Some(Kind::Wiktionary),
        _ if conllu::is_conllu(text) => Some(Kind::Conllu),
        _ if wiktionary::is_dump(text) => Some(Kind::Wiktionary),
        _ if apertium::is_expansion(text) => Some(Kind::Apertium),
        _ => cldf::header_line(text).map(|_| Kind::Cldf),
    }
}
