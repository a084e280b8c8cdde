//! Passing a form's parts through the patterns and the sound rules.

use compact_str::CompactString;
use datr_lexicon::Names;
use datr_morph::Sound;
use datr_syntax::{Descriptor, Path};

use super::helpers::{Helper, Shared};
use super::nodes::NodeWriter;
use super::{patterns, transducers};
use crate::description::Description;
use crate::grammar::Right;
use crate::slots::Position;

/// The library nodes that patterns and sound rules need.
pub(crate) const LIBRARY: [&str; 4] = ["Explode", "Idem", "Implode", "Reverse"];

/// The nodes that make a form of its parts.
#[derive(Default)]
pub(super) struct Spelling {
    pattern: Option<CompactString>,
    rules: Option<CompactString>,
    /// Whether a boundary stands before the stem.
    marks_prefix: bool,
}

impl Spelling {
    pub(super) fn new(description: &Description, names: &mut Names) -> Self {
        let Some(sounds) = description.corpus.sounds else { return Self::default() };
        let nodes = description.grammar.nodes.iter().chain(description.entries.iter().map(|it| &it.node));
        let has_prefix = |right: &Right| matches!(right, Right::Forms(it) if it.iter().any(|it| it.grade.is_some() && it.has_prefix()));
        Self {
            pattern: (!description.patterns().is_empty()).then(|| names.claim(["PATTERN".into()])),
            rules: (sounds.phonology.rules().len() > 0).then(|| names.claim(["SOUNDS".into()])),
            marks_prefix: !description.template.at(Position::Prefix).is_empty()
                || transducers::mention_prefix_boundary(sounds.phonology)
                || nodes.flat_map(|node| &node.sentences).any(|it| has_prefix(&it.right)),
        }
    }
}

impl NodeWriter<'_, '_> {
    /// The right side for a form that has these parts at each [`Position`].
    pub(super) fn spell(&self, [prefix, pattern, mut stem, suffix]: [Vec<Descriptor>; 4]) -> Vec<Descriptor> {
        let call = |node: &str, path| vec![Descriptor::node_path(node, Path::new(path))];
        if let Some(node) = self.spelling.pattern.as_ref().filter(|_| !pattern.is_empty()) {
            stem = call(node, [pattern, call("Explode", stem)].concat());
        }
        let Some((node, sounds)) = self.spelling.rules.as_ref().zip(self.description.corpus.sounds) else {
            return [prefix, stem, suffix].concat();
        };
        let boundary = |sound| vec![Descriptor::atom(sounds.phonology.inventory().letter(sound).to_string())];
        let before = if self.spelling.marks_prefix { boundary(Sound::PREFIX_BOUNDARY) } else { Vec::new() };
        call(node, [prefix, before, stem, boundary(Sound::SUFFIX_BOUNDARY), suffix].concat())
    }

    /// The nodes for the patterns and the sound rules, with their comments.
    pub(super) fn spelling_nodes(&self, Shared { names, variables, .. }: &mut Shared) -> Vec<(Helper, Option<String>)> {
        let (Some(sounds), mut nodes) = (self.description.corpus.sounds, Vec::new()) else { return Vec::new() };
        if let Some(name) = self.spelling.pattern.clone() {
            nodes.extend(patterns::nodes(self.description, sounds, name, (names, variables)));
        }
        if let Some(name) = self.spelling.rules.clone() {
            nodes.extend(transducers::nodes(sounds.phonology, (name, self.spelling.marks_prefix), (names, variables)));
        }
        nodes
    }
}
