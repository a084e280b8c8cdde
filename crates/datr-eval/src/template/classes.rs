//! Which classes get templates, and when.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::deferred::Deferred;
use super::drafter;
use super::paradigm::Paradigm;
use super::store::{Class, Route, Templates};
use crate::NodeId;
use crate::machine::Machine;
use crate::theory::Theory;
use crate::trie::Body;

/// A class with fewer members gains nothing.
const FEWEST_MEMBERS: u32 = 2;

/// Bounds their memory. Where classes times cells are more, the smallest classes go without.
const MOST_TEMPLATES: usize = 1 << 20;

/// A class gets its templates after one query for every so many cells, so that a few queries never
/// pay for a large paradigm.
const CELLS_PER_QUERY: usize = 16;

/// The classes are sought after one query for every so many nodes, for the same reason.
const NODES_PER_QUERY: usize = 64;

impl Templates {
    /// The templates of a class, for a query that one of its members sends by `route`.
    #[inline]
    pub(super) fn paradigm<'t>(machine: &mut Machine<'t>, route: Route) -> Option<&'t Paradigm> {
        let theory = machine.vocabulary.theory;
        let (nodes, cells) = (theory.defined.len(), theory.declared_paths().len());
        let classes =
            theory.templates.classes.after(nodes / NODES_PER_QUERY, || classes(theory))?;
        let class = classes.get(&route)?;
        class.paradigm.after(cells / CELLS_PER_QUERY, || drafter::draft(machine, class))
    }
}

/// The classes and routes for which templates pay.
fn classes(theory: &Theory) -> FxHashMap<Route, Class> {
    // Members that state the same attributes, with how many they are and the one that says least.
    let mut kinds = FxHashMap::<_, (u32, NodeId)>::default();
    let mut members = FxHashMap::<Route, u32>::default();
    for &node in &theory.defined {
        let Body::Literal { ref root, class: Some(class) } = theory.bodies[node.index()] else {
            continue;
        };
        let (count, plainest) = kinds.entry((class, root.bits())).or_insert((0, node));
        *count += 1;
        *plainest = std::cmp::min_by_key(*plainest, node, |&it| theory.rules_of(it).len());
        for referral in referrals(theory, node).map(Some).chain([None]) {
            *members.entry(Route { class, referral }).or_default() += 1;
        }
    }
    // A class's commonest kind comes last, and so gives its model.
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_unstable_by_key(|&(_, (count, model))| (count, Reverse(model)));
    let models = FxHashMap::from_iter(kinds.into_iter().map(|((class, _), (_, it))| (class, it)));

    let mut routes = Vec::from_iter(members.into_iter().filter(|it| it.1 >= FEWEST_MEMBERS));
    routes.sort_unstable_by_key(|&(route, count)| (Reverse(count), route));
    routes.truncate(MOST_TEMPLATES / theory.declared_paths().len().max(1));
    let class =
        |route: Route| Class { route, model: models[&route.class], paradigm: Deferred::default() };
    routes.into_iter().map(|(route, _)| (route, class(route))).collect()
}

/// The nodes that equations of `lexeme` other than that for `<>` hand their paths to.
fn referrals(theory: &Theory, lexeme: NodeId) -> impl Iterator<Item = NodeId> {
    let rules = theory.rules_of(lexeme).iter().map(|&rule| theory.program.rule(rule));
    rules.filter(|rule| !rule.left.is_empty()).filter_map(|it| theory.program.lone_node(it.entry))
}
