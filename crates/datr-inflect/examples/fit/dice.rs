//! Chance that is the same every time.

/// A number drawn for `text`.
pub(crate) fn lot(text: &str) -> u64 {
    let step = |hash: u64, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(31)
    };
    text.bytes().fold(1, step) >> 8
}

/// A series of throws.
pub(crate) struct Dice {
    seed: usize,
    throws: usize,
}

impl Dice {
    pub(crate) fn new(seed: usize) -> Self {
        Self { seed, throws: 0 }
    }

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.throws += 1;
        (lot(&format!("{} {} ", self.throws, self.seed)) % limit as u64) as usize
    }

    pub(crate) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}
