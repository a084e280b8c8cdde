//! Sentences and their equations.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::value;
use nom::sequence::{preceded, terminated};

use super::combinators::{Outcome, before, expect, fail, or_else, repeated, token, unexpected};
use super::descriptor::{A_PATH, after_path, descriptor, path, require_left};
use super::name::node;
use super::parentheses::parenthesised;
use super::problem::Problem;
use super::tokens::Tokens;
use crate::ast::{EquationKind, Scope};
use crate::flat::{Outline, Part, Word, trees};
use crate::lexer::TokenKind::{Colon, DoubleEquals, End, Equals, Stop};

/// `NODE ":"`
#[inline]
pub(super) fn head<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, Word<'t>> {
    terminated(node, expect(token(Colon), "`:` after the node's name")).parse(input)
}

/// What follows the head in `sentence = NODE ":" { equation } "."`
#[inline]
pub(super) fn body<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't> {
    let equations = preceded((equation, repeated(equation)), full_stop);
    alt((equations, expect(token(Stop), A_PATH))).parse(input)
}

/// `equation = left "==" { descriptor } | left "=" { ATOM }`
///
/// Any descriptor is read after `=`, so that a wrong one costs only its equation.
fn equation<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't> {
    let sign = alt((
        value(EquationKind::Definition, token(DoubleEquals)),
        value(EquationKind::Fact, token(Equals)),
    ));
    let start = input.part_count();
    let (right, kind) = preceded(path, expect(sign, "`==` or `=` after the path")).parse(input)?;
    require_left(right, start)?;
    let (end, span) = (right.part_count(), input.span().to(right.previous()));
    right.output().equations.outlines.push(Outline { left: start..end, kind, end, span });
    let outcome = alt((parenthesised(right_side), right_side)).parse(right);
    if kind == EquationKind::Fact {
        drop_unless_atoms(right);
    }
    outcome
}

/// `{ descriptor }`, up to the full stop or the next equation's left side.
#[inline]
fn right_side<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't> {
    let ends =
        |at: Tokens| at.at(Stop) || at.at(End) || after_path(at).is_some_and(Tokens::at_sign);
    repeated(preceded(before(|at| !ends(at)), further_descriptor)).parse(input)
}

/// One more descriptor of the last equation. `Node:<path> ==` starts the next sentence instead.
#[inline]
fn further_descriptor<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't> {
    let (rest, ()) = expect(descriptor, "a value, a path or a full stop").parse(input)?;
    let equations = &mut input.output().equations;
    if rest.at_sign()
        && let Some(Part::Reference { scope: Scope::Local, node: Some(node), span }) =
            equations.parts.last()
        && node.span != *span
    {
        let (previous, next) = (input.previous(), Some(input.span()));
        return fail(input, Problem::MissingStop { previous, next });
    }
    if let Some(equation) = equations.outlines.last_mut() {
        (equation.end, equation.span.end) = (equations.parts.len(), rest.previous().end);
    }
    Ok((rest, ()))
}

/// Reports and drops the fact whose right side began at `right`, unless that has only atoms.
fn drop_unless_atoms(right: Tokens) {
    let output = &mut *right.output();
    let Some(fact) = output.equations.outlines.last() else { return };
    let parts = &output.equations.parts[fact.left.end..fact.end];
    if !parts.iter().all(|part| matches!(part, Part::Atom(_)))
        && let Some(other) = trees(parts).iter().find(|it| it.as_atom().is_none())
    {
        output.problems.push(Problem::not_a_fact(right.previous(), other));
        output.equations.outlines.pop();
    }
}

/// `"."`
#[inline]
pub(super) fn full_stop<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't> {
    let blame = |at: Tokens| match at.at(End) {
        true => Problem::MissingStop { previous: at.previous(), next: None },
        false => unexpected(at, "a full stop"),
    };
    or_else(token(Stop), blame).parse(input)
}
