//! The standard layout: one equation a line, with no alignment, so that diffs stay small.

mod directive;
mod filler;

use std::fmt;

use self::filler::{Filler, INDENT, indent};
use crate::parser::parse_streaming;
use crate::{
    Comment, Comments, Descriptor, Diagnostic, Document, Equation, EquationKind, FileId, Item,
    ItemKind, Line, Parsed, Path, Sentence, write_node,
};

static NO_COMMENTS: Comments = Comments { before: Vec::new(), within: Vec::new(), after: None };

/// `text` in the standard layout, with the kind of line break that its first line has.
/// Fails, with errors that point into `file`, if `text` has any.
pub fn format(file: FileId, text: &str) -> Result<String, Vec<Diagnostic>> {
    // The tree of a whole lexicon would take twenty times the room of its text.
    let (mut formatted, mut previous) = (String::with_capacity(text.len()), None);
    let Parsed { document, mut diagnostics } = parse_streaming(file, text, |item| {
        write_after(&mut formatted, previous.as_ref(), &item);
        previous = Some(item);
    });
    diagnostics.retain(Diagnostic::is_error);
    if !diagnostics.is_empty() {
        return Err(diagnostics);
    }
    write_closing(&mut formatted, previous.as_ref(), &document.closing);
    let uses_crlf = text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    Ok(if uses_crlf { formatted.replace('\n', "\r\n") } else { formatted })
}

impl fmt::Display for Document {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = String::new();
        let mut previous = None;
        for item in &self.items {
            write_after(&mut out, previous, item);
            formatter.write_str(&out)?;
            out.clear();
            previous = Some(item);
        }
        write_closing(&mut out, previous, &self.closing);
        formatter.write_str(&out)
    }
}

/// One line, with no comments.
impl fmt::Display for Equation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        on_one_line(formatter, |filler| filler.equation(self))
    }
}

impl fmt::Display for Descriptor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        on_one_line(formatter, |filler| filler.descriptor(self))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        on_one_line(formatter, |filler| filler.path(self))
    }
}

fn on_one_line(formatter: &mut fmt::Formatter<'_>, write: impl FnOnce(&mut Filler)) -> fmt::Result {
    let mut out = String::new();
    write(&mut Filler::new(&mut out, &[], 0).without_wrapping());
    formatter.pad(&out)
}

/// Writes `item` with the lines above it.
fn write_after(out: &mut String, previous: Option<&Item>, item: &Item) {
    let before = &comments(&item.comments).before;
    if previous.is_some_and(|previous| starts_blank(before) || !belong_together(previous, item)) {
        out.push('\n');
    }
    write_lines(out, without_leading_blank(before), 0);
    write_item(out, item);
}

fn write_closing(out: &mut String, last: Option<&Item>, closing: &[Line]) {
    let closing = without_trailing_blank(without_leading_blank(closing));
    if last.is_some() && !closing.is_empty() {
        out.push('\n');
    }
    write_lines(out, closing, 0);
}

/// Runs of facts, of queries, and of one kind of directive need no blank lines between them.
fn belong_together(first: &Item, second: &Item) -> bool {
    match (&first.kind, &second.kind) {
        (ItemKind::Directive(a), ItemKind::Directive(b)) => a.keyword() == b.keyword(),
        (ItemKind::Query(..), ItemKind::Query(..)) => true,
        _ => lone_fact(first).is_some() && lone_fact(second).is_some(),
    }
}

/// The equation of a sentence that states one fact, which is written as `dump` writes it.
fn lone_fact(item: &Item) -> Option<&Equation> {
    let ItemKind::Sentence(Sentence { equations, closing, .. }) = &item.kind else { return None };
    let [fact] = equations.as_slice() else { return None };
    let fits_on_a_line = closing.is_empty()
        && comments(&item.comments).after.is_none()
        && without_leading_blank(&comments(&fact.comments).before).is_empty();
    (fact.kind == EquationKind::Fact && fits_on_a_line).then_some(fact)
}

fn write_item(out: &mut String, item: &Item) {
    let Comments { within, after, .. } = comments(&item.comments);
    let last_comment = match &item.kind {
        ItemKind::Sentence(sentence) => {
            write_node(out, &sentence.node.text);
            out.push(':');
            if let Some(fact) = lone_fact(item) {
                let Comments { within, after, .. } = comments(&fact.comments);
                Filler::new(out, within, INDENT).without_wrapping().equation(fact);
                write_stop(out);
                after.as_ref()
            } else {
                write_equations(out, sentence, after.as_ref())
            }
        }
        ItemKind::Directive(directive) => {
            directive::write(out, directive, within);
            after.as_ref()
        }
        ItemKind::Query(node, path) => {
            let mut filler = Filler::new(out, within, INDENT).without_wrapping();
            filler.query(node, path);
            filler.flush_comments(u32::MAX);
            out.push('?');
            after.as_ref()
        }
    };
    end_line(out, last_comment);
}

/// Writes what follows `Node:`, and gives the comment that is to end the last line.
fn write_equations<'a>(
    out: &mut String,
    sentence: &'a Sentence,
    mut pending: Option<&'a Comment>,
) -> Option<&'a Comment> {
    for (index, equation) in sentence.equations.iter().enumerate() {
        let Comments { before, within, after } = comments(&equation.comments);
        end_line(out, pending);
        write_lines(out, if index == 0 { without_leading_blank(before) } else { before }, INDENT);
        indent(out, INDENT);
        Filler::new(out, within, 2 * INDENT).equation(equation);
        pending = after.as_ref();
    }
    if sentence.closing.is_empty() && !sentence.equations.is_empty() {
        write_stop(out);
        return pending;
    }
    end_line(out, pending);
    write_lines(out, without_trailing_blank(&sentence.closing), INDENT);
    indent(out, INDENT);
    out.push('.');
    None
}

fn write_stop(out: &mut String) {
    if out.ends_with(" =") || out.ends_with(" ==") {
        out.push(' ');
    }
    out.push('.');
}

fn write_lines(out: &mut String, lines: &[Line], depth: usize) {
    for line in lines {
        if let Line::Comment(comment) = line {
            indent(out, depth);
            out.push_str(&comment.text);
        }
        out.push('\n');
    }
}

fn end_line(out: &mut String, comment: Option<&Comment>) {
    if let Some(comment) = comment {
        out.push(' ');
        out.push_str(&comment.text);
    }
    out.push('\n');
}

fn comments(comments: &Option<Box<Comments>>) -> &Comments {
    comments.as_deref().unwrap_or(&NO_COMMENTS)
}

fn starts_blank(lines: &[Line]) -> bool {
    matches!(lines.first(), Some(Line::Blank))
}

fn without_leading_blank(lines: &[Line]) -> &[Line] {
    &lines[usize::from(starts_blank(lines))..]
}

fn without_trailing_blank(lines: &[Line]) -> &[Line] {
    if let [rest @ .., Line::Blank] = lines { rest } else { lines }
}
