//! Inflection classes as flat tables, before any of them inherits from another.
//!
//! An unknown cell has no vote and costs nothing, so gaps make no classes. The main classes are
//! made of the paradigms that several lexemes share, so one odd word or corrupt row moves none.

mod affinity;
mod analysis;
mod class;
mod conditioning;
mod conditions;
mod departures;
mod grouping;
mod paradigms;
mod pattern;
mod regrouping;
mod splitting;
mod twins;
mod vote;

use std::sync::{Arc, OnceLock};

pub(crate) use self::affinity::{MOST_COMPARED, likeliest, likeliest_of};
pub(crate) use self::analysis::Analysis;
pub(crate) use self::class::{Class, Exponent};
pub(crate) use self::conditioning::propose as propose_conditions;
pub(crate) use self::conditions::{Condition, Conditions, Outcome, attributes};
use self::grouping::Grouping;
pub(crate) use self::grouping::Threshold;
pub(crate) use self::paradigms::{Paradigm, paradigms};
pub(crate) use self::pattern::{Affixes, Alternant, MOST_ALTERNANTS, Pattern, Stems};
pub(crate) use self::regrouping::{Cuts, Reading};
use crate::corpus::Corpus;
use crate::cost::Cost;
use crate::stem_space::StemSpace;

/// How many classes the hierarchy is designed for. The rest are placed in it afterwards.
const MOST_MAIN_CLASSES: usize = 20;

/// A class with this many members is a main one, if there are several such.
const LARGE: usize = 4;

pub(crate) struct Classes<'a> {
    /// The largest first, and otherwise by content.
    pub(crate) all: Vec<Class<'a>>,
    /// How many of the first shape the grammar.
    pub(crate) main: usize,
    pub(crate) conditions: Conditions<'a>,
    threshold: Threshold,
    pub(crate) paradigms: Arc<[Paradigm<'a>]>,
    /// The class of each paradigm, once they all have one.
    pub(crate) of_paradigm: Vec<usize>,
    /// About what the other classes and the lexemes will cost.
    pub(crate) cost_of_rest: Cost,
    pub(crate) stem_space: StemSpace,
    completed: OnceLock<Arc<Self>>,
}

impl<'a> Classes<'a> {
    /// The classes of the common ones among `paradigms`, which differ in what `conditions` ask.
    pub(crate) fn common(
        (corpus, paradigms): (&Corpus<'a>, Arc<[Paradigm<'a>]>),
        (conditions, threshold): (Conditions<'a>, Threshold),
        seeks_conditions: bool,
    ) -> Self {
        let common =
            paradigms::common(corpus, &paradigms, &attributes(&conditions), seeks_conditions);
        let is_complete = common.is_none();
        let models = common.unwrap_or_else(|| paradigms::all(corpus, &paradigms));
        let grouping = Grouping::run((corpus, &models), (&conditions, threshold), Vec::new(), 0);
        let main = main_count(&grouping.classes);
        let cost_of_rest = grouping.cost_beyond(main);
        let of_paradigm =
            grouping.places.iter().map(|place| place.class).filter(|_| is_complete).collect();
        let all = grouping.classes;
        Self {
            all,
            main,
            conditions,
            threshold,
            paradigms,
            of_paradigm,
            cost_of_rest,
            stem_space: StemSpace::default(),
            completed: OnceLock::new(),
        }
    }

    /// The classes of all the paradigms. The main ones stay as they are.
    pub(crate) fn complete(self: &Arc<Self>, corpus: &Corpus<'a>) -> Arc<Self> {
        if self.of_paradigm.len() == self.paradigms.len() {
            return self.clone();
        }
        if let Some(completed) = self.completed.get() {
            return completed.clone();
        }
        // Not within `get_or_init`, where a thread that stole this work would wait for itself.
        let models = paradigms::all(corpus, &self.paradigms);
        let grouping = Grouping::run(
            (corpus, &models),
            (&self.conditions, self.threshold),
            self.all.clone(),
            self.main,
        );
        let completed = Self {
            of_paradigm: grouping.places.iter().map(|place| place.class).collect(),
            ..self.restated(grouping.classes, StemSpace::default())
        };
        self.completed.get_or_init(|| Arc::new(completed)).clone()
    }

    /// The same paradigms in `all` these classes, whose alternants are those of `stem_space`.
    pub(crate) fn restated(&self, all: Vec<Class<'a>>, stem_space: StemSpace) -> Self {
        Self {
            all,
            stem_space,
            conditions: self.conditions.clone(),
            paradigms: self.paradigms.clone(),
            of_paradigm: self.of_paradigm.clone(),
            completed: OnceLock::new(),
            ..*self
        }
    }
}

/// How many of `classes`, of which the largest come first, shape the grammar.
fn main_count(classes: &[Class]) -> usize {
    let large = classes.iter().filter(|class| class.members >= LARGE).count();
    if large > 2 { large } else { classes.len() }.min(MOST_MAIN_CLASSES)
}
