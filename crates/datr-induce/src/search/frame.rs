//! The top of a readable hierarchy: one class for the part of speech, and under it one for each
//! main division, such as a declension.
//!
//! Left alone, the search makes one declension an odd case of another, or a defective noun the model
//! for all nouns, because that saves a sentence. So these few classes are fixed beforehand. Each
//! gives what its commonest paradigm has, and no node may leave its division.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::hypothesis::{Hypothesis, NodeId};
use super::need::Need;
use super::problem::Problem;
use super::side::{EMPTY, SideId, UNDEFINED};
use crate::analysis::{Family, Path};

/// How many paradigms are tried as the model of a division, and how many divisions are kept.
const MODELS: usize = 64;
const MAX_DIVISIONS: usize = 8;
/// The percentage of its endings that a paradigm must share with the model of its division.
const AGREEMENT: usize = 40;

/// The fixed classes. They are the first classes of every hypothesis, the trunk first.
#[derive(Debug, Default)]
pub(crate) struct Frame {
    /// What each must give.
    pub(crate) needs: Vec<Vec<Need>>,
    /// For each paradigm, the head of its division. One too rare to found a division has none.
    heads: Vec<Option<NodeId>>,
    first: NodeId,
}

impl Frame {
    pub(super) fn new(problem: &Problem) -> Self {
        let sizes: Vec<usize> = problem.analysis.paradigms.values().map(Vec::len).collect();
        let first = sizes.len() as NodeId;
        let mut frame =
            Self { needs: vec![trunk(problem, &sizes)], heads: vec![None; sizes.len()], first };
        let divisions = divide(problem, &sizes);
        for division in divisions.iter().filter(|_| divisions.len() > 1) {
            let head = first + frame.needs.len() as NodeId;
            division.iter().for_each(|&paradigm| frame.heads[paradigm] = Some(head));
            // A head makes its forms as the trunk does, and leaves any variants to a subclass.
            let model = problem.needs[division[0]].iter().zip(&frame.needs[0]);
            let usual = |(own, usual): (&Need, &Need)| {
                if own.literal() == Some(UNDEFINED) { Need::FREE } else { *usual }
            };
            let mut needs: Vec<Need> = model.map(usual).collect();
            let endings = problem.endings.clone();
            needs[endings.clone()].copy_from_slice(&problem.needs[division[0]][endings]);
            frame.needs.push(needs);
        }
        frame
    }

    pub(crate) fn classes(&self) -> std::ops::Range<NodeId> {
        self.first..self.first + self.needs.len() as NodeId
    }

    /// What `node` must give, if it is one of the fixed classes.
    pub(crate) fn needs_of(&self, node: NodeId) -> Option<&[Need]> {
        self.needs.get(node.checked_sub(self.first)? as usize).map(Vec::as_slice)
    }

    pub(crate) fn trunk(&self) -> Option<NodeId> {
        self.classes().next()
    }

    pub(crate) fn head_of(&self, paradigm: NodeId) -> Option<NodeId> {
        self.heads.get(paradigm as usize).copied().flatten()
    }
}

/// How most lexemes make each form, so that gaps are stated as the exceptions.
fn trunk(problem: &Problem, sizes: &[usize]) -> Vec<Need> {
    let total: usize = sizes.iter().sum();
    let usual = |(index, path): (usize, &Path)| {
        let mut counts = BTreeMap::<SideId, usize>::new();
        for (needs, size) in problem.needs.iter().zip(sizes) {
            let is_form = |&side: &SideId| {
                side != UNDEFINED && path.family.is_none_or(|it| it == Family::Forms)
            };
            let side = problem.shareable(needs[index]).literal().filter(is_form);
            side.into_iter().for_each(|side| *counts.entry(side).or_default() += size);
        }
        let commonest = counts.into_iter().max_by_key(|(_, count)| *count);
        let is_usual = |(side, count): &(SideId, usize)| {
            3 * count > total && !problem.terms[*side as usize].is_plain
        };
        commonest.filter(is_usual).map_or(Need::FREE, |(side, _)| Need::new(side, 0))
    };
    problem.analysis.paths.iter().enumerate().map(usual).collect()
}

/// The paradigms of each division that is large enough to matter, its model first.
fn divide(problem: &Problem, sizes: &[usize]) -> Vec<Vec<usize>> {
    let endings = |paradigm: usize| &problem.needs[paradigm][problem.endings.clone()];
    let is_bare = |need: &Need| need.is_free() || need.literal() == Some(EMPTY);
    let mut paradigms: Vec<usize> =
        (0..sizes.len()).filter(|&it| !endings(it).iter().all(is_bare)).collect();
    paradigms.sort_by_key(|&paradigm| Reverse(sizes[paradigm].ilog2()));

    let mut divisions: Vec<Vec<usize>> = Vec::new();
    for paradigm in paradigms {
        let likeness = divisions.iter().map(|it| agreement(endings(paradigm), endings(it[0])));
        match likeness.enumerate().rev().max_by_key(|(_, percent)| *percent) {
            Some((nearest, AGREEMENT..)) => divisions[nearest].push(paradigm),
            _ if divisions.len() < MODELS => divisions.push(vec![paradigm]),
            _ => {}
        }
    }
    let total: usize = sizes.iter().sum();
    let least = (total / 16).clamp(3, 8).max(total.div_ceil(100));
    divisions.retain(|division| division.iter().map(|&it| sizes[it]).sum::<usize>() >= least);
    divisions.truncate(MAX_DIVISIONS);
    divisions
}

/// The percentage of endings that are the same, among the cells that both paradigms fill and that
/// are not bare in both. One shared ending among several is chance.
fn agreement(a: &[Need], b: &[Need]) -> usize {
    let is_telling = |(a, b): &(&Need, &Need)| {
        !a.is_free() && !b.is_free() && [a.literal(), b.literal()] != [Some(EMPTY); 2]
    };
    let compared = a.iter().zip(b).filter(is_telling);
    let same = compared.clone().filter(|(a, b)| a.equals_literally(**b)).count();
    match compared.count() {
        0 => 0,
        all if same == 1 && all > 1 => 0,
        all => 100 * same / all,
    }
}

/// Where the nodes of a hypothesis stand: in which division, and above how many lexemes.
pub(crate) struct Standings {
    heads: Vec<Option<NodeId>>,
    weights: Vec<u64>,
}

impl Standings {
    pub(crate) fn new(problem: &Problem, hypothesis: &Hypothesis) -> Self {
        let mut heads = vec![None; hypothesis.nodes.len()];
        for paradigm in 0..problem.paradigm_count() as NodeId {
            let Some(head) = problem.frame.head_of(paradigm) else { continue };
            for node in hypothesis.lineage(paradigm) {
                if heads[node as usize].replace(head).is_some() || node == head {
                    break;
                }
            }
        }
        Self { heads, weights: hypothesis.weights(problem) }
    }

    pub(crate) fn head_of(&self, node: NodeId) -> Option<NodeId> {
        self.heads[node as usize]
    }

    /// Whether `node` would stay in its division with `class` as its parent.
    pub(crate) fn may_inherit(&self, node: NodeId, class: NodeId) -> bool {
        self.heads[node as usize]
            .is_none_or(|head| head == node || self.heads[class as usize] == Some(head))
    }

    /// How many times the usual surcharges a node pays. A large class that overrides its parent
    /// shows that the parent's default is the wrong way round.
    pub(crate) fn bulk(&self, node: NodeId) -> i64 {
        1 + i64::from(self.weights[node as usize].checked_ilog2().unwrap_or(0).min(10)) * 7 / 10
    }
}
