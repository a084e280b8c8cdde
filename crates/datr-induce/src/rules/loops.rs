//! Keeping defaults from running in circles on paths that the facts leave open.
//!
//! `<> == "<root>"` is right for every node that states a root. For one that does not, it would
//! ask for `<root>` for ever, so that node is told that the path has no value.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use crate::analysis::{PathId, Symbol};
use crate::search::dia::{Dia, Donor, Standing};
use crate::search::hypothesis::{Hypothesis, NodeId};
use crate::search::need::{Need, Offer};
use crate::search::problem::Problem;
use crate::search::side::{Item, UNDEFINED};

pub(crate) fn break_loops(problem: &Problem, hypothesis: &mut Hypothesis) {
    let offers = hypothesis.offers(problem, &hypothesis.top_down(problem));
    let mut dia = Dia::new(problem);
    for (node, needs) in hypothesis.nodes.iter_mut().zip(&problem.needs) {
        let mut needs = needs.clone();
        while needs.iter().any(|need| need.is_free()) {
            let looping = looping_paths(problem, &needs, &node.offers(problem, &offers));
            if looping.is_empty() {
                break;
            }
            looping.into_iter().for_each(|path| needs[path] = Need::new(UNDEFINED, 0));
            let donor = |id: NodeId| Donor::new(id, &offers[id as usize], Standing::Stranger);
            *node = dia.reduce(&needs, &node.donors().into_iter().map(donor).collect::<Vec<_>>());
        }
    }
}

/// One path of each cycle of references among the paths left open.
fn looping_paths(problem: &Problem, needs: &[Need], offers: &[Offer]) -> Vec<usize> {
    let mut edges = Vec::new();
    for path in (0..needs.len()).filter(|&path| needs[path].is_free()) {
        let Some(side) = problem.sides.get_index(offers[path].side as usize) else { continue };
        let targets = side.references().filter_map(|item| match item {
            Item::Symbol(Symbol::Path(target)) => Some(target),
            Item::Symbol(_) => None,
            Item::Parallel(branch) => problem.trie.transpose(path as PathId, side.anchor, branch),
        });
        edges.extend(targets.map(|target| (path as PathId, target)));
    }
    let graph = DiGraph::<(), ()>::from_edges(edges);
    let cycles = kosaraju_scc(&graph)
        .into_iter()
        .filter(|it| it.len() > 1 || graph.contains_edge(it[0], it[0]));
    cycles.map(|cycle| cycle[0].index()).collect()
}
