//! The left sides that most lexemes state for themselves, such as `<root>`.

use compact_str::CompactString;
use datr_eval::{Definition, NodeId, Theory};
use rustc_hash::FxHashMap;

use crate::Tags;

/// The customary left sides. A list of whole forms has one for every cell, so they are kept sorted.
#[derive(Clone, Debug)]
pub struct Customary(Vec<Tags>);

impl Customary {
    pub(crate) fn among(theory: &Theory, lexemes: &[NodeId]) -> Self {
        let mut counts = FxHashMap::<Vec<&str>, usize>::default();
        let definitions = lexemes.iter().flat_map(|&node| theory.definitions(node));
        for definition in definitions.filter(|it| !it.is_default()) {
            *counts.entry(definition.left().collect()).or_default() += 1;
        }
        let common = counts.into_iter().filter(|(_, count)| 2 * count > lexemes.len());
        let mut common: Vec<Tags> =
            common.map(|(left, _)| left.into_iter().map(CompactString::from).collect()).collect();
        common.sort_unstable();
        Self(common)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether `left` is one of them.
    pub fn contains(&self, left: &Tags) -> bool {
        self.0.binary_search(left).is_ok()
    }

    /// Whether the left side of `equation` is.
    pub fn has_left_of(&self, equation: Definition) -> bool {
        self.has_start(equation, equation.left().len())
    }

    /// The length of the longest of them that the left side of `equation` starts with.
    pub fn longest_start(&self, equation: Definition) -> Option<usize> {
        (1..=equation.left().len()).rfind(|&length| self.has_start(equation, length))
    }

    fn has_start(&self, equation: Definition, length: usize) -> bool {
        let compare = |left: &Tags| left.iter().map(|it| &**it).cmp(equation.left().take(length));
        self.0.binary_search_by(compare).is_ok()
    }
}
