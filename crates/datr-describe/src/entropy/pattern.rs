//! Alternation patterns between two cells, and the forms that each applies to.
//!
//! Two forms are aligned into stretches that they share and changes between those. Pairs with the
//! same changes have one pattern. Its contexts are found by minimal generalisation (Albright and
//! Hayes): next to a change stand the letters that all its lexemes have there, and then any letter
//! that one of them has.

use datr_morph::{Alignment, Alphabet, Unit};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

/// What each of the two forms has before each shared stretch, and at its end.
type Changes<'w> = SmallVec<[[&'w [Unit]; 2]; 3]>;

/// The patterns between two cells.
pub(super) struct Patterns<'w> {
    all: IndexMap<Changes<'w>, Vec<Stretch>, FxBuildHasher>,
    /// For each cell, the patterns by the letter that they need a form to end in, if they need one.
    by_last_letter: [FxHashMap<Option<Unit>, Vec<usize>>; 2],
}

/// What a shared stretch is like at each end where it meets a change.
struct Stretch {
    start: Option<Context>,
    end: Option<Context>,
}

/// Letters, from a change outwards.
#[derive(Default)]
struct Context {
    shared: Vec<Unit>,
    /// What may come after those. `None` is the end of the stretch.
    next: SmallVec<[Option<Unit>; 4]>,
}

impl<'w> Patterns<'w> {
    /// The patterns of `pairs`, and the number of each pair's own.
    pub(super) fn learn(pairs: &[[&'w [Unit]; 2]], alphabet: &Alphabet) -> (Self, Vec<usize>) {
        let mut all = IndexMap::<Changes, Vec<Stretch>, FxBuildHasher>::default();
        let own = pairs.iter().map(|&[a, b]| {
            let alignment = Alignment::new(a, b, alphabet);
            let (changes, kept): (Changes, &[_]) = if alignment.stem().len == 0 {
                ([[a, b]].into_iter().collect(), &[])
            } else {
                let replaced = (0..=alignment.kept.len()).map(|index| alignment.replaced(index));
                (replaced.map(|(old, new)| [&a[old], &b[new]]).collect(), &alignment.kept)
            };
            let context = |[old, new]: [&[Unit]; 2]| (old != new).then(Context::default);
            let entry = all.entry(changes);
            let number = entry.index();
            let stretches = entry.or_insert_with_key(|changes| {
                changes
                    .windows(2)
                    .map(|it| Stretch { start: context(it[0]), end: context(it[1]) })
                    .collect()
            });
            for (stretch, kept) in stretches.iter_mut().zip(kept) {
                let letters = a[kept.word..][..kept.len].iter().copied();
                stretch.start.iter_mut().for_each(|context| context.widen(letters.clone()));
                stretch.end.iter_mut().for_each(|context| context.widen(letters.clone().rev()));
            }
            number
        });
        let own = own.collect();
        let by_last_letter = [0, 1].map(|side| {
            let mut numbers = FxHashMap::<_, Vec<usize>>::default();
            for (number, (changes, stretches)) in all.iter().enumerate() {
                let shared = || stretches.last()?.end.as_ref()?.shared.first();
                let last = changes[changes.len() - 1][side].last().or_else(shared);
                numbers.entry(last.copied()).or_default().push(number);
            }
            numbers
        });
        (Self { all, by_last_letter }, own)
    }

    /// The numbers of the patterns that apply to `form`, which is of the cell `side`, in order.
    pub(super) fn allowed(&self, side: usize, form: &[Unit]) -> Vec<usize> {
        let candidates = [None, form.last().copied()].map(|it| self.by_last_letter[side].get(&it));
        let applies = |&number: &usize| {
            self.all.get_index(number).is_some_and(|(changes, it)| applies(changes, it, side, form))
        };
        let mut allowed: Vec<usize> =
            candidates.into_iter().flatten().flatten().copied().filter(applies).collect();
        allowed.sort_unstable();
        allowed
    }
}

/// Whether `form` can be cut into one side of `changes`, with fitting `stretches` between them.
fn applies(changes: &Changes, stretches: &[Stretch], side: usize, form: &[Unit]) -> bool {
    let (first, last) = (changes[0][side], changes[changes.len() - 1][side]);
    let Some((final_stretch, earlier)) = stretches.split_last() else { return form == first };
    let Some(inner) = form.strip_suffix(last).and_then(|rest| rest.strip_prefix(first)) else {
        return false;
    };
    // Every place at which the next stretch could start is kept, so nothing is tried twice.
    let mut starts = SmallVec::<[usize; 8]>::from_slice(&[0]);
    for (stretch, change) in earlier.iter().zip(&changes[1..]) {
        let can_end = |&end: &usize| {
            inner[end..].starts_with(change[side])
                && starts.iter().any(|&start| start < end && stretch.fits(&inner[start..end]))
        };
        starts = (1..inner.len()).filter(can_end).map(|end| end + change[side].len()).collect();
        if starts.is_empty() {
            return false;
        }
    }
    starts.iter().any(|&start| start < inner.len() && final_stretch.fits(&inner[start..]))
}

impl Stretch {
    fn fits(&self, letters: &[Unit]) -> bool {
        self.start.as_ref().is_none_or(|context| context.fits(letters.iter().copied()))
            && self.end.as_ref().is_none_or(|context| context.fits(letters.iter().rev().copied()))
    }
}

impl Context {
    /// Generalises no more than it must to fit `letters` too.
    fn widen(&mut self, mut letters: impl Iterator<Item = Unit> + Clone) {
        if self.next.is_empty() {
            self.shared = letters.clone().collect();
        }
        let common = letters.clone().zip(&self.shared).take_while(|(a, b)| a == *b).count();
        if let Some(&parted) = self.shared.get(common) {
            self.shared.truncate(common);
            self.next = SmallVec::from_slice(&[Some(parted)]);
        }
        let next = letters.nth(common);
        if !self.next.contains(&next) {
            self.next.push(next);
        }
    }

    fn fits(&self, mut letters: impl Iterator<Item = Unit>) -> bool {
        self.shared.iter().all(|&letter| letters.next() == Some(letter))
            && self.next.contains(&letters.next())
    }
}
