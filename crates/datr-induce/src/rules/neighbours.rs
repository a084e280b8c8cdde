//! Finding similar nodes without comparing all pairs.

use crate::search::need::Need;

/// How many following rows each row is paired with, in each order.
const WINDOW: usize = 20;
const ORDERS: usize = 5;

/// Pairs of rows that may be similar, the earlier row first. Few rows give all pairs.
///
/// Sorting brings together rows that agree on the first paths. Starting the comparison at several
/// different paths finds rows that disagree there but agree elsewhere.
pub(crate) fn likely_pairs(rows: &[&[Need]]) -> Vec<(usize, usize)> {
    let count = rows.len();
    if count <= 2 * WINDOW * ORDERS {
        return (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))).collect();
    }
    let mut pairs = Vec::new();
    let mut order: Vec<usize> = (0..count).collect();
    for start in (0..ORDERS).map(|round| round * rows[0].len() / ORDERS) {
        order.sort_by_key(|&row| (&rows[row][start..], &rows[row][..start]));
        for (position, &a) in order.iter().enumerate() {
            let following = order[position + 1..].iter().take(WINDOW);
            pairs.extend(following.map(|&b| (a.min(b), a.max(b))));
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}
