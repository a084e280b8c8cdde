//! Giving each comment to the item or equation that it belongs to.
//!
//! The parser only notes where comments are, so that loading a theory pays nothing for them.

use crate::comments::{Comment, Comments, Line};
use crate::{Descriptor, Equation, Item, ItemKind, Sentence, Span};

/// Gives comments to items, as those are read.
#[derive(Default)]
pub(crate) struct Attacher {
    /// How many comments have been given away.
    attached: usize,
    offset: u32,
}

impl Attacher {
    /// `spans` are all the comments of `text` up to the next item, in order.
    pub(crate) fn attach(&mut self, item: &mut Item, text: &str, spans: &[Span]) {
        let mut unattached = self.unattached(text, spans);
        unattached.item(item);
        *self = Self { attached: spans.len() - unattached.spans.len(), offset: unattached.offset };
    }

    /// The lines after the last item.
    pub(crate) fn closing(self, text: &str, spans: &[Span]) -> Vec<Line> {
        self.unattached(text, spans).lines_before(text.len() as u32)
    }

    fn unattached<'a>(&self, text: &'a str, spans: &'a [Span]) -> Unattached<'a> {
        Unattached { text, spans: &spans[self.attached..], offset: self.offset }
    }
}

struct Unattached<'a> {
    text: &'a str,
    spans: &'a [Span],
    /// Everything before this offset has been dealt with.
    offset: u32,
}

impl Unattached<'_> {
    fn item(&mut self, item: &mut Item) {
        let before = self.lines_before(item.span.start);
        let (within, after) = if let ItemKind::Sentence(sentence) = &mut item.kind {
            self.offset = sentence.node.span.end;
            let first = sentence.equations.first();
            let after = self.trailing(first.map_or(item.span.end, |first| first.span.start));
            self.sentence(sentence, item.span.end);
            (Vec::new(), after)
        } else {
            (self.within(item.span.end), self.beside(item.span.end))
        };
        item.comments = Comments { before, within, after }.boxed();
        self.offset = self.offset.max(item.span.end);
    }

    fn sentence(&mut self, sentence: &mut Sentence, end: u32) {
        let mut equations = sentence.equations.iter_mut().peekable();
        while let Some(equation) = equations.next() {
            let before = self.lines_before(equation.span.start);
            let within = self.within(last_anchor(equation));
            let after = match equations.peek() {
                Some(next) => self.trailing(next.span.start),
                None => self.trailing(end).or_else(|| self.beside(end)),
            };
            equation.comments = Comments { before, within, after }.boxed();
        }
        if self.spans.first().is_some_and(|span| span.start < end) {
            sentence.closing = self.lines_before(end);
        }
    }

    /// The comments and blank lines up to `limit`.
    fn lines_before(&mut self, limit: u32) -> Vec<Line> {
        let mut lines = Vec::new();
        loop {
            let next = self.spans.first().map_or(limit, |span| span.start.min(limit));
            if self.has_blank_line_before(next) {
                lines.push(Line::Blank);
            }
            match self.take_before(limit) {
                Some(comment) => lines.push(Line::Comment(comment)),
                None => return lines,
            }
        }
    }

    fn within(&mut self, limit: u32) -> Vec<Comment> {
        let comments = std::iter::from_fn(|| self.take_before(limit)).collect();
        self.offset = limit;
        comments
    }

    /// The next comment before `limit`, if it shares its line with code.
    fn trailing(&mut self, limit: u32) -> Option<Comment> {
        let next = self.spans.first().filter(|span| span.start < limit)?;
        if self.starts_line(next.start) { None } else { self.take_before(limit) }
    }

    /// The next comment, if nothing but spaces lies between `end` and it.
    fn beside(&mut self, end: u32) -> Option<Comment> {
        let between = self.text.get(end as usize..self.spans.first()?.start as usize)?;
        let is_beside = between.bytes().all(|byte| byte == b' ' || byte == b'\t');
        if is_beside { self.take_before(u32::MAX) } else { None }
    }

    fn take_before(&mut self, limit: u32) -> Option<Comment> {
        let (&span, rest) = self.spans.split_first().filter(|(span, _)| span.start < limit)?;
        self.spans = rest;
        self.offset = span.end;
        let text = self.text[span.range()].trim_end().to_owned();
        Some(Comment { text, span, on_own_line: self.starts_line(span.start) })
    }

    fn starts_line(&self, offset: u32) -> bool {
        let before = self.text[..offset as usize].trim_end_matches([' ', '\t', '\u{feff}']);
        before.is_empty() || before.ends_with(['\n', '\r'])
    }

    fn has_blank_line_before(&self, limit: u32) -> bool {
        let gap = self.text.as_bytes().get(self.offset as usize..limit as usize).unwrap_or(&[]);
        let mut lines = gap.split(|&byte| byte == b'\n');
        // The first and the last piece are only parts of lines.
        lines.next();
        lines.next_back();
        lines.any(|line| line.trim_ascii().is_empty())
    }
}

/// The end of the last name or bracket in `equation`. The printer can put a comment before any of
/// those, so later ones count as following the equation.
fn last_anchor(equation: &Equation) -> u32 {
    match equation.right.last() {
        None => equation.left.span.end,
        Some(Descriptor::Atom(name) | Descriptor::Variable(name)) => name.span.end,
        Some(Descriptor::Reference(reference)) => {
            let node = reference.node.as_ref().map(|node| node.span);
            reference.path.as_ref().map(|path| path.span).or(node).unwrap_or(reference.span).end
        }
    }
}

impl Comments {
    fn boxed(self) -> Option<Box<Self>> {
        let is_empty = self.before.is_empty() && self.within.is_empty() && self.after.is_none();
        (!is_empty).then(|| Box::new(self))
    }
}
