//! Choosing the alternations that get a node, so that nodes and entries have the fewest sentences.
//!
//! Every alternation that two lexemes have starts with a node. The rarest are then given up, for as
//! long as any costs what it saves.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::sites::{self, Allomorphs};
use crate::Notation;
use crate::classes::Alternant;
use crate::stem_space::Fallbacks;

/// A root with more nodes in it than this is harder to read than its stems spelt out.
const MOST_SITES: usize = 3;

/// What an entry says of its stems.
pub(crate) struct Statement<'a> {
    pub(crate) root: Vec<Part<'a>>,
    /// The stems that are spelt out beside it.
    pub(crate) others: Allomorphs<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Part<'a> {
    Letters(&'a str),
    /// A position among the alternations.
    Alternation(usize),
}

/// One way to state a lexeme's stems.
struct Draft<'a> {
    /// The parts of its root, each with what it must be in the alternants that the root answers.
    columns: Vec<Allomorphs<'a>>,
    spelt_out: Allomorphs<'a>,
    /// For each column that changes, the alternations that would do there, the shortest first.
    suitable: Vec<Vec<usize>>,
}

/// The alternations that pay, and what the entry for each of `needs` then states.
pub(super) fn share<'a>(
    notation: Notation,
    fallbacks: &Fallbacks,
    needs: &[Allomorphs<'a>],
) -> (Vec<Allomorphs<'a>>, Vec<Statement<'a>>) {
    let mut drafts: Vec<Vec<Draft>> =
        needs.par_iter().map(|it| drafts(notation, fallbacks, it)).collect();
    let alternations = recurrent(fallbacks, &drafts);
    drafts.par_iter_mut().flatten().for_each(|it| it.find_suitable(fallbacks, &alternations));
    let is_kept = prune(&alternations, &drafts);

    let kept = Vec::from_iter((0..alternations.len()).filter(|&it| is_kept[it]));
    let statement = |drafts: &Vec<Draft<'a>>| {
        let draft = best(drafts, &is_kept);
        let first_kept = |it: &Vec<usize>| it.iter().find_map(|it| kept.binary_search(it).ok());
        let mut chosen = draft.suitable.iter().filter_map(first_kept).map(Part::Alternation);
        let part = |column: &Allomorphs<'a>| match changes(column) {
            true => chosen.next(),
            false => Some(Part::Letters(column[0].1)),
        };
        let root = draft.columns.iter().filter_map(part).collect();
        Statement { root, others: draft.spelt_out.clone() }
    };
    let statements = drafts.iter().map(statement).collect();
    (kept.into_iter().map(|it| alternations[it].clone()).collect(), statements)
}

/// First the draft without nodes. The others leave to the root all alternants, or all but one and
/// those that fall back on it.
fn drafts<'a>(notation: Notation, fallbacks: &Fallbacks, needs: &Allomorphs<'a>) -> Vec<Draft<'a>> {
    let stated = fallbacks.stated(needs);
    let draft = |columns, spelt_out| Draft { columns, spelt_out, suitable: Vec::new() };
    let mut drafts = vec![draft(vec![stated[..1].into()], stated[1..].into())];
    for apart in [None].into_iter().chain(stated[1..].iter().map(|it| Some(it.0))) {
        let is_apart = |it: &(Alternant, &str)| fallbacks.lineage(it.0).any(|it| Some(it) == apart);
        let spelt_out: Allomorphs = stated.iter().copied().filter(is_apart).collect();
        let rest: Allomorphs = needs.iter().copied().filter(|it| !is_apart(it)).collect();
        if changes(&rest) {
            let (coarse, fine) = (sites::coarse(notation, &rest), sites::fine(notation, &rest));
            let sites = fine.iter().filter(|it| changes(it)).count();
            drafts.push(draft(coarse, spelt_out.clone()));
            drafts.extend((2..=MOST_SITES).contains(&sites).then(|| draft(fine, spelt_out)));
        }
    }
    drafts
}

