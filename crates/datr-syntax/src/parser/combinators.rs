//! What nom needs in order to read [`Tokens`], and to say what is wrong in DATR's own terms.
//!
//! A parser that does not apply gives nom's `Error`, which costs nothing, and another is tried.
//! Once the text can only be wrong, it gives a `Failure` with the [`Problem`].

use nom::error::{ErrorKind, ParseError};
use nom::{Err, IResult, Parser};

use super::problem::Problem;
use super::tokens::Tokens;
use crate::lexer::TokenKind;

pub(super) type Outcome<'c, 't, T = ()> = IResult<Tokens<'c, 't>, T, Rejection<'c, 't>>;

/// A parser of tokens that gives a `T`.
pub(super) trait Rule<'c, 't: 'c, T = ()>:
    Parser<Tokens<'c, 't>, Output = T, Error = Rejection<'c, 't>>
{
}

impl<'c, 't: 'c, T, P> Rule<'c, 't, T> for P where
    P: Parser<Tokens<'c, 't>, Output = T, Error = Rejection<'c, 't>>
{
}

/// Why a parser gave nothing: for a fault, or only because it does not apply.
pub(super) struct Rejection<'c, 't>(pub(super) Option<Box<Fault<'c, 't>>>);

/// A problem, and where reading stopped.
pub(super) struct Fault<'c, 't> {
    pub(super) problem: Problem,
    pub(super) rest: Tokens<'c, 't>,
}

impl<'c, 't> ParseError<Tokens<'c, 't>> for Rejection<'c, 't> {
    #[inline]
    fn from_error_kind(_: Tokens<'c, 't>, _: ErrorKind) -> Self {
        Self(None)
    }

    #[inline]
    fn append(_: Tokens<'c, 't>, _: ErrorKind, other: Self) -> Self {
        other
    }
}

#[inline]
pub(super) fn mismatch<'c, 't, T>() -> Outcome<'c, 't, T> {
    Err(Err::Error(Rejection(None)))
}

#[cold]
pub(super) fn fail<'c, 't, T>(rest: Tokens<'c, 't>, problem: Problem) -> Outcome<'c, 't, T> {
    Err(Err::Failure(Rejection(Some(Box::new(Fault { problem, rest })))))
}

/// The next token, if `is_wanted` holds before it.
#[inline]
pub(super) fn token_if<'c, 't: 'c>(
    is_wanted: impl Fn(Tokens<'c, 't>) -> bool,
) -> impl Rule<'c, 't> {
    move |input: Tokens<'c, 't>| if is_wanted(input) { Ok((input.rest(), ())) } else { mismatch() }
}

#[inline]
pub(super) fn token<'c, 't: 'c>(kind: TokenKind) -> impl Rule<'c, 't> {
    token_if(move |input| input.at(kind))
}

/// Takes nothing, and applies where `holds` does.
#[inline]
pub(super) fn before<'c, 't: 'c>(holds: impl Fn(Tokens<'c, 't>) -> bool) -> impl Rule<'c, 't> {
    move |input: Tokens<'c, 't>| if holds(input) { Ok((input, ())) } else { mismatch() }
}

/// Like nom's `cut`: where `parser` does not apply, the text has the problem that `blame` finds.
#[inline]
pub(super) fn or_else<'c, 't: 'c, T>(
    mut parser: impl Rule<'c, 't, T>,
    blame: impl Fn(Tokens<'c, 't>) -> Problem,
) -> impl Rule<'c, 't, T> {
    move |input: Tokens<'c, 't>| match parser.parse(input) {
        Err(Err::Error(_)) => fail(input, blame(input)),
        outcome => outcome,
    }
}

/// `parser`, which must apply. `expected` describes it to the user.
#[inline]
pub(super) fn expect<'c, 't: 'c, T>(
    parser: impl Rule<'c, 't, T>,
    expected: &'static str,
) -> impl Rule<'c, 't, T> {
    or_else(parser, move |input| unexpected(input, expected))
}

#[cold]
pub(super) fn unexpected(input: Tokens, expected: &'static str) -> Problem {
    Problem::Unexpected { expected, found: input.next(), previous: input.previous() }
}

/// Like nom's `many0`, which wants an input that can be cut into slices.
#[inline]
pub(super) fn many<'c, 't: 'c, T, All: Default + Extend<T>>(
    mut parser: impl Rule<'c, 't, T>,
) -> impl Rule<'c, 't, All> {
    move |mut input: Tokens<'c, 't>| {
        let mut all = All::default();
        loop {
            match parser.parse(input) {
                Ok((rest, one)) => {
                    all.extend([one]);
                    input = rest;
                }
                Err(Err::Error(_)) => return Ok((input, all)),
                Err(failure) => return Err(failure),
            }
        }
    }
}

/// [`many`] of a parser that gives nothing but parts.
#[inline]
pub(super) fn repeated<'c, 't: 'c>(parser: impl Rule<'c, 't>) -> impl Rule<'c, 't> {
    many(parser)
}
