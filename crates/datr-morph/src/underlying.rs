//! Finding an underlying form among its variants, and the blends of them that no form shows.

use crate::sound_set::Morph;
use crate::{Inventory, edits};

/// Each step may put right one sound, and few roots alternate in more places.
const MOST_STEPS: usize = 4;

/// How many forms are tried in one step.
const MOST_TRIALS: usize = 24;

/// The form with the fewest `faults` that is reached from `start`. A step goes to one of the
/// `variants` of the form in hand, or takes over one of the sounds in which that differs.
pub(crate) fn climb(
    inventory: &Inventory,
    start: Morph,
    mut variants: impl FnMut(&Morph) -> Vec<Morph>,
    mut faults: impl FnMut(&Morph, usize) -> usize,
) -> (Morph, usize) {
    let (mut least, mut tried) = (faults(&start, usize::MAX), vec![start.clone()]);
    let mut best = start;
    for _ in 0..MOST_STEPS {
        if least == 0 {
            break;
        }
        let (first, variants) = (tried.len(), variants(&best));
        let blends = variants.iter().flat_map(|variant| {
            edits::between(inventory, &best, variant).into_iter().map(|edit| {
                let rest = &best[edit.at + usize::from(edit.old.is_some())..];
                best[..edit.at].iter().chain(&edit.new).chain(rest).copied().collect()
            })
        });
        for trial in variants.iter().cloned().chain(blends) {
            if tried.len() < first + MOST_TRIALS && !tried.contains(&trial) {
                tried.push(trial);
            }
        }
        let before = least;
        for trial in &tried[first..] {
            let count = faults(trial, least);
            if count < least {
                (best, least) = (trial.clone(), count);
            }
        }
        if least == before {
            break;
        }
    }
    (best, least)
}

impl Inventory {
    /// The root with the fewest `faults` among `variants` and their blends, and that number.
    /// `faults` may stop counting at the limit that it is given.
    pub fn underlying(
        &self,
        variants: &[&str],
        mut faults: impl FnMut(&str, usize) -> usize,
    ) -> Option<(String, usize)> {
        let variants: Vec<Morph> = variants.iter().map(|variant| self.read(variant)).collect();
        let start = variants.first()?.clone();
        let (root, faults) =
            climb(self, start, |_| variants.clone(), |root, limit| faults(&self.write(root), limit));
        Some((self.write(&root), faults))
    }

    /// How many sounds must be replaced, deleted or inserted to make one word into the other.
    pub fn edit_count(&self, old: &str, new: &str) -> usize {
        if old == new { 0 } else { edits::between(self, &self.read(old), &self.read(new)).len() }
    }
}
