//! What a command has to say besides its result, and the words for it.

use std::fmt;

use datr_eval::Report;
use datr_inflect::UnknownTag;
use datr_syntax::{Diagnostic, some_of};

use crate::Error;
use crate::level::Level;
use crate::remarks::{audit, check, describe, diff, extend, gloss, induce};
use crate::wording::{alternatives, count};

/// How many unsure guesses a note names.
const MOST_NAMED: usize = 5;

/// How many diagnostics are shown at once. More would only scroll the first away.
const MOST_DIAGNOSTICS: usize = 100;

/// A command's result, and what to tell the user about it, in order.
#[derive(Debug)]
#[must_use]
pub struct WithMessages<T> {
    /// The result.
    pub value: T,
    /// What to tell.
    pub messages: Vec<Message>,
}

impl<T> WithMessages<T> {
    /// Another value, with the same messages.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> WithMessages<U> {
        WithMessages { value: change(self.value), messages: self.messages }
    }

    /// The value, once the messages have been added to `messages`.
    pub fn add_to(mut self, messages: &mut Vec<Message>) -> T {
        messages.append(&mut self.messages);
        self.value
    }
}

/// Something to tell the user. It displays without a heading, unless it holds diagnostics.
#[derive(Debug)]
#[allow(missing_docs, reason = "the words in `Display` document each variant")]
pub enum Message {
    /// Each has its own severity, and its place in the theory.
    Diagnostics(Report),
    /// One query of several failed in this way.
    Failed(Error),
    /// A line for each of many queries or forms that got no answer.
    Unanswered(String),

    TableRead(Box<datr_table::Summary>),
    TableNotice(datr_table::Notice),

    DefaultPaths,
    OneTheoryShows,
    NothingShown,
    NothingShownAt {
        node: String,
    },
    LeftOutForFaults {
        pairs: usize,
    },

    Checked(check::Summary),
    FirstDiagnosticsOnly {
        shown: usize,
    },
    MoreDiagnostics(usize),
    Compared(diff::Summary),
    ClassesLeftOut(usize),

    Induced(induce::Summary),
    SparseTable,
    /// The same, from a command that takes a table in place of a theory.
    SparseTableInducedInPassing,
    Extended(extend::Summary),
    ExtensionNotice(datr_extend::Notice),
    MoreExtensionNotices(usize),
    UnfilledCells(usize),

    Glossed(gloss::Summary),
    Audit(audit::Remark),
    Describe(describe::Remark),

    Learnt {
        rules: usize,
        examples: usize,
    },
    PairReplaced {
        place: Option<String>,
        word: String,
        earlier: String,
        later: String,
    },
    NoRuleMatches {
        word: String,
    },

    UnknownTag(UnknownTag),
    PartOfSpeechAssumed {
        word: String,
        parts: Vec<&'static str>,
    },
    /// Guesses that the output does not mark, the least sure first.
    Unsure(Vec<String>),
    Filled {
        forms: usize,
        unsure: usize,
        sure_per_cent: u8,
    },
}

impl Message {
    /// How much attention it needs.
    pub fn level(&self) -> Level {
        match self {
            Self::Diagnostics(report) if report.diagnostics.iter().any(|it| it.is_error()) => {
                Level::Error
            }
            Self::Failed(_) | Self::NothingShownAt { .. } | Self::NoRuleMatches { .. } => {
                Level::Error
            }
            Self::Audit(remark) => remark.level(),
            Self::Describe(remark) => remark.level(),
            Self::Diagnostics(_) | Self::UnknownTag(_) => Level::Warning,
            Self::TableNotice(_)
            | Self::DefaultPaths
            | Self::OneTheoryShows
            | Self::NothingShown
            | Self::LeftOutForFaults { .. }
            | Self::FirstDiagnosticsOnly { .. }
            | Self::MoreDiagnostics(_)
            | Self::ClassesLeftOut(_)
            | Self::SparseTable
            | Self::SparseTableInducedInPassing
            | Self::ExtensionNotice(_)
            | Self::MoreExtensionNotices(_)
            | Self::UnfilledCells(_)
            | Self::PairReplaced { .. }
            | Self::Unsure(_)
            | Self::PartOfSpeechAssumed { .. } => Level::Note,
            Self::Unanswered(_)
            | Self::TableRead(_)
            | Self::Checked(_)
            | Self::Compared(_)
            | Self::Induced(_)
            | Self::Glossed(_)
            | Self::Extended(_)
            | Self::Learnt { .. }
            | Self::Filled { .. } => Level::Summary,
        }
    }

