//! Ordered sound rules as one finite-state transducer over bytes.
//!
//! A state is the progress of every rule. Most combinations never occur in a word, so the table
//! starts empty. Where the rules reverse the word, those that follow have a table of their own.

use std::sync::{Mutex, OnceLock};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::sound_rule::{Progress, SoundRule, Stage};

/// Bounds the table of rules that are not finite-state. Words that need more go to the machine.
pub(super) const MOST_STATES: usize = 4_096;

/// The most bytes that one transition may write. All are copied, which is quicker than counting.
pub(super) const STRIDE: usize = 13;

#[derive(Debug)]
pub(super) struct Cascade {
    pub(super) stages: Vec<Stage>,
    pub(super) states: Mutex<IndexSet<State, FxBuildHasher>>,
    pub(super) rows: Box<[OnceLock<Box<Row>>]>,
    /// The rules that read the output of these backwards.
    pub(super) next_pass: Option<Box<Self>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub(super) rules: Vec<Progress>,
    /// The first bytes of a letter that has more.
    pub(super) unfinished: Vec<u8>,
}

/// The transitions from one state; `None` where the machine must answer.
pub(super) type Row = [OnceLock<Option<Transition>>; 256];

#[derive(Clone, Copy, Debug)]
pub(super) struct Transition {
    pub(super) target: u16,
    pub(super) length: u8,
    pub(super) output: [u8; STRIDE],
}

impl Cascade {
    pub(super) fn new(stages: &[Stage]) -> Self {
        let turn = stages.iter().position(|stage| stage.rule == SoundRule::Reversal);
        let (stages, later) = stages.split_at(turn.map_or(stages.len(), |turn| turn + 1));
        let rules = stages
            .iter()
            .map(|stage| Progress { rule: stage.rule.clone(), pending: Vec::new() })
            .collect();
        Self {
            stages: stages.into(),
            states: Mutex::new(IndexSet::from_iter([State { rules, unfinished: Vec::new() }])),
            rows: std::iter::repeat_with(OnceLock::new).take(MOST_STATES).collect(),
            next_pass: turn.map(|_| Box::new(Self::new(later))),
        }
    }
}
