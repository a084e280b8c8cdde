//! The theory as the viewer reads it; `viewer/data.ts` in `datr-web` has the same types.
//!
//! A lexicon repeats itself, so each cell, equation, origin and set of endings is written once and
//! then referred to by number. A lexeme is little more than its name and its stem.

use std::hash::Hash;

use compact_str::CompactString;
use datr_eval::{AtomPath, Faults, NodeId};
use indexmap::IndexSet;
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use rustc_hash::FxBuildHasher;
use serde::{Serialize, Serializer};

use super::grids::{Grid, grids};
use super::paradigm::{Origin, Paradigm, Tracer};
use crate::{Hierarchy, Picture, hierarchy};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    classes: Vec<Class<'a>>,
    lexemes: Vec<Lexeme<'a>>,
    /// The tags of each cell.
    cells: Vec<Vec<&'a str>>,
    layouts: Vec<Layout>,
    /// Left and right sides.
    equations: Numbering<(String, String)>,
    /// For each cell of a layout, the ending of each variant.
    endings: Numbering<Vec<Vec<String>>>,
    origins: Numbering<Origin>,
    /// For each cell of a layout, its origin.
    derivations: Numbering<Vec<usize>>,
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
    equations: Vec<usize>,
    borrowers: &'a [usize],
    /// For a helper, the classes that use it.
    users: Option<Vec<usize>>,
    example: Option<usize>,
}

/// The name, the lemma if it differs, the class, the equations and what they write, the stem, the
/// numbers of the layout, the endings and the derivations, and whether it is irregular.
type Lexeme<'a> = (
    &'a str,
    Option<&'a str>,
    Option<usize>,
    Vec<usize>,
    Vec<CompactString>,
    String,
    [usize; 3],
    bool,
);

#[derive(Serialize)]
struct Layout {
    cells: Vec<usize>,
    grids: Vec<Grid>,
}

/// Numbers what it is given, and is written as a list.
struct Numbering<T>(IndexSet<T, FxBuildHasher>);

impl<T: Hash + Eq> Numbering<T> {
    fn of(&mut self, item: T) -> usize {
        self.0.insert_full(item).0
    }
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self(IndexSet::default())
    }
}

impl<T: Serialize> Serialize for Numbering<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.0)
    }
}

#[derive(Default)]
struct Packer {
    layouts: Numbering<Vec<AtomPath>>,
    equations: Numbering<(String, String)>,
    endings: Numbering<Vec<Vec<String>>>,
    origins: Numbering<Origin>,
    derivations: Numbering<Vec<usize>>,
}

pub(super) fn to_json(hierarchy: &Hierarchy<'_>, picture: &Picture) -> String {
    let (theory, tracer, mut faults) =
        (hierarchy.theory, Tracer::new(hierarchy), Faults::default());
    let batches = theory.survey(&hierarchy.lexemes, &mut faults, |evaluator, lexemes| {
        lexemes.iter().map(|lexeme| tracer.paradigm(evaluator, lexeme.node)).collect::<Vec<_>>()
    });
    // Queries that run away end the survey, and leave the later lexemes without forms.
    let paradigms = batches.flatten().chain(std::iter::repeat_with(Paradigm::default));
    let (mut packer, mut cells) = (Packer::default(), Numbering::default());
    let lexemes = hierarchy.lexemes.iter().zip(paradigms);
    let lexemes = lexemes.map(|(lexeme, it)| packer.lexeme(hierarchy, lexeme, it)).collect();
    let classes = hierarchy.graph.node_indices().zip(choose_examples(hierarchy));
    let classes = classes.map(|(class, example)| packer.class(hierarchy, class, example)).collect();

    let Packer { layouts, equations, endings, origins, derivations } = packer;
    let layouts = layouts.0.iter().map(|paths| Layout {
        cells: paths.iter().map(|path| cells.of(path)).collect(),
        grids: grids(theory, paths),
    });
    let tags = |path: &AtomPath| path.iter().map(|&atom| theory.atom_text(atom)).collect();
    let data = Data {
        layouts: layouts.collect(),
        cells: cells.0.into_iter().map(tags).collect(),
        tiles: picture.graph.node_weights().map(|tile| tile.name.as_str()).collect(),
        left_out: picture.classes_left_out(),
        classes,
        lexemes,
        equations,
        endings,
        origins,
        derivations,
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
    for helper in graph.node_indices() {
        let mut users = graph[helper].users.iter().flatten();
        let of_user = users.find_map(|user| examples[user.index()]);
        examples[helper.index()] = of_user.or(examples[helper.index()]);
    }
    examples
}

impl Packer {
    fn class<'a>(
        &mut self,
        hierarchy: &'a Hierarchy<'_>,
        index: NodeIndex,
        example: Option<usize>,
    ) -> Class<'a> {
        let class = &hierarchy.graph[index];
        let edges = hierarchy.graph.edges(index);
        let mut parents: Vec<_> =
            edges.map(|edge| (edge.target().index(), edge.weight().paths())).collect();
        parents.sort_by_key(|(parent, paths)| (!paths.is_empty(), *parent));
        Class {
            name: hierarchy.name(index),
            parent: class.main_parent.map(NodeIndex::index),
            parents,
            total: class.total,
            equations: self.equations_of(hierarchy, class.node),
            borrowers: &class.borrowers,
            users: class.users.as_ref().map(|users| users.iter().map(|it| it.index()).collect()),
            example,
        }
    }

    fn lexeme<'a>(
        &mut self,
        hierarchy: &'a Hierarchy<'_>,
        lexeme: &'a hierarchy::Lexeme,
        Paradigm { cells, stem, endings, origins, own_texts, is_irregular }: Paradigm,
    ) -> Lexeme<'a> {
        let name = hierarchy.theory.node_name(lexeme.node);
        let origins = origins.into_iter().map(|origin| self.origins.of(origin)).collect();
        (
            name,
            Some(lexeme.lemma.as_str()).filter(|&lemma| lemma != name),
            lexeme.class.map(NodeIndex::index),
            self.equations_of(hierarchy, lexeme.node),
            own_texts.into_iter().collect(),
            stem,
            [self.layouts.of(cells), self.endings.of(endings), self.derivations.of(origins)],
            is_irregular,
        )
    }

    fn equations_of(&mut self, hierarchy: &Hierarchy<'_>, node: NodeId) -> Vec<usize> {
        let equations = hierarchy.theory.definitions(node).map(|definition| {
            let equation = definition.to_equation();
            let right: Vec<String> = equation.right.iter().map(ToString::to_string).collect();
            self.equations.of((equation.left.to_string(), right.join(" ")))
        });
        equations.collect()
    }
}
