//! What the parser can find wrong, and the words for it.

use crate::{
    Descriptor, Diagnostic, Directive, FileId, Path, Scope, Span, Token, TokenKind, closest_name,
};

/// How deep paths may nest. It bounds the recursion of everything that walks a tree.
pub const MAX_NESTING: usize = 200;

const KATR: &str = "this looks like KATR, a dialect of DATR that is not supported";

/// Directives of other implementations that change answers.
const FOREIGN: [&str; 8] = ["nc", "native", "delete", "seq", "compile", "eof", "exec", "flag"];

pub(super) enum Problem {
    FileTooLong,
    Unexpected { expected: &'static str, found: Token, previous: Span },
    MissingStop { previous: Span, next: Option<Span> },
    UnclosedPath { open: Span, last: Span },
    UnclosedDoubleQuote { open: Span, last: Span },
    TooDeep(Span),
    NotANode(Span),
    NotAPattern { span: Span, is_lone_node: bool },
    NotAFact { sign: Span, span: Span, is_lone_node: bool },
    MisplacedCut(Span),
    CurlyQuote(Span),
    UnknownDirective(Span, String),
    IgnoredDirective(Span, String),
    StrayDirective(Span),
    Backquote(Span),
    OddSpace(Span, char),
    MixedParentheses { wrapping: Span, ordinary: Span },
}

impl Problem {
    pub(super) fn not_a_fact(sign: Span, descriptor: &Descriptor) -> Self {
        Self::NotAFact { sign, span: descriptor.span(), is_lone_node: is_lone_node(descriptor) }
    }

    /// For a path that holds a reference or a cut.
    pub(super) fn not_a_left_side(path: &Path) -> Self {
        match path.descriptors.iter().find(|it| matches!(it, Descriptor::Reference(_))) {
            Some(it) => Self::NotAPattern { span: it.span(), is_lone_node: is_lone_node(it) },
            None => Self::MisplacedCut(path.span),
        }
    }

    pub(super) fn into_diagnostic(self, file: FileId, text: &str) -> Diagnostic {
        /// How many bytes before an error its cause may stand.
        const NEAR: usize = 40;
        let diagnostic = self.describe(file, text);
        let nearby = diagnostic.location().filter(|_| diagnostic.is_error()).map(|location| {
            let start =
                text.floor_char_boundary((location.span.start as usize).saturating_sub(NEAR));
            &text[start..location.span.end as usize]
        });
        // The reader cannot see this cause in the source line.
        match nearby.and_then(odd_space) {
            Some(space) => diagnostic.hint(format!(
                "there is a space U+{:04X} here, which does not separate names",
                u32::from(space)
            )),
            None => diagnostic,
        }
    }

