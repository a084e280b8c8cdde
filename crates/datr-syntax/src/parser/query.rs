//! Queries as people type them.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::delimited;
use smallvec::SmallVec;

use super::combinators::{Outcome, Rejection, before, expect, many, mismatch, token, token_if};
use super::problem::Problem;
use super::tokens::{Context, Tokens};
use crate::diagnostic::Diagnostic;
use crate::lexer::TokenKind::{Close, Colon, End, Name, Open, Quoted, Stop};
use crate::lexer::is_ordinary;
use crate::source::FileId;
use crate::spelling::decode;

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
    let context = Context::new(text);
    let input = context.tokens();
    match query(input) {
        Ok((_, query)) => Ok(Some(query)),
        Err(nom::Err::Failure(Rejection(Some(fault)))) if !input.at(End) => {
            refusal(&fault.problem).map_or(Ok(None), Err)
        }
        Err(_) => Ok(None),
    }
}

/// The node's name and the text between the brackets, if `text` is `Node:<...>` and no more, and
/// the name has no quotes or escapes.
#[inline]
pub fn split_query(text: &str) -> Option<(&str, &str)> {
    let (node, rest) = text.split_at(text.bytes().position(|byte| !is_ordinary(byte))?);
    let path = rest.strip_prefix(":<")?.strip_suffix('>')?;
    (!node.starts_with(['\'', '\u{feff}'])).then_some((node, path))
}

/// `NAME [ ":" ] ( "<" { NAME } ">" | { NAME } ) [ "?" ] [ "." ]`
#[inline]
fn query<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, Query<'t>> {
    let path = alt((
        delimited(token(Open), many(name), expect(token(Close), "an atom or `>`")).map(Some),
        many(name).map(|atoms: SmallVec<_>| Some(atoms).filter(|atoms| !atoms.is_empty())),
    ));
    let mark = token_if(|at| at.written() == "?");
    let end =
        (opt(mark), opt(token(Stop)), expect(before(|at| at.at(End)), "the end of the query"));
    (expect(name, "a node"), opt(token(Colon)), path, end)
        .map(|(node, _, path, _)| Query { node, path })
        .parse(input)
}

#[inline]
fn name<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, Cow<'t, str>> {
    let written = input.written();
    if input.at(Quoted) {
        Ok((input.rest(), decode(&written[1..written.len() - 1])))
    } else if input.at(Name) {
        Ok((input.rest(), decode(written)))
    } else {
        mismatch()
    }
}

#[cold]
fn refusal(problem: &Problem) -> Option<Diagnostic> {
    let Problem::Unexpected { expected, found, .. } = problem else { return None };
    let error = Diagnostic::error("bad-query", format!("expected {expected}"))
        .label(FileId::default().at(found.span), "");
    Some(error.hint("a query looks like `Love:<mor past>` or `Love mor past`"))
}
