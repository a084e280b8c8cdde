//! What is said of forms that are in doubt.

use std::fmt;

use datr_syntax::some_of;

use super::Depth;
use crate::Level;
use crate::wording::count;

/// How many unsure guesses a note names.
const MOST_NAMED: usize = 5;

/// What there is to say of forms that are in doubt, besides a command's result.
#[derive(Debug)]
#[allow(missing_docs, reason = "the words in `Display` document each variant")]
pub enum Remark {
    Audited {
        likely: usize,
        others: usize,
        depth: Depth,
    },
    FewLexemes(usize),
    WorthAuditing {
        place: String,
        form: String,
    },
    /// Guesses of `inflect` that its output does not mark, the least sure first.
    Unsure(Vec<String>),
}

impl Remark {
    pub(crate) fn level(&self) -> Level {
        match self {
            Self::Audited { .. } => Level::Summary,
            Self::FewLexemes(_) | Self::WorthAuditing { .. } | Self::Unsure(_) => Level::Note,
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
            Self::Unsure(guesses) => {
                write!(f, "unsure of {}", some_of(guesses, MOST_NAMED, String::clone))?;
                f.write_str(if guesses.len() > MOST_NAMED { "; --mark marks them all" } else { "" })
            }
        }
    }
}
