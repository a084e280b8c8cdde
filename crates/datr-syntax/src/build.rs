//! Building trees by hand. Such trees have empty spans, and print so that Sussex DATR reads them.

use compact_str::CompactString;

use crate::spelling::could_be_misread;
use crate::{
    Comment, Comments, Descriptor, Directive, Document, Equation, EquationKind, Item, ItemKind,
    Line, Name, Path, Reference, Scope, Sentence, Span, Spelling,
};

impl Document {
    /// A document of these items.
    pub fn new(items: Vec<Item>) -> Self {
        Self { items, closing: Vec::new() }
    }
}

impl From<ItemKind> for Item {
    fn from(kind: ItemKind) -> Self {
        Self { kind, span: Span::default(), comments: None }
    }
}

impl From<Sentence> for Item {
    fn from(sentence: Sentence) -> Self {
        ItemKind::Sentence(sentence).into()
    }
}

impl From<Directive> for Item {
    fn from(directive: Directive) -> Self {
        ItemKind::Directive(directive).into()
    }
}

impl Item {
    /// Adds a comment above the item, with a `% ` for each line of `text`.
    #[must_use]
    pub fn with_comment(mut self, text: &str) -> Self {
        self.comments.get_or_insert_default().add_lines(text);
        self
    }
}

impl Sentence {
    /// A sentence that defines `node`.
    pub fn new(node: impl Into<CompactString>, equations: Vec<Equation>) -> Self {
        Self { node: Name::bare(node), equations, closing: Vec::new() }
    }
}

impl Equation {
    /// `left == right`.
    pub fn new(left: Path, right: Vec<Descriptor>) -> Self {
        Self { left, kind: EquationKind::Definition, right, span: Span::default(), comments: None }
    }

    /// `left = right`.
    pub fn fact(left: Path, right: Vec<Descriptor>) -> Self {
        Self { kind: EquationKind::Fact, ..Self::new(left, right) }
    }

    /// Adds a comment above the equation, with a `% ` for each line of `text`.
    #[must_use]
    pub fn with_comment(mut self, text: &str) -> Self {
        self.comments.get_or_insert_default().add_lines(text);
        self
    }

    /// Sets the comment at the end of the equation's line. Line breaks in `text` become spaces.
    #[must_use]
    pub fn with_trailing_comment(mut self, text: &str) -> Self {
        let comment = comment(&text.replace(['\n', '\r'], " "));
        self.comments.get_or_insert_default().after = Some(comment);
        self
    }
}

impl Comments {
    fn add_lines(&mut self, text: &str) {
        let lines = text.lines().flat_map(|line| line.split('\r'));
        self.before.extend(lines.map(|line| Line::Comment(comment(line))));
    }
}

fn comment(line: &str) -> Comment {
    let text = format!("% {line}").trim_end().to_owned();
    Comment { text, span: Span::default(), on_own_line: false }
}

impl Descriptor {
    /// An atom, quoted if any implementation could read it as something else.
    pub fn atom(text: impl Into<CompactString>) -> Self {
        Self::Atom(Name::atom(text))
    }

    /// A variable; `name` includes its `$`.
    pub fn variable(name: impl Into<CompactString>) -> Self {
        Self::Variable(Name::bare(name))
    }

    /// `Node`.
    pub fn node(name: impl Into<CompactString>) -> Self {
        Self::reference(Scope::Local, Some(Name::bare(name)), None)
    }

    /// `<path>`.
    pub fn path(path: Path) -> Self {
        Self::reference(Scope::Local, None, Some(path))
    }

    /// `Node:<path>`.
    pub fn node_path(name: impl Into<CompactString>, path: Path) -> Self {
        Self::reference(Scope::Local, Some(Name::bare(name)), Some(path))
    }

    /// Puts a reference in double quotes. Atoms and variables stay as they are.
    #[must_use]
    pub fn global(mut self) -> Self {
        if let Self::Reference(reference) = &mut self {
            reference.scope = Scope::Global;
        }
        self
    }

    fn reference(scope: Scope, node: Option<Name>, path: Option<Path>) -> Self {
        Self::Reference(Box::new(Reference { scope, node, path, span: Span::default() }))
    }
}

impl Path {
    /// A path of any descriptors.
    pub fn new(descriptors: Vec<Descriptor>) -> Self {
        Self { descriptors, ..Self::default() }
    }

    /// A path of atoms.
    pub fn of_atoms(atoms: impl IntoIterator<Item = impl Into<CompactString>>) -> Self {
        Self::new(atoms.into_iter().map(Descriptor::atom).collect())
    }

    /// Adds the path cut.
    #[must_use]
    pub fn with_cut(self) -> Self {
        Self { cut: true, ..self }
    }
}

impl Name {
    /// The name of a node or a variable.
    pub fn bare(text: impl Into<CompactString>) -> Self {
        Self { text: text.into(), spelling: Spelling::Bare, span: Span::default() }
    }

    /// The text of an atom or the name of a file, quoted if it could be misread.
    pub fn atom(text: impl Into<CompactString>) -> Self {
        let text = text.into();
        let spelling = if could_be_misread(&text) { Spelling::Quoted } else { Spelling::Bare };
        Self { text, spelling, span: Span::default() }
    }
}
