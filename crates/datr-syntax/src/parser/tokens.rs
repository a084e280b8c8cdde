//! The input of the parser's combinators: a place among the tokens of a text.

use std::cell::{Cell, RefCell, RefMut};

use super::problem::Problem;
use crate::declarations::Declarations;
use crate::flat::{FlatEquations, Part, Word};
use crate::lexer::{Token, TokenKind, before_first, token_after};
use crate::source::Span;
use crate::spelling::needs_decoding;

/// Enough for a lexeme or a query. Cutting them in one go is quicker than one by one.
const TOKENS_AT_ONCE: usize = 32;

/// How many bytes the processor can test at once.
const CHUNK: usize = 32;

/// The text that the combinators read, and what they have made of it. They pass on only small
/// values, since a large one would be copied at every level of the grammar.
pub(super) struct Context<'t> {
    pub(super) text: &'t str,
    pub(super) declarations: Declarations,
    /// The token before the current item, and those cut from the text since; never a comment.
    tokens: RefCell<Vec<Token>>,
    /// From the start of the current item to this offset, names need no decoding or warning.
    pub(super) plain_until: Cell<u32>,
    /// How many paths are open.
    pub(super) depth: Cell<usize>,
    pub(super) comments: RefCell<Vec<Span>>,
    pub(super) output: RefCell<Output<'t>>,
}

/// What has been read. A fault leaves in it all that came before.
#[derive(Default)]
pub(super) struct Output<'t> {
    /// The node of the current sentence.
    pub(super) node: Option<Word<'t>>,
    pub(super) equations: FlatEquations<'t>,
    pub(super) problems: Vec<Problem>,
    /// The first parenthesis that wraps a right side.
    pub(super) wrapping_parenthesis: Option<Span>,
}

/// The tokens still to be read. They are cut from the text only a little ahead, as where one
/// ends can depend on the grammar: `(a` is one atom, unless it opens a right side.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'c, 't> {
    pub(super) context: &'c Context<'t>,
    index: usize,
}

impl<'t> Context<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        let (declarations, plain_until, depth, comments, output) = Default::default();
        let mut tokens = Vec::with_capacity(1 + TOKENS_AT_ONCE);
        tokens.push(before_first(text));
        let context = Self {
            text,
            declarations,
            tokens: tokens.into(),
            plain_until,
            depth,
            comments,
            output,
        };
        context.cut_more(1);
        context.find_plain_text(0);
        context
    }

    /// The tokens from the start of the current item.
    #[inline]
    pub(super) fn tokens(&self) -> Tokens<'_, 't> {
        Tokens { context: self, index: 1 }
    }

    /// One search of the text spares several of each name, and most items have no odd character.
    fn find_plain_text(&self, start: u32) {
        let is_odd =
            |byte: u8| matches!(byte, b'#' | b'(' | b')' | b'`' | 0xc2) | needs_decoding(byte);
        let chunks = self.text.as_bytes()[start as usize..].chunks(CHUNK);
        let plain = chunks.take_while(|it| !it.iter().fold(false, |odd, &byte| odd | is_odd(byte)));
        self.plain_until.set(start + plain.map(<[u8]>::len).sum::<usize>() as u32);
    }

    /// Cuts tokens from `index` on, as far as the one after a full stop.
    #[inline(never)]
    fn cut_more(&self, index: usize) {
        let mut tokens = self.tokens.borrow_mut();
        let (mut token, mut is_last) = (tokens[index - 1], false);
        while tokens.len() < index + TOKENS_AT_ONCE {
            token = token_after(self.text, token);
            if token.kind == TokenKind::Comment {
                self.comments.borrow_mut().push(token.span);
                continue;
            }
            tokens.push(token);
            if is_last || token.kind == TokenKind::End {
                break;
            }
            is_last = token.kind == TokenKind::Stop;
        }
    }
}

impl<'t> Tokens<'_, 't> {
    /// Those after the next.
    #[inline]
    pub(super) fn rest(self) -> Self {
        let index = self.index + 1;
        if index == self.context.tokens.borrow().len() {
            self.context.cut_more(index);
        }
        Self { index, ..self }
    }

    /// Makes this the start of the current item. Other places are no longer valid.
    #[inline]
    pub(super) fn start_item(self) {
        self.recut(self.span().end);
        self.context.depth.set(0);
        let (mut tokens, index) = (self.context.tokens.borrow_mut(), self.index);
        (tokens[0], tokens[1]) = (tokens[index - 1], tokens[index]);
        tokens.truncate(2);
        if self.context.plain_until.get() < tokens[1].span.start {
            self.context.find_plain_text(tokens[1].span.start);
        }
    }

    /// Makes the next token end at `end`, and forgets those after it.
    #[inline]
    pub(super) fn recut(self, end: u32) {
        let mut tokens = self.context.tokens.borrow_mut();
        tokens.truncate(self.index + 1);
        let span = &mut tokens[self.index].span;
        span.end = end;
        while self.context.comments.borrow_mut().pop_if(|it| it.start > span.start).is_some() {}
    }

    #[inline]
    pub(super) fn next(self) -> Token {
        self.context.tokens.borrow()[self.index]
    }

    #[inline]
    pub(super) fn span(self) -> Span {
        self.next().span
    }

    /// The span of the last token read.
    #[inline]
    pub(super) fn previous(self) -> Span {
        self.context.tokens.borrow()[self.index - 1].span
    }

    #[inline]
    pub(super) fn at(self, kind: TokenKind) -> bool {
        self.next().kind == kind
    }

    /// Whether an unquoted name that starts with this character is next.
    #[inline]
    pub(super) fn at_name_with(self, initial: u8) -> bool {
        self.at(TokenKind::Name)
            && self.context.text.as_bytes()[self.span().start as usize] == initial
    }

    #[inline]
    pub(super) fn at_sign(self) -> bool {
        self.at(TokenKind::DoubleEquals) || self.at(TokenKind::Equals)
    }

    /// The next token as it stands in the text.
    #[inline]
    pub(super) fn written(self) -> &'t str {
        &self.context.text[self.span().range()]
    }

    #[inline]
    pub(super) fn output(&self) -> RefMut<'_, Output<'t>> {
        self.context.output.borrow_mut()
    }

    #[inline]
    pub(super) fn push(self, part: Part<'t>) {
        self.output().equations.parts.push(part);
    }

    #[inline]
    pub(super) fn part_count(self) -> usize {
        self.output().equations.parts.len()
    }
}
