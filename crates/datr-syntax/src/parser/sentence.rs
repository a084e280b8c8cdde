//! Sentences, equations and descriptors.

use super::problem::odd_space;
use super::{Attempt, Class, MAX_NESTING, Parser, Problem};
use crate::spelling::{CURLY_QUOTES, looks_like_node};
use crate::{
    Descriptor, Directive, Equation, EquationKind, ItemKind, Name, Path, Reference, Scope,
    Sentence, Span, Spelling, Token, TokenKind,
};

/// A right side, which can only be known to have ended once the next left side has been read.
struct RightSide {
    descriptors: Vec<Descriptor>,
    /// The span of its last token.
    last: Span,
    next_left: Option<Path>,
}

impl Parser<'_> {
    /// Reads a sentence or an in-file query into `item`, which keeps what came before any fault.
    pub(super) fn sentence(&mut self, item: &mut Option<ItemKind>) -> Attempt<()> {
        let node = self.node("a node's name or a directive")?;
        self.expect(TokenKind::Colon, "`:` after the node's name")?;
        let mut equations = Vec::new();
        let first = if self.at(TokenKind::Open) { self.path(0).map(Some) } else { Ok(None) };
        let outcome = match first {
            Ok(Some(path)) if self.at(TokenKind::Name) && self.written().starts_with('?') => {
                self.seek(self.token.span.start + 1);
                self.eat(TokenKind::Stop);
                require_pattern(&path)?;
                *item = Some(ItemKind::Query(node, path));
                return Ok(());
            }
            Ok(Some(left)) => self.equations(left, &mut equations),
            Ok(None) => self.expect(TokenKind::Stop, "a path such as `<>`"),
            Err(problem) => Err(problem),
        };
        *item = Some(ItemKind::Sentence(Sentence { node, equations, closing: Vec::new() }));
        outcome
    }

    /// Takes a name that can only be a node where it stands.
    pub(super) fn node(&mut self, expected: &'static str) -> Attempt<Name> {
        if !self.at(TokenKind::Name) {
            return Err(self.unexpected(expected));
        }
        let (class, name) = self.name();
        self.require_node(class, name)
    }

    fn require_node(&mut self, class: Class, name: Name) -> Attempt<Name> {
        if class != Class::Node && !name.may_be_node() {
            self.check_for_curly_quotes(&name)?;
            return Err(Problem::NotANode(name.span).into());
        }
        self.check_for_odd_space(&name);
        Ok(name)
    }

    fn equations(&mut self, mut left: Path, equations: &mut Vec<Equation>) -> Attempt<()> {
        loop {
            let sign = self.token.span;
            let kind = if self.eat(TokenKind::Equals) {
                EquationKind::Fact
            } else {
                self.expect(TokenKind::DoubleEquals, "`==` or `=` after the path")?;
                EquationKind::Definition
            };
            require_pattern(&left)?;
            let mut right = RightSide { descriptors: Vec::new(), last: sign, next_left: None };
            let outcome = self.right_side(&mut right);
            if kind == EquationKind::Fact
                && let Some(other) = right.descriptors.iter().find(|d| d.as_atom().is_none())
            {
                self.report(Problem::not_a_fact(sign, other));
            } else {
                let span = left.span.to(right.last);
                equations.push(Equation {
                    left,
                    kind,
                    right: right.descriptors,
                    span,
                    comments: None,
                });
            }
            outcome?;
            match right.next_left {
                Some(next) => left = next,
                None => return self.full_stop(),
            }
        }
    }

    pub(super) fn full_stop(&mut self) -> Attempt<()> {
        if self.at(TokenKind::End) {
            return Err(Problem::MissingStop { previous: self.previous, next: None }.into());
        }
        self.expect(TokenKind::Stop, "a full stop")
    }

    fn right_side(&mut self, right: &mut RightSide) -> Attempt<()> {
        if self.at(TokenKind::Name) && self.written().starts_with('(') {
            let (start, sign) = (self.token.span.start, right.last);
            let before = (self.diagnostics.len(), self.ordinary_parenthesis);
            self.seek(start + 1);
            let outcome = self.descriptors(right);
            if self.unwrap_parentheses(&mut right.descriptors) {
                self.wrapping_parenthesis.get_or_insert(Span { start, end: start + 1 });
                self.ordinary_parenthesis = before.1;
                right.descriptors.iter().for_each(|inner| self.note_parenthesis(inner));
                return outcome;
            }
            self.diagnostics.truncate(before.0);
            self.seek(start);
            *right = RightSide { descriptors: Vec::new(), last: sign, next_left: None };
        }
        self.descriptors(right)
    }

    /// Given what follows an opening parenthesis, removes the closing one if it comes last.
    fn unwrap_parentheses(&self, descriptors: &mut Vec<Descriptor>) -> bool {
        let mut depth = 1;
        let mut closing = None;
        'search: for descriptor in descriptors.iter() {
            let span = descriptor.span();
            let written = &self.text[span.range()];
            if written.starts_with('\'') || written.ends_with(['>', '"']) {
                continue;
            }
            let mut bytes = (span.start..).zip(written.bytes());
            while let Some((offset, byte)) = bytes.next() {
                match byte {
                    b'\\' => drop(bytes.next()),
                    b'(' => depth += 1,
                    b')' if depth > 1 => depth -= 1,
                    b')' => {
                        closing = Some(offset);
                        break 'search;
                    }
                    _ => {}
                }
            }
        }
        let Some(last) = descriptors.last().map(Descriptor::span) else { return false };
        let span = Span { start: last.start, end: last.end - 1 };
        if closing != Some(span.end) {
            return false;
        }
        descriptors.pop();
        if span.start < span.end {
            let (class, mut name) = self.classify(Token { kind: TokenKind::Name, span });
            if class == Class::Atom && name.text.ends_with('.') {
                name.spelling = Spelling::Quoted;
            }
            descriptors.push(lone_name(class, name));
        }
        true
    }

    fn descriptors(&mut self, right: &mut RightSide) -> Attempt<()> {
        while !self.at(TokenKind::Stop) && !self.at(TokenKind::End) {
            let descriptor = if self.at(TokenKind::Open) {
                let path = self.path(0)?;
                if self.at_sign() {
                    right.next_left = Some(path);
                    break;
                }
                reference(Scope::Local, path.span, None, Some(path))
            } else {
                self.descriptor(0, "a value, a path or a full stop")?
            };
            if self.at_sign()
                && let Descriptor::Reference(next) = &descriptor
                && let (Scope::Local, Some(node), Some(_)) = (next.scope, &next.node, &next.path)
            {
                let (previous, next) = (right.last, Some(node.span));
                return Err(Problem::MissingStop { previous, next }.into());
            }
            right.last = self.previous;
            push_sparingly(&mut right.descriptors, descriptor);
        }
        Ok(())
    }

    fn at_sign(&self) -> bool {
        self.at(TokenKind::DoubleEquals) || self.at(TokenKind::Equals)
    }

    fn descriptor(&mut self, depth: usize, expected: &'static str) -> Attempt<Descriptor> {
        let start = self.token.span;
        if self.eat(TokenKind::DoubleQuote) {
            let expected = "a node or a path after the double quote";
            let node = if self.at(TokenKind::Open) { None } else { Some(self.node(expected)?) };
            let has_path = node.is_none() || self.eat(TokenKind::Colon);
            let path = if has_path { Some(self.path(depth)?) } else { None };
            if !self.eat(TokenKind::DoubleQuote) {
                return Err(
                    Problem::UnclosedDoubleQuote { open: start, last: self.previous }.into()
                );
            }
            return Ok(reference(Scope::Global, start.to(self.previous), node, path));
        }
        if self.at(TokenKind::Open) {
            let path = self.path(depth)?;
            return Ok(reference(Scope::Local, path.span, None, Some(path)));
        }
        if !self.at_name() {
            return Err(self.unexpected(expected));
        }
        let (class, name) = self.name();
        if self.at(TokenKind::Colon) {
            let node = self.require_node(class, name)?;
            self.advance();
            let path = self.path(depth)?;
            return Ok(reference(Scope::Local, start.to(path.span), Some(node), Some(path)));
        }
        let is_plain = |byte: u8| byte.is_ascii() && !matches!(byte, b'#' | b'(' | b')');
        if name.spelling != Spelling::Bare || name.text.bytes().all(is_plain) {
            return Ok(lone_name(class, name));
        }
        self.check_for_curly_quotes(&name)?;
        self.check_for_odd_space(&name);
        self.check_for_stray_directive(&name);
        let descriptor = lone_name(class, name);
        self.note_parenthesis(&descriptor);
        Ok(descriptor)
    }

    /// `depth` is the number of paths round this one.
    pub(super) fn path(&mut self, depth: usize) -> Attempt<Path> {
        let open = self.token.span;
        self.expect(TokenKind::Open, "a path such as `<>`")?;
        if depth >= MAX_NESTING {
            return Err(Problem::TooDeep(open).into());
        }
        let mut descriptors = Vec::new();
        loop {
            let cut = self.at(TokenKind::Stop) && self.peek().kind == TokenKind::Close;
            if cut {
                self.advance();
            }
            if self.eat(TokenKind::Close) {
                return Ok(Path { descriptors, cut, span: open.to(self.previous) });
            }
            if self.at_sign() || self.at(TokenKind::Stop) || self.at(TokenKind::End) {
                return Err(Problem::UnclosedPath { open, last: self.previous }.into());
            }
            push_sparingly(&mut descriptors, self.descriptor(depth + 1, "an atom or `>`")?);
        }
    }

    fn check_for_curly_quotes(&self, name: &Name) -> Attempt<()> {
        let before = &self.text[..name.span.start as usize];
        let after = &self.text[name.span.end as usize..];
        let opens_reference = |rest: &str| {
            let rest = rest.trim_end_matches(')');
            looks_like_node(rest) && (rest.ends_with(CURLY_QUOTES) || after.starts_with(':'))
        };
        let opened = name.text.strip_prefix(CURLY_QUOTES);
        let touches_reference = name.text.ends_with(CURLY_QUOTES) && after.starts_with('<')
            || opened.is_some_and(|rest| before.ends_with('>') || opens_reference(rest));
        if touches_reference { Err(Problem::CurlyQuote(name.span).into()) } else { Ok(()) }
    }

    fn check_for_odd_space(&mut self, name: &Name) {
        if !name.text.is_ascii()
            && let Some(space) = odd_space(&name.text)
        {
            self.report(Problem::OddSpace(name.span, space));
        }
    }

    fn check_for_stray_directive(&mut self, name: &Name) {
        if name.text.strip_prefix('#').is_some_and(|word| Directive::KEYWORDS.contains(&word)) {
            self.report(Problem::StrayDirective(name.span));
        }
    }

    fn note_parenthesis(&mut self, descriptor: &Descriptor) {
        if let Descriptor::Atom(name) = descriptor
            && name.spelling == Spelling::Bare
            && name.text.contains(['(', ')'])
        {
            self.ordinary_parenthesis.get_or_insert(name.span);
        }
    }
}

