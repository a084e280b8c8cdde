//! A layered drawing of a directed graph, after Sugiyama, Tagawa and Toda (1981).
//!
//! Positions are measured *along* the direction of inheritance and *across* it, so that one layout
//! serves pictures that run downward and those that run to the right. Boxes stand in the even
//! layers. Edges pass through a slot in each layer on their way, so that nothing is drawn over a
//! box or a label. The slot next to the heir makes room for the label; after it, like edges to one
//! parent share their slots, and so run as one line.

mod extent;
mod order;
mod place;
mod slot;

use petgraph::algo::{greedy_feedback_arc_set, toposort};
use petgraph::graph::{DiGraph, EdgeIndex, EdgeReference, NodeIndex};
use petgraph::visit::{EdgeFiltered, EdgeRef};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::extent::Extent;
use self::slot::Slot;

/// Where everything goes. Boxes and routes are numbered as the graph's nodes and edges.
#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) size: Extent,
    pub(crate) centres: Vec<Extent>,
    pub(crate) routes: Vec<Route>,
}

#[derive(Debug)]
pub(crate) struct Route {
    /// From the parent's border to the heir's, so that the dashes of edges that merge coincide.
    pub(crate) points: Vec<Extent>,
    pub(crate) label_centre: Extent,
}

/// By layer, parent, and whether the edges have labels.
type SharedSlots = FxHashMap<(usize, usize, bool), usize>;

/// The room for curves between two layers.
const LAYER_GAP: f64 = 26.0;

/// A longer edge cuts across the layers, which keeps the work linear in the size of the graph.
const MOST_SLOTS_AN_EDGE: usize = 60;

/// Lays out a graph whose weights are the sizes of boxes and labels. Edges run from heirs to
/// parents, and never from a node to itself.
pub(crate) fn lay_out(graph: &DiGraph<Extent, Extent>) -> Layout {
    let sized = ranks(graph).into_iter().zip(graph.node_weights());
    let mut slots: Vec<Slot> =
        sized.map(|(rank, &size)| Slot { layer: 2 * rank, size, ..Slot::default() }).collect();
    let mut shared = SharedSlots::default();
    let chains: Vec<Vec<usize>> =
        graph.edge_references().map(|edge| chain(&mut slots, &mut shared, edge)).collect();
    let layers = order::order(&slots);
    let across = place::place(&mut slots, &layers);

    let bands = bands(&slots, &layers);
    let centre = |slot: &Slot| Extent { along: bands[slot.layer].centre, across: slot.across };
    let route = |chain: &Vec<usize>| Route {
        points: points(chain, &slots, &bands),
        label_centre: centre(&slots[chain[1]]),
    };
    let mut layout = Layout {
        size: Extent { along: bands.last().map_or(0.0, |band| band.centre + band.half), across },
        centres: slots[..graph.node_count()].iter().map(centre).collect(),
        routes: chains.iter().map(route).collect(),
    };
    shelve_unlinked(graph, &mut layout);
    layout
}

/// Boxes without edges would stretch the first layer, so they get rows of their own at the end.
fn shelve_unlinked(graph: &DiGraph<Extent, Extent>, layout: &mut Layout) {
    const LEAST_ROW: f64 = 700.0;
    const GAP: f64 = 14.0;
    let row_length = layout.size.across.max(LEAST_ROW);
    let mut corner = Extent { along: layout.size.along, across: 0.0 };
    if graph.edge_count() > 0 {
        corner.along += LAYER_GAP;
    }
    for node in graph.node_indices().filter(|&node| !is_linked(graph, node)) {
        let size = graph[node];
        if corner.across > 0.0 && corner.across + size.across > row_length {
            corner = Extent { along: layout.size.along + GAP, across: 0.0 };
        }
        layout.centres[node.index()] = Extent {
            along: corner.along + size.along / 2.0,
            across: corner.across + size.across / 2.0,
        };
        layout.size.along = layout.size.along.max(corner.along + size.along);
        layout.size.across = layout.size.across.max(corner.across + size.across);
        corner.across += size.across + GAP;
    }
}

/// Each node's distance from the top. Nodes may refer to each other, so some edges are ignored.
pub(crate) fn ranks<N, E>(graph: &DiGraph<N, E>) -> Vec<usize> {
    let backward: FxHashSet<EdgeIndex> = greedy_feedback_arc_set(graph).map(|e| e.id()).collect();
    let forward = EdgeFiltered::from_fn(graph, |edge| !backward.contains(&edge.id()));
    let heirs_first = toposort(&forward, None).unwrap_or_default();
    let mut ranks = vec![0_usize; graph.node_count()];
    for &node in heirs_first.iter().rev() {
        let parents = graph.edges(node).filter(|edge| !backward.contains(&edge.id()));
        ranks[node.index()] = parents.map(|e| ranks[e.target().index()] + 1).max().unwrap_or(0);
    }
    // A root moves down to its nearest heir, which shortens its edges.
    for root in graph.externals(petgraph::Outgoing) {
        let heirs = graph.neighbors_directed(root, petgraph::Incoming);
        let nearest = heirs.map(|heir| ranks[heir.index()]).min();
        ranks[root.index()] = nearest.map_or(0, |rank| rank.saturating_sub(1));
    }
    ranks
}

pub(crate) fn is_linked<N, E>(graph: &DiGraph<N, E>, node: NodeIndex) -> bool {
    graph.neighbors_undirected(node).next().is_some()
}

