//! What is said of forms that are in doubt.

use std::fmt;

use crate::Level;
use crate::wording::count;

/// What there is to say of forms that are in doubt, besides a command's result.
#[derive(Debug)]
#[allow(missing_docs, reason = "the words in `Display` document each variant")]
pub enum Remark {
    Audited { likely: usize, others: usize, depth: Depth },
    FewLexemes(usize),
    WorthAuditing { place: String, form: String },
}

impl Remark {
    pub(crate) fn level(&self) -> Level {
        match self {
            Self::Audited { .. } => Level::Summary,
            Self::FewLexemes(_) | Self::WorthAuditing { .. } => Level::Note,
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Audited { likely, others, depth } => {
                f.write_str(&match likely {
                    0 => "no likely mistakes".into(),
                    _ => count(*likely, "likely mistake"),
                })?;
                let less = count(*others, "less doubtful form");
                match (others, depth) {
                    (0, _) => Ok(()),
                    (_, Depth::All) => write!(f, ", and {less}"),
                    (_, Depth::Likely) => write!(f, "; --all adds {less}"),
                }
            }
            Self::FewLexemes(lexemes) => {
                let lexemes = count(*lexemes, "lexeme");
                write!(f, "with only {lexemes} to compare, many mistakes would not show")
            }
            Self::WorthAuditing { place, form } => {
                write!(f, "{place}: `{form}` may be a mistake; `datr audit` lists such forms")
            }
        }
    }
}

/// Which of the suspects are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Those that are more likely mistakes than not.
    Likely,
    /// The less doubtful ones too.
    All,
}
