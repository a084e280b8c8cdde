//! Taking some of many.

/// At most `limit` of `items`, evenly spaced.
pub fn spread<T>(items: &[T], limit: usize) -> impl Iterator<Item = &T> {
    let taken = items.len().min(limit) as u64;
    (0..taken).map(move |index| &items[(index * items.len() as u64 / taken) as usize])
}
