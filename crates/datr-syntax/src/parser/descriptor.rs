//! Descriptors and paths, which hold one another.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::{delimited, preceded, terminated};

use super::combinators::{
    Outcome, before, expect, fail, or_else, repeated, token, token_if, unexpected,
};
use super::name::{Class, lone, name, node, not_a_node, refuse_curly_quotes};
use super::problem::{MAX_NESTING, Problem};
use super::tokens::Tokens;
use crate::ast::{Scope, Spelling};
use crate::flat::{Part, path_tree};
use crate::lexer::TokenKind::{Close, Colon, DoubleQuote, End, Open, Stop};

pub(super) const A_PATH: &str = "a path such as `<>`";

/// `descriptor = ATOM | VARIABLE | reference | '"' reference '"'`
#[inline]
pub(super) fn descriptor<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't> {
    alt((starting_with_name, global_reference, local_path)).parse(input)
}

/// `ATOM | VARIABLE | NODE | NODE ":" path`
fn starting_with_name<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't> {
    let (rest, (class, word)) = name(input)?;
    if !rest.at(Colon) {
        if !word.is_plain && word.spelling == Spelling::Bare {
            refuse_curly_quotes(rest, &word)?;
        }
        rest.push(lone(class, word));
        return Ok((rest, ()));
    }
    if class != Class::Node && !word.may_be_node() {
        return not_a_node(rest, &word);
    }
    let (rest, ()) = preceded(token(Colon), expect(path, A_PATH)).parse(rest)?;
    let span = word.span.to(rest.previous());
    rest.push(Part::Reference { scope: Scope::Local, node: Some(word), span });
    Ok((rest, ()))
}

/// `'"' ( path | NODE [ ":" path ] ) '"'`
fn global_reference<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't> {
    let node = expect(node, "a node or a path after the double quote");
    let at_node = terminated(node, opt((token(Colon), expect(path, A_PATH))));
    let unclosed =
        |at: Tokens| Problem::UnclosedDoubleQuote { open: input.span(), last: at.previous() };
    let (rest, node) = delimited(
        token(DoubleQuote),
        alt((path.map(|()| None), at_node.map(Some))),
        or_else(token(DoubleQuote), unclosed),
    )
    .parse(input)?;
    rest.push(Part::Reference {
        scope: Scope::Global,
        node,
        span: input.span().to(rest.previous()),
    });
    Ok((rest, ()))
}

/// `path`, as a reference.
fn local_path<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't> {
    let (rest, ()) = path(input)?;
    let span = input.span().to(rest.previous());
    rest.push(Part::Reference { scope: Scope::Local, node: None, span });
    Ok((rest, ()))
}

/// `path = "<" { descriptor } [ "." ] ">"`
pub(super) fn path<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't> {
    let (inside, ()) = token(Open).parse(input)?;
    let depth = &input.context.depth;
    if depth.replace(depth.get() + 1) >= MAX_NESTING {
        return fail(inside, Problem::TooDeep(input.span()));
    }
    inside.push(Part::Open);
    let descriptors = repeated(preceded(before(|at| !at.at(Close)), descriptor));
    let cut = opt(token_if(|at| at.at(Stop) && at.rest().at(Close)));
    let close = or_else(token(Close), |at| match at.at_sign() || at.at(Stop) || at.at(End) {
        true => Problem::UnclosedPath { open: input.span(), last: at.previous() },
        false => unexpected(at, "an atom or `>`"),
    });
    let (rest, cut) = delimited(descriptors, cut, close).parse(inside)?;
    depth.set(depth.get() - 1);
    rest.push(Part::Close { cut: cut.is_some(), span: input.span().to(rest.previous()) });
    Ok((rest, ()))
}

/// Refuses the path from the part at `start` on, unless it is `left = "<" { ATOM | VARIABLE } ">"`.
/// Reading it as any path first gives the better message.
#[inline]
pub(super) fn require_left<'c, 't>(rest: Tokens<'c, 't>, start: usize) -> Outcome<'c, 't> {
    let output = rest.output();
    let parts = &output.equations.parts[start..];
    if !parts.iter().any(|it| matches!(it, Part::Reference { .. } | Part::Close { cut: true, .. }))
    {
        return Ok((rest, ()));
    }
    fail(rest, Problem::not_a_left_side(&path_tree(parts)))
}

/// The tokens after the path that is next, found without building it.
#[inline]
pub(super) fn after_path<'c, 't>(mut input: Tokens<'c, 't>) -> Option<Tokens<'c, 't>> {
    let mut depth = 0_usize;
    loop {
        if input.at(Open) && depth < MAX_NESTING {
            depth += 1;
        } else if depth == 0 || input.at(Open) || input.at_sign() || input.at(End) {
            return None;
        } else if input.at(Close) {
            depth -= 1;
        } else if input.at(Stop) && !input.rest().at(Close) {
            return None;
        }
        input = input.rest();
        if depth == 0 {
            return Some(input);
        }
    }
}
