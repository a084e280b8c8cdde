//! Ending evaluations that would never end, or only when memory does.
//!
//! Limits alone would do, but they must be high enough for honest work, and a dump would then wait
//! on each query that loops. So the watchdog proves loops as well, by Brent's method: it keeps one
//! context whose evaluation is still under way, and compares each later one with it.

use super::{Context, Machine, Observer, Pair, PathId};
use crate::code::{Address, RETURN};
use crate::trie::Body;
use crate::{Limit, NoValue};

pub(crate) const MAX_STEPS: usize = Limit::Steps.size();

/// How many links of a loop are kept for its message.
const LINKS_KEPT: usize = 12;

/// How many atoms may be compared for each step, so that watching keeps evaluation linear.
const COMPARISONS_PER_STEP: isize = 8;

/// A look-up on the way round a loop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) local: Pair,
    pub(crate) entry: Address,
    depth: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Watchdog {
    anchor: Option<Anchor>,
    /// The look-ups under way from the anchor on; after a loop is found, its first links.
    pub(crate) links: Vec<Link>,
    /// Whether the last look-up is in `links`.
    is_linked: bool,
    steps: usize,
    allowance: isize,
}

/// The context that later ones are compared with.
#[derive(Clone, Copy, Debug)]
struct Anchor {
    context: Context,
    depth: usize,
    /// No look-up since has read any of the last so many atoms of its path; at most 0 if one may
    /// have seen where its path ends.
    unread: i64,
}

impl Observer for Watchdog {
    fn enter(&mut self, machine: &Machine, context: Context, _: Address) -> Result<(), NoValue> {
        within_limits(machine)?;
        self.steps += 1;
        self.allowance += COMPARISONS_PER_STEP;
        if self.anchor.is_some_and(|anchor| self.repeats(machine, anchor, context)) {
            return Err(NoValue::Loop);
        }
        if self.steps.is_power_of_two() {
            self.anchor = None;
        }
        let depth = machine.depth();
        let anchor = self.anchor.get_or_insert_with(|| {
            self.links.clear();
            Anchor { context, depth, unread: i64::MAX }
        });
        let theory = machine.vocabulary.theory;
        let unread = match theory.bodies[context.local.node.index()] {
            Body::Builtin(_) => 0,
            Body::Undefined | Body::Literal { .. } | Body::WithVariables(_) => {
                i64::from(machine.paths.len(context.local.path))
                    - i64::from(theory.longest_left_side)
            }
        };
        anchor.unread = anchor.unread.min(unread);
        self.is_linked = self.links.len() < LINKS_KEPT;
        if self.is_linked {
            self.links.push(Link { local: context.local, entry: RETURN, depth });
        }
        Ok(())
    }

    fn matched(&mut self, entry: Address) {
        if let Some(link) = self.links.last_mut().filter(|_| self.is_linked) {
            link.entry = entry;
        }
    }

    fn leave(&mut self, machine: &Machine) -> Result<(), NoValue> {
        let depth = machine.depth();
        self.anchor.take_if(|anchor| anchor.depth >= depth);
        while self.links.pop_if(|link| link.depth >= depth).is_some() {}
        within_limits(machine)
    }
}

impl Watchdog {
    /// Whether the loop may have more links than were kept.
    pub(crate) fn is_abridged(&self) -> bool {
        self.links.len() == LINKS_KEPT
    }

    /// Whether evaluation from `now` must take the steps that led from `anchor` to it, for ever.
    fn repeats(&mut self, machine: &Machine, anchor: Anchor, now: Context) -> bool {
        let then = anchor.context;
        (then.local.node, then.global.node) == (now.local.node, now.global.node)
            && self.looks_alike(machine, then.local.path, now.local.path, anchor.unread)
            && self.looks_alike(machine, then.global.path, now.global.path, anchor.unread)
    }

    /// Whether `now` agrees with `then` in all that was read, and is no nearer to running out.
    fn looks_alike(&mut self, machine: &Machine, then: PathId, now: PathId, unread: i64) -> bool {
        let paths = &machine.paths;
        let (then_len, now_len) = (paths.len(then), paths.len(now));
        if then == now {
            return true;
        }
        if now_len < then_len || (unread <= 0 && now_len > then_len) || self.allowance <= 0 {
            return false;
        }
        let read = (i64::from(then_len) - unread.max(0)).max(0) as usize;
        paths.iter(then).zip(paths.iter(now)).take(read).all(|(a, b)| {
            self.allowance -= 1;
            a == b
        })
    }
}

fn within_limits(machine: &Machine) -> Result<(), NoValue> {
    let atoms = machine.values.len() + machine.paths.size() as usize;
    if machine.depth() + machine.open_paths.len() > Limit::Depth.size() {
        Err(NoValue::Limit(Limit::Depth))
    } else if atoms + 4 * machine.vocabulary.passing_count() > Limit::Atoms.size() {
        Err(NoValue::Limit(Limit::Atoms))
    } else {
        Ok(())
    }
}
