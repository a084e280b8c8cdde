//! Numbers for the pieces of text that are never cut: atoms of facts, graphemes and phonemes.

use compact_str::CompactString;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// A piece of text that is never cut.
pub(crate) type Unit = u32;

/// A single character is its own number, so most text needs no look-up.
const FIRST_LONG: Unit = char::MAX as Unit + 1;

/// The texts of the units that are not a single character.
#[derive(Debug, Default)]
pub(crate) struct Units(IndexSet<CompactString, FxBuildHasher>);

impl Units {
    pub(crate) fn intern(&mut self, text: &str) -> Unit {
        let mut letters = text.chars();
        if let (Some(letter), None) = (letters.next(), letters.next()) {
            return letter as Unit;
        }
        let index = self.0.get_index_of(text).unwrap_or_else(|| self.0.insert_full(text.into()).0);
        FIRST_LONG + index as Unit
    }

    pub(crate) fn text(&self, unit: Unit) -> CompactString {
        let mut text = CompactString::default();
        self.write(unit, &mut text);
        text
    }

    pub(crate) fn write(&self, unit: Unit, out: &mut CompactString) {
        match char::from_u32(unit) {
            Some(letter) => out.push(letter),
            None => out.push_str(&self.0[(unit - FIRST_LONG) as usize]),
        }
    }
}

/// Where `part` first stands in `whole`.
pub(crate) fn find<T: PartialEq>(whole: &[T], part: &[T]) -> Option<usize> {
    let Some((first, rest)) = part.split_first() else { return Some(0) };
    whole.windows(part.len()).position(|window| window[0] == *first && window[1..] == *rest)
}