/// Refuses a path that holds anything but atoms and variables.
pub(super) fn require_pattern(path: &Path) -> Attempt<()> {
    for descriptor in &path.descriptors {
        if let Descriptor::Reference(reference) = descriptor {
            let is_lone_node = reference.scope == Scope::Local && reference.path.is_none();
            return Err(Problem::NotAPattern { span: reference.span, is_lone_node }.into());
        }
    }
    if path.cut { Err(Problem::MisplacedCut(path.span).into()) } else { Ok(()) }
}

/// Most paths and right sides hold one descriptor, for which `push` would make room for four.
fn push_sparingly(descriptors: &mut Vec<Descriptor>, descriptor: Descriptor) {
    if descriptors.is_empty() {
        *descriptors = vec![descriptor]
    } else {
        descriptors.push(descriptor)
    }
}

fn lone_name(class: Class, name: Name) -> Descriptor {
    match class {
        Class::Atom => Descriptor::Atom(name),
        Class::Variable => Descriptor::Variable(name),
        Class::Node => reference(Scope::Local, name.span, Some(name), None),
    }
}

fn reference(scope: Scope, span: Span, node: Option<Name>, path: Option<Path>) -> Descriptor {
    Descriptor::Reference(Box::new(Reference { scope, node, path, span }))
}
