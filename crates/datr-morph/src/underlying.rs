//! Finding an underlying form among its variants, and the blends of them that no form shows.

use crate::sound_set::Morph;
use crate::{Cuts, Inventory, edits, shared_root, stem_within};

/// Each step may put right one sound, and few roots alternate in more places.
const MOST_STEPS: usize = 4;

/// How many forms are tried in one step.
const MOST_TRIALS: usize = 48;

/// How many forms a root is sought in, and how much of each is compared.
const MOST_FORMS: usize = 24;
const MOST_BYTES: usize = 400;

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

/// A search for the root from which something else, such as a theory, derives some forms.
pub struct RootSearch<'s, C> {
    inventory: &'s Inventory,
    cuts: C,
    /// All different.
    forms: Vec<&'s str>,
    guess: &'s str,
    radicals: Morph,
}

impl<'s, C: Cuts> RootSearch<'s, C> {
    /// The search for the root of `forms`, if there are any. It starts from the last of them.
    pub fn new(inventory: &'s Inventory, cuts: C, forms: &[&'s str]) -> Option<Self> {
        let (&reference, others) = forms.split_last()?;
        let mut others = Vec::from_iter(others.iter().copied().filter(|&it| it != reference));
        others.sort_unstable();
        others.dedup();
        let mut forms = Vec::from_iter(
            others.iter().copied().step_by(others.len().div_ceil(MOST_FORMS).max(1)),
        );
        let guess = shared_root(cuts, reference, &forms).unwrap_or(reference);
        forms.insert(0, reference);
        forms.iter_mut().for_each(|form| *form = &form[..form.floor_char_boundary(MOST_BYTES)]);
        let sounds = Vec::from_iter(forms.iter().map(|form| inventory.read(form)));
        let radicals = edits::radicals(inventory, sounds.iter().map(|it| &it[..]));
        Some(Self { inventory, cuts, forms, guess, radicals })
    }

    /// What the forms share.
    pub fn guess(&self) -> &'s str {
        self.guess
    }

    /// The root with the fewest `faults`, and that number. `faults` may stop counting at the limit
    /// that it is given.
    pub fn run(&self, mut faults: impl FnMut(&str, usize) -> usize) -> (String, usize) {
        let inventory = self.inventory;
        let variants = |root: &Morph| self.variants(root);
        let faults = |root: &Morph, limit| {
            if root.is_empty() { limit } else { faults(&inventory.write(root), limit) }
        };
        let start = inventory.read(&self.guess[..self.guess.floor_char_boundary(MOST_BYTES)]);
        let (root, faults) = climb(inventory, start, variants, faults);
        (inventory.write(&root), faults)
    }

    /// What answers to `root` in each form, with a letter or two more; and `root` with one less.
    fn variants(&self, root: &Morph) -> Vec<Morph> {
        let text = self.inventory.write(root);
        let mut variants = vec![self.radicals.clone(), self.inventory.toneless(root)];
        for (before, after) in [(0, 0), (0, 1), (1, 0), (0, 2), (1, 1), (2, 0)] {
            variants.extend(self.forms.iter().map(|form| {
                let stem = stem_within(self.cuts, &text, form).unwrap_or(0..form.len());
                let start = form[..stem.start]
                    .char_indices()
                    .rev()
                    .take(before)
                    .last()
                    .map_or(stem.start, |it| it.0);
                let end = stem.end
                    + form[stem.end..].chars().take(after).map(char::len_utf8).sum::<usize>();
                self.inventory.read(&form[start..end])
            }));
        }
        let shorter =
            root.split_last().into_iter().chain(root.split_first()).map(|(_, rest)| rest.into());
        variants.extend(shorter.chain([self.inventory.read(self.forms[0])]));
        variants
    }

    /// How many sounds must be replaced, deleted or inserted to make one form into the other.
    pub fn distance(&self, old: &str, new: &str) -> usize {
        let read = |text: &str| self.inventory.read(&text[..text.floor_char_boundary(MOST_BYTES)]);
        if old == new {
            0
        } else {
            edits::between(self.inventory, &read(old), &read(new)).len().max(1)
        }
    }
}
