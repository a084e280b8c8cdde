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

/// A number from -1 to 1 that looks random, but depends only on `seed` and `index`.
pub(crate) fn noise(seed: u64, index: u64) -> f32 {
    (mix(mix(seed << 32, index), 0) >> 40) as f32 / (1 << 23) as f32 - 1.0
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

/// The sum of the products. It is taken in lanes, so that it runs on vectors; `N` must fill them.
#[inline(always)]
pub(crate) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    const LANES: usize = 16;
    const { assert!(N.is_multiple_of(LANES)) };
    let mut sums = [0.0; LANES];
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    let quarters = sums.as_chunks::<4>().0;
    let sums: [f32; 4] = std::array::from_fn(|lane| quarters.iter().map(|it| it[lane]).sum());
    sums.iter().sum()
}

/// Adds `scale` times `source` to `target`.
#[inline]
pub(crate) fn add_scaled(target: &mut [f32], source: &[f32], scale: f32) {
    for (target, source) in target.iter_mut().zip(source) {
        *target += scale * source;
    }
}