    fn describe(self, file: FileId, text: &str) -> Diagnostic {
        let error = |message: &str, span, label: &str| {
            Diagnostic::error("syntax", message).label(file.at(span), label)
        };
        let quote_it = |span| {
            let name = excerpt(text, span);
            format!(
                "a capital makes `{name}` a node; for an atom write `'{name}'` or declare `#atom {name}.`"
            )
        };
        match self {
            Self::FileTooLong => Diagnostic::error("limit", "the file is longer than 4 GB"),
            Self::Unexpected { expected, found, previous } => {
                unexpected(expected, found, previous, file, text)
            }
            Self::MissingStop { previous, next } => {
                let missing = error("missing full stop", just_after(previous), "add `.` here");
                next.into_iter().fold(missing, |missing, next| {
                    missing.label(file.at(next), "the next sentence starts here")
                })
            }
            Self::UnclosedPath { open, last } => {
                error("this path is never closed", just_after(last), "expected `>`")
                    .label(file.at(open), "it opens here")
            }
            Self::UnclosedDoubleQuote { open, last } => {
                error("this double quote is never closed", just_after(last), "expected `\"`")
                    .label(file.at(open), "it opens here")
                    .hint("double quotes hold one node or path; text goes in single quotes")
            }
            Self::TooDeep(span) => {
                Diagnostic::error("limit", format!("paths nest more than {MAX_NESTING} deep"))
                    .label(file.at(span), "")
            }
            Self::NotANode(span) => {
                error(&format!("expected a node, found `{}`", excerpt(text, span)), span, "")
                    .hint("a node's name starts with a capital letter, or is declared with `#node`")
                    .hint("an atom that holds `:`, `.` or `\"` goes in single quotes")
            }
            Self::NotAPattern { span, is_lone_node } => Diagnostic {
                hints: is_lone_node.then(|| quote_it(span)).into_iter().collect(),
                ..error("only atoms and variables can stand in this path", span, "")
            },
            Self::NotAFact { sign, span, is_lone_node } => Diagnostic {
                hints: is_lone_node.then(|| quote_it(span)).into_iter().collect(),
                ..error("only atoms can follow `=`", span, "not an atom")
                    .label(file.at(sign), "`=` states a fact; a definition takes `==`")
            },
            Self::MisplacedCut(span) => {
                error("a path cut can only stand on the right of `==`", span, "")
            }
            Self::CurlyQuote(span) => error("curly quotes round a reference", span, "")
                .hint("word processors put these in; type the straight quote `\"`"),
            Self::UnknownDirective(span, keyword) => {
                unknown_directive(&keyword).label(file.at(span), "")
            }
            Self::IgnoredDirective(span, keyword) => {
                Diagnostic::warning("ignored-directive", format!("`#{keyword}` is ignored"))
                    .label(file.at(span), "it changes no answer")
            }
            Self::StrayDirective(span) => {
                let message = format!("`{}` is read as an atom here", excerpt(text, span));
                Diagnostic::warning("stray-directive", message)
                    .label(file.at(span), "")
                    .hint("if it is a directive, the sentence before it lacks its full stop")
            }
            Self::Backquote(span) => {
                Diagnostic::warning("backquote", "Sussex DATR refuses a backquote here by default")
                    .label(file.at(span), "the backquote is read as a letter, and quotes nothing")
                    .hint("put the whole atom in single quotes")
            }
            Self::OddSpace(span, space) => {
                let message = format!("this name holds the space U+{:04X}", u32::from(space));
                Diagnostic::warning("odd-space", message)
                    .label(file.at(span), "read as one name")
                    .hint("only ordinary spaces, tabs and line breaks separate names")
            }
            Self::MixedParentheses { wrapping, ordinary } => {
                Diagnostic::warning("mixed-parentheses", "this file uses parentheses in two ways")
                    .label(file.at(ordinary), "here as part of an atom")
                    .label(
                        file.at(wrapping),
                        "here round a whole right side, where they mean nothing",
                    )
                    .hint("put an atom that holds a parenthesis in single quotes")
            }
        }
    }
}

fn unexpected(
    expected: &str,
    found: Token,
    previous: Span,
    file: FileId,
    text: &str,
) -> Diagnostic {
    let error = |message, span| Diagnostic::error("syntax", message).label(file.at(span), "");
    if found.kind == TokenKind::End {
        return error(
            format!("expected {expected}, found the end of the file"),
            just_after(previous),
        );
    }
    if found.kind == TokenKind::Unclosed {
        return error("this single quote is never closed".to_owned(), found.span)
            .hint("for an apostrophe at the start of an atom, write `\\'`");
    }
    let written = excerpt(text, found.span);
    let error = error(format!("expected {expected}, found `{written}`"), found.span);
    let before = &text[previous.range()];
    if written.starts_with(['{', '!']) || written.starts_with("++") || before.ends_with(['}', '+'])
    {
        error.hint(KATR)
    } else if found.kind == TokenKind::Open && before == "." {
        error
            .label(file.at(previous), "this full stop ends the sentence")
            .hint("nothing separates the equations of one node")
    } else {
        error
    }
}

fn unknown_directive(keyword: &str) -> Diagnostic {
    let unsupported = Diagnostic::error("unsupported", format!("`#{keyword}` is not supported"));
    if keyword == "sandhi" {
        return unsupported.hint(KATR);
    }
    if FOREIGN.contains(&keyword) {
        return unsupported.hint("it can change answers, so it cannot be ignored");
    }
    let unknown = Diagnostic::error("unsupported", format!("unknown directive `#{keyword}`"));
    match closest_name(keyword, Directive::KEYWORDS) {
        Some(close) => unknown.hint(format!("did you mean `#{close}`?")),
        None => unknown.hint("a comment starts with `%`"),
    }
}

/// The first character of `text` that looks like a space but is none to DATR.
pub(super) fn odd_space(text: &str) -> Option<char> {
    text.chars().find(|character| !character.is_ascii() && character.is_whitespace())
}

fn is_lone_node(descriptor: &Descriptor) -> bool {
    matches!(descriptor, Descriptor::Reference(reference)
        if reference.scope == Scope::Local && reference.path.is_none())
}

fn just_after(span: Span) -> Span {
    Span { start: span.end, end: span.end }
}

/// The start of the text at `span`, short enough for a message.
fn excerpt(text: &str, span: Span) -> &str {
    let line = text[span.range()].lines().next().unwrap_or_default();
    &line[..line.floor_char_boundary(60)]
}
