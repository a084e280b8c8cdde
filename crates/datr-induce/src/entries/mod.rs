//! The entry of each lexeme: its class, its stems, its exceptions and its gaps.
//!
//! Everything before this only proposes. Here each form is held against what the class really
//! gives, and whatever differs is stated, which is why the theory is exact.

mod alternations;
mod parts;
mod placement;
mod placer;
mod sentences;
mod stem_classes;
mod subclasses;

use rayon::prelude::*;

pub(crate) use self::alternations::{Alternation, Alternations};
use self::placer::{Placed, Placer};
use crate::classes::{Classes, Paradigm, Stems};
use crate::corpus::{Corpus, Gaps};
use crate::cost::Cost;
use crate::grammar::{Grammar, Node, Requirement};
use crate::slots::Template;

#[derive(Clone)]
pub(crate) struct Entry<'a> {
    pub(crate) node: Node<'a>,
    /// Unless nothing asks for its root.
    pub(crate) stems: Option<Stems<'a>>,
    pub(crate) particle: Option<&'a str>,
    /// The position of a sound rule to which it is an exception.
    pub(crate) exemption: Option<usize>,
    pub(crate) cost: Cost,
}

/// The entries of all lexemes, in their order. Gaps and exceptions that many have are added to the
/// nodes of `grammar`.
pub(crate) fn place_all<'a>(
    corpus: &Corpus<'a>,
    (classes, template): (&Classes<'a>, &Template<'a>),
    grammar: &mut Grammar<'a>,
) -> Vec<Entry<'a>> {
    let paradigms = &classes.paradigms;
    if corpus.gaps == Gaps::Empty && !template.is_empty() {
        let member = |(paradigm, &class): (&Paradigm, &usize)| {
            Some((
                &corpus.lexemes[paradigm.members[0]],
                paradigm.members.len(),
                grammar.of_class[class]?,
            ))
        };
        let members: Vec<_> =
            paradigms.iter().zip(&classes.of_paradigm).filter_map(member).collect();
        grammar.add_gaps(corpus, &members);
    }
    let placer = Placer { corpus, classes, template, grammar };
    let of_paradigm = |(paradigm, &class): (&Paradigm, &usize)| {
        let model = placer.anywhere(paradigm.members[0], class);
        let mut placed: Vec<_> =
            paradigm.members[1..].par_iter().map(|&it| placer.like(it, &model)).collect();
        placed.push(model);
        placed
    };
    let mut placed: Vec<Placed> =
        paradigms.par_iter().zip(&classes.of_paradigm).flat_map_iter(of_paradigm).collect();
    placed.par_sort_unstable_by_key(|it| it.lexeme);
    if !grammar.keeps_classes() {
        subclasses::dissolve(&placer, &mut placed);
        subclasses::add(grammar, &mut placed);
    }
    alternations::favour_shared(corpus.notation, &mut placed);
    let mut entries = Vec::from_iter(placed.into_iter().map(|it| it.entry));
    if !grammar.keeps_classes() {
        stem_classes::hoist(grammar, template, &mut entries);
    }
    entries
}

impl Entry<'_> {
    /// The number of its sentences beside its class and root.
    pub(crate) fn size(&self) -> usize {
        self.node.sentences.len() + self.stems.iter().flat_map(Stems::others).count()
    }

    /// Whether it inflects just as its class does, whatever gaps it has.
    pub(crate) fn is_regular(&self, grammar: &Grammar) -> bool {
        self.cost < Requirement::STRICT
            && self.stems.iter().flat_map(Stems::others).next().is_none()
            && self
                .node
                .sentences
                .iter()
                .all(|it| grammar.is_about_gaps(it) || grammar.is_attribute(&it.left))
    }
}
