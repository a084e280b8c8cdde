//! Every name in a tree, with what it does there.

use crate::{Descriptor, Directive, Item, ItemKind, Name, Path, Word};

impl Name {
    /// Whether this is unquoted and starts with a capital outside A-Z, like `Äpfel`. On the right
    /// of `==` such an atom stands for the node of that name, if the theory defines one.
    #[inline]
    pub fn may_be_node(&self) -> bool {
        Word::from(self).may_be_node()
    }
}

/// What a name does where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameRole {
    /// The node that a sentence defines.
    NodeDefinition,
    /// A node named anywhere else.
    Node,
    /// A variable that `#vars` declares.
    VariableDeclaration,
    /// A variable anywhere else.
    Variable,
    /// An atom between angle brackets.
    Attribute,
    /// An atom anywhere else.
    Value,
    /// A file that `#load` or `#include` reads.
    File,
}

impl Item {
    /// Every name in the item, in the order written.
    pub fn names(&self) -> Vec<(NameRole, &Name)> {
        let mut found = Found(Vec::new());
        match &self.kind {
            ItemKind::Sentence(sentence) => {
                found.0.push((NameRole::NodeDefinition, &sentence.node));
                for equation in &sentence.equations {
                    found.path(&equation.left);
                    found.descriptors(&equation.right, NameRole::Value);
                }
            }
            ItemKind::Directive(directive) => found.directive(directive),
            ItemKind::Query(node, path) => found.query(node, path),
        }
        found.0
    }
}

struct Found<'a>(Vec<(NameRole, &'a Name)>);

impl<'a> Found<'a> {
    fn directive(&mut self, directive: &'a Directive) {
        match directive {
            Directive::Vars(variables, range) => {
                self.all(variables, NameRole::VariableDeclaration);
                if let Some(range) = range {
                    self.descriptors(&range.included, NameRole::Value);
                    self.descriptors(&range.excluded, NameRole::Value);
                }
            }
            Directive::Show(paths) => paths.iter().for_each(|path| self.path(path)),
            Directive::ShowIf { path, value, shown } => {
                self.path(path);
                self.descriptors(value, NameRole::Value);
                shown.iter().for_each(|path| self.path(path));
            }
            Directive::Hide(nodes) | Directive::Uses(nodes) | Directive::Node(nodes) => {
                self.all(nodes, NameRole::Node);
            }
            Directive::Load(files) | Directive::Include(files) => self.all(files, NameRole::File),
            Directive::Atom(atoms) => self.all(atoms, NameRole::Value),
            Directive::Query(queries) => {
                queries.iter().for_each(|(node, path)| self.query(node, path));
            }
            Directive::Reset | Directive::Ignored { .. } => {}
        }
    }

    fn query(&mut self, node: &'a Name, path: &'a Path) {
        self.0.push((NameRole::Node, node));
        self.path(path);
    }

    fn all(&mut self, names: &'a [Name], role: NameRole) {
        self.0.extend(names.iter().map(|name| (role, name)));
    }

    fn path(&mut self, path: &'a Path) {
        self.descriptors(&path.descriptors, NameRole::Attribute);
    }

    fn descriptors(&mut self, descriptors: &'a [Descriptor], atom_role: NameRole) {
        for descriptor in descriptors {
            match descriptor {
                Descriptor::Atom(name) => self.0.push((atom_role, name)),
                Descriptor::Variable(name) => self.0.push((NameRole::Variable, name)),
                Descriptor::Reference(reference) => {
                    self.all(reference.node.as_slice(), NameRole::Node);
                    reference.path.iter().for_each(|path| self.path(path));
                }
            }
        }
    }
}
