//! What other tools write: formats that have a specification, and so no layout to be found.

mod sink;
mod treebank;

pub use sink::Omission;

use self::sink::Sink;
use crate::builder::Builder;
use crate::input::Content;
use crate::{Error, Input, Kind, Options, Problem, conllu};

/// One of the kinds of input that are read here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Conllu,
}

impl Format {
    const ALL: [Self; 1] = [Self::Conllu];

    /// The format that the user names, or else the one that the input shows.
    pub(crate) fn of(input: &Input, options: &Options) -> Option<Self> {
        match (options.kind, &input.content) {
            (Some(kind), _) => Self::ALL.into_iter().find(|format| format.kind() == kind),
            (None, Content::Text(text)) => Self::shown_by(&input.name, text),
            (None, Content::Workbook(_) | Content::Rows(_)) => None,
        }
    }

    fn shown_by(name: &str, text: &str) -> Option<Self> {
        let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
        (extension.as_deref() == Some("conllu") || conllu::is_conllu(text)).then_some(Self::Conllu)
    }

    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Conllu => Kind::Conllu,
        }
    }

    /// Reads the input that has the given number among them all.
    pub(crate) fn read(
        self,
        input: &Input,
        number: u32,
        builder: &mut Builder<'_>,
    ) -> Result<(), Error> {
        let name = &input.name;
        let Content::Text(text) = &input.content else {
            return Err(Problem::NotOfKind(self.kind()).within(name));
        };
        let mut sink = Sink::new(builder, number);
        match self {
            Self::Conllu => treebank::read(name, text, &mut sink)?,
        }
        sink.finish(name)
    }
}

/// Whether a file's name or text shows it to be in the format of another tool, such as CoNLL-U.
pub fn is_field_data(name: &str, text: &str) -> bool {
    Format::shown_by(name, text).is_some()
}
