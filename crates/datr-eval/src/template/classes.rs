//! Which classes get templates, and when.

use std::cmp::Reverse;
use std::sync::OnceLock;
use std::sync::atomic::Ordering;

use rustc_hash::FxHashMap;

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

impl Templates {
    /// The templates of a class, for a query that one of its members sends by `route`.
    #[inline]
    pub(super) fn paradigm<'t>(machine: &mut Machine<'t>, route: Route) -> Option<&'t Paradigm> {
        let theory = machine.vocabulary.theory;
        let class = theory.templates.classes.get_or_init(|| classes(theory)).get(&route)?;
        class.paradigm.get().or_else(|| {
            let queries = class.queries.fetch_add(1, Ordering::Relaxed);
            let is_worth_it = queries >= theory.declared_paths().len() / CELLS_PER_QUERY;
            is_worth_it.then(|| class.paradigm.get_or_init(|| drafter::draft(machine, class)))
        })
    }
}

/// The classes for which templates pay.
fn classes(theory: &Theory) -> FxHashMap<Route, Class> {
    // Members that state the same attributes, with how many they are and the one that says least.
    let mut kinds = FxHashMap::<_, (u32, NodeId)>::default();
    for &node in &theory.defined {
        if let Body::Literal { root, class: Some(class) } = &theory.bodies[node.index()] {
            let (count, plainest) = kinds.entry((*class, root.bits())).or_insert((0, node));
            *count += 1;
            *plainest = std::cmp::min_by_key(*plainest, node, |&it| theory.rules_of(it).len());
        }
    }
    let mut kinds = Vec::from_iter(kinds.into_iter().filter(|it| it.1.0 >= FEWEST_MEMBERS));
    kinds.sort_unstable_by_key(|&(_, (count, model))| (Reverse(count), model));
    let routes = kinds.into_iter().flat_map(|((class, _), (_, model))| {
        let Theory { program, .. } = theory;
        let stated = theory.rules_of(model).iter().filter(|&&rule| !program.left(rule).is_empty());
        let referrals = stated.map(|&rule| program.lone_node(program.rule(rule).entry));
        referrals.chain([None]).map(move |referral| (Route { class, referral }, model))
    });
    let mut classes = FxHashMap::default();
    for (route, model) in routes {
        if classes.len() >= MOST_TEMPLATES / theory.declared_paths().len().max(1) {
            break;
        }
        let (queries, paradigm) = (0.into(), OnceLock::new());
        classes.entry(route).or_insert(Class { route, model, queries, paradigm });
    }
    classes
}
