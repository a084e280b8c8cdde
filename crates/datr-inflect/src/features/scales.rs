//! Bringing probabilities and counts to a scale that suits the networks.

use crate::numbers::ln;

/// A probability on a scale that tells small ones apart, and is still 0 for 0 and 1 for 1.
pub(crate) fn root(probability: f32) -> f32 {
    probability.sqrt().sqrt()
}

pub(crate) fn count(count: usize) -> f32 {
    if count == 0 { 0.0 } else { ln(1.0 + count as f32) / 4.0 }
}
