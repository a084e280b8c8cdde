//! The entry of each lexeme: its class, its stems, its exceptions and its gaps.
//!
//! Everything before this only proposes. Here each form is held against what the class really
//! gives, and whatever differs is stated, which is why the theory is exact.

mod alternation;
mod choice;
mod dissolution;
mod entry;
mod ledger;
mod parts;
mod placement;
mod placer;
mod sentences;
mod subclasses;

use rayon::prelude::*;

use self::choice::Placed;
pub(crate) use self::entry::Entry;
use self::ledger::Ledger;
use self::placer::Setting;
use crate::classes::{Classes, Paradigm};
use crate::corpus::{Corpus, Gaps};
use crate::cost::Cost;
use crate::grammar::Grammar;
use crate::slots::Template;

/// What `entries` cost, with the nodes for the alternations that they share.
pub(crate) fn cost_of_all(entries: &[Entry]) -> Cost {
    let mut ledger = Ledger::default();
    entries.iter().map(|entry| ledger.add(entry)).sum()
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
    let setting = Setting { corpus, classes, template };
    let placer = setting.placer(grammar);
    let of_paradigm = |(paradigm, &class): (&Paradigm, &usize)| {
        let model = placer.anywhere(paradigm.members[0], class);
        let follow = |&it: &usize| {
            let anywhere = || placer.anywhere(it, model.entry.reading.class);
            placer.like(it, &model.entry).unwrap_or_else(anywhere)
        };
        let mut placed: Vec<_> = paradigm.members[1..].par_iter().map(follow).collect();
        placed.push(model);
        placed
    };
    let mut placed: Vec<Placed> =
        paradigms.par_iter().zip(&classes.of_paradigm).flat_map_iter(of_paradigm).collect();
    placed.par_sort_unstable_by_key(|it| it.lexeme);
    if !grammar.keeps_classes() {
        dissolution::dissolve(grammar, &mut placed, setting);
        subclasses::add(grammar, &mut placed);
    }
    placed.into_iter().map(|it| it.entry).collect()
}
