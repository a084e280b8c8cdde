//! Learners of morphological rules that inflect unseen words.

mod align;
mod alphabet;
mod inflector;
mod rule;

#[cfg(feature = "fit")]
pub use inflector::fitting::{Trial, Weights};
pub use inflector::{Guess, Inflector, Known, Subject};

static KNOBS: std::sync::LazyLock<Vec<(String, f32)>> = std::sync::LazyLock::new(|| {
    std::env::vars().filter_map(|(k, v)| Some((k.strip_prefix("K_")?.to_owned(), v.parse().ok()?))).collect()
});
#[inline]
pub(crate) fn knob(name: &str, default: f32) -> f32 {
    KNOBS.iter().find(|k| k.0 == name).map_or(default, |k| k.1)
}
