//! Keeping what several hypotheses would each work out alike.

use std::sync::{Mutex, PoisonError};

/// The values for a few keys.
pub(super) struct Memo<K, V>(Mutex<Vec<(K, V)>>);

impl<K: PartialEq, V: Clone> Memo<K, V> {
    pub(super) fn new() -> Self {
        Self(Mutex::default())
    }

    /// The value for `key`. No lock is held while it is worked out, since `work` may run other moves
    /// on this thread.
    pub(super) fn get(&self, key: K, work: impl FnOnce() -> V) -> V {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, value)) = known().iter().find(|it| it.0 == key) {
            return value.clone();
        }
        let value = work();
        known().push((key, value.clone()));
        value
    }
}
