//! Equations as flat lists, which is what the parser makes.
//!
//! A lexicon is mostly short sentences, and building a tree for each would take longer than all the
//! rest of loading it. So one list is used again and again, and a tree is made only on request.

use std::borrow::Cow;
use std::ops::Range;

use crate::ast::{Descriptor, Equation, EquationKind, Name, Path, Reference, Scope, Spelling};
use crate::source::Span;
use crate::spelling::decode;

/// The equations of one sentence.
#[derive(Debug, Default)]
pub struct FlatEquations<'a> {
    pub(crate) parts: Vec<Part<'a>>,
    pub(crate) outlines: Vec<Outline>,
}

/// An equation, with its sides as places among the parts.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    /// Includes the brackets.
    pub(crate) left: Range<usize>,
    pub(crate) kind: EquationKind,
    /// Where the right side ends. It starts where the left ends.
    pub(crate) end: usize,
    pub(crate) span: Span,
}

/// An [`Equation`], with each side as a list.
#[derive(Clone, Copy, Debug)]
pub struct FlatEquation<'p> {
    /// The atoms and variables between its brackets.
    pub left: &'p [Part<'p>],
    /// Which sign stands between the sides.
    pub kind: EquationKind,
    /// Its descriptors.
    pub right: &'p [Part<'p>],
    /// From the left side to the end of the right.
    pub span: Span,
}

/// A part of a side.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    /// See [`Descriptor::Atom`].
    Atom(Word<'a>),
    /// See [`Descriptor::Variable`].
    Variable(Word<'a>),
    /// The start of a path.
    Open,
    /// The end of a path.
    Close {
        /// See [`Path::cut`].
        cut: bool,
        /// That of the whole path.
        span: Span,
    },
    /// See [`Reference`]. If a path has just closed, it is the reference's own.
    Reference {
        /// Whether it stands in double quotes.
        scope: Scope,
        /// The node named.
        node: Option<Word<'a>>,
        /// Includes the quotes.
        span: Span,
    },
}

/// A [`Name`] that borrows its text where it can.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    /// Without quotes.
    pub(crate) written: &'a str,
    /// Whether that is the text already, with no escape and in NFC.
    pub(crate) is_plain: bool,
    /// How it is written.
    pub spelling: Spelling,
    /// Includes any quotes.
    pub span: Span,
}

impl<'a> FlatEquations<'a> {
    /// These equations, without their comments.
    pub fn new(equations: &'a [Equation]) -> Self {
        let mut flat = Self::default();
        for Equation { left, kind, right, span, .. } in equations {
            let start = flat.parts.len();
            flat.push_path(left);
            let left = start..flat.parts.len();
            flat.push_descriptors(right);
            flat.outlines.push(Outline { left, kind: *kind, end: flat.parts.len(), span: *span });
        }
        flat
    }

    /// Each in turn.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = FlatEquation<'_>> {
        self.outlines.iter().map(|Outline { left, kind, end, span }| FlatEquation {
            left: &self.parts[left.start + 1..left.end - 1],
            kind: *kind,
            right: &self.parts[left.end..*end],
            span: *span,
        })
    }

    pub(crate) fn to_trees(&self) -> Vec<Equation> {
        let tree = |Outline { left, kind, end, span }: &Outline| Equation {
            left: path_tree(&self.parts[left.clone()]),
            kind: *kind,
            right: trees(&self.parts[left.end..*end]),
            span: *span,
            comments: None,
        };
        self.outlines.iter().map(tree).collect()
    }

    fn push_path(&mut self, path: &'a Path) {
        self.parts.push(Part::Open);
        self.push_descriptors(&path.descriptors);
        self.parts.push(Part::Close { cut: path.cut, span: path.span });
    }

    fn push_descriptors(&mut self, descriptors: &'a [Descriptor]) {
        for descriptor in descriptors {
            let part = match descriptor {
                Descriptor::Atom(name) => Part::Atom(name.into()),
                Descriptor::Variable(name) => Part::Variable(name.into()),
                Descriptor::Reference(reference) => {
                    let Reference { scope, node, path, span } = &**reference;
                    path.iter().for_each(|path| self.push_path(path));
                    Part::Reference {
                        scope: *scope,
                        node: node.as_ref().map(Word::from),
                        span: *span,
                    }
                }
            };
            self.parts.push(part);
        }
    }
}

/// The descriptors that `parts` spell.
pub(crate) fn trees(parts: &[Part]) -> Vec<Descriptor> {
    let (mut done, mut starts, mut closed) = (Vec::with_capacity(parts.len()), Vec::new(), None);
    for part in parts {
        match part {
            Part::Atom(word) => done.push(Descriptor::Atom(word.into())),
            Part::Variable(word) => done.push(Descriptor::Variable(word.into())),
            Part::Open => starts.push(done.len()),
            &Part::Close { cut, span } => {
                let descriptors = done.drain(starts.pop().unwrap_or_default()..).collect();
                closed = Some(Path { descriptors, cut, span });
            }
            &Part::Reference { scope, ref node, span } => {
                let (node, path) = (node.as_ref().map(Name::from), closed.take());
                done.push(Descriptor::Reference(Box::new(Reference { scope, node, path, span })));
            }
        }
    }
    done
}

/// The path that `parts` spell, from its opening to its close.
pub(crate) fn path_tree(parts: &[Part]) -> Path {
    let [Part::Open, inside @ .., Part::Close { cut, span }] = parts else {
        return Path::default();
    };
    Path { descriptors: trees(inside), cut: *cut, span: *span }
}

impl<'a> Word<'a> {
    /// In NFC, without quotes or escapes.
    #[inline]
    pub fn text(&self) -> Cow<'a, str> {
        if self.is_plain { Cow::Borrowed(self.written) } else { decode(self.written) }
    }

    /// See [`Name::may_be_node`].
    #[inline]
    pub fn may_be_node(&self) -> bool {
        self.spelling == Spelling::Bare
            && self.text().starts_with(|first: char| !first.is_ascii() && first.is_uppercase())
    }
}

impl<'a> From<&'a Name> for Word<'a> {
    fn from(name: &'a Name) -> Self {
        Self { written: &name.text, is_plain: true, spelling: name.spelling, span: name.span }
    }
}

impl From<&Word<'_>> for Name {
    fn from(word: &Word) -> Self {
        Self { text: word.text().into(), spelling: word.spelling, span: word.span }
    }
}
