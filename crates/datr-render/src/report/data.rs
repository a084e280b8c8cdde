//! The theory as the page's script reads it.
//!
//! A lexicon repeats itself, so each cell, sentence and set of endings is written once and then
//! referred to by number. A lexeme is little more than its name and its stem.

use std::collections::BTreeMap;
use std::hash::Hash;

use datr_eval::{AtomPath, Definition, Evaluator, NodeId, Theory};
use datr_syntax::Path;
use indexmap::IndexSet;
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::origin::{Status, atoms_named, is_exception, lookups, origin};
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
    borrowers: &'a [usize],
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

/// For each form, its cell, its ending, and whether the lexeme makes an exception there.
type Endings = Vec<(usize, String, bool)>;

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
    let examples = packer.examples();
    let classes = hierarchy.graph.node_indices().zip(examples);
    let data = Data {
        classes: classes.map(|(class, example)| packer.class(class, example)).collect(),
        lexemes: hierarchy.lexemes.iter().map(|lexeme| packer.lexeme(lexeme)).collect(),
        cells: packer
            .cells
            .0
            .iter()
            .map(|path| Path::of_atoms(atoms(theory, path)).to_string())
            .collect(),
        sentences: packer.sentences.0.into_iter().collect(),
        endings: packer.endings.0.into_iter().collect(),
        tiles: picture.graph.node_weights().map(|tile| tile.name.as_str()).collect(),
        left_out: picture.classes_left_out(),
    };
    serde_json::to_string(&data).expect("numbers, strings and lists are always valid JSON")
}

/// Each class's best member, or else the example of its largest heir, or else a borrower.
fn choose_examples(hierarchy: &Hierarchy<'_>) -> Vec<Option<usize>> {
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
        let [member, borrower] =
            [&graph[class].members, &graph[class].borrowers].map(|list| list.first().copied());
        examples[class.index()] = member.or_else(of_heir).or(borrower);
    }
    examples
}

impl<'a> Packer<'a> {
    fn class(&mut self, index: NodeIndex, example: Option<Example<'a>>) -> Class<'a> {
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
            borrowers: &class.borrowers,
            example,
        }
    }

    /// Each class's example. A lexeme is traced once, however many ancestors it stands for.
    fn examples(&mut self) -> Vec<Option<Example<'a>>> {
        let Hierarchy { theory, graph, lexemes, .. } = self.hierarchy;
        let chosen = choose_examples(self.hierarchy);
        let mut classes_of: BTreeMap<usize, Vec<NodeIndex>> = BTreeMap::new();
        for (class, lexeme) in graph.node_indices().zip(&chosen) {
            lexeme.inspect(|&lexeme| classes_of.entry(lexeme).or_default().push(class));
        }
        let mut cells = vec![Vec::new(); graph.node_count()];
        for (lexeme, classes) in classes_of {
            let node = lexemes[lexeme].node;
            for path in self.evaluator.shown_paths(node).iter() {
                let forms = self.forms(node, path);
                if forms.is_empty() {
                    continue;
                }
                let (cell, derivation) = (atoms(theory, path), self.evaluator.explain());
                let lookups = lookups(&derivation.steps, &cell);
                for &index in &classes {
                    let class = graph[index].node;
                    let parent = theory.class_of(class).filter(|&node| theory.is_defined(node));
                    let Some((status, sentence)) = origin(&lookups, &cell, class, parent) else {
                        continue;
                    };
                    let (cell, source) =
                        (self.cells.of(path.clone()), theory.node_name(sentence.node()));
                    cells[index.index()].push((
                        cell,
                        forms.join(" / "),
                        status,
                        source,
                        self.sentence(sentence),
                    ));
                }
            }
        }
        let example =
            |(lexeme, cells): (Option<usize>, _)| Some(Example { lexeme: lexeme?, cells });
        chosen.into_iter().zip(cells).map(example).collect()
    }

    fn lexeme(&mut self, lexeme: &'a crate::hierarchy::Lexeme) -> Lexeme<'a> {
        let mut forms = Vec::new();
        for path in self.evaluator.shown_paths(lexeme.node).iter() {
            let variants = self.forms(lexeme.node, path);
            let is_exception = !variants.is_empty() && self.is_exception(lexeme.node, path);
            for form in variants {
                forms.push((self.cells.of(path.clone()), form, is_exception));
            }
        }
        let stem = forms.iter().map(|(_, form, _)| form.as_str()).reduce(common_start);
        let stem = stem.unwrap_or_default().to_owned();
        forms.iter_mut().for_each(|(_, form, _)| form.replace_range(..stem.len(), ""));
        let name = self.hierarchy.theory.node_name(lexeme.node);
        let lemma = Some(lexeme.lemma.as_str()).filter(|&lemma| lemma != name);
        let class = lexeme.class.map(NodeIndex::index);
        (name, lemma, class, stem, self.endings.of(forms), self.sentences_of(lexeme.node))
    }

    /// Speaks of the cell last evaluated. Tracing it is slow, and seldom needed.
    fn is_exception(&mut self, lexeme: NodeId, path: &AtomPath) -> bool {
        let theory = self.hierarchy.theory;
        let cell = atoms(theory, path);
        theory.definitions(lexeme).any(|own| atoms_named(own, &cell) > 0)
            && is_exception(&self.evaluator.explain().steps, &cell, lexeme)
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

fn atoms<'t>(theory: &'t Theory, path: &AtomPath) -> Vec<&'t str> {
    path.iter().map(|&atom| theory.atom_text(atom)).collect()
}

fn common_start<'a>(a: &'a str, b: &str) -> &'a str {
    let length = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    &a[..a.floor_char_boundary(length)]
}
