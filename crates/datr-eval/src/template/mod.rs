//! The fast way to answer the shown paths of a lexicon.
//!
//! The members of a class differ in little but their roots. So a class and a cell are evaluated
//! once, to a [`Template`] with holes for what a lexeme states itself. Sound rules in it become a
//! [`Cascade`], which is a table.
//!
//! The machine stays the definition of DATR. Templates and tables are made by running it, and it
//! answers whatever they cannot, and every query that must say why it has no value.

mod cascade;
mod drafter;
mod filler;
mod hole;
mod placeholder;
mod sound_rule;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use self::cascade::Cascade;
pub(crate) use self::filler::Filler;
use self::hole::LongLeftSides;
use self::sound_rule::Stage;
use crate::machine::Machine;
use crate::theory::{Body, Theory};
use crate::{Atom, AtomPath, NodeId};

/// The steps allowed for a template, a hole or a letter. Together they stay far below the limit
/// on a query, so the machine would have found every value that a template does.
const MOST_STEPS: usize = 1_000;

/// A class with fewer members gains nothing.
const FEWEST_MEMBERS: u32 = 2;

/// Bounds their memory. Where classes times cells are more, the smallest classes go without.
const MOST_TEMPLATES: usize = 1 << 20;

/// The most holes in the templates of one class, which has a bit for each.
const MOST_HOLES: usize = u32::BITS as usize;

/// A class gets its templates after one query for every so many cells, so that a few queries never
/// pay for a large paradigm.
const CELLS_PER_QUERY: usize = 16;

/// The templates of a theory. Those of a class are made when it has been asked often enough.
#[derive(Debug, Default)]
pub(crate) struct Templates {
    classes: OnceLock<FxHashMap<NodeId, Class>>,
    left_sides: OnceLock<LongLeftSides>,
    cascades: Mutex<FxHashMap<Vec<Stage>, Arc<Cascade>>>,
}

#[derive(Debug)]
struct Class {
    node: NodeId,
    /// A typical member. What that states itself is a hole.
    model: NodeId,
    queries: AtomicUsize,
    paradigm: OnceLock<Paradigm>,
}

/// The templates of one class, and what they point into.
#[derive(Debug, Default)]
struct Paradigm {
    /// One for each shown path.
    templates: Vec<Template>,
    /// The paths that are asked at the lexeme.
    holes: Vec<AtomPath>,
    pieces: Vec<Piece>,
    /// Paths, each ended by [`Atom::STRANGER`].
    inherited: Vec<Atom>,
    cascades: Vec<Arc<Cascade>>,
}

/// What one cell gives for the members of one class.
#[derive(Debug, Default)]
struct Template {
    outcome: Outcome,
    pieces: Range<u32>,
    /// A bit for each hole that must have a value, whether or not a piece uses it.
    holes: u32,
    /// The paths that the lexeme must leave to its class.
    inherited: Range<u32>,
    /// The bits of their first atoms. Most lexemes have none of them, and need no closer look.
    inherited_bits: u64,
}

/// What a template says of a query.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Outcome {
    Value,
    /// It has no value, through no fault of the theory.
    NoValue,
    /// The machine must answer.
    #[default]
    Unknown,
}

#[derive(Clone, Copy, Debug)]
enum Piece {
    Atom(Atom),
    Hole(u8),
    WordStart,
    /// The cascade at this index makes one atom of the pieces since the start of the word.
    WordEnd(u32),
}

impl Templates {
    /// The templates of `class`, for a query at one of its members.
    #[inline]
    fn paradigm<'t>(machine: &mut Machine<'t>, class: NodeId) -> Option<&'t Paradigm> {
        let theory = machine.vocabulary.theory;
        let class = theory.templates.classes.get_or_init(|| classes(theory)).get(&class)?;
        class.paradigm.get().or_else(|| {
            let queries = class.queries.fetch_add(1, Ordering::Relaxed);
            let is_worth_it = queries >= theory.declared_paths().len() / CELLS_PER_QUERY;
            is_worth_it.then(|| class.paradigm.get_or_init(|| drafter::draft(machine, class)))
        })
    }

    /// The table of these rules, which all the templates that apply them share.
    fn cascade(&self, stages: Vec<Stage>) -> Arc<Cascade> {
        let mut cascades = self.cascades.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(cascades.entry(stages).or_insert_with_key(|it| Arc::new(Cascade::new(it))))
    }
}

/// The classes for which templates pay.
fn classes(theory: &Theory) -> FxHashMap<NodeId, Class> {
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
    kinds.truncate(MOST_TEMPLATES / theory.declared_paths().len().max(1));
    let mut classes = FxHashMap::default();
    for ((node, _), (_, model)) in kinds {
        classes.entry(node).or_insert(Class {
            node,
            model,
            queries: 0.into(),
            paradigm: OnceLock::new(),
        });
    }
    classes
}
