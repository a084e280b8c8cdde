//! The paths that a node shows when the theory does not say: the left sides it has or inherits.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::atom::distinct;
use crate::code::{Call, CallPath, Op, RuleId, fixed_path};
use crate::{Atom, AtomPath, NodeId, Theory};

/// A left side whose variables stand for more paths than this is not shown by default.
const MOST_PATHS_PER_LEFT_SIDE: usize = 1_000;

/// Longer lists are not kept, since down a deep hierarchy they would take quadratic memory.
const LONGEST_KEPT: usize = 256;

/// Keeps the left sides of the classes met, which all their members share.
#[derive(Debug, Default)]
pub(crate) struct LeftSides(FxHashMap<NodeId, Vec<AtomPath>>);

impl LeftSides {
    pub(crate) fn of(&mut self, theory: &Theory, node: NodeId) -> Vec<AtomPath> {
        let class = |node: &NodeId| theory.bodies[node.index()].class();
        let lineage = std::iter::successors(Some(node), class);
        let mut unknown: Vec<_> = lineage.take_while(|node| !self.0.contains_key(node)).collect();
        let nearest_known = unknown.last().map_or(Some(node), class);
        let mut inherited = nearest_known.map(|known| self.0[&known].clone()).unwrap_or_default();
        while inherited.len() <= LONGEST_KEPT
            && let Some(ancestor) = unknown.pop_if(|&mut ancestor| ancestor != node)
        {
            inherited =
                distinct(theory.left_sides_beside_class(ancestor).into_iter().chain(inherited));
            self.0.insert(ancestor, inherited.clone());
        }
        let nearer = unknown.into_iter().flat_map(|node| theory.left_sides_beside_class(node));
        distinct(nearer.chain(inherited))
    }
}

impl Theory {
    /// The left sides that `node` has, then those that it inherits, nearest first.
    pub fn left_sides(&self, node: NodeId) -> Vec<AtomPath> {
        LeftSides::default().of(self, node)
    }

    /// Those of them that do not come through the node's class, perhaps with repeats.
    fn left_sides_beside_class(&self, node: NodeId) -> Vec<AtomPath> {
        let has_class = self.bodies[node.index()].class().is_some();
        let is_class_rule = |rule| has_class && self.program.left(rule).is_empty();
        let mut is_start = true;
        let mut found = Vec::new();
        let mut followed = FxHashSet::default();
        // A node whose paths that start with the second are asked for those that start with the third.
        let mut pending =
            std::collections::VecDeque::from([(node, AtomPath::new(), AtomPath::new())]);
        while let Some((node, there, here)) = pending.pop_front() {
            for &rule in self.rules_of(node) {
                let paths =
                    self.variables.expand(self.program.left(rule), MOST_PATHS_PER_LEFT_SIDE);
                for left in paths.into_iter().flatten() {
                    let (own, extension): (AtomPath, _) =
                        if let Some(rest) = left.strip_prefix(&*there) {
                            let own: AtomPath = here.iter().chain(rest).copied().collect();
                            found.push(own.clone());
                            (own, &[][..])
                        } else if let Some(extension) = there.strip_prefix(&*left) {
                            (here.clone(), extension)
                        } else {
                            continue;
                        };
                    if let Some((parent, mut path)) = self.inherited(rule, &left)
                        && !(is_start && is_class_rule(rule))
                        && followed.insert((rule, left.clone(), extension.first().copied()))
                    {
                        path.extend_from_slice(extension);
                        pending.push_back((parent, path, own));
                    }
                }
            }
            is_start = false;
        }
        found
    }

    /// The node and path that a rule hands its left side to, if it does only that.
    fn inherited(&self, rule: RuleId, left: &[Atom]) -> Option<(NodeId, AtomPath)> {
        let (&Op::Call(Call { node, path, cut: false, .. }), atoms) =
            self.program.right(rule).split_last()?
        else {
            return None;
        };
        let path = match path {
            CallPath::Unchanged if atoms.is_empty() => left.into(),
            CallPath::Counted(count) if atoms.len() == usize::from(count) => {
                fixed_path(atoms, left)?
            }
            CallPath::Unchanged | CallPath::Counted(_) | CallPath::Opened => return None,
        };
        Some((node?, path))
    }
}
