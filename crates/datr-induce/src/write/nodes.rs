//! The nodes of a description as DATR equations.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;
use datr_eval::VARIANT_SEPARATOR;
use datr_lexicon::UNDEFINED_NODE;
use datr_syntax::{Descriptor, Equation, Path};

use super::class_names::{alternation_names, class_names};
use super::condition_nodes::{self, ConditionNode};
use super::helpers::{Helper, Shared};
use super::slots::{SlotLayout, lay_out};
use super::spelling::Spelling;
use super::stem_names::{StemName, stem_names};
use super::transducers::call;
use super::variables::Variables;
use super::{Word, headwords};
use crate::allomorphy::{Allomorphs, Part};
use crate::classes::{Affixes, Alternant};
use crate::corpus::{Cell, Gaps};
use crate::description::Description;
use crate::features::{Feature, Key, Tag};
use crate::grammar::{Node, NodeId, Right, Sentence, TOP};
use crate::particles::Side;
use crate::slots::Position;

pub(super) struct NodeWriter<'d, 'a> {
    pub(super) description: &'d Description<'d, 'a>,
    pub(super) slots: Vec<SlotLayout<'d>>,
    /// The name of each node.
    pub(super) names: Vec<CompactString>,
    alternation_names: Vec<CompactString>,
    /// By the attribute that each asks.
    pub(super) conditions: BTreeMap<Cell, ConditionNode>,
    /// The tags of each feature.
    features: BTreeMap<Feature, Key>,
    /// The features that have several tags, and then any smaller sets.
    pub(super) ranges: Vec<TagRange>,
    /// One for each alternant.
    stem_names: Vec<StemName>,
    /// What closes a sentence. The defaults of facts are left open.
    pub(super) end: Option<Descriptor>,
    pub(super) spelling: Spelling,
    /// The node that sets a particle apart, if there are any.
    apart: Option<CompactString>,
    /// The node that takes a lemma's marks off, if lemmas lose any.
    headword: Option<CompactString>,
}

/// Tags of one feature, sorted, and the variable that stands for them.
pub(super) struct TagRange {
    pub(super) tags: Key,
    pub(super) variable: Descriptor,
}

impl<'d, 'a> NodeWriter<'d, 'a> {
    pub(super) fn new(
        description: &'d Description<'d, 'a>,
        (subject, words): (Option<&str>, &[Word]),
        shared: &mut Shared,
    ) -> Self {
        let Shared {
            names,
            variables,
            alternations: alternation_nodes,
            end,
            apart,
            headword,
            cascades,
            dots,
            ..
        } = shared;
        let Description { corpus, allomorphy, .. } = description;
        let mut tags = BTreeMap::<Feature, BTreeSet<Tag>>::new();
        for &tag in corpus.cells[..corpus.inflected].iter().flatten() {
            tags.entry(corpus.features.of_tag(tag)).or_default().insert(tag);
        }
        let features: BTreeMap<Feature, Key> =
            tags.into_iter().map(|(feature, tags)| (feature, Key::from_iter(tags))).collect();
        let range = |tags: &Key| {
            let texts: Vec<&str> = tags.iter().map(|&tag| corpus.features.text(tag)).collect();
            TagRange { tags: tags.clone(), variable: variables.of(&texts, &[], false) }
        };
        let ranges = features.values().filter(|tags| tags.len() > 1).map(range).collect();
        let class_names = class_names(description, subject, words, names);

        let conditions = condition_nodes::nodes(description, names);
        let end = (corpus.gaps != Gaps::Open && !description.template.is_empty())
            .then(|| end.get_or_insert_with(|| Helper::end(names)));
        let end = end.map(|end| Descriptor::node_path(end.name.clone(), Path::default()));
        let apart = corpus
            .particles
            .as_ref()
            .map(|_| apart.get_or_insert_with(|| Helper::apart(names)).name.clone());
        let headword = corpus.headwords.as_ref().map(|it| {
            headword.get_or_insert_with(|| headwords::nodes(it, names))[0].0.name.clone()
        });
        let mut writer = Self {
            slots: lay_out(description, subject, names),
            spelling: Spelling::new(description, names, (cascades, dots)),
            alternation_names: Vec::new(),
            stem_names: stem_names(description),
            end,
            apart,
            headword,
            names: class_names,
            description,
            conditions,
            features,
            ranges,
        };
        for alternation in &allomorphy.alternations {
            let equations = writer.alternation(alternation);
            let node = alternation_nodes.entry(equations.iter().map(Equation::to_string).collect());
            let node = node.or_insert_with(|| Helper {
                name: names.claim(alternation_names(alternation, &writer.stem_names)),
                equations,
            });
            writer.alternation_names.push(node.name.clone());
        }
        writer
    }

