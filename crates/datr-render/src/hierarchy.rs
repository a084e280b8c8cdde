//! Who inherits from whom.

use std::cmp::Reverse;

use datr_eval::{Definition, NodeId, Theory};
use datr_lexicon::oddness;
use datr_syntax::Descriptor;
use indexmap::IndexMap;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, EdgeFiltered, Walker};

/// A theory's classes, with its lexemes sorted into them.
///
/// A *class* is a node that is hidden, or that another node names. Every other node is a *lexeme*.
/// In a theory that hides its classes, a shown node with heirs is both: a member of itself.
/// A class that is only asked for parts of values, as a slot or a sound rule is, is a *helper*.
#[derive(Debug)]
pub struct Hierarchy<'t> {
    pub(crate) theory: &'t Theory,
    /// An edge runs from an heir to each class that it names. Helpers have none.
    pub(crate) graph: DiGraph<Class, Link<'t>>,
    /// In the order written.
    pub(crate) lexemes: Vec<Lexeme>,
    /// Every class, each after its main parent.
    pub(crate) top_down: Vec<NodeIndex>,
    class_by_node: Vec<Option<NodeIndex>>,
}

#[derive(Debug)]
pub(crate) struct Class {
    pub(crate) node: NodeId,
    /// The class that it takes most from. These links form a forest.
    pub(crate) main_parent: Option<NodeIndex>,
    /// Positions in [`Hierarchy::lexemes`], the best examples first.
    pub(crate) members: Vec<usize>,
    /// How many lexemes it has, with those of the classes under it in the forest.
    pub(crate) total: usize,
    /// The lexemes of other classes that name it for some path.
    pub(crate) borrowers: Vec<usize>,
    /// For a helper, the classes that name it.
    pub(crate) users: Option<Vec<NodeIndex>>,
}

impl Class {
    pub(crate) fn is_helper(&self) -> bool {
        self.users.is_some()
    }
}

#[derive(Debug)]
pub(crate) struct Lexeme {
    pub(crate) node: NodeId,
    pub(crate) lemma: String,
    pub(crate) class: Option<NodeIndex>,
}

/// The equations of one node that name another.
#[derive(Debug, Default)]
pub(crate) struct Link<'t>(Vec<Definition<'t>>);

impl Link<'_> {
    /// The left sides, or none if `<>` is among them, as that covers the rest.
    pub(crate) fn paths(&self) -> Vec<String> {
        if self.is_default() {
            return Vec::new();
        }
        self.0.iter().map(|definition| definition.to_equation().left.to_string()).collect()
    }

    fn is_default(&self) -> bool {
        self.0.iter().any(|definition| definition.is_default())
    }

    fn inherits(&self) -> bool {
        self.0.iter().any(|&definition| only_inherits(definition))
    }
}

/// Whether an equation does no more than hand its own path to another node.
fn only_inherits(definition: Definition<'_>) -> bool {
    let keeps_path = || {
        let equation = definition.to_equation();
        let [Descriptor::Reference(reference)] = &equation.right[..] else { return false };
        reference.path.as_ref().is_none_or(|path| path.to_string() == equation.left.to_string())
    };
    definition.parent().is_some_and(|parent| parent != definition.node()) && keeps_path()
}

impl<'t> Hierarchy<'t> {
    /// The hierarchy of a theory. Library nodes and undefined ones, such as `UNDEF`, are not in it.
    pub fn of(theory: &'t Theory) -> Self {
        let mut hierarchy = Self {
            theory,
            graph: DiGraph::new(),
            lexemes: Vec::new(),
            top_down: Vec::new(),
            class_by_node: vec![None; theory.node_count()],
        };
        hierarchy.add_classes();
        hierarchy.link_classes();
        let inherited = hierarchy.add_lexemes();
        hierarchy.set_helpers_apart(inherited);
        hierarchy.order_classes();
        hierarchy.count_members();
        hierarchy
    }

    pub(crate) fn class(&self, node: NodeId) -> Option<NodeIndex> {
        self.class_by_node[node.index()]
    }

