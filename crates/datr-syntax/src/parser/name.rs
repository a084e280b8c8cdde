//! Nodes, variables and atoms.

use super::combinators::{Outcome, fail, mismatch};
use super::problem::Problem;
use super::tokens::{Context, Tokens};
use crate::ast::{Scope, Spelling};
use crate::flat::{Part, Word};
use crate::lexer::{Token, TokenKind};
use crate::spelling::{CURLY_QUOTES, looks_like_node, nfc};

/// What a name is, as far as one file can tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Atom,
    Variable,
    Node,
}

/// `ATOM | VARIABLE | NODE`
#[inline(always)]
pub(super) fn name<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, (Class, Word<'t>)> {
    if !input.at(TokenKind::Name) && !input.at(TokenKind::Quoted) {
        return mismatch();
    }
    let rest = input.rest();
    Ok((rest, classify(input.context, input.next())))
}

/// `NODE`, where any unquoted name can only be one.
#[inline(always)]
pub(super) fn node<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, Word<'t>> {
    if input.at(TokenKind::Quoted) {
        return mismatch();
    }
    let (rest, (class, word)) = name(input)?;
    if class != Class::Node && !word.may_be_node() {
        return not_a_node(rest, &word);
    }
    Ok((rest, word))
}

/// The fault in a word that stands where a node must.
#[cold]
pub(super) fn not_a_node<'c, 't, T>(rest: Tokens<'c, 't>, word: &Word) -> Outcome<'c, 't, T> {
    refuse_curly_quotes(rest, word)?;
    fail(rest, Problem::NotANode(word.span))
}

/// Refuses the word just read if it holds a word processor's quote round a reference.
pub(super) fn refuse_curly_quotes<'c, 't>(rest: Tokens<'c, 't>, word: &Word) -> Outcome<'c, 't> {
    let text = word.text();
    let before = &rest.context.text[..word.span.start as usize];
    let after = &rest.context.text[word.span.end as usize..];
    let opens_reference = |inner: &str| {
        let inner = inner.trim_end_matches(')');
        looks_like_node(inner) && (inner.ends_with(CURLY_QUOTES) || after.starts_with(':'))
    };
    let opened = text.strip_prefix(CURLY_QUOTES);
    let touches_reference = text.ends_with(CURLY_QUOTES) && after.starts_with('<')
        || opened.is_some_and(|inner| before.ends_with('>') || opens_reference(inner));
    if touches_reference { fail(rest, Problem::CurlyQuote(word.span)) } else { Ok((rest, ())) }
}

/// The descriptor that a name is on its own.
#[inline(always)]
pub(super) fn lone(class: Class, word: Word) -> Part {
    match class {
        Class::Atom => Part::Atom(word),
        Class::Variable => Part::Variable(word),
        Class::Node => Part::Reference { scope: Scope::Local, span: word.span, node: Some(word) },
    }
}

#[inline(always)]
pub(super) fn classify<'t>(
    context: &Context<'t>,
    Token { kind, span }: Token,
) -> (Class, Word<'t>) {
    let written = &context.text[span.range()];
    let is_plain = span.end <= context.plain_until.get();
    if kind == TokenKind::Quoted {
        let has_lines = written.contains('\n');
        let spelling = if has_lines { Spelling::QuotedLines } else { Spelling::Quoted };
        let written = &written[1..written.len() - 1];
        return (Class::Atom, Word { written, is_plain, spelling, span });
    }
    let word = Word { written, is_plain, spelling: Spelling::Bare, span };
    let is_capital =
        || if is_plain { looks_like_node(written) } else { looks_like_node(&nfc(written)) };
    if written.starts_with('$') {
        (Class::Variable, word)
    } else if context.declarations.is_node(&word.text()).unwrap_or_else(is_capital) {
        (Class::Node, word)
    } else if written.starts_with('`') || !is_plain && written.contains('\\') {
        // Sussex DATR refuses a bare backquote at the start of an atom.
        (Class::Atom, Word { spelling: Spelling::Quoted, ..word })
    } else {
        (Class::Atom, word)
    }
}
