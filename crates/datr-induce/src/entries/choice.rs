//! Choosing a lexeme's class, and how to cut its forms there, by what its entry really costs.

use std::cell::LazyCell;

use super::Entry;
use super::placement::Placement;
use super::placer::Placer;
use crate::classes::{Alternant, Analysis, likeliest};
use crate::corpus::{Gaps, Lexeme};
use crate::grammar::{NodeId, Right};

pub(super) struct Placed<'a> {
    pub(super) lexeme: usize,
    /// The class by which its forms were cut.
    class: usize,
    /// The cheapest.
    pub(super) entry: Entry<'a>,
    /// Dearer ones, whose exceptions other lexemes might share.
    pub(super) rivals: Vec<Entry<'a>>,
}

impl<'a> Placer<'_, 'a> {
    /// The lexeme in `class` if it is regular there, and else wherever it costs least.
    pub(super) fn anywhere(&self, lexeme: usize, class: usize) -> Placed<'a> {
        let first = self.in_class(lexeme, class, self.grammar.of_class[class]);
        if first.entry.is_regular(self.grammar) {
            return first;
        }
        let others = likeliest(&self.corpus.lexemes[lexeme], &self.classes.all, class);
        let others = others.into_iter().filter(|&other| other != class);
        others.fold(first, |best, class| {
            best.or(self.in_class(lexeme, class, self.grammar.of_class[class]))
        })
    }

    /// The lexeme in the class of `model`, which has the same paradigm, unless it does worse there.
    pub(super) fn like(&self, lexeme: usize, model: &Placed<'a>) -> Placed<'a> {
        let placed = self.in_class(lexeme, model.class, model.entry.node.parent);
        if placed.entry.size() <= model.entry.size() {
            placed
        } else {
            self.anywhere(lexeme, model.class)
        }
    }

    /// The lexeme under `node`, cut as before.
    pub(super) fn moved(&self, placed: &Placed<'a>, node: Option<NodeId>) -> Placed<'a> {
        self.in_class(placed.lexeme, placed.class, node)
    }

    fn in_class(&self, index: usize, class: usize, node: Option<NodeId>) -> Placed<'a> {
        let Self { corpus, classes, grammar, .. } = *self;
        let lexeme = &corpus.lexemes[index];
        let has_forms = lexeme.forms.first().is_some_and(|form| corpus.is_inflected(form.cell));
        let node = node.filter(|_| has_forms || corpus.gaps == Gaps::Predicted);
        let alone = LazyCell::new(|| Analysis::alone(corpus, lexeme));
        let analysis =
            Analysis::under((corpus, &classes.conditions), lexeme, &classes.all[class], || &*alone);
        let under =
            |node, analysis: &Analysis<'a>| self.under((index, lexeme), (class, node), analysis);
        let mut placed = under(node, &analysis);
        if !placed.entry.is_regular(grammar) {
            let fewer = analysis.with_fewer_stems(corpus, lexeme);
            let is_new = |other: &&Analysis<'a>| other.patterns != analysis.patterns;
            placed = fewer
                .iter()
                .chain([&*alone])
                .filter(is_new)
                .fold(placed, |best, it| best.or(under(node, it)));
            // The node of some facts may be better off with no class at all.
            if corpus.gaps == Gaps::Open {
                placed = placed.or(under(None, &analysis));
            }
        }
        placed
    }

    fn under(
        &self,
        (index, lexeme): (usize, &Lexeme<'a>),
        (class, node): (usize, Option<NodeId>),
        analysis: &Analysis<'a>,
    ) -> Placed<'a> {
        let placed = |entry| Placed { lexeme: index, class, entry, rivals: Vec::new() };
        let built = Placement::new(self, (lexeme, analysis), node);
        let cheapest = |placement: &Placement<'_, 'a>, entry: Entry<'a>| {
            let names_stem = entry
                .node
                .sentences
                .iter()
                .any(|it| matches!(it.right, Right::Stem(stem) if stem != Alternant::ROOT));
            names_stem
                .then(|| placed(placement.entry(false)))
                .into_iter()
                .fold(placed(entry), Placed::or)
        };
        let entry = built.entry(true);
        let other =
            built.without_odd_forms(&entry).map(|other| cheapest(&other, other.entry(true)));
        other.into_iter().fold(cheapest(&built, entry), Placed::or)
    }
}

impl Placed<'_> {
    /// The cheaper of the two, with the other among its rivals.
    fn or(self, other: Self) -> Self {
        let (mut best, worse) =
            if other.entry.cost < self.entry.cost { (other, self) } else { (self, other) };
        let rivals = worse.rivals.into_iter().chain([worse.entry]);
        // An entry that costs several times as much gains nothing from sharing a few sentences.
        let limit = 2 * best.entry.cost;
        best.rivals.extend(rivals);
        best.rivals.retain(|it| it.cost <= limit);
        best
    }
}
