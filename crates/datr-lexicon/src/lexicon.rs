//! The view of a theory that the rest of this crate builds on.

use std::sync::OnceLock;

use datr_eval::{AtomPath, NodeId, Theory};

use crate::cells::PathIndex;
use crate::lemmas::LemmaIndex;
use crate::{Names, Roles};

/// A theory as lexemes and cells. Making one costs nothing: each index is built when first needed,
/// and threads may share it.
#[derive(Debug)]
pub struct Lexicon<'t> {
    theory: &'t Theory,
    roles: OnceLock<Roles>,
    lemmas: OnceLock<LemmaIndex>,
    paths: OnceLock<PathIndex>,
}

impl<'t> Lexicon<'t> {
    /// The lexicon that `theory` describes.
    pub fn new(theory: &'t Theory) -> Self {
        Self { theory, roles: OnceLock::new(), lemmas: OnceLock::new(), paths: OnceLock::new() }
    }

    /// The theory itself.
    pub fn theory(&self) -> &'t Theory {
        self.theory
    }

    /// Which nodes are lexemes, and which are classes.
    pub fn roles(&self) -> &Roles {
        self.roles.get_or_init(|| Roles::of(self.theory))
    }

    /// The shown nodes that stand for words, in the order written.
    pub fn shown_lexemes(&self) -> Vec<NodeId> {
        // Without `#hide`, classes are shown too, and would pass for words.
        match self.theory.hides_nodes() {
            true => self.theory.shown_nodes(),
            false => self.roles().lexemes.clone(),
        }
    }

    /// Every name in use. To define one that is only mentioned would change answers too.
    pub fn names(&self) -> Names {
        let mut names = Names::default();
        let Roles { undefined, library, .. } = self.roles();
        for &node in self.theory.nodes().iter().chain(undefined).chain(library) {
            names.reserve(self.theory.node_name(node));
        }
        names
    }

    /// The node named `word`, or else the nodes that have it as their lemma, of which homonyms
    /// have several.
    pub fn nodes_called(&self, word: &str) -> Vec<NodeId> {
        match self.theory.node(word) {
            Some(node) => vec![node],
            None => self.lemmas().nodes(&datr_syntax::nfc(word), None).map(|it| it.node).collect(),
        }
    }

    /// The shown path that has `tags`, in any order and letter case unless those tell cells apart.
    pub fn path_of(&self, tags: &[impl AsRef<str>]) -> Option<AtomPath> {
        self.paths().find_typed(self.theory, tags)
    }

    /// The few shown paths that `tags` are most likely a slip for, or a part of.
    pub fn closest_paths(&self, tags: &[impl AsRef<str>]) -> Vec<AtomPath> {
        self.paths().closest(self.theory, tags)
    }

    pub(crate) fn lemmas(&self) -> &LemmaIndex {
        self.lemmas.get_or_init(|| LemmaIndex::of(self.theory))
    }

    pub(crate) fn paths(&self) -> &PathIndex {
        self.paths.get_or_init(|| PathIndex::of(self.theory))
    }
}
