//! Phrases that several reports share.

/// The first `most` of `items`, and how many more there are.
pub fn some_of<T>(items: &[T], most: usize, show: impl Fn(&T) -> String) -> String {
    let shown = items.iter().take(most).map(show).collect::<Vec<_>>().join(", ");
    match items.len().saturating_sub(most) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
