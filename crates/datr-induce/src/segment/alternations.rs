//! Writing several stems as one: `<root> == B ALT_a_ä ch`.
//!
//! The path asked, grade included, passes on to the node in the middle. So an alternation that
//! several lexemes share is stated once, and they need no sentence for their second stem.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::anchors::{anchors, gap_before};
use crate::analysis::{Analysis, Grade, Member, Symbol};
use crate::units::Unit;

/// What a part of the stem is in grade 0, and in the grades where it differs.
type Alternation = Vec<(Grade, Vec<Symbol>)>;

/// How many lexemes use each alternation.
type Users = IndexMap<Alternation, usize, FxBuildHasher>;

/// From this many lexemes on, a node for an alternation with what follows it is less to read.
const COMMON_TAIL: usize = 32;

/// Rewrites the stems of the members for which shared alternations save sentences.
pub(super) fn share_alternations(analysis: &mut Analysis) {
    let mut users = Users::default();
    let members = analysis.paradigms.values_mut().flatten();
    let mut merged: Vec<(&mut Member, Vec<Symbol>)> = (members.filter(|m| m.roots.len() > 1))
        .map(|member| {
            let root = merge_stems(member, &mut users);
            (member, root)
        })
        .collect();

    // Each member that withdraws makes its alternations dearer for the rest.
    loop {
        let count = merged.len();
        merged.retain(|(member, root)| {
            let share = |index: usize| {
                let (alternation, users) = users.get_index(index)?;
                Some(alternation.len() as f64 / *users as f64)
            };
            let cost: f64 = alternations_in(root).filter_map(share).sum();
            let pays = cost < (member.roots.len() - 1) as f64;
            alternations_in(root).filter(|_| !pays).for_each(|index| users[index] -= 1);
            pays
        });
        if merged.len() == count {
            break;
        }
    }

    absorb_common_tails(&mut merged, &mut users);

    let mut new_index = Vec::new();
    for (alternation, users) in users {
        new_index.push(analysis.roots.alternations.len() as u32);
        analysis.roots.alternations.extend((users > 0).then_some(alternation));
    }
    for (member, mut root) in merged {
        for symbol in &mut root {
            if let Symbol::Alternation(index) = symbol {
                *index = new_index[*index as usize];
            }
        }
        member.roots = vec![(0, root)];
    }
}

/// Makes `Rath ALT_a_ä us` into `Rath ALT_aus_äus` where very many lexemes end that way.
fn absorb_common_tails(merged: &mut [(&mut Member, Vec<Symbol>)], users: &mut Users) {
    let last_alternation = |root: &[Symbol]| root.iter().rposition(|it| it.unit().is_none());
    let mut counts = FxHashMap::<Vec<Symbol>, usize>::default();
    for (_, root) in merged.iter() {
        if let Some(at) = last_alternation(root).filter(|at| at + 1 < root.len()) {
            *counts.entry(root[at..].to_vec()).or_default() += 1;
        }
    }
    for (_, root) in merged {
        let is_common = |&at: &usize| counts.get(&root[at..]).is_some_and(|&n| n >= COMMON_TAIL);
        let Some(at) = last_alternation(root).filter(is_common) else { continue };
        let tail = root.split_off(at + 1);
        let Some(index) = alternations_in(&root[at..]).next() else { continue };
        users[index] -= 1;
        let mut longer = users.get_index(index).map(|(it, _)| it.clone()).unwrap_or_default();
        longer.iter_mut().for_each(|(_, filler)| filler.extend(&tail));
        root[at] = Symbol::Alternation(register(users, longer));
    }
}

fn register(users: &mut Users, alternation: Alternation) -> u32 {
    let entry = users.entry(alternation);
    let index = entry.index() as u32;
    *entry.or_default() += 1;
    index
}

fn alternations_in(root: &[Symbol]) -> impl Iterator<Item = usize> {
    root.iter().filter_map(|symbol| symbol.alternation())
}

/// The member's stems as one: what they share, with an alternation wherever they differ.
fn merge_stems(member: &Member, users: &mut Users) -> Vec<Symbol> {
    let stems: Vec<Vec<Unit>> = (member.roots.iter())
        .map(|(_, stem)| stem.iter().filter_map(|symbol| symbol.unit()).collect())
        .collect();
    let anchors = anchors(&stems.iter().map(Vec::as_slice).collect::<Vec<_>>());
    let base = &member.roots[0].1;
    let mut merged = Vec::new();
    for gap in 0..=anchors[0].len() {
        let fillers = member.roots.iter().zip(&anchors);
        let mut fillers =
            fillers.map(|((grade, stem), at)| (*grade, &stem[gap_before(at, gap, stem.len())]));
        let Some(usual) = fillers.next() else { break };
        let differing = fillers.filter(|(_, filler)| *filler != usual.1);
        let alternation: Alternation =
            [usual].into_iter().chain(differing).map(|(grade, it)| (grade, it.to_vec())).collect();
        if alternation.len() > 1 {
            merged.push(Symbol::Alternation(register(users, alternation)));
        } else {
            merged.extend_from_slice(usual.1);
        }
        merged.extend(anchors[0].get(gap).into_iter().flat_map(|at| &base[at.clone()]));
    }
    merged
}