/// Adds the slots of an edge, and gives them from the heir to the parent.
fn chain(
    slots: &mut Vec<Slot>,
    shared: &mut SharedSlots,
    edge: EdgeReference<'_, Extent>,
) -> Vec<usize> {
    let (heir, parent, label) = (edge.source().index(), edge.target().index(), *edge.weight());
    let has_label = label != Extent::default();
    let (from, to) = (slots[heir].layer, slots[parent].layer);
    let passed = from.abs_diff(to).saturating_sub(1);
    let passed = if passed > MOST_SLOTS_AN_EDGE { 1 } else { passed.max(1) };
    let mut chain = vec![heir];
    for step in 1..=passed {
        let layer = if from > to { from - step } else { from + step };
        let mut add = |size| {
            slots.push(Slot { layer, size, ..Slot::default() });
            slots.len() - 1
        };
        chain.push(match step {
            1 => add(label),
            _ => {
                *shared.entry((layer, parent, has_label)).or_insert_with(|| add(Extent::default()))
            }
        });
    }
    chain.push(parent);
    // Edges without a label are the backbone, so they are the ones kept short and straight.
    let pull = if has_label { 1.0 } else { 4.0 };
    chain.iter().for_each(|&slot| slots[slot].is_used = true);
    for &[a, b] in chain.array_windows() {
        let (early, late) = if slots[a].layer < slots[b].layer { (a, b) } else { (b, a) };
        let is_new = slots[a].before.iter().chain(&slots[a].after).all(|link| link.0 != b);
        if is_new && slots[early].layer + 1 == slots[late].layer {
            slots[early].after.push((late, pull));
            slots[late].before.push((early, pull));
        }
    }
    chain
}

/// The stretch that a layer takes up.
struct Band {
    centre: f64,
    half: f64,
}

fn bands(slots: &[Slot], layers: &[Vec<usize>]) -> Vec<Band> {
    let mut start = 0.0;
    let band = |layer: &Vec<usize>| {
        let half = layer.iter().map(|&slot| slots[slot].size.along / 2.0).fold(0.0, f64::max);
        // Steep curves need more room to be told apart.
        let climb = |&slot: &usize| {
            let links = slots[slot].before.iter();
            links.map(move |&(other, _)| (slots[other].across - slots[slot].across).abs())
        };
        start += (layer.iter().flat_map(climb).fold(0.0, f64::max) / 12.0).min(3.0 * LAYER_GAP);
        let centre = start + half;
        start = centre + half + LAYER_GAP;
        Band { centre, half }
    };
    layers.iter().map(band).collect()
}

/// An edge runs straight within each layer, and bends only between layers.
fn points(chain: &[usize], slots: &[Slot], bands: &[Band]) -> Vec<Extent> {
    let mut points = Vec::new();
    for (i, &index) in chain.iter().enumerate() {
        let (slot, band) = (&slots[index], &bands[slots[index].layer]);
        let mut push = |toward: usize, half: f64| {
            let side = if slots[toward].layer < slot.layer { -1.0 } else { 1.0 };
            points.push(Extent { along: band.centre + side * half, across: slot.across });
        };
        let own_half = slot.size.along / 2.0;
        match (i.checked_sub(1).map(|i| chain[i]), chain.get(i + 1).copied()) {
            (None, Some(next)) => [own_half, band.half].into_iter().for_each(|h| push(next, h)),
            (Some(last), None) => [band.half, own_half].into_iter().for_each(|h| push(last, h)),
            (Some(last), Some(next)) => [last, next].into_iter().for_each(|to| push(to, band.half)),
            (None, None) => {}
        }
    }
    points.dedup();
    points.reverse();
    points
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_class_with_two_parents_stands_between_their_heirs() {
        let label = Extent { along: 15.0, across: 40.0 };
        let mut graph =
            DiGraph::from_edges([(1, 0), (2, 0), (3, 1), (4, 1), (5, 1), (6, 2), (7, 2)]);
        graph.add_edge(3.into(), 2.into(), label);
        let across: Vec<f64> = lay_out(&graph).centres.iter().map(|centre| centre.across).collect();
        assert!(across[5] < across[3] && across[3] < across[6], "{across:?}");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn boxes_and_labels_stay_apart_and_inside_even_with_cycles(
            sizes in prop::collection::vec((10.0..90.0, 10.0..90.0), 12),
            edges in prop::collection::vec((0..12_u32, 0..12_u32, 0..3_u8), 0..25),
        ) {
            let mut graph = DiGraph::new();
            for (along, across) in sizes {
                graph.add_node(Extent { along, across });
            }
            for (heir, parent, lines) in edges.into_iter().filter(|(a, b, _)| a != b) {
                let size = 15.0 * f64::from(lines);
                graph.update_edge(heir.into(), parent.into(), Extent { along: size, across: size });
            }
            let layout = lay_out(&graph);
            let labels = layout.routes.iter().map(|route| &route.label_centre);
            let sizes = graph.node_weights().chain(graph.edge_weights());
            let areas: Vec<_> = layout.centres.iter().chain(labels).zip(sizes).collect();
            for (i, (at, size)) in areas.iter().enumerate() {
                prop_assert!(at.across - size.across / 2.0 > -0.01);
                prop_assert!(at.across + size.across / 2.0 < layout.size.across + 0.01);
                for (other, its_size) in &areas[..i] {
                    prop_assert!(
                        2.0 * (at.along - other.along).abs() >= size.along + its_size.along
                            || 2.0 * (at.across - other.across).abs() >= size.across + its_size.across
                    );
                }
            }
        }
    }
}
