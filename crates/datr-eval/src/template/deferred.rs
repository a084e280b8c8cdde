//! Work that is put off until it has been wanted often enough to pay.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// A value that threads share once it is made.
#[derive(Debug)]
pub(super) struct Deferred<T> {
    requests: AtomicUsize,
    value: OnceLock<T>,
}

impl<T> Default for Deferred<T> {
    fn default() -> Self {
        Self { requests: AtomicUsize::new(0), value: OnceLock::new() }
    }
}

impl<T> Deferred<T> {
    /// `None` for the first `refusals` requests, and then what `make` gives.
    #[inline]
    pub(super) fn after(&self, refusals: usize, make: impl FnOnce() -> T) -> Option<&T> {
        self.value.get().or_else(|| {
            let is_due = self.requests.fetch_add(1, Ordering::Relaxed) >= refusals;
            is_due.then(|| self.value.get_or_init(make))
        })
    }
}
