//! Lists that give our tag for each of another tool's.

/// What a list such as `np=propn prn=pro` has for `name`.
pub(super) fn renamed(list: &'static str, name: &str) -> Option<&'static str> {
    list.split_ascii_whitespace().find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}
