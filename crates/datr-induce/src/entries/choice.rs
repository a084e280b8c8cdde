//! Choosing a lexeme's class, and how to cut its forms there, by what its entry really costs.

use std::cell::LazyCell;

use super::Entry;
use super::placement::Placement;
use super::placer::Placer;
use crate::classes::{Alternant, Analysis, Cuts, Reading, likeliest, likeliest_of};
use crate::corpus::{Gaps, Lexeme};
use crate::cost::Cost;
use crate::grammar::{NodeId, Right};

pub(super) struct Placed<'a> {
    pub(super) lexeme: usize,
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
            return self.above_stem_classes(first);
        }
        let others = likeliest(&self.corpus.lexemes[lexeme], &self.classes.all, class);
        self.or_in(first, others.into_iter().filter(|&other| other != class))
    }

    /// A class that only says where other stems go is not for a regular word, which has none.
    fn above_stem_classes(&self, placed: Placed<'a>) -> Placed<'a> {
        let Placed { lexeme, ref entry, .. } = placed;
        let class = entry.node.parent.map(|it| &self.grammar.nodes[it]).filter(|it| {
            it.parent.is_some() && it.sentences.iter().all(|it| matches!(it.right, Right::Stem(_)))
        });
        let higher = class
            .filter(|_| !self.grammar.keeps_classes())
            .map(|it| self.in_class(lexeme, entry.reading.class, it.parent))
            .filter(|it| it.entry.cost <= entry.cost);
        higher.map_or(placed, |it| self.above_stem_classes(it))
    }

    /// The lexeme in the class of `model`, and cut in the same way, unless it does worse there.
    pub(super) fn like(&self, lexeme: usize, model: &Entry) -> Option<Placed<'a>> {
        let placed = self.in_class(lexeme, model.reading.class, model.node.parent);
        (placed.entry.size() <= model.size()).then_some(placed)
    }

    /// The lexeme under `parent` and cut as before, or in another class that is not retired.
    pub(super) fn outside(&self, placed: &Placed<'a>, parent: Option<NodeId>) -> Placed<'a> {
        let is_open = |class: usize| {
            self.grammar.of_class[class].is_some_and(|it| !self.grammar.is_retired(it))
        };
        let classes = self.classes.all.iter().enumerate().filter(|it| is_open(it.0));
        let others = likeliest_of(&self.corpus.lexemes[placed.lexeme], classes);
        self.or_in(self.in_class(placed.lexeme, placed.entry.reading.class, parent), others)
    }

    /// The best of `placed` and the lexeme in each of `classes`.
    fn or_in(&self, placed: Placed<'a>, classes: impl IntoIterator<Item = usize>) -> Placed<'a> {
        let lexeme = placed.lexeme;
        let others =
            classes.into_iter().map(|it| self.in_class(lexeme, it, self.grammar.of_class[it]));
        others.fold(placed, Placed::or)
    }

    /// The lexeme cut by `class`, and under `node`.
    fn in_class(&self, index: usize, class: usize, node: Option<NodeId>) -> Placed<'a> {
        let Self { corpus, classes, grammar, .. } = *self;
        let lexeme = &corpus.lexemes[index];
        let has_forms = lexeme.forms.first().is_some_and(|form| corpus.is_inflected(form.cell));
        let node = node.filter(|_| has_forms || corpus.gaps == Gaps::Predicted);
        let alone = LazyCell::new(|| Analysis::alone(corpus, lexeme));
        let analysis =
            Analysis::under((corpus, &classes.conditions), lexeme, &classes.all[class], || &*alone);
        let under = |node, cuts, analysis: &Analysis<'a>| {
            self.under((index, lexeme), node, (analysis, Reading { class, cuts }))
        };
        let mut placed = under(node, Cuts::OfClass, &analysis);
        if !placed.entry.is_regular(grammar) {
            let fewer = analysis.with_fewer_stems(corpus, lexeme);
            let others =
                fewer.iter().map(|it| (Cuts::WithFewerStems, it)).chain([(Cuts::Own, &*alone)]);
            placed = others
                .filter(|it| it.1.patterns != analysis.patterns)
                .fold(placed, |best, (cuts, it)| best.or(under(node, cuts, it)));
            // The node of some facts may be better off with no class at all.
            if corpus.gaps == Gaps::Open {
                placed = placed.or(under(None, Cuts::OfClass, &analysis));
            }
        }
        placed
    }

    fn under(
        &self,
        (index, lexeme): (usize, &Lexeme<'a>),
        node: Option<NodeId>,
        (analysis, reading): (&Analysis<'a>, Reading),
    ) -> Placed<'a> {
        let placed = |entry| Placed { lexeme: index, entry, rivals: Vec::new() };
        let built = Placement::new(self, (lexeme, analysis), node);
        let cheapest = |placement: &Placement<'_, 'a>, entry: Entry<'a>| {
            let names_stem = entry
                .node
                .sentences
                .iter()
                .any(|it| matches!(it.right, Right::Stem(stem) if stem != Alternant::ROOT));
            names_stem
                .then(|| placed(placement.entry(reading, false)))
                .into_iter()
                .fold(placed(entry), Placed::or)
        };
        let entry = built.entry(reading, true);
        let other = built
            .without_odd_forms(&entry)
            .map(|other| cheapest(&other, other.entry(reading, true)));
        other.into_iter().fold(cheapest(&built, entry), Placed::or)
    }
}

impl<'a> Placed<'a> {
    /// Takes the entry for which `cost` is least, and leaves the others as its rivals.
    pub(super) fn choose(&mut self, cost: impl Fn(&Entry<'a>) -> Cost) {
        let best = self.rivals.iter_mut().map(|it| (cost(it), it)).min_by_key(|it| it.0);
        if let Some((_, rival)) = best.filter(|it| it.0 < cost(&self.entry)) {
            std::mem::swap(rival, &mut self.entry);
        }
    }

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