    pub(crate) fn name(&self, class: NodeIndex) -> &'t str {
        self.theory.node_name(self.graph[class].node)
    }

    /// The other classes that `node` names, in the order written.
    pub(crate) fn links(&self, node: NodeId) -> IndexMap<NodeIndex, Link<'t>> {
        let mut links: IndexMap<NodeIndex, Link<'t>> = IndexMap::new();
        for definition in self.theory.definitions(node) {
            let others = definition.named_nodes().filter(|&named| named != node);
            for class in others.filter_map(|named| self.class(named)) {
                let Link(definitions) = links.entry(class).or_default();
                if definitions.last().is_none_or(|last| last.location() != definition.location()) {
                    definitions.push(definition);
                }
            }
        }
        links
    }

    fn add_classes(&mut self) {
        let theory = self.theory;
        let mut is_named = vec![false; theory.node_count()];
        for &node in theory.nodes() {
            for named in theory.definitions(node).flat_map(Definition::named_nodes) {
                is_named[named.index()] |= named != node;
            }
        }
        for &node in theory.nodes() {
            if is_named[node.index()] || theory.is_hidden(node) {
                let (members, borrowers, users) = (Vec::new(), Vec::new(), None);
                let class = Class { node, main_parent: None, members, total: 0, borrowers, users };
                self.class_by_node[node.index()] = Some(self.graph.add_node(class));
            }
        }
    }

    fn link_classes(&mut self) {
        for class in self.graph.node_indices() {
            for (parent, link) in self.links(self.graph[class].node) {
                self.graph.add_edge(class, parent, link);
            }
        }
    }

    /// A helper is named, but is no ancestor of `inherited` or of a class that nothing names.
    fn set_helpers_apart(&mut self, mut inherited: Vec<NodeIndex>) {
        let unnamed = self.graph.externals(petgraph::Incoming);
        inherited.extend(unnamed.filter(|&class| self.graph[class].borrowers.is_empty()));
        let inheritance = EdgeFiltered::from_fn(&self.graph, |edge| edge.weight().inherits());
        let mut search = Dfs::empty(&inheritance);
        search.stack = inherited;
        let mut is_helper = vec![true; self.graph.node_count()];
        search.iter(&inheritance).for_each(|class| is_helper[class.index()] = false);

        for helper in self.graph.node_indices().filter(|class| is_helper[class.index()]) {
            let mut users: Vec<_> =
                self.graph.neighbors_directed(helper, petgraph::Incoming).collect();
            users.sort_unstable();
            self.graph[helper].users = Some(users);
        }
        self.graph.clear_edges();
        for class in self.graph.node_indices().filter(|class| !is_helper[class.index()]) {
            let mut links = self.links(self.graph[class].node);
            links.retain(|parent, _| !is_helper[parent.index()]);
            self.graph[class].main_parent = main_parent(&links);
            for (parent, link) in links {
                self.graph.add_edge(class, parent, link);
            }
        }
    }

    /// Also cuts each cycle of main parents.
    fn order_classes(&mut self) {
        let mut climb_of = vec![None; self.graph.node_count()];
        for start in self.graph.node_indices() {
            let mut climbed = Vec::new();
            let mut next = Some(start);
            while let Some(class) = next.filter(|class| climb_of[class.index()].is_none()) {
                climb_of[class.index()] = Some(start);
                climbed.push(class);
                next = self.graph[class].main_parent;
            }
            if let (Some(met), Some(&top)) = (next, climbed.last())
                && climb_of[met.index()] == Some(start)
            {
                self.graph[top].main_parent = None;
            }
            self.top_down.extend(climbed.iter().rev());
        }
    }

    /// Gives the classes that a lexeme belongs to, or inherits some path from.
    fn add_lexemes(&mut self) -> Vec<NodeIndex> {
        let (theory, mut inherited) = (self.theory, Vec::new());
        let hides_classes = theory.nodes().iter().any(|&node| theory.is_hidden(node));
        let mut evaluator = theory.evaluator();
        for node in theory.shown_nodes() {
            let class = match self.class(node) {
                Some(_) if !hides_classes => continue,
                Some(itself) => Some(itself),
                None => {
                    let links = self.links(node);
                    let class = main_parent(&links);
                    for (&other, link) in links.iter().filter(|(other, _)| Some(**other) != class) {
                        self.graph[other].borrowers.push(self.lexemes.len());
                        inherited.extend(link.inherits().then_some(other));
                    }
                    class
                }
            };
            if let Some(class) = class {
                self.graph[class].members.push(self.lexemes.len());
            }
            self.lexemes.push(Lexeme { node, lemma: evaluator.lemma(node), class });
        }
        let has_members = |class: &NodeIndex| !self.graph[*class].members.is_empty();
        inherited.extend(self.graph.node_indices().filter(has_members));
        inherited
    }

    fn count_members(&mut self) {
        let theory = self.theory;
        for &index in self.top_down.iter().rev() {
            let class = &mut self.graph[index];
            class.members.sort_by_cached_key(|&member| {
                let Lexeme { node, lemma, .. } = &self.lexemes[member];
                oddness(theory, *node, lemma)
            });
            class.total += class.members.len();
            if let (Some(parent), total) = (class.main_parent, class.total) {
                self.graph[parent].total += total;
            }
        }
    }
}

fn main_parent(links: &IndexMap<NodeIndex, Link<'_>>) -> Option<NodeIndex> {
    let weight = |link: &Link<'_>| {
        let whole_sides = link.0.iter().filter(|definition| definition.parent().is_some()).count();
        (link.is_default(), whole_sides, link.0.len())
    };
    let main = links.iter().min_by_key(|(_, link)| Reverse(weight(link)));
    main.map(|(&class, _)| class)
}
