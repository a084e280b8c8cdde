//! Warnings about names that can be read, but may not mean what their author thinks.

use super::problem::{Problem, odd_space};
use crate::ast::{Directive, Item, ItemKind, Spelling};
use crate::names::NameRole;
use crate::source::Span;

/// Whether `text` may hold anything that [`review`] would find. Few items do.
#[inline]
pub(super) fn is_suspect(text: &str) -> bool {
    // The last two start every odd space.
    let is_suspect = |byte| matches!(byte, b'#' | b'(' | b')' | b'`' | 0xc2 | 0xe1..=0xe3);
    text.bytes().fold(false, |found, byte| found | is_suspect(byte))
}

/// Adds the warnings about `item`, and gives its first atom that has a parenthesis.
pub(super) fn review(item: &Item, text: &str, problems: &mut Vec<Problem>) -> Option<Span> {
    let mut parenthesis = None;
    for (role, name) in item.names() {
        if text[name.span.range()].starts_with('`') {
            problems.push(Problem::Backquote(name.span));
        }
        if name.spelling != Spelling::Bare || role == NameRole::File {
            continue;
        }
        problems.extend(odd_space(&name.text).map(|space| Problem::OddSpace(name.span, space)));
        if matches!(item.kind, ItemKind::Directive(_)) {
            continue;
        }
        if name.text.strip_prefix('#').is_some_and(|word| Directive::KEYWORDS.contains(&word)) {
            problems.push(Problem::StrayDirective(name.span));
        }
        if matches!(role, NameRole::Attribute | NameRole::Value) && name.text.contains(['(', ')']) {
            parenthesis.get_or_insert(name.span);
        }
    }
    parenthesis
}
