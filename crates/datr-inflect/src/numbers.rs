//! Hashes, shuffles and arithmetic that give the same bits on every platform.

use datr_morph::Unit;

/// A hash of `value` that continues from `seed`.
pub(crate) fn mix(seed: u64, value: u64) -> u64 {
    let product =
        (seed.rotate_left(23) ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ (product >> 29)
}

pub(crate) fn mix_units(seed: u64, units: &[Unit]) -> u64 {
    units.iter().fold(mix(seed, units.len() as u64), |hash, &unit| mix(hash, unit.into()))
}

pub(crate) fn hash_text(text: &str) -> u64 {
    mix(text.bytes().fold(0, |hash, byte| mix(hash, byte.into())), 0)
}

/// Puts `items` in an order that depends only on their number and on `seed`.
pub(crate) fn shuffle<T>(items: &mut [T], seed: u64) {
    for last in 1..items.len() {
        let other = mix(mix(seed, last as u64), 0) % (last as u64 + 1);
        items.swap(last, other as usize);
    }
}

/// Turns scores into probabilities, in place.
pub(crate) fn softmax(scores: &mut [f32]) {
    let top = largest(scores.iter().copied());
    scores.iter_mut().for_each(|score| *score = exp((*score - top).max(-30.0)));
    let scale = 1.0 / scores.iter().sum::<f32>();
    scores.iter_mut().for_each(|score| *score *= scale);
}

/// The probability that has the log odds `score`.
pub(crate) fn logistic(score: f32) -> f32 {
    1.0 / (1.0 + exp(-score.clamp(-20.0, 20.0)))
}

/// (1 + x/256)^256, which is near enough to e^x, and unlike a call runs on vectors.
fn exp(x: f32) -> f32 {
    (0..8).fold(1.0 + x / 256.0, |power, _| power * power)
}

pub(crate) fn largest(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(f32::MIN, |top, value| if value > top { value } else { top })
}

pub(crate) fn ln(value: f32) -> f32 {
    libm::logf(value)
}

/// Adds `scale` times `source` to `target`.
pub(crate) fn add_scaled(target: &mut [f32], source: &[f32], scale: f32) {
    for (target, source) in target.iter_mut().zip(source) {
        *target += scale * source;
    }
}
