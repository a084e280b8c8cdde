//! Chance that is the same in every run and on every platform, so that a table has one theory.

use fastrand::Rng;

/// It draws only 32-bit numbers, since a `usize` would differ in WebAssembly.
pub(super) struct Dice(Rng);

impl Dice {
    pub(super) fn new() -> Self {
        Self(Rng::with_seed(1))
    }

    #[inline]
    pub(super) fn below(&mut self, count: usize) -> usize {
        self.0.u32(..count as u32) as usize
    }

    #[inline]
    pub(super) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub(super) fn heads_in_a_row(&mut self) -> u32 {
        self.0.u32(..).leading_zeros()
    }

    #[inline]
    pub(super) fn pick<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = items.clone().count();
        items.nth(self.below(count.max(1)))
    }
}