    pub(super) fn class(&self, id: NodeId, variables: &mut Variables) -> Vec<Equation> {
        let node = &self.description.grammar.nodes[id];
        if id != TOP || self.description.template.is_empty() {
            return self.node(node, Vec::new());
        }
        let paths = &self.description.grammar.paths;
        let is_here = |it: &&Sentence| {
            paths.tier(&it.left).is_none_or(|slot| self.slots[slot].node.is_none())
        };
        let mut equations = self.templates(variables);
        equations.extend(
            self.particle("")
                .into_iter()
                .chain(self.blank_values())
                .chain(self.spelling.rule_features()),
        );
        equations.extend(self.equations(self.lines(node, node.sentences.iter().filter(is_here))));
        for slot in self.slots.iter().filter(|slot| slot.is_overridden) {
            let link =
                |node: &CompactString| vec![Descriptor::node_path(node.clone(), Path::default())];
            equations.extend(
                slot.node
                    .as_ref()
                    .map(|node| Equation::new(Path::of_atoms([slot.atom.clone()]), link(node))),
            );
        }
        equations
    }

    /// The equations that are a lexeme's own: its class, its stems, its attributes and the rest.
    pub(super) fn entry(&self, lexeme: usize) -> Vec<Equation> {
        let Description { entries, allomorphy, .. } = self.description;
        let entry = &entries[lexeme];
        let Some(root) = entry.stems.first() else { return self.node(&entry.node, Vec::new()) };
        let stem = |alternant, right: Vec<_>| Equation::new(self.stem_path(alternant), right);
        let spelt_out = |&(alternant, text): &(_, _)| stem(alternant, self.text(text).collect());
        let mut roots = match allomorphy.statements.get(&lexeme) {
            Some(it) => {
                let root = stem(Alternant::ROOT, self.root(&it.root));
                [root].into_iter().chain(it.others.iter().map(spelt_out)).collect()
            }
            None => vec![spelt_out(root)],
        };
        roots.extend(entry.particle.and_then(|it| self.particle(it)));
        roots.extend(entry.exemption.and_then(|rule| self.spelling.exemption(rule)));
        self.node(&entry.node, roots)
    }

    fn root(&self, parts: &[Part]) -> Vec<Descriptor> {
        let part = |part: &Part| match *part {
            Part::Letters(text) => self.text(text).collect(),
            Part::Alternation(it) => vec![Descriptor::node(self.alternation_names[it].clone())],
        };
        parts.iter().flat_map(part).collect()
    }

    /// The equation that states a particle, if the corpus has any.
    fn particle(&self, text: &str) -> Option<Equation> {
        let path = Path::of_atoms([self.description.corpus.particles.as_ref()?.atom.clone()]);
        Some(Equation::new(path, self.text(text).collect()))
    }

    /// What stands before and after the form of `cell` for any particle.
    pub(super) fn round_particle(&self, cell: Cell) -> [Option<Descriptor>; 2] {
        let Some((particles, apart)) =
            self.description.corpus.particles.as_ref().zip(self.apart.clone())
        else {
            return [None, None];
        };
        let particle = Descriptor::path(Path::of_atoms([particles.atom.clone()])).global();
        match particles.sides[cell] {
            Side::Before => [Some(particle), None],
            Side::Apart => [None, Some(Descriptor::node_path(apart, Path::new(vec![particle])))],
        }
    }

    pub(super) fn slot_nodes(&self) -> impl Iterator<Item = Helper> {
        let grammar = &self.description.grammar;
        self.slots.iter().enumerate().filter_map(move |(slot, layout)| {
            let (name, top) = (layout.node.clone()?, &grammar.nodes[TOP]);
            let own = top.sentences.iter().filter(|it| grammar.paths.tier(&it.left) == Some(slot));
            let mut equations = self.equations(self.lines(top, own));
            equations.iter_mut().for_each(|equation| _ = equation.left.descriptors.remove(0));
            Some(Helper { name, equations })
        })
    }

    fn alternation(&self, alternation: &Allomorphs) -> Vec<Equation> {
        let equation = |&(alternant, text): &(Alternant, &str)| {
            Equation::new(
                if alternant == Alternant::ROOT {
                    Path::default()
                } else {
                    self.stem_path(alternant)
                },
                self.text(text).collect(),
            )
        };
        alternation.iter().map(equation).collect()
    }

    fn node(&self, node: &Node<'a>, stems: Vec<Equation>) -> Vec<Equation> {
        let parent =
            node.parent.map(|parent| Equation::new(Path::default(), vec![self.name(parent)]));
        let (attributes, rest): (Vec<_>, Vec<_>) = node.sentences.iter().partition(|it| {
            self.description.grammar.is_attribute(&it.left) && it.right.is_literal()
        });
        let attributes = attributes
            .into_iter()
            .map(|it| Equation::new(self.path(&it.left), self.right(node, it)));
        let mut equations: Vec<_> = parent.into_iter().chain(stems).chain(attributes).collect();
        equations.extend(self.equations(self.lines(node, rest.into_iter())));
        equations
    }

