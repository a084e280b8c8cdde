//! A whole theory for one corpus, before it has names.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::allomorphy::Allomorphy;
use crate::classes::Classes;
use crate::corpus::{Corpus, Form};
use crate::cost::{self, Cost};
use crate::entries::{Entry, cost_of_all, place_all};
use crate::grammar::{Design, Grammar, NodeId, Right, Sentence};
use crate::slots::{Position, Template};
use crate::sounds::{Sounds, pattern_of};

pub(crate) struct Description<'d, 'a> {
    pub(crate) corpus: &'d Corpus<'a>,
    pub(crate) classes: Arc<Classes<'a>>,
    pub(crate) template: Template<'a>,
    pub(crate) grammar: Grammar<'a>,
    /// One for each lexeme.
    pub(crate) entries: Vec<Entry<'a>>,
    pub(crate) allomorphy: Allomorphy<'a>,
    /// For each node, whether any entry inherits from it, however indirectly.
    pub(crate) is_used: Vec<bool>,
    /// For each node, the lexeme that stands in for it, if one does.
    pub(crate) exemplars: Vec<Option<usize>>,
}

impl<'d, 'a> Description<'d, 'a> {
    /// Builds the hierarchy of all classes, and places every lexeme in it.
    pub(crate) fn new(
        corpus: &'d Corpus<'a>,
        (classes, template): (Arc<Classes<'a>>, Template<'a>),
        design: Design,
    ) -> Self {
        let mut grammar = Grammar::new(corpus, &classes, &template, design, classes.all.len());
        let entries = place_all(corpus, (&classes, &template), &mut grammar);
        let mut is_used = vec![false; grammar.nodes.len()];
        entries
            .iter()
            .flat_map(|entry| entry.node.donors())
            .for_each(|donor| is_used[donor] = true);
        for (id, node) in NodeId::enumerate(&grammar.nodes).rev() {
            node.donors().for_each(|donor| is_used[donor] |= is_used[id]);
        }
        let allomorphy = Allomorphy::find(corpus.notation, &classes.stem_space.fallbacks, &entries);
        let exemplars = vec![None; is_used.len()];
        Self { corpus, classes, template, grammar, entries, allomorphy, is_used, exemplars }
    }

    pub(crate) fn used_nodes(&self) -> impl Iterator<Item = NodeId> {
        NodeId::below(self.is_used.len()).filter(|&node| self.is_used[node])
    }

    pub(crate) fn cost(&self) -> Cost {
        let classes = self.used_nodes().map(|node| cost::NODE + self.grammar.nodes[node].cost());
        classes.sum::<Cost>() + cost_of_all(&self.entries)
    }

    /// What it costs to say of each lexeme which class it is in.
    pub(crate) fn cost_of_choices(&self) -> Cost {
        self.class_sizes().map(|size| size as Cost * cost::choice(size, self.entries.len())).sum()
    }

    /// How many members each class has, if it has any.
    pub(crate) fn class_sizes(&self) -> impl Iterator<Item = usize> {
        let mut sizes = vec![0; self.grammar.nodes.len()];
        self.entries.iter().filter_map(|it| it.node.parent).for_each(|class| sizes[class] += 1);
        sizes.into_iter().filter(|&size| size > 0)
    }

    /// What the sound rules cost, and the patterns in use.
    pub(crate) fn cost_of_sounds(&self) -> Cost {
        self.corpus.sounds.map_or(0, |Sounds { phonology, .. }| {
            phonology.cost()
                + self.patterns().keys().map(|&it| phonology.patterns()[it].cost()).sum::<Cost>()
        })
    }

    /// Each pattern that a form has, with the stems that it may be given.
    pub(crate) fn patterns(&self) -> BTreeMap<usize, BTreeSet<&'a str>> {
        let mut patterns = BTreeMap::<usize, BTreeSet<&str>>::new();
        if self.template.at(Position::Pattern).is_empty() {
            return patterns;
        }
        let slot = self.template.at(Position::Stem).start;
        for (lexeme, entry) in self.corpus.lexemes.iter().zip(&self.entries) {
            for Form { cell, variants } in &lexeme.forms {
                for pattern in variants.iter().flat_map(|it| it.chars()).filter_map(pattern_of) {
                    let right = self
                        .grammar
                        .paths
                        .of_slot(slot, *cell)
                        .map(|it| self.grammar.in_force(&entry.node, it));
                    let spelt_out =
                        if let Some(Right::Text(stem)) = right { Some(*stem) } else { None };
                    let stems = entry.stems.iter().map(|it| it.1);
                    patterns.entry(pattern).or_default().extend(stems.chain(spelt_out));
                }
            }
        }
        patterns
    }

    /// Whether `sentence` gives a lemma that is yet to lose its marks.
    pub(crate) fn drops_marks(&self, Sentence { left, right, .. }: &Sentence) -> bool {
        self.corpus.marked_lemma() == Some(left)
            && !matches!(right, Right::Parent | Right::Node(_) | Right::Undefined)
    }

    /// The number of classes in the longest chain of parents.
    pub(crate) fn depth(&self) -> usize {
        let depth = |node: NodeId| {
            std::iter::successors(Some(node), |&node| self.grammar.nodes[node].parent).count()
        };
        self.used_nodes().map(depth).max().unwrap_or(0)
    }

    /// Has a member that adds nothing but its root stand in for each class, so that the others
    /// inherit from that lexeme. It saves a sentence a class.
    pub(crate) fn use_exemplars(&mut self) {
        for (lexeme, entry) in self.entries.iter().enumerate().filter(|(_, entry)| {
            entry.size() == 0 && entry.particle.is_none() && entry.exemption.is_none()
        }) {
            entry
                .node
                .parent
                .into_iter()
                .for_each(|class| _ = self.exemplars[class].get_or_insert(lexeme));
        }
    }

    /// Replaces each value that a class states again by a reference to where it first stands: within
    /// the node, or else `across` nodes.
    pub(crate) fn refer_locally(&mut self, across: bool) {
        let (nodes, paths) = (&mut self.grammar.nodes, &self.grammar.paths);
        // A lemma that loses its marks is no longer the form that it is made from.
        let lemma = self.corpus.marked_lemma();
        let mut firsts = rustc_hash::FxHashMap::default();
        for (id, node) in NodeId::below(nodes.len()).zip(nodes).filter(|(id, _)| self.is_used[*id])
        {
            // Slots may be printed as nodes of their own, so only whole forms keep their paths.
            let is_plain = |it: &&mut Sentence| {
                matches!(it.right, Right::Forms(_))
                    && paths.tier(&it.left).is_none()
                    && lemma != Some(&it.left)
            };
            for sentence in node.sentences.iter_mut().filter(is_plain) {
                let key = ((!across).then_some(id), sentence.right.clone());
                let (node, left) = firsts.entry(key).or_insert((id, sentence.left.clone()));
                if (*node != id) == across && (*node, &*left) != (id, &sentence.left) {
                    sentence.right = Right::Local(across.then_some(*node), left.clone());
                }
            }
        }
    }
}
