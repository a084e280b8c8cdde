//! Passing a form's parts through the patterns and the sound rules.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;
use datr_lexicon::Names;
use datr_morph::Sound;
use datr_syntax::{Descriptor, Equation, Path};

use super::cascade::{Cascade, Dots, Usage};
use super::helpers::{Helper, Shared};
use super::{patterns, transducers};
use crate::description::Description;
use crate::grammar::Right;
use crate::slots::Position;

/// The library nodes that patterns and sound rules need.
pub(crate) const LIBRARY: [&str; 5] = ["Explode", "Idem", "Implode", "Reverse", "Sed"];

/// The nodes that make a form of its parts.
#[derive(Default)]
pub(super) struct Spelling {
    pattern: Option<CompactString>,
    rules: Option<CompactString>,
    /// Whether an earlier hierarchy has written the node for the rules.
    is_written: bool,
    usage: Usage,
}

impl Spelling {
    pub(super) fn new(
        description: &Description,
        names: &mut Names,
        (cascades, dots): (&mut Vec<Cascade>, &mut Option<Dots>),
    ) -> Self {
        let Some(sounds) = description.corpus.sounds else { return Self::default() };
        let nodes =
            description.grammar.nodes.iter().chain(description.entries.iter().map(|it| &it.node));
        let has_prefix = |right: &Right| matches!(right, Right::Forms(it) if it.iter().any(|it| it.alternant.is_some() && it.has_prefix()));
        let mut features = BTreeMap::new();
        for rule in BTreeSet::from_iter(description.entries.iter().filter_map(|it| it.exemption)) {
            let process = sounds
                .phonology
                .rules()
                .nth(rule)
                .map_or("", |it| it.process(sounds.phonology.inventory()));
            let wishes =
                [process.into()].into_iter().chain((2..).map(|it| format!("{process}{it}")));
            let mut wishes = wishes.map(|it| description.corpus.free_atom(&it));
            let atom = wishes.find(|wish| !features.values().any(|it| it == wish));
            features.extend(atom.map(|atom| (rule, atom)));
        }
        let marks_prefix = !description.template.at(Position::Prefix).is_empty()
            || transducers::mention_prefix_boundary(sounds.phonology)
            || nodes.flat_map(|node| &node.sentences).any(|it| has_prefix(&it.right));
        let pattern = (!description.patterns().is_empty()).then(|| names.claim(["PATTERN".into()]));
        let reads_letters = pattern.is_some() || sounds.phonology.rules().len() > 0;
        let scripts = sounds.phonology.inventory().pointing();
        let dots = (reads_letters && !scripts.is_empty())
            .then(|| dots.get_or_insert_with(|| Dots::new(names)).name_for(scripts));
        let usage = Usage { marks_prefix, dots, features };
        let is_same =
            |it: &&Cascade| it.usage == usage && it.phonology.has_rules_of(sounds.phonology);
        if let Some(Cascade { name, .. }) = cascades.iter().find(is_same) {
            return Self { pattern, rules: Some(name.clone()), is_written: true, usage };
        }
        let rules = (sounds.phonology.rules().len() > 0).then(|| names.claim(["SOUNDS".into()]));
        let cascade =
            |name| Cascade { name, phonology: sounds.phonology.clone(), usage: usage.clone() };
        cascades.extend(rules.clone().map(cascade));
        Self { pattern, rules, is_written: false, usage }
    }

    /// The right side for a form that has these parts at each [`Position`].
    pub(super) fn spell(
        &self,
        description: &Description,
        [prefix, pattern, mut stem, suffix]: [Vec<Descriptor>; 4],
    ) -> Vec<Descriptor> {
        let call = |node: &str, path| vec![Descriptor::node_path(node, Path::new(path))];
        if let Some(node) = self.pattern.as_ref().filter(|_| !pattern.is_empty()) {
            stem = call(node, [pattern, vec![self.usage.letters(stem)]].concat());
            if self.rules.is_none() {
                stem = call("Implode", stem);
            }
        }
        let Some((node, sounds)) = self.rules.as_ref().zip(description.corpus.sounds) else {
            return [prefix, stem, suffix].concat();
        };
        let boundary =
            |sound| vec![Descriptor::atom(sounds.phonology.inventory().letter(sound).to_string())];
        let before =
            if self.usage.marks_prefix { boundary(Sound::PREFIX_BOUNDARY) } else { Vec::new() };
        call(node, [prefix, before, stem, boundary(Sound::SUFFIX_BOUNDARY), suffix].concat())
    }

    /// The defaults by which a word is no exception to any rule.
    pub(super) fn rule_features(&self) -> impl Iterator<Item = Equation> {
        self.usage
            .features
            .values()
            .map(|atom| Equation::new(Path::of_atoms([atom.clone()]), Vec::new()))
    }

    /// The equation by which a word is an exception to `rule`.
    pub(super) fn exemption(&self, rule: usize) -> Option<Equation> {
        let left = Path::of_atoms([self.usage.features.get(&rule)?.clone()]);
        Some(Equation::new(left, vec![Descriptor::atom(transducers::EXEMPT)]))
    }

    /// The nodes for the patterns and the sound rules, with their comments.
    pub(super) fn nodes(
        &self,
        description: &Description,
        shared: &mut Shared,
    ) -> Vec<(Helper, Option<String>)> {
        let (Spelling { pattern, rules, is_written, usage }, mut nodes) = (self, Vec::new());
        if let Some((name, sounds)) = pattern.clone().zip(description.corpus.sounds) {
            nodes.extend(patterns::nodes(
                description,
                sounds,
                name,
                (&mut shared.names, &mut shared.variables),
            ));
        }
        if let Some((name, sounds)) =
            rules.clone().filter(|_| !is_written).zip(description.corpus.sounds)
        {
            nodes.extend(transducers::nodes(sounds.phonology, (name, usage), shared));
        }
        nodes
    }
}
