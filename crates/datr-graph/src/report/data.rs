//! The theory as the page's script reads it.
//!
//! A lexicon repeats itself, so each cell, sentence and set of endings is written once and then
//! referred to by number. A lexeme is little more than its name and its stem.

use std::hash::Hash;

use datr_eval::{AtomPath, Definition, Evaluator, NodeId, Theory};
use datr_syntax::Path;
use indexmap::IndexSet;
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::origin::{Status, origin};
use crate::{Hierarchy, Picture};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    classes: Vec<Class<'a>>,
    lexemes: Vec<Lexeme<'a>>,
    cells: Vec<String>,
    /// Left and right sides.
    sentences: Vec<(String, String)>,
    endings: Vec<Endings>,
    /// The name in each box of the picture.
    tiles: Vec<&'a str>,
    left_out: usize,
}

#[derive(Serialize)]
struct Class<'a> {
    name: &'a str,
    parent: Option<usize>,
    /// Each with the paths inherited from it.
    parents: Vec<(usize, Vec<String>)>,
    total: usize,
    sentences: Vec<usize>,
    example: Option<Example<'a>>,
}

#[derive(Serialize)]
struct Example<'a> {
    lexeme: usize,
    /// The cell, its forms, its status, and the node and sentence that build it.
    cells: Vec<(usize, String, Status, &'a str, usize)>,
}

/// The name, the lemma if it differs, the class, the stem, the endings and the sentences.
type Lexeme<'a> = (&'a str, Option<&'a str>, Option<usize>, String, usize, Vec<usize>);

/// A cell and an ending for each form.
type Endings = Vec<(usize, String)>;

/// Numbers what it is given.
struct Numbering<T>(IndexSet<T, FxBuildHasher>);

impl<T: Hash + Eq> Numbering<T> {
    fn new() -> Self {
        Self(IndexSet::default())
    }

    fn of(&mut self, item: T) -> usize {
        self.0.insert_full(item).0
    }
}

struct Packer<'a> {
    hierarchy: &'a Hierarchy<'a>,
    evaluator: Evaluator<'a>,
    cells: Numbering<AtomPath>,
    sentences: Numbering<(String, String)>,
    endings: Numbering<Endings>,
}

pub(super) fn to_json(hierarchy: &Hierarchy<'_>, picture: &Picture) -> String {
    let theory = hierarchy.theory;
    let mut packer = Packer {
        hierarchy,
        evaluator: theory.evaluator(),
        cells: Numbering::new(),
        sentences: Numbering::new(),
        endings: Numbering::new(),
    };
    let examples = examples(hierarchy);
    let classes = hierarchy.graph.node_indices().zip(examples);
    let data = Data {
        classes: classes.map(|(class, example)| packer.class(class, example)).collect(),
        lexemes: hierarchy.lexemes.iter().map(|lexeme| packer.lexeme(lexeme)).collect(),
        cells: packer.cells.0.iter().map(|path| path_text(theory, path)).collect(),
        sentences: packer.sentences.0.into_iter().collect(),
        endings: packer.endings.0.into_iter().collect(),
        tiles: picture.graph.node_weights().map(|tile| tile.name.as_str()).collect(),
        left_out: picture.classes_left_out(),
    };
    serde_json::to_string(&data).expect("numbers, strings and lists are always valid JSON")
}

/// Each class's best member, or else the example of its largest heir.
fn examples(hierarchy: &Hierarchy<'_>) -> Vec<Option<usize>> {
    let graph = &hierarchy.graph;
    let mut examples = vec![None; graph.node_count()];
    for &class in hierarchy.top_down.iter().rev() {
        let of_heir = || {
            let heirs = graph.neighbors_directed(class, petgraph::Incoming);
            let ranked = heirs.filter_map(|heir| {
                let is_subclass = graph[heir].main_parent == Some(class);
                Some((is_subclass, graph[heir].total, examples[heir.index()]?))
            });
            ranked.max().map(|(.., example)| example)
        };
        examples[class.index()] = graph[class].members.first().copied().or_else(of_heir);
    }
    examples
}

