//! The letters that stand for stem patterns in underlying forms.

/// The private-use letters that stand for patterns.
const MARKERS: std::ops::Range<u32> = 0x10_e000..0x10_f000;

/// The letters of `prefix`, and the marker of any pattern after them.
#[inline]
pub(crate) fn split_prefix(prefix: &str) -> (&str, &str) {
    let marker = prefix.chars().next_back().filter(|&it| pattern_of(it).is_some());
    prefix.split_at(prefix.len() - marker.map_or(0, char::len_utf8))
}

/// The pattern for which `marker` stands.
#[inline]
pub(crate) fn pattern_of(marker: char) -> Option<usize> {
    MARKERS.contains(&marker.into()).then(|| (u32::from(marker) - MARKERS.start) as usize)
}

pub(super) fn marker(pattern: usize) -> Option<char> {
    MARKERS.clone().nth(pattern).and_then(char::from_u32)
}
