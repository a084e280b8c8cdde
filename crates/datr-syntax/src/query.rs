//! Queries as people type them.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::lexer::{Lexer, is_ordinary};
use crate::spelling::decode;
use crate::{Diagnostic, FileId, Span, Token, TokenKind};

/// A node and perhaps a path, borrowed from the text where possible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query<'a> {
    /// The node's name, in NFC.
    pub node: Cow<'a, str>,
    /// The path's atoms, in NFC; `None` if the node stands alone.
    pub path: Option<SmallVec<[Cow<'a, str>; 6]>>,
}

/// Reads `Love:<mor past>`, `Love mor past` or `Love`. A full stop may follow, or after a bracket
/// a question mark. Every name in the path is an atom, whatever it starts with.
///
/// Gives `None` if `text` holds only white space and comments. An error's label is in `text`, as
/// the default [`FileId`].
pub fn parse_query(text: &str) -> Result<Option<Query<'_>>, Diagnostic> {
    let mut lexer = Lexer::new(text);
    let mut next = || loop {
        let token = lexer.next_token();
        if token.kind != TokenKind::Comment {
            return token;
        }
    };
    let mut token = next();
    if token.kind == TokenKind::End {
        return Ok(None);
    }
    let node = name(text, token).ok_or_else(|| expected("a node", token.span))?;
    token = next();
    if token.kind == TokenKind::Colon {
        token = next();
    }
    let is_bracketed = token.kind == TokenKind::Open;
    if is_bracketed {
        token = next();
    }
    let mut path = SmallVec::new();
    while let Some(atom) = name(text, token) {
        path.push(atom);
        token = next();
    }
    if is_bracketed {
        if token.kind != TokenKind::Close {
            return Err(expected("an atom or `>`", token.span));
        }
        token = next();
    }
    if &text[token.span.range()] == "?" {
        token = next();
    }
    if token.kind == TokenKind::Stop {
        token = next();
    }
    if token.kind != TokenKind::End {
        return Err(expected("the end of the query", token.span));
    }
    Ok(Some(Query { node, path: (is_bracketed || !path.is_empty()).then_some(path) }))
}

/// The node's name and the text between the brackets, if `text` is `Node:<...>` and no more, and
/// the name has no quotes or escapes.
#[inline]
pub fn split_query(text: &str) -> Option<(&str, &str)> {
    let (node, rest) = text.split_at(text.bytes().position(|byte| !is_ordinary(byte))?);
    let path = rest.strip_prefix(":<")?.strip_suffix('>')?;
    (!node.starts_with(['\'', '\u{feff}'])).then_some((node, path))
}

#[inline]
fn name(text: &str, token: Token) -> Option<Cow<'_, str>> {
    let written = &text[token.span.range()];
    if token.kind == TokenKind::Quoted {
        Some(decode(&written[1..written.len() - 1]))
    } else {
        (token.kind == TokenKind::Name).then(|| decode(written))
    }
}

#[cold]
fn expected(what: &str, span: Span) -> Diagnostic {
    Diagnostic::error("bad-query", format!("expected {what}"))
        .label(FileId::default().at(span), "")
        .hint("a query looks like `Love:<mor past>` or `Love mor past`")
}