impl<'a> Packer<'a> {
    fn class(&mut self, index: NodeIndex, example: Option<usize>) -> Class<'a> {
        let graph = &self.hierarchy.graph;
        let class = &graph[index];
        let mut parents: Vec<_> =
            graph.edges(index).map(|edge| (edge.target().index(), edge.weight().paths())).collect();
        parents.sort_by_key(|(parent, paths)| (!paths.is_empty(), *parent));
        Class {
            name: self.hierarchy.name(index),
            parent: class.main_parent.map(NodeIndex::index),
            parents,
            total: class.total,
            sentences: self.sentences_of(class.node),
            example: example.map(|lexeme| self.example(lexeme, class.node)),
        }
    }

    fn example(&mut self, lexeme: usize, class: NodeId) -> Example<'a> {
        let (theory, node) = (self.hierarchy.theory, self.hierarchy.lexemes[lexeme].node);
        let parent = theory.class_of(class).filter(|&parent| theory.is_defined(parent));
        let mut cells = Vec::new();
        for path in self.evaluator.shown_paths(node).iter() {
            let forms = self.forms(node, path);
            if !forms.is_empty()
                && let Some((status, builder)) =
                    origin(&self.evaluator.explain().steps, class, parent)
            {
                let (cell, source) =
                    (self.cells.of(path.clone()), theory.node_name(builder.node()));
                cells.push((cell, forms.join(" / "), status, source, self.sentence(builder)));
            }
        }
        Example { lexeme, cells }
    }

    fn lexeme(&mut self, lexeme: &'a crate::hierarchy::Lexeme) -> Lexeme<'a> {
        let mut forms = Vec::new();
        for path in self.evaluator.shown_paths(lexeme.node).iter() {
            for form in self.forms(lexeme.node, path) {
                forms.push((self.cells.of(path.clone()), form));
            }
        }
        let stem = forms.iter().map(|(_, form)| form.as_str()).reduce(common_start);
        let stem = stem.unwrap_or_default().to_owned();
        forms.iter_mut().for_each(|(_, form)| form.replace_range(..stem.len(), ""));
        let name = self.hierarchy.theory.node_name(lexeme.node);
        let lemma = Some(lexeme.lemma.as_str()).filter(|&lemma| lemma != name);
        let class = lexeme.class.map(NodeIndex::index);
        (name, lemma, class, stem, self.endings.of(forms), self.sentences_of(lexeme.node))
    }

    /// The variants in a cell. Neither the lemma nor an undeclared `<>` is a cell.
    fn forms(&mut self, node: NodeId, path: &AtomPath) -> Vec<String> {
        if path.is_empty() && self.hierarchy.theory.declared_paths().is_empty() {
            return Vec::new();
        }
        let forms = self.evaluator.evaluate(node, path).map(|value| value.forms());
        forms.ok().filter(|_| !self.evaluator.answer().is_lemma()).unwrap_or_default()
    }

    fn sentences_of(&mut self, node: NodeId) -> Vec<usize> {
        self.hierarchy
            .theory
            .definitions(node)
            .map(|definition| self.sentence(definition))
            .collect()
    }

    fn sentence(&mut self, definition: Definition<'_>) -> usize {
        let equation = definition.to_equation();
        let right: Vec<String> = equation.right.iter().map(ToString::to_string).collect();
        self.sentences.of((equation.left.to_string(), right.join(" ")))
    }
}

fn path_text(theory: &Theory, path: &AtomPath) -> String {
    Path::of_atoms(path.iter().map(|&atom| theory.atom_text(atom))).to_string()
}

fn common_start<'a>(a: &'a str, b: &str) -> &'a str {
    let length = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    &a[..a.floor_char_boundary(length)]
}
