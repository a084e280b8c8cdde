//! Which paths a dump asks at which nodes.

use std::borrow::Cow;

use datr_syntax::nfc;

use crate::atom::{AtomPath, distinct};
use crate::atoms::Vocabulary;
use crate::interner::Interner;
use crate::shown::{Condition, Group, Shown, ShownPath};
use crate::template::Templates;
use crate::{Atom, Evaluator, NodeId, Theory};

impl Theory {
    /// Every path that `#show` or `#showif` names, in the order written. If there is none, each
    /// node shows the left sides that it has or inherits.
    pub fn declared_paths(&self) -> &[AtomPath] {
        &self.shown.paths
    }

    /// Shows these paths in place of those that the theory declares.
    pub fn show_only(&mut self, paths: &[Vec<String>]) {
        let mut intern = |text: &String| Atom(self.atoms.intern(&nfc(text)));
        self.shown.declare(paths.iter().map(|path| path.iter().map(&mut intern).collect()));
        self.shown.groups.clear();
        self.templates = Templates::default();
    }

    /// Whether `path` is among the [declared paths](Self::declared_paths).
    pub fn declares(&self, path: &[Atom]) -> bool {
        self.shown.find(path).is_some()
    }

    /// The declared path that an answer has as `written` between its brackets.
    #[inline]
    pub fn shown_path(&self, written: &str) -> Option<ShownPath> {
        self.written_paths().find(written).map(ShownPath)
    }

    #[inline]
    pub(crate) fn written_path(&self, path: ShownPath) -> &str {
        self.written_paths().text(path.0)
    }

    #[inline]
    fn written_paths(&self) -> &Interner {
        self.shown.written.get_or_init(|| {
            let (vocabulary, mut written) = (Vocabulary::new(self), Interner::default());
            for path in &self.shown.paths {
                written.intern(&vocabulary.view(path).to_string());
            }
            written
        })
    }

    /// Whether `#hide` names the node.
    pub fn is_hidden(&self, node: NodeId) -> bool {
        self.shown.is_hidden.get(node.index()) == Some(&true)
    }

    /// Whether there is a `#hide` that names any node.
    pub fn hides_nodes(&self) -> bool {
        !self.shown.hidden.is_empty()
    }

    /// The nodes that are not hidden, in the order written.
    pub fn shown_nodes(&self) -> Vec<NodeId> {
        self.defined.iter().copied().filter(|&node| !self.is_hidden(node)).collect()
    }

    /// The queries that the theory's files ask with `#query` or `?`.
    pub fn queries(&self) -> impl ExactSizeIterator<Item = (NodeId, &[Atom])> {
        self.shown.queries.iter().map(|(node, path, _)| (*node, path.as_slice()))
    }
}

impl<'t> Evaluator<'t> {
    /// The paths that a dump asks at `node`.
    pub fn shown_paths(&mut self, node: NodeId) -> Cow<'t, [AtomPath]> {
        let theory = self.theory();
        let Shown { groups, paths, .. } = &theory.shown;
        if paths.is_empty() {
            return self.left_sides.of(theory, node).into();
        }
        if theory.shown.is_uniform() {
            return paths.into();
        }
        let holds = |group: &&Group| {
            group.condition.as_ref().is_none_or(|Condition { paths, value }| {
                paths.iter().any(|path| {
                    self.evaluate(node, path).is_ok_and(|found| found.ids() == &**value)
                })
            })
        };
        distinct(groups.iter().filter(holds).flat_map(|group| &group.paths).cloned()).into()
    }
}
