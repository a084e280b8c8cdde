//! Every name in a theory's files, with what it stands for.

use std::collections::{BTreeMap, HashSet};

use datr_eval::{NodeNaming, Theory};
use datr_syntax::{
    Declarations, Directive, EquationKind, FileId, Item, ItemKind, Location, Name, NameRole,
    Parser, Source, Span, TokenKind, tokens,
};

/// One occurrence of a name.
pub(crate) struct Mention {
    pub(crate) role: NameRole,
    pub(crate) name: Name,
    /// The file that a `#load` or `#include` found under this name.
    pub(crate) loaded: Option<FileId>,
    /// Whether it is an atom that stands for a node, as in `Global:<'B'>`.
    pub(crate) is_node_as_atom: bool,
    /// What it does with the names of nodes, as a library node that is called. A `Global` whose node
    /// is written out after it does nothing that the next mention does not show.
    pub(crate) naming: Option<NodeNaming>,
}

/// Two mentions are of one thing if they have the same text and the same kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Node,
    Variable,
    Atom,
    File,
}

impl Mention {
    pub(crate) fn kind(&self) -> Kind {
        match self.role {
            NameRole::NodeDefinition | NameRole::Node => Kind::Node,
            NameRole::VariableDeclaration | NameRole::Variable => Kind::Variable,
            NameRole::Attribute | NameRole::Value => Kind::Atom,
            NameRole::File => Kind::File,
        }
    }

    pub(crate) fn is_definition(&self) -> bool {
        matches!(self.role, NameRole::NodeDefinition | NameRole::VariableDeclaration)
    }

    pub(crate) fn is_of(&self, other: &Self) -> bool {
        self.name == other.name && self.kind() == other.kind()
    }

    pub(crate) fn touches(&self, offset: usize) -> bool {
        (self.name.span.start..=self.name.span.end).contains(&(offset as u32))
    }
}

/// The mentions in each file, in the order written.
pub(crate) type Mentions = BTreeMap<FileId, Vec<Mention>>;

/// Reads the files in the order that the compiler did, since `#atom` and `#node` carry from each
/// into the next.
pub(crate) fn find(theory: &Theory) -> Mentions {
    let failed = theory.diagnostics().iter().filter(|diagnostic| diagnostic.code == "load");
    let mut reader = Reader {
        theory,
        unread: theory.sources().iter(),
        failed_loads: failed.filter_map(|diagnostic| diagnostic.location()).collect(),
        found: Mentions::new(),
    };
    reader.read_next(&mut Declarations::default());
    reader.found
}

struct Reader<'t, I> {
    theory: &'t Theory,
    unread: I,
    failed_loads: HashSet<Location>,
    found: Mentions,
}

impl<'t, I: Iterator<Item = (FileId, &'t Source)>> Reader<'t, I> {
    fn read_next(&mut self, declarations: &mut Declarations) -> Option<FileId> {
        let (file, source) = self.unread.next()?;
        let mut parser = Parser::new(file, source.text());
        *parser.declarations() = std::mem::take(declarations);
        let mut mentions = Vec::<Mention>::new();
        while let Some(item) = parser.next() {
            for (role, name) in item.names() {
                let is_loaded =
                    role == NameRole::File && !self.failed_loads.contains(&file.at(name.span));
                let loaded = is_loaded.then(|| self.read_next(parser.declarations())).flatten();
                let is_node = name.may_be_node()
                    && is_in_definition(&item, name.span)
                    && self.theory.node(&name.text).is_some();
                let follower = mentions.last_mut().filter(|last| {
                    last.naming == Some(NodeNaming::Follows)
                        && role == NameRole::Attribute
                        && !is_node
                        && starts_path_of(source, last.name.span, name.span)
                });
                let is_node_as_atom = follower.map(|follower| follower.naming.take()).is_some();
                let role = if is_node || is_node_as_atom { NameRole::Node } else { role };
                let is_called = [NameRole::Node, NameRole::NodeDefinition].contains(&role)
                    && !matches!(
                        item.kind,
                        ItemKind::Directive(Directive::Uses(_) | Directive::Hide(_))
                    );
                let called = is_called.then(|| self.theory.node(&name.text)).flatten();
                let naming = called.and_then(|node| self.theory.node_naming(node));
                mentions.push(Mention {
                    role,
                    name: name.clone(),
                    loaded,
                    is_node_as_atom,
                    naming,
                });
            }
        }
        *declarations = std::mem::take(parser.declarations());
        self.found.insert(file, mentions);
        Some(file)
    }
}

/// Whether the name at `atom` is the first in the path of the node at `node`.
fn starts_path_of(source: &Source, node: Span, atom: Span) -> bool {
    let between = tokens(&source.text()[node.end as usize..atom.start as usize]);
    let kinds = between.map(|token| token.kind).filter(|&kind| kind != TokenKind::Comment);
    kinds.eq([TokenKind::Colon, TokenKind::Open])
}

/// Whether `span` lies to the right of a `==`.
fn is_in_definition(item: &Item, span: Span) -> bool {
    let ItemKind::Sentence(sentence) = &item.kind else { return false };
    let before = sentence.equations.partition_point(|equation| equation.span.end < span.end);
    sentence.equations.get(before).is_some_and(|equation| {
        equation.kind == EquationKind::Definition && equation.left.span.end <= span.start
    })
}
