//! Choosing what a class says for the sake of its heirs.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use smallvec::{SmallVec, smallvec};

use super::hierarchy::Plan;
use super::requirements::OF_A_CLASS;
use super::{Grammar, Node, PathId, Requirement, Right, Sentence};
use crate::classes::Alternant;
use crate::cost::{self, Cost};
use crate::slots::{Position, Template};

impl<'a> Grammar<'a> {
    /// Has each plan with heirs take, of the right sides that it may, those that serve most of them.
    /// The top class also takes every condition.
    pub(super) fn choose_defaults(
        &self,
        plans: &mut [Plan<'a>],
        template: &Template,
        has_top: bool,
        needs_majority: bool,
    ) {
        let all = plans.iter().flat_map(|plan| &plan.requirements);
        let conditional: BTreeSet<PathId> = all
            .filter(|it| it.rights[..] == [Right::Conditional(it.path)])
            .map(|it| it.path)
            .collect();
        for index in (0..plans.len()).rev() {
            let (upper, lower) = plans.split_at_mut(index + 1);
            let heirs: Vec<&Plan> =
                lower.iter().filter(|plan| plan.parent == Some(index)).collect();
            let is_top = has_top && index == 0;
            let mut votes: Vec<(&Requirement, &Right, usize)> = Vec::new();
            for (heir, requirement) in heirs
                .iter()
                .enumerate()
                .flat_map(|(heir, plan)| plan.requirements.iter().map(move |it| (heir, it)))
            {
                // The top class has the template for these, and must keep it for any heir to have it.
                let (tier, cell) = self.paths.place(requirement.path);
                if !(is_top && tier.is_none() && template.cells.binary_search(&cell).is_ok()) {
                    votes.extend(requirement.rights.iter().map(|right| (requirement, right, heir)));
                }
            }
            votes.sort_by_key(|(requirement, right, _)| (requirement.path, *right));
            let mut own = std::mem::take(&mut upper[index].requirements).into_iter().peekable();
            let mut merged = Vec::new();
            for votes in votes.chunk_by(|a, b| a.0.path == b.0.path) {
                let first = votes[0].0;
                merged.extend(std::iter::from_fn(|| own.next_if(|it| it.path < first.path)));
                let own = own.next_if(|it| it.path == first.path);
                let allowed = votes
                    .chunk_by(|a, b| a.1 == b.1)
                    .filter(|it| own.as_ref().is_none_or(|own| own.rights.contains(it[0].1)));
                // On a tie the largest heir decides, so that the defaults hang together.
                let rank = |votes: &[(_, _, usize)]| (votes.len(), Reverse(votes[0].2));
                let best = allowed.clone().map(rank).max().unwrap_or_default();
                let most = best.0;
                let rights: SmallVec<_> =
                    allowed.filter(|it| rank(it) == best).map(|it| it[0].1.clone()).collect();
                let voters = votes.iter().map(|it| it.2).collect::<BTreeSet<_>>().len();
                let is_inflected = |it: &Right| !matches!(it, Right::Forms(pattern) if pattern.iter().all(|it| it.alternant.is_none()));
                let is_default = match self.design.prefers_nodes && rights.iter().any(is_inflected)
                {
                    true => most == heirs.len(),
                    false => 2 * most > voters || most > 1 && !(is_top && needs_majority),
                };
                merged.extend(match own {
                    Some(own) if most > 0 => Some(Requirement { rights, ..own }),
                    Some(own) => Some(own),
                    // The only heir of a class with no members might as well be that class.
                    None if is_top && heirs.len() == 1 => Some(first.clone()),
                    None if is_default => Some(Requirement {
                        rights,
                        penalty: (2 * most as Cost - 1) * cost::SENTENCE * 2 / 3,
                        ..first.clone()
                    }),
                    None => None,
                });
            }
            merged.extend(own);
            if is_top {
                let condition = |&path: &PathId| Requirement {
                    path,
                    depth: self.paths.key(path).len(),
                    rights: smallvec![Right::Conditional(path)],
                    penalty: OF_A_CLASS,
                };
                merged.retain(|it| !conditional.contains(&it.path));
                merged.extend(conditional.iter().map(condition));
                merged.sort_by_key(|it| it.path);
            }
            upper[index].requirements = merged;
        }
    }

    /// Where nothing else is said, an affix is empty and the stem is the root.
    pub(super) fn add_slot_defaults(&self, top: &mut Node<'a>, template: &Template) {
        for (slot, details) in template.slots.iter().enumerate() {
            let left = [self.paths.slot_atom(slot)];
            let stated = top.sentences.iter().filter(|it| it.left.starts_with(&left));
            let mut covered: Vec<_> = stated.map(|it| self.paths.under(&it.left)).collect();
            covered.dedup_by(|inner, outer| outer.contains(inner.start));
            if covered.iter().map(|it| it.len()).sum::<usize>() < self.paths.under(&left).len() {
                let right = if details.position == Position::Stem {
                    Right::Stem(Alternant::ROOT)
                } else {
                    Right::Text("")
                };
                let others = top.sentences.clone();
                let is_outermost = |it: &Sentence| {
                    !others.iter().any(|other| {
                        other.left.len() < it.left.len() && it.left.starts_with(&other.left)
                    })
                };
                top.sentences.retain(|it| {
                    !(it.left.starts_with(&left) && it.right == right && is_outermost(it))
                });
                top.sentences.push(Sentence::new(&left, right));
            }
        }
        top.sentences.sort_unstable();
    }
}
