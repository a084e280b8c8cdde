//! Writing descriptors on lines that break where they grow too long or a comment intervenes.

use crate::spelling::{write_quoted, write_quoted_lines};
use crate::{Comment, Descriptor, Equation, EquationKind, Name, Path, Scope, Spelling, write_node};

/// The number of characters after which a line is broken.
pub(super) const WIDTH: usize = 100;

/// Continuation lines are indented no further than this, however deep paths nest.
const DEEPEST_INDENT: usize = 40;

pub(super) struct Filler<'a> {
    pub(super) out: &'a mut String,
    /// The comments still to be placed, in order.
    comments: &'a [Comment],
    /// The indentation of a continuation line.
    depth: usize,
    wraps: bool,
}

impl<'a> Filler<'a> {
    pub(super) fn new(out: &'a mut String, comments: &'a [Comment], depth: usize) -> Self {
        Self { out, comments, depth, wraps: true }
    }

    pub(super) fn without_wrapping(self) -> Self {
        Self { wraps: false, ..self }
    }

    pub(super) fn equation(&mut self, equation: &Equation) {
        self.path(&equation.left);
        self.out.push_str(match equation.kind {
            EquationKind::Definition => " ==",
            EquationKind::Fact => " =",
        });
        for (index, descriptor) in equation.right.iter().enumerate() {
            if index > 0 {
                self.separate(anchor(descriptor), width(descriptor));
                self.descriptor(descriptor);
                continue;
            }
            self.separate(anchor(descriptor), 0);
            match descriptor {
                // Unquoted, this could open the parentheses that may wrap a right side.
                Descriptor::Atom(name) if name.text.starts_with('(') => {
                    write_quoted(self.out, &name.text);
                }
                Descriptor::Atom(_) | Descriptor::Variable(_) | Descriptor::Reference(_) => {
                    self.descriptor(descriptor);
                }
            }
        }
    }

    pub(super) fn descriptor(&mut self, descriptor: &Descriptor) {
        match descriptor {
            Descriptor::Atom(name) => self.atom(name),
            Descriptor::Variable(name) => self.node(name),
            Descriptor::Reference(reference) => {
                let quote = if reference.scope == Scope::Global { "\"" } else { "" };
                self.out.push_str(quote);
                match (&reference.node, &reference.path) {
                    (Some(node), Some(path)) => self.query(node, path),
                    (Some(node), None) => self.node(node),
                    (None, Some(path)) => self.path(path),
                    (None, None) => {}
                }
                self.out.push_str(quote);
            }
        }
    }

    pub(super) fn query(&mut self, node: &Name, path: &Path) {
        self.node(node);
        self.out.push(':');
        self.path(path);
    }

    pub(super) fn path(&mut self, path: &Path) {
        self.out.push('<');
        self.depth += INDENT;
        for (index, descriptor) in path.descriptors.iter().enumerate() {
            if index == 0 {
                self.flush_comments(anchor(descriptor));
            } else {
                self.separate(anchor(descriptor), width(descriptor));
            }
            self.descriptor(descriptor);
        }
        self.depth -= INDENT;
        let is_on_new_line = self.flush_comments(path.span.end);
        if path.cut {
            self.out.push_str(if is_on_new_line { "." } else { " ." });
        }
        self.out.push('>');
    }

    pub(super) fn atom(&mut self, name: &Name) {
        match name.spelling {
            Spelling::Bare => self.out.push_str(&name.text),
            Spelling::Quoted => write_quoted(self.out, &name.text),
            Spelling::QuotedLines => write_quoted_lines(self.out, &name.text),
        }
    }

    pub(super) fn node(&mut self, name: &Name) {
        if name.spelling == Spelling::Bare {
            write_node(self.out, &name.text)
        } else {
            self.atom(name)
        }
    }

    /// Writes the space or line break before something `width` wide that stood at `offset`.
    pub(super) fn separate(&mut self, offset: u32, width: usize) {
        if self.flush_comments(offset) {
            return;
        }
        if self.wraps && width > 0 && self.overflows(width) {
            self.new_line()
        } else {
            self.out.push(' ')
        }
    }

    /// Writes the comments that stood before `offset`, and says whether that began a new line.
    pub(super) fn flush_comments(&mut self, offset: u32) -> bool {
        let count = self.comments.iter().take_while(|comment| comment.span.start < offset).count();
        let (due, later) = self.comments.split_at(count);
        self.comments = later;
        for (index, comment) in due.iter().enumerate() {
            if index == 0 && !comment.on_own_line {
                self.out.push(' ')
            } else {
                self.new_line()
            }
            self.out.push_str(&comment.text);
        }
        if count > 0 {
            self.new_line();
        }
        count > 0
    }

    pub(super) fn new_line(&mut self) {
        self.out.push('\n');
        indent(self.out, self.depth.min(DEEPEST_INDENT));
    }

    fn overflows(&self, width: usize) -> bool {
        let line = self.out.chars().rev().take(WIDTH).take_while(|&character| character != '\n');
        line.count() + 1 + width > WIDTH
    }
}

/// The offset before which comments are written ahead of `descriptor`.
fn anchor(descriptor: &Descriptor) -> u32 {
    match descriptor {
        Descriptor::Atom(name) | Descriptor::Variable(name) => name.span.start,
        Descriptor::Reference(reference) => {
            let node = reference.node.as_ref().map(|node| node.span);
            reference.path.as_ref().map(|path| path.span).or(node).unwrap_or(reference.span).start
        }
    }
}

/// About how many characters `descriptor` takes on one line.
fn width(descriptor: &Descriptor) -> usize {
    match descriptor {
        Descriptor::Atom(name) | Descriptor::Variable(name) => name_width(name),
        Descriptor::Reference(reference) => {
            let quotes = if reference.scope == Scope::Global { 2 } else { 0 };
            quotes
                + reference.node.as_ref().map_or(0, name_width)
                + reference.path.as_ref().map_or(0, path_width)
        }
    }
}

pub(super) fn path_width(path: &Path) -> usize {
    2 + path.descriptors.iter().take(WIDTH).map(|inner| width(inner) + 1).sum::<usize>()
}

pub(super) fn name_width(name: &Name) -> usize {
    name.text.chars().count() + if name.spelling == Spelling::Bare { 0 } else { 2 }
}

pub(super) const INDENT: usize = 4;

pub(super) fn indent(out: &mut String, depth: usize) {
    out.extend(std::iter::repeat_n(' ', depth));
}
