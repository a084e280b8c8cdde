//! The items of a file, and getting from a bad one to the next.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::combinators::{Fault, Outcome, before, expect, token};
use super::descriptor::after_path;
use super::directive::{directive, left};
use super::problem::Problem;
use super::sentence::{body, head};
use super::tokens::Tokens;
use crate::ast::{ItemKind, Path};
use crate::lexer::TokenKind::{Close, Colon, End, Name, Stop};

/// `directive | sentence | query`. A sentence is left in the context's output.
#[inline]
pub(super) fn item<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, Option<Box<ItemKind>>> {
    let boxed = |directive| Some(Box::new(ItemKind::Directive(directive)));
    let directive = preceded(before(|at| at.at_name_with(b'#')), directive.map(boxed));
    alt((directive, sentence_or_query)).parse(input)
}

/// ```text
/// sentence = NODE ":" { equation } "."
/// query    = NODE ":" left "?"
/// ```
#[inline]
fn sentence_or_query<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, Option<Box<ItemKind>>> {
    let (rest, node) = expect(head, "a node's name or a directive").parse(input)?;
    if after_path(rest).is_some_and(|after| after.at_name_with(b'?')) {
        let query = |left| Some(Box::new(ItemKind::Query((&node).into(), left)));
        return asked.map(query).parse(rest);
    }
    rest.output().node = Some(node);
    body.map(|()| None).parse(rest)
}

/// `left "?" [ "." ]`, where a name may touch the question mark.
fn asked<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, Path> {
    let (mark, left) = left(input)?;
    mark.recut(mark.span().start + 1);
    opt(token(Stop)).map(|_| ()).parse(mark.rest()).map(|(rest, ())| (rest, left))
}

/// Where the next item seems to start, after a fault in the one that began at `start`.
#[cold]
pub(super) fn recover<'c, 't>(fault: &Fault<'c, 't>, start: Tokens) -> Tokens<'c, 't> {
    let mut input = fault.rest;
    if matches!(fault.problem, Problem::MissingStop { next: Some(_), .. }) {
        return input;
    }
    while !input.at(End) && (input.span() == start.span() || !at_item_start(input)) {
        let was_stop = input.at(Stop);
        input = input.rest();
        if was_stop && !input.at(Close) {
            break;
        }
    }
    input
}

/// Whether a directive or `Node:` starts in the first column here.
fn at_item_start(input: Tokens) -> bool {
    input.at(Name)
        && input.context.text[..input.span().start as usize].ends_with('\n')
        && (input.at_name_with(b'#') || input.rest().at(Colon))
}