    pub(super) fn right(&self, node: &Node<'a>, sentence: &Sentence<'a>) -> Vec<Descriptor> {
        let mut right = self.open_right(node, sentence);
        if self.description.drops_marks(sentence) {
            right = self.unmarked(right);
        }
        right.extend(self.end.clone().filter(|_| sentence.is_closed));
        right
    }

    /// What gives the value of `right` without the marks that lemmas lose.
    fn unmarked(&self, right: Vec<Descriptor>) -> Vec<Descriptor> {
        let headwords = self.description.corpus.headwords.as_ref();
        let Some((node, headwords)) = self.headword.as_ref().zip(headwords) else { return right };
        match right.iter().map(Descriptor::as_atom).collect::<Option<String>>() {
            Some(text) => self.text(&headwords.unmarked(&text)).collect(),
            None => vec![call(node, right)],
        }
    }

    fn open_right(
        &self,
        node: &Node<'a>,
        Sentence { left, right, .. }: &Sentence<'a>,
    ) -> Vec<Descriptor> {
        let Description { corpus: _, classes: _, grammar, .. } = self.description;
        let paths = &grammar.paths;
        let quoted = |path: Path| vec![Descriptor::path(path).global()];
        match right {
            Right::Parent => node.parent.map(|parent| self.name(parent)).into_iter().collect(),
            Right::Node(node) => vec![self.name(*node)],
            Right::Undefined | Right::Template => vec![Descriptor::node(UNDEFINED_NODE)],
            Right::Text(text) => self.affix(text),
            Right::Stem(alternant) => vec![self.stem(*alternant)],
            Right::Forms(pattern) => {
                let variant = |it: &Affixes| {
                    let Some(alternant) = it.alternant else { return self.affix(it.prefix) };
                    let part = |position| {
                        it.at(position)
                            .map_or_else(|| vec![self.stem(alternant)], |it| self.affix(it))
                    };
                    self.spelling.spell(self.description, Position::ALL.map(part))
                };
                pattern
                    .iter()
                    .map(variant)
                    .collect::<Vec<Vec<_>>>()
                    .join(&Descriptor::atom(VARIANT_SEPARATOR))
            }
            Right::Referral(target) => {
                // What follows a shortened left side would be passed on, and has no place here.
                let cut = paths.under(left).iter().any(|path| paths.key(path).len() > left.len());
                quoted(Path { cut, ..self.path(paths.key(*target)) })
            }
            Right::Parallel { depth, target, .. } => {
                quoted(self.path(&[&paths.key(*target)[..*depth], &left[*depth..]].concat()))
            }
            Right::Conditional(path) => vec![self.ask_condition(*path)],
            Right::Local(donor, target) => {
                let others = &donor.map_or(node, |donor| &grammar.nodes[donor]).sentences;
                let cut = others
                    .iter()
                    .any(|it| it.left.len() > target.len() && it.left.starts_with(target));
                let path = Path { cut, ..self.path(target) };
                vec![donor.map_or_else(
                    || Descriptor::path(path.clone()),
                    |it| Descriptor::node_path(self.names[it].clone(), path.clone()),
                )]
            }
        }
    }

    pub(super) fn path(&self, key: &[Tag]) -> Path {
        Path::of_atoms(key.iter().map(|&tag| self.atom(tag)))
    }

    pub(super) fn atom(&self, tag: Tag) -> &str {
        match self.description.grammar.paths.tier(&[tag]) {
            Some(slot) => &self.slots[slot].atom,
            None => self.description.corpus.features.text(tag),
        }
    }

    pub(super) fn tags_of(&self, feature: Feature) -> &[Tag] {
        &self.features[&feature]
    }

    pub(super) fn stem(&self, alternant: Alternant) -> Descriptor {
        Descriptor::path(self.stem_path(alternant)).global()
    }

    fn stem_path(&self, alternant: Alternant) -> Path {
        let Description { corpus, classes, .. } = self.description;
        let lineage = classes.stem_space.fallbacks.lineage(alternant);
        let others = lineage.take_while(|&it| it != Alternant::ROOT);
        let atoms = Vec::from_iter(others.map(|it| self.stem_names[it.index()].atom.clone()));
        Path::of_atoms(corpus.root.iter().cloned().chain(atoms.into_iter().rev()))
    }

    fn name(&self, node: NodeId) -> Descriptor {
        Descriptor::node(self.names[node].clone())
    }

    fn affix(&self, text: &str) -> Vec<Descriptor> {
        self.text(&self.description.corpus.named(text)).collect()
    }

    fn text<'t>(&self, text: &'t str) -> impl Iterator<Item = Descriptor> + use<'t> {
        self.description.corpus.notation.atoms(text)
    }
}