    /// As many of `diagnostics` as are shown at once, and a note that counts any others.
    pub fn abridge(diagnostics: &[Diagnostic]) -> (&[Diagnostic], Option<Self>) {
        let (shown, others) = diagnostics.split_at(diagnostics.len().min(MOST_DIAGNOSTICS));
        (shown, (!others.is_empty()).then_some(Self::MoreDiagnostics(others.len())))
    }

    /// How some tables were read, and what in them is worth a second look.
    pub(crate) fn of_table(summary: &datr_table::Summary) -> Vec<Self> {
        let notices = summary.notices.iter().cloned().map(Self::TableNotice);
        std::iter::once(Self::TableRead(summary.clone().into())).chain(notices).collect()
    }
}

impl Error {
    /// All that the user is told of it.
    pub fn into_messages(self) -> Vec<Message> {
        if let Self::Diagnostics(report) = self {
            return vec![Message::Diagnostics(report)];
        }
        let warnings = if let Self::Runaway(it) = &self { Some(it.clone()) } else { None };
        warnings.map(Message::Diagnostics).into_iter().chain([Message::Failed(self)]).collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Diagnostics(report) => report.fmt(f),
            Self::Failed(error) => error.fmt(f),
            Self::Unanswered(lines) => f.write_str(lines.trim_end()),
            Self::TableRead(summary) => summary.fmt(f),
            Self::TableNotice(notice) => notice.fmt(f),
            Self::DefaultPaths => f.write_str(
                "there is no #show or --show, so each node is asked the left sides that it has or \
                 inherits",
            ),
            Self::OneTheoryShows => {
                f.write_str("only one theory has #show, so both are asked its paths")
            }
            Self::NothingShown => f.write_str("no shown path has a value at any shown node"),
            Self::NothingShownAt { node } => write!(f, "`{node}` has no value for any shown path"),
            Self::LeftOutForFaults { pairs } => {
                let pairs = count(*pairs, "pair");
                write!(f, "left out {pairs} of node and path for a loop or other fault")
            }
            Self::Checked(summary) => summary.fmt(f),
            Self::FirstDiagnosticsOnly { shown } => {
                write!(f, "only the first {shown} are shown; --format json gives all")
            }
            Self::MoreDiagnostics(more) => write!(f, "{more} more are not shown"),
            Self::Compared(summary) => summary.fmt(f),
            Self::ClassesLeftOut(1) => {
                f.write_str("1 small class is only counted; `--all` draws it")
            }
            Self::ClassesLeftOut(many) => {
                write!(f, "{many} small classes are only counted; `--all` draws them")
            }
            Self::Induced(summary) => summary.fmt(f),
            Self::SparseTable => {
                f.write_str("many cells are unknown and get no value; --predict would fill them")
            }
            Self::SparseTableInducedInPassing => f.write_str(
                "many cells are unknown and get no value; `datr induce --predict` would fill them",
            ),
            Self::Extended(summary) => summary.fmt(f),
            Self::ExtensionNotice(notice) => notice.fmt(f),
            Self::MoreExtensionNotices(more) => {
                write!(f, "and {more} more; `datr diff` lists every changed answer")
            }
            Self::UnfilledCells(cells) => {
                let cells = count(*cells, "unknown cell");
                write!(f, "no value in {cells} of the new lexemes; --predict would fill them")
            }
            Self::Glossed(summary) => summary.fmt(f),
            Self::Audit(remark) => remark.fmt(f),
            Self::Describe(remark) => remark.fmt(f),
            Self::Learnt { rules, examples } => {
                write!(f, "{} from {}", count(*rules, "rule"), count(*examples, "example"))
            }
            Self::PairReplaced { place, word, earlier, later } => {
                place.iter().try_for_each(|place| write!(f, "{place}: "))?;
                write!(f, "{word} is given as {earlier} and later as {later}; ")?;
                f.write_str("the later form is used")
            }
            Self::NoRuleMatches { word } => write!(f, "no rule matches {word}"),
            Self::UnknownTag(tag) => tag.fmt(f),
            Self::PartOfSpeechAssumed { word, parts } => {
                let parts = alternatives(parts.iter().map(|part| part.to_uppercase()));
                write!(f, "{word} is taken to be {parts}; `--pos` says otherwise")
            }
            Self::Unsure(guesses) => {
                write!(f, "unsure of {}", some_of(guesses, MOST_NAMED, String::clone))?;
                f.write_str(if guesses.len() > MOST_NAMED { "; --mark marks them all" } else { "" })
            }
            Self::Filled { forms, unsure, sure_per_cent } => {
                let forms = count(*forms, "form");
                write!(f, "filled {forms}, {unsure} with a confidence below {sure_per_cent}%")
            }
        }
    }
}
