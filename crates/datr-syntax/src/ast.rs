//! The syntax tree.
//!
//! Two trees are equal when they say the same thing: spans, spellings and comments are ignored.

use compact_str::CompactString;

use crate::{Comments, Line, Span};

/// A file. It displays in the standard layout.
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// The sentences, directives and in-file queries, in order.
    pub items: Vec<Item>,
    /// The comments after the last item.
    pub closing: Vec<Line>,
}

/// A sentence, directive or in-file query.
#[derive(Clone, Debug)]
pub struct Item {
    /// What it says.
    pub kind: ItemKind,
    /// From its first token to its full stop.
    pub span: Span,
    /// For a sentence, `after` is the comment beside the node's name.
    pub comments: Option<Box<Comments>>,
}

/// What an [`Item`] says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ItemKind {
    /// `Node: <a> == b.`
    Sentence(Sentence),
    /// `#show <a>.`
    Directive(Directive),
    /// `Node:<a>?`
    Query(Name, Path),
}

/// A node's name with some of its equations.
#[derive(Clone, Debug)]
pub struct Sentence {
    /// The node defined.
    pub node: Name,
    /// Its definitions and facts.
    pub equations: Vec<Equation>,
    /// The comments between the last equation and the full stop.
    pub closing: Vec<Line>,
}

/// `<left> == right`, or `<left> = right`.
#[derive(Clone, Debug)]
pub struct Equation {
    /// Atoms and variables only, with no cut.
    pub left: Path,
    /// Which sign stands between the sides.
    pub kind: EquationKind,
    /// Atoms only, in a fact.
    pub right: Vec<Descriptor>,
    /// From the left side to the end of the right.
    pub span: Span,
    /// The comments that belong to it.
    pub comments: Option<Box<Comments>>,
}

/// The sign in an [`Equation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EquationKind {
    /// `==`
    Definition,
    /// `=`
    Fact,
}

/// One element of a right side or a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Descriptor {
    /// A value. See [`Name::may_be_node`] for the one case that only the whole theory can settle.
    Atom(Name),
    /// The name includes its `$`.
    Variable(Name),
    /// Somewhere to inherit from.
    Reference(Box<Reference>),
}

/// `N`, `<p>` or `N:<p>`, perhaps in double quotes. At least one of node and path is there.
#[derive(Clone, Debug)]
pub struct Reference {
    /// Whether it stands in double quotes.
    pub scope: Scope,
    /// The node named.
    pub node: Option<Name>,
    /// The path named.
    pub path: Option<Path>,
    /// Includes the quotes.
    pub span: Span,
}

/// The context that a [`Reference`] reads and changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// Unquoted.
    Local,
    /// In double quotes.
    Global,
}

/// `<a b>`.
#[derive(Clone, Debug, Default)]
pub struct Path {
    /// What stands between the brackets.
    pub descriptors: Vec<Descriptor>,
    /// Whether a full stop before the closing bracket drops the extension.
    pub cut: bool,
    /// Includes the brackets.
    pub span: Span,
}

/// The name of a node, a variable or a file, or the text of an atom.
#[derive(Clone, Debug)]
pub struct Name {
    /// In NFC, without quotes or escapes.
    pub text: CompactString,
    /// How it is written.
    pub spelling: Spelling,
    /// Includes any quotes.
    pub span: Span,
}

/// How a [`Name`] is written. The printer keeps this, because another file's `#atom` or `#node`
/// can make it matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// Without quotes.
    Bare,
    /// In single quotes, on one line.
    Quoted,
    /// In single quotes, with its line breaks as they are.
    QuotedLines,
}

/// An instruction that starts with `#`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Directive {
    /// `#vars $v $w: a e i.` With no range the variables match any atom.
    Vars(Vec<Name>, Option<Range>),
    /// `#show <p> <q $v>.`
    Show(Vec<Path>),
    /// `#showif <cat> = noun: <p> <q>.`
    ShowIf {
        /// The path that the condition asks.
        path: Path,
        /// The atoms that it must give.
        value: Vec<Descriptor>,
        /// The paths shown where it does.
        shown: Vec<Path>,
    },
    /// `#hide N M.`
    Hide(Vec<Name>),
    /// `#reset.`
    Reset,
    /// `#load 'f' g.`
    Load(Vec<Name>),
    /// `#include f.`
    Include(Vec<Name>),
    /// `#uses Idem First.`
    Uses(Vec<Name>),
    /// `#atom A B.`
    Atom(Vec<Name>),
    /// `#node a b.`
    Node(Vec<Name>),
    /// `#query N:<p>.`
    Query(Vec<(Name, Path)>),
    /// Another implementation's directive that cannot change an answer.
    Ignored {
        /// The word after the `#`.
        keyword: CompactString,
        /// The tokens up to the full stop, with one space wherever the file has a gap.
        arguments: String,
    },
}

/// What the variables of a `#vars` match: `a b $c - d`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Range {
    /// The atoms and variables before the `-`.
    pub included: Vec<Descriptor>,
    /// Those after it.
    pub excluded: Vec<Descriptor>,
}

macro_rules! compare_by {
    ($type:ty: $($field:ident),+) => {
        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                $(self.$field == other.$field)&&+
            }
        }

        impl Eq for $type {}
    };
}

compare_by!(Document: items);
compare_by!(Item: kind);
compare_by!(Sentence: node, equations);
compare_by!(Equation: left, kind, right);
compare_by!(Reference: scope, node, path);
compare_by!(Path: descriptors, cut);
compare_by!(Name: text);

impl Document {
    /// The sentences, in order.
    pub fn sentences(&self) -> impl Iterator<Item = &Sentence> {
        self.items.iter().filter_map(|item| match &item.kind {
            ItemKind::Sentence(sentence) => Some(sentence),
            ItemKind::Directive(_) | ItemKind::Query(..) => None,
        })
    }

    /// The equations written with `=`, each with its node.
    pub fn facts(&self) -> impl Iterator<Item = (&Name, &Equation)> {
        self.sentences()
            .flat_map(|sentence| sentence.equations.iter().map(|fact| (&sentence.node, fact)))
            .filter(|(_, equation)| equation.kind == EquationKind::Fact)
    }
}

impl Descriptor {
    /// Where it stands.
    pub fn span(&self) -> Span {
        match self {
            Self::Atom(name) | Self::Variable(name) => name.span,
            Self::Reference(reference) => reference.span,
        }
    }

    /// The text, if this is an atom.
    pub fn as_atom(&self) -> Option<&str> {
        match self {
            Self::Atom(name) => Some(&name.text),
            Self::Variable(_) | Self::Reference(_) => None,
        }
    }
}

impl Directive {
    /// The word after the `#`.
    pub fn keyword(&self) -> &str {
        match self {
            Self::Vars(..) => "vars",
            Self::Show(_) => "show",
            Self::ShowIf { .. } => "showif",
            Self::Hide(_) => "hide",
            Self::Reset => "reset",
            Self::Load(_) => "load",
            Self::Include(_) => "include",
            Self::Uses(_) => "uses",
            Self::Atom(_) => "atom",
            Self::Node(_) => "node",
            Self::Query(_) => "query",
            Self::Ignored { keyword, .. } => keyword,
        }
    }

    /// The keywords of the directives that have an effect.
    pub const KEYWORDS: [&str; 11] = [
        "vars", "show", "showif", "hide", "reset", "load", "include", "uses", "atom", "node",
        "query",
    ];
}
