//! Text into a tree. The combinators follow the grammar in `docs/language.md`, rule by rule.

mod combinators;
mod descriptor;
mod directive;
mod item;
mod name;
mod parentheses;
mod problem;
mod query;
mod review;
mod sentence;
mod tokens;

use self::combinators::Rejection;
use self::item::{item, recover};
pub use self::problem::MAX_NESTING;
use self::problem::Problem;
pub use self::query::{Query, parse_query, split_query};
use self::review::{is_suspect, review};
use self::tokens::{Context, Output};
use crate::ast::{Directive, Document, Item, ItemKind, Sentence};
use crate::attacher::Attacher;
use crate::declarations::Declarations;
use crate::diagnostic::Diagnostic;
use crate::flat::{FlatEquations, Word};
use crate::lexer::TokenKind;
use crate::source::{FileId, Span};

/// A file's tree, and what is wrong with it.
#[derive(Clone, Debug)]
pub struct Parsed {
    /// Everything that could be read. A bad sentence keeps the equations before its fault.
    pub document: Document,
    /// Errors and warnings, in the order found.
    pub diagnostics: Vec<Diagnostic>,
}

impl Parsed {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Parses one file, keeping its comments. Diagnostics point into `file`.
pub fn parse(file: FileId, text: &str) -> Parsed {
    let mut items = Vec::new();
    let Parsed { document, diagnostics } = parse_streaming(file, text, |item| items.push(item));
    Parsed { document: Document { items, ..document }, diagnostics }
}

/// Like [`parse`], but hands each item to `take` instead of keeping it.
pub(crate) fn parse_streaming(file: FileId, text: &str, mut take: impl FnMut(Item)) -> Parsed {
    let (mut parser, mut attacher) = (Parser::new(file, text), Attacher::default());
    while let Some(mut item) = parser.next() {
        attacher.attach(&mut item, text, parser.context.comments.get_mut());
        take(item);
    }
    let closing = attacher.closing(text, parser.context.comments.get_mut());
    Parsed { document: Document { items: Vec::new(), closing }, diagnostics: parser.finish() }
}

/// Yields a file's items one at a time and without their comments, so that a large theory can be
/// compiled without ever holding its whole tree.
pub struct Parser<'a> {
    file: FileId,
    context: Context<'a>,
    /// The first atom with a parenthesis in it.
    ordinary_parenthesis: Option<Span>,
}

/// An item, of which a sentence has no tree.
#[derive(Debug)]
pub enum FlatItem<'p> {
    /// A sentence's node and its equations.
    Sentence(&'p Word<'p>, &'p FlatEquations<'p>),
    /// A directive or a query.
    Other(Box<ItemKind>),
}

impl<'a> Parser<'a> {
    /// A parser at the start of `text`. Diagnostics point into `file`.
    pub fn new(file: FileId, text: &'a str) -> Self {
        let fits = u32::try_from(text.len()).is_ok();
        let mut context = Context::new(if fits { text } else { "" });
        context.output.get_mut().problems.extend((!fits).then_some(Problem::FileTooLong));
        Self { file, context, ordinary_parenthesis: None }
    }

    /// The `#atom` and `#node` directives in force. A loader hands these from file to file.
    pub fn declarations(&mut self) -> &mut Declarations {
        &mut self.context.declarations
    }

    /// The next item and its span, with the declarations in force. Quicker than [`Iterator::next`].
    pub fn next_flat(&mut self) -> Option<(FlatItem<'_>, Span, &Declarations)> {
        let (other, span) = self.read()?;
        let Context { declarations, output, .. } = &mut self.context;
        match other.as_deref() {
            Some(ItemKind::Directive(Directive::Atom(names))) => declarations.declare_atoms(names),
            Some(ItemKind::Directive(Directive::Node(names))) => declarations.declare_nodes(names),
            Some(_) | None => {}
        }
        Some((flat_item(output.get_mut(), other)?, span, declarations))
    }

    /// The errors and warnings about the items read.
    pub fn finish(self) -> Vec<Diagnostic> {
        let Output { problems, wrapping_parenthesis, .. } = self.context.output.into_inner();
        let mixed = (wrapping_parenthesis.zip(self.ordinary_parenthesis))
            .map(|(wrapping, ordinary)| Problem::MixedParentheses { wrapping, ordinary });
        let describe = |problem: Problem| problem.into_diagnostic(self.file, self.context.text);
        problems.into_iter().chain(mixed).map(describe).collect()
    }

    /// Reads on to the end of the next item of which anything is left, and notes all problems.
    #[inline]
    fn read(&mut self) -> Option<(Option<Box<ItemKind>>, Span)> {
        loop {
            let Output { node, equations, .. } = self.context.output.get_mut();
            *node = None;
            equations.parts.clear();
            equations.outlines.clear();
            let input = Some(self.context.tokens()).filter(|input| !input.at(TokenKind::End))?;
            let (rest, other, problem) = match item(input) {
                Ok((rest, other)) => (rest, other, None),
                Err(nom::Err::Failure(Rejection(Some(fault)))) => {
                    (recover(&fault, input), None, Some(fault.problem))
                }
                Err(_) => (input.rest(), None, None),
            };
            let span = input.span().to(rest.previous());
            let is_plain = span.end <= self.context.plain_until.get();
            rest.start_item();
            let (text, output) = (self.context.text, self.context.output.get_mut());
            if !is_plain
                && is_suspect(&text[span.range()])
                && let Some(found) = flat_item(output, other.clone())
            {
                let parenthesis = review(&found.into_tree(span), text, &mut output.problems);
                self.ordinary_parenthesis = self.ordinary_parenthesis.or(parenthesis);
            }
            output.problems.extend(problem);
            if other.is_some() || output.node.is_some() {
                return Some((other, span));
            }
        }
    }
}

impl Iterator for Parser<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.next_flat().map(|(item, span, _)| item.into_tree(span))
    }
}

impl FlatItem<'_> {
    fn into_tree(self, span: Span) -> Item {
        let kind = match self {
            Self::Sentence(node, equations) => ItemKind::Sentence(Sentence {
                node: node.into(),
                equations: equations.to_trees(),
                closing: Vec::new(),
            }),
            Self::Other(kind) => *kind,
        };
        Item { kind, span, comments: None }
    }
}

fn flat_item<'p>(output: &'p Output, other: Option<Box<ItemKind>>) -> Option<FlatItem<'p>> {
    let sentence = || Some(FlatItem::Sentence(output.node.as_ref()?, &output.equations));
    other.map(FlatItem::Other).or_else(sentence)
}
