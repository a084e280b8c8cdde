//! The syntax of 1989, which puts parentheses round a whole right side. Anywhere else they are
//! letters, so only the closing one's place can tell.

use super::combinators::{Outcome, Rule, mismatch};
use super::name::{Class, classify, lone};
use super::tokens::{Context, Tokens};
use crate::ast::{Descriptor, Spelling};
use crate::flat::{FlatEquations, trees};
use crate::lexer::{Token, TokenKind};
use crate::source::Span;

/// `"(" right_side ")"`
#[inline]
pub(super) fn parenthesised<'c, 't: 'c>(mut right_side: impl Rule<'c, 't>) -> impl Rule<'c, 't> {
    move |input: Tokens<'c, 't>| match input.at_name_with(b'(') {
        true => try_wrapped(input, &mut right_side),
        false => mismatch(),
    }
}

/// Reads on after the opening parenthesis, and undoes that if the closing one does not come last.
#[cold]
fn try_wrapped<'c, 't>(
    input: Tokens<'c, 't>,
    right_side: &mut impl Rule<'c, 't>,
) -> Outcome<'c, 't> {
    let whole = input.span();
    let Some(before) = input.output().equations.outlines.last().cloned() else { return mismatch() };
    input.recut(whole.start + 1);
    let outcome = right_side.parse(input.rest());
    let output = &mut *input.output();
    if remove_closing(input.context, &mut output.equations).is_some() {
        output.wrapping_parenthesis.get_or_insert(input.span());
        return outcome;
    }
    input.recut(whole.end);
    input.context.depth.set(0);
    output.equations.parts.truncate(before.end);
    output.equations.outlines.pop();
    output.equations.outlines.push(before);
    mismatch()
}

/// Takes the closing parenthesis off the last equation, if that ends with it.
fn remove_closing<'t>(context: &Context<'t>, equations: &mut FlatEquations<'t>) -> Option<()> {
    let equation = equations.outlines.last_mut()?;
    let descriptors = trees(&equations.parts[equation.left.end..equation.end]);
    let last = descriptors.last()?.span();
    let span = Span { start: last.start, end: last.end - 1 };
    closing(context.text, &descriptors).filter(|&offset| offset == span.end)?;
    equations.parts.truncate(equation.end - 1);
    if span.start < span.end {
        let (class, mut word) = classify(context, Token { kind: TokenKind::Name, span });
        if class == Class::Atom && word.text().ends_with('.') {
            word.spelling = Spelling::Quoted;
        }
        equations.parts.push(lone(class, word));
    }
    equation.end = equations.parts.len();
    Some(())
}

/// The offset of the parenthesis that closes one opened before `descriptors`.
fn closing(text: &str, descriptors: &[Descriptor]) -> Option<u32> {
    let mut depth = 1;
    for span in descriptors.iter().map(Descriptor::span) {
        let written = &text[span.range()];
        if written.starts_with('\'') || written.ends_with(['>', '"']) {
            continue;
        }
        let mut bytes = (span.start..).zip(written.bytes());
        while let Some((offset, byte)) = bytes.next() {
            match byte {
                b'\\' => drop(bytes.next()),
                b'(' => depth += 1,
                b')' if depth > 1 => depth -= 1,
                b')' => return Some(offset),
                _ => {}
            }
        }
    }
    None
}
