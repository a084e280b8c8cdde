//! Finding what most of some weighted items are.

use smallvec::SmallVec;

/// The item with the most weight. Of several, the first.
pub(crate) fn commonest<T: PartialEq>(
    items: impl IntoIterator<Item = (T, usize)>,
) -> Option<(T, usize)> {
    let mut tally = SmallVec::<[(T, usize); 8]>::new();
    for (item, weight) in items {
        match tally.iter_mut().find(|(other, _)| *other == item) {
            Some((_, count)) => *count += weight,
            None => tally.push((item, weight)),
        }
    }
    tally.into_iter().rev().max_by_key(|(_, count)| *count)
}
