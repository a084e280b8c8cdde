//! Text into tokens. Every character that DATR reserves is ASCII, so the lexer works on bytes.

use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_till, take_while, take_while1};
use nom::combinator::{opt, peek, value, verify};
use nom::multi::many0_count;
use nom::{IResult, Parser};

use crate::Span;

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// An unquoted node, variable or atom, or the start of a directive.
    Name,
    /// An atom in single quotes.
    Quoted,
    /// A single quote that nothing closes, with the rest of its line.
    Unclosed,
    /// `:`
    Colon,
    /// `"`
    DoubleQuote,
    /// `<`
    Open,
    /// `>`
    Close,
    /// `=`
    Equals,
    /// `==`
    DoubleEquals,
    /// `.`
    Stop,
    /// From `%` to the end of the line.
    Comment,
    /// The end of the text. [`tokens`] stops before it.
    End,
}

/// The smallest unit of the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Where it stands.
    pub span: Span,
}

/// The tokens of any text, comments included.
pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    std::iter::successors(Some(before_first(text)), |&token| Some(token_after(text, token)))
        .skip(1)
        .take_while(|token| token.kind != TokenKind::End)
}

/// An empty token after any byte-order mark.
pub(crate) fn before_first(text: &str) -> Token {
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    Token { kind: TokenKind::End, span: Span::new(start, start) }
}

#[inline(always)]
pub(crate) fn token_after(text: &str, previous: Token) -> Token {
    let offset = previous.span.end as usize;
    let input = text.as_bytes()[offset..].trim_ascii_start();
    let start = text.len() - input.len();
    let touches_quote = previous.kind == TokenKind::Quoted && start == offset;
    let (rest, kind) = token(input, touches_quote).unwrap_or((&[], TokenKind::End));
    Token { kind, span: Span::new(start, text.len() - rest.len()) }
}

type Lexed<'a, T> = IResult<&'a [u8], T, ()>;

#[inline(always)]
fn token(input: &[u8], touches_quote: bool) -> Lexed<'_, TokenKind> {
    let single = |kind| value(kind, take(1_usize)).parse(input);
    match input.first() {
        None => Ok((input, TokenKind::End)),
        Some(b':') => single(TokenKind::Colon),
        Some(b'"') => single(TokenKind::DoubleQuote),
        Some(b'<') => single(TokenKind::Open),
        Some(b'>') => single(TokenKind::Close),
        Some(b'.') => single(TokenKind::Stop),
        Some(b'=') => {
            alt((value(TokenKind::DoubleEquals, tag("==")), value(TokenKind::Equals, tag("="))))
                .parse(input)
        }
        Some(b'%') => value(TokenKind::Comment, rest_of_line).parse(input),
        Some(b'\'') => {
            alt((value(TokenKind::Quoted, quoted), value(TokenKind::Unclosed, rest_of_line)))
                .parse(input)
        }
        Some(_) if touches_quote => name(input, |byte| byte != b'\'' && is_ordinary(byte)),
        Some(_) => name(input, is_ordinary),
    }
}

#[inline(always)]
fn name(input: &[u8], ordinary: impl Fn(u8) -> bool + Copy) -> Lexed<'_, TokenKind> {
    let (rest, _) = take_while(ordinary).parse(input)?;
    if !matches!(rest.first(), Some(b'.' | b'\\')) {
        return Ok((rest, TokenKind::Name));
    }
    let continues = |next: &[u8]| ordinary(next[0]) || next[0] == b'\\';
    let inner_stop = value((), (tag("."), peek(verify(take(1_usize), continues))));
    let part = (alt((escape, inner_stop)), take_while(ordinary));
    value(TokenKind::Name, many0_count(part)).parse(rest)
}

fn quoted(input: &[u8]) -> Lexed<'_, ()> {
    let text = value((), take_while1(|byte| byte != b'\'' && byte != b'\\'));
    value((), (tag("'"), many0_count(alt((text, escape))), tag("'"))).parse(input)
}

/// Taking one byte of a longer character is enough: the others are ordinary wherever they stand.
fn escape(input: &[u8]) -> Lexed<'_, ()> {
    value((), (tag("\\"), opt(alt((tag("\r\n"), take(1_usize)))))).parse(input)
}

fn rest_of_line(input: &[u8]) -> Lexed<'_, &[u8]> {
    take_till(|byte| byte == b'\n' || byte == b'\r').parse(input)
}

/// Whether `byte` can stand in an unquoted name with no backslash before it.
#[inline]
pub(crate) fn is_ordinary(byte: u8) -> bool {
    static ORDINARY: [bool; 256] = {
        let mut table = [true; 256];
        let mut special: &[u8] = b" \t\n\r\x0c:\"<>=.%\\";
        while let [byte, rest @ ..] = special {
            table[*byte as usize] = false;
            special = rest;
        }
        table
    };
    ORDINARY[usize::from(byte)]
}
