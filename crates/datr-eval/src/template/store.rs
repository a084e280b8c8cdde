//! Where a theory keeps its templates.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::cascade::Cascade;
use super::deferred::Deferred;
use super::left_sides::LongLeftSides;
use super::paradigm::Paradigm;
use super::sound_rule::Stage;
use crate::NodeId;

/// The templates of a theory. Those of a class are made when it has been asked often enough.
#[derive(Debug, Default)]
pub(crate) struct Templates {
    pub(super) classes: Deferred<FxHashMap<Route, Class>>,
    pub(super) left_sides: OnceLock<LongLeftSides>,
    pub(super) cascades: Mutex<FxHashMap<Vec<Stage>, Arc<Cascade>>>,
}

/// The way that a cell takes from a lexeme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Route {
    pub(super) class: NodeId,
    /// The node that the lexeme hands the cell to instead, as in `<pl> == NO_PLURAL`.
    pub(super) referral: Option<NodeId>,
}

/// The members of a class that take one route.
#[derive(Debug)]
pub(super) struct Class {
    pub(super) route: Route,
    /// A typical member. What that states itself is a hole.
    pub(super) model: NodeId,
    pub(super) paradigm: Deferred<Paradigm>,
}

impl Templates {
    /// The table of these rules, which all the templates that apply them share.
    pub(super) fn cascade(&self, stages: Vec<Stage>) -> Option<Arc<Cascade>> {
        /// Bounds their memory. A grammar has about one for each part of speech.
        const MOST_CASCADES: usize = 64;
        let mut cascades = self.cascades.lock().unwrap_or_else(PoisonError::into_inner);
        (cascades.len() < MOST_CASCADES || cascades.contains_key(&stages)).then(|| {
            Arc::clone(cascades.entry(stages).or_insert_with_key(|it| Arc::new(Cascade::new(it))))
        })
    }
}