fn changes(column: &Allomorphs) -> bool {
    column.iter().any(|it| it.1 != column[0].1)
}

/// The alternations that several lexemes have, sorted.
fn recurrent<'a>(fallbacks: &Fallbacks, drafts: &[Vec<Draft<'a>>]) -> Vec<Allomorphs<'a>> {
    let mut holders = BTreeMap::<Allomorphs, (usize, bool)>::new();
    for (lexeme, drafts) in drafts.iter().enumerate() {
        for site in drafts.iter().flat_map(|it| &it.columns).filter(|it| changes(it)) {
            let (first, recurs) = holders.entry(fallbacks.stated(site)).or_insert((lexeme, false));
            *recurs |= *first != lexeme;
        }
    }
    holders.into_iter().filter(|(_, (_, recurs))| *recurs).map(|it| it.0).collect()
}

impl<'a> Draft<'a> {
    fn find_suitable(&mut self, fallbacks: &Fallbacks, alternations: &[Allomorphs<'a>]) {
        let suitable = |site: &Allomorphs<'a>| {
            let first = alternations.partition_point(|it| it[0] < site[0]);
            let same_root =
                (first..alternations.len()).take_while(|&it| alternations[it][0] == site[0]);
            let gives = |&index: &usize| {
                site.iter().all(|it| fallbacks.value(&alternations[index], it.0) == Some(it.1))
            };
            let mut suitable = Vec::from_iter(same_root.filter(gives));
            suitable.sort_by_key(|&it| alternations[it].len());
            suitable
        };
        self.suitable = self.columns.iter().filter(|it| changes(it)).map(suitable).collect();
    }
}

/// The shortest of the drafts that need no other nodes than those kept.
fn best<'d, 'a>(drafts: &'d [Draft<'a>], is_kept: &[bool]) -> &'d Draft<'a> {
    let is_possible =
        |it: &&Draft| it.suitable.iter().all(|nodes| nodes.iter().any(|&node| is_kept[node]));
    let possible = drafts.iter().filter(is_possible);
    possible.min_by_key(|it| (it.spelt_out.len(), it.suitable.len())).unwrap_or(&drafts[0])
}

/// For each alternation, whether it keeps its node.
fn prune(alternations: &[Allomorphs], drafts: &[Vec<Draft>]) -> Vec<bool> {
    let mut users = vec![Vec::new(); alternations.len()];
    for (lexeme, drafts) in drafts.iter().enumerate() {
        for &alternation in drafts.iter().flat_map(|it| &it.suitable).flatten() {
            let users = &mut users[alternation];
            users.extend((users.last() != Some(&lexeme)).then_some(lexeme));
        }
    }
    let mut open = Vec::from_iter(0..alternations.len());
    // Of two with the same users, the one that says less is the first to go.
    open.sort_by_key(|&it| (users[it].len(), alternations[it].len()));
    let mut is_kept = vec![true; alternations.len()];
    let mut lengths = Vec::from_iter(drafts.iter().map(|it| best(it, &is_kept).spelt_out.len()));
    loop {
        let count = open.len();
        open.retain(|&alternation| {
            is_kept[alternation] = false;
            let without = |&it: &usize| (it, best(&drafts[it], &is_kept).spelt_out.len());
            let longer = users[alternation].iter().map(without).filter(|it| it.1 > lengths[it.0]);
            let longer = Vec::from_iter(longer);
            let saved: usize = longer.iter().map(|it| it.1 - lengths[it.0]).sum();
            is_kept[alternation] = longer.len() > 1 && saved > alternations[alternation].len();
            if !is_kept[alternation] {
                longer.into_iter().for_each(|(lexeme, length)| lengths[lexeme] = length);
            }
            is_kept[alternation]
        });
        if open.len() == count {
            return is_kept;
        }
    }
}
