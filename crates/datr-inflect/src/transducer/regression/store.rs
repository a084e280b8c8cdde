//! The regression's weights. Its time goes in fetching them, so they are laid out to stay in cache.

use crate::transducer::choices::COLUMNS;

/// What 1.0 is stored as.
const UNIT: f32 = 1024.0;

#[derive(Debug)]
pub(super) struct Store {
    /// A feature's hash picks a row. Rows overlap, which does little harm as most weights
    /// stay zero.
    weights: Vec<i16>,
    /// A Bloom filter of the features whose rows were ever changed, which spares fetching
    /// the many others.
    changed: Vec<u64>,
    bits: u32,
}

/// The features of one edit.
#[derive(Debug, Default)]
pub(super) struct Rows {
    pub(super) hashes: Vec<u64>,
    /// Where the rows start, for those that were ever changed.
    starts: Vec<usize>,
}

impl Store {
    /// A store of two to the power `bits` weights.
    pub(super) fn new(bits: u32) -> Self {
        Self { weights: vec![0; (1 << bits) + COLUMNS], changed: vec![0; 1 << (bits - 6)], bits }
    }

    /// Finds the rows of `rows.hashes`.
    pub(super) fn locate(&self, rows: &mut Rows) {
        rows.starts.resize(rows.hashes.len(), 0);
        let mut found = 0;
        for &hash in &rows.hashes {
            let (word, bit) = self.flag(hash);
            rows.starts[found] = self.start(hash);
            found += usize::from(self.changed[word] & bit != 0);
        }
        rows.starts.truncate(found);
    }

    /// Makes rows for all of `rows.hashes`, ahead of a change.
    pub(super) fn admit(&mut self, rows: &mut Rows) {
        if rows.starts.len() < rows.hashes.len() {
            rows.starts.clear();
            for &hash in &rows.hashes {
                let (word, bit) = self.flag(hash);
                self.changed[word] |= bit;
                rows.starts.push(self.start(hash));
            }
        }
    }

    /// The sums of `N` columns from `first`. The constant lets them stay in registers.
    pub(super) fn sums<const N: usize>(&self, rows: &Rows, first: usize, sums: &mut [f32]) {
        let mut totals = [0i16; N];
        for row in
            rows.starts.iter().filter_map(|start| self.weights[start + first..].first_chunk::<N>())
        {
            totals = std::array::from_fn(|column| totals[column].saturating_add(row[column]));
        }
        sums.iter_mut().zip(totals).for_each(|(sum, total)| *sum = f32::from(total) / UNIT);
    }

    pub(super) fn add(&mut self, rows: &Rows, column: usize, amount: f32) {
        let step = (amount * UNIT + 0.5f32.copysign(amount)) as i16;
        for start in &rows.starts {
            let weight = &mut self.weights[start + column];
            *weight = weight.saturating_add(step);
        }
    }

    fn start(&self, hash: u64) -> usize {
        (hash >> (64 - self.bits)) as usize & !7
    }

    fn flag(&self, hash: u64) -> (usize, u64) {
        ((hash >> 16) as usize & (self.changed.len() - 1), 1 << (hash >> 10 & 63))
    }
}
