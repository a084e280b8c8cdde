//! Giving up the classes that do not pay, by what their members' entries really cost elsewhere.
//!
//! A class may hide an alternation in its affixes, as one in *-ka, -ce* does beside one in *-a, -e*.
//! Its members are then better off with two stems, if they share the node for those.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::Entry;
use super::choice::Placed;
use super::ledger::Ledger;
use super::placer::{Placer, Setting};
use crate::cost::{self, Cost};
use crate::grammar::{Grammar, NodeId, Sentence};

/// So many members are each tried in all classes. More first try where the first one went.
const FEW: usize = 6;

/// Moves the members of each class that does not pay to others, the last class first.
pub(super) fn dissolve<'a>(
    grammar: &mut Grammar<'a>,
    placed: &mut [Placed<'a>],
    setting: Setting<'_, 'a>,
) {
    let count = grammar.nodes.len();
    let (mut members, mut is_needed) = (vec![Vec::new(); count], vec![false; count]);
    for (index, Placed { entry, .. }) in placed.iter().enumerate() {
        entry.node.parent.into_iter().for_each(|class| members[class].push(index));
        entry.node.lenders().for_each(|donor| is_needed[donor] = true);
    }
    let mut ledger = Ledger::from_iter(placed.iter().map(|it| &it.entry));
    for class in NodeId::below(count).rev() {
        if !is_needed[class]
            && grammar.nodes[class].parent.is_some()
            && !grammar.is_inventory(class)
        {
            grammar.set_retired(class, true);
            let old = Vec::from_iter(members[class].iter().map(|&it| &placed[it]));
            if let Some(moved) = setting.placer(grammar).elsewhere(class, &old, &mut ledger) {
                for it in moved {
                    it.entry.node.lenders().for_each(|donor| is_needed[donor] = true);
                    it.entry
                        .node
                        .parent
                        .into_iter()
                        .for_each(|class| members[class].push(it.lexeme));
                    let lexeme = it.lexeme;
                    placed[lexeme] = it;
                }
                continue;
            }
            grammar.set_retired(class, false);
        }
        grammar.nodes[class].donors().for_each(|donor| is_needed[donor] = true);
    }
    for it in placed {
        it.rivals.retain(|it| !it.node.donors().any(|donor| grammar.is_retired(donor)));
        ledger.remove(&it.entry);
        it.choose(|it| ledger.marginal_cost(it));
        ledger.add(&it.entry);
    }
}

impl<'a> Placer<'_, 'a> {
    /// The `members` of `class` in others, if that saves. They are then counted in the `ledger`.
    fn elsewhere(
        &self,
        class: NodeId,
        members: &[&Placed<'a>],
        ledger: &mut Ledger,
    ) -> Option<Vec<Placed<'a>>> {
        let node = &self.grammar.nodes[class];
        let Some((first, others)) = members.split_first() else { return Some(Vec::new()) };
        let price = cost::NODE + node.cost();

        // Each member will have to name something more, be it only an alternation.
        if members.len() as Cost * cost::NODE >= price {
            return None;
        }
        // The others will do no better than the first, though they share all its sentences.
        let mut model = self.outside(first, node.parent);
        let loss = |it: &Entry<'a>| {
            let each = it.least_cost() - cost_of(self.exceptions(it)) - first.entry.least_cost();
            let shared =
                cost_of(self.exceptions(it)) + if others.is_empty() { 0 } else { cost::CLASS };
            let count = members.len() as Cost;
            ((it.least_cost() - first.entry.least_cost()) * count).min(each * count + shared)
        };
        model.choose(loss);
        if loss(&model.entry) >= price {
            return None;
        }
        let follow = |it: &&Placed<'a>| {
            let alike = (members.len() > FEW).then(|| self.like(it.lexeme, &model.entry));
            alike.flatten().unwrap_or_else(|| self.outside(it, node.parent))
        };
        let mut moved: Vec<_> = others.par_iter().map(follow).collect();
        moved.push(model);

        let before: Cost = members.iter().map(|it| ledger.remove(&it.entry)).sum();
        let wanted = Ledger::from_iter(moved.iter().flat_map(distinct_alternations));
        let mut after = 0;
        for it in &mut moved {
            let is_shared = |it: &Entry| wanted.count(it) + ledger.count(it) > 1;
            it.choose(|it| if is_shared(it) { it.least_cost() } else { it.cost });
            after += ledger.add(&it.entry);
        }
        let old = self.saved_by_sharing(members.iter().map(|it| &it.entry));
        if after - self.saved_by_sharing(moved.iter().map(|it| &it.entry)) < before - old + price {
            return Some(moved);
        }
        moved.iter().for_each(|it| _ = ledger.remove(&it.entry));
        members.iter().for_each(|it| _ = ledger.add(&it.entry));
        None
    }

    /// What `entries` save if those with the same parent and exceptions get a class for them.
    fn saved_by_sharing<'e>(&self, entries: impl Iterator<Item = &'e Entry<'a>>) -> Cost
    where
        'a: 'e,
    {
        let mut counts = BTreeMap::<_, Cost>::new();
        for it in entries {
            *counts.entry((it.node.parent, Vec::from_iter(self.exceptions(it)))).or_default() += 1;
        }
        let saving = |((_, exceptions), count): ((_, Vec<_>), Cost)| {
            ((count - 1) * cost_of(exceptions) - cost::CLASS - cost::LEVEL).max(0)
        };
        counts.into_iter().map(saving).sum()
    }

    fn exceptions<'e>(&self, entry: &'e Entry<'a>) -> impl Iterator<Item = &'e Sentence<'a>> {
        entry.node.sentences.iter().filter(|it| self.grammar.is_exception(it))
    }
}

/// An entry for each alternation that `placed` could have.
fn distinct_alternations<'p, 'a>(placed: &'p Placed<'a>) -> Vec<&'p Entry<'a>> {
    let mut entries = Vec::from_iter(placed.rivals.iter().chain([&placed.entry]));
    let key = |it: &&Entry| it.alternation.map(|it| it.key);
    entries.sort_by_key(key);
    entries.dedup_by_key(|it| key(it));
    entries
}

fn cost_of<'s, 'a: 's>(sentences: impl IntoIterator<Item = &'s Sentence<'a>>) -> Cost {
    sentences.into_iter().map(Sentence::cost).sum()
}
