//! Sharing out a lexeme's forms among the slots of one class.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Entry;
use super::parts::{self, Parts};
use super::placer::Placer;
use crate::classes::{Affixes, Alternant, Analysis, Pattern, Stems};
use crate::corpus::{Form, Lexeme};
use crate::cost::{self, Cost};
use crate::grammar::{NodeId, PathId, Right, TOP};
use crate::slots::Position;
use crate::tally::commonest;

/// A lexeme under a class, with the value that it needs at each path.
pub(super) struct Placement<'p, 'a> {
    pub(super) placer: &'p Placer<'p, 'a>,
    pub(super) lexeme: &'p Lexeme<'a>,
    pub(super) analysis: &'p Analysis<'a>,
    pub(super) class: Option<NodeId>,
    /// For each form, whether it is put together from the slots.
    pub(super) is_built: Vec<bool>,
    /// Sorted by path.
    pub(super) values: Vec<(PathId, &'a str)>,
    pub(super) stems: Stems<'a>,
}

impl<'p, 'a> Placement<'p, 'a> {
    /// The placement in which every form is built that can be.
    pub(super) fn new(
        placer: &'p Placer<'p, 'a>,
        (lexeme, analysis): (&'p Lexeme<'a>, &'p Analysis<'a>),
        class: Option<NodeId>,
    ) -> Self {
        let Placer { corpus, template, grammar, .. } = *placer;
        let can_be_built = |(position, (form, pattern)): (usize, (&Form, &Pattern))| {
            let has_room = |(it, _): (Affixes, Alternant)| {
                (!it.has_prefix() || !template.at(Position::Prefix).is_empty())
                    && (it.suffix.is_empty() || !template.at(Position::Suffix).is_empty())
            };
            let path = grammar.paths.of_form(form.cell);
            let is_given = matches!(grammar.answer(class, path), Right::Forms(it) if corpus.gives(lexeme, &analysis.stems, it, &lexeme.written()[position].variants));
            *grammar.answer(class.map(|_| TOP), path) == Right::Template
                && !is_given
                && corpus.gives_form(lexeme, position, &analysis.stems, pattern)
                && lexeme.has_particle_in_place(position)
                && Affixes::of(pattern).is_some_and(has_room)
        };
        Self::building(
            placer,
            (lexeme, analysis),
            class,
            lexeme.forms.iter().zip(&analysis.patterns).enumerate().map(can_be_built).collect(),
        )
    }

    fn building(
        placer: &'p Placer<'p, 'a>,
        (lexeme, analysis): (&'p Lexeme<'a>, &'p Analysis<'a>),
        class: Option<NodeId>,
        is_built: Vec<bool>,
    ) -> Self {
        let paths = &placer.grammar.paths;
        let whole = lexeme
            .written()
            .iter()
            .filter_map(|form| Some((paths.of_form(form.cell), form.single()?)));
        let (values, stems) = (Vec::new(), analysis.stems.clone());
        let mut placement = Self { placer, lexeme, analysis, class, is_built, values, stems };
        let mut values: Vec<_> = whole.collect();
        for side in Position::ALL {
            placement.cut(side, &mut values);
        }
        values.sort_unstable_by_key(|(path, _)| *path);
        placement.values = values;
        placement.choose_stems();
        placement
    }

    /// Adds the value of each built form in the slots at `position`.
    fn cut(&self, position: Position, values: &mut Vec<(PathId, &'a str)>) {
        let Placer { corpus, template, grammar, .. } = *self.placer;
        let slots = template.at(position);
        let forms = self.lexeme.forms.iter().zip(&self.analysis.patterns).zip(&self.is_built);
        let built = forms.filter(|(_, is_built)| **is_built && !slots.is_empty());
        let mut all = Vec::new();
        for (cell, (affixes, alternant)) in
            built.filter_map(|((form, pattern), _)| Some((form.cell, Affixes::of(pattern)?)))
        {
            let whole = affixes.at(position).unwrap_or(self.analysis.stems.get(alternant));
            let paths = slots.clone().filter_map(move |slot| grammar.paths.of_slot(slot, cell));
            if slots.len() == 1 {
                values.extend(paths.zip([whole]));
                continue;
            }
            let given = corpus.positions.as_ref();
            if let Some(parts) =
                given.and_then(|it| it.parts(&corpus.cells, (position, cell), whole))
            {
                values.extend(paths.zip(parts));
                continue;
            }
            let inherited = |path| {
                self.resolve(path, &mut Vec::new())
                    .and_then(|it| if let Right::Text(text) = it { Some(text) } else { None })
            };
            let expected: Parts = paths.clone().map(|path| inherited(path).unwrap_or("")).collect();
            all.push((
                paths,
                parts::cuts((corpus.notation, template), (slots.clone(), cell), whole, &expected),
                expected,
            ));
        }
        // Of several ways to cut, the one whose departures other cells could share.
        let departures = |parts: &Parts<'a>, expected: &Parts<'a>| -> SmallVec<[_; 4]> {
            parts
                .iter()
                .zip(expected)
                .enumerate()
                .filter(|(_, (a, b))| a != b)
                .map(|(slot, (&part, _))| (slot, part))
                .collect()
        };
        let mut counts = FxHashMap::<_, Cost>::default();
        for (_, cuts, expected) in &all {
            cuts.iter()
                .flat_map(|parts| departures(parts, expected))
                .for_each(|it| *counts.entry(it).or_default() += 1);
        }
        for (paths, cuts, expected) in all {
            let cost = |parts: &&Parts<'a>| {
                departures(parts, &expected)
                    .iter()
                    .map(|it| 10 * cost::SENTENCE / counts[it])
                    .sum::<Cost>()
            };
            values.extend(paths.zip(cuts.iter().min_by_key(cost).into_iter().flatten().copied()));
        }
    }

    /// Gives each alternant the stem that most of the cells need to which the class assigns it.
    fn choose_stems(&mut self) {
        let grammar = self.placer.grammar;
        if !self.stems.has_others() {
            return;
        }
        let assigned = |&(path, stem): &(PathId, &'a str)| {
            if let Right::Stem(alternant) = grammar.answer(self.class, path) {
                Some((*alternant, stem))
            } else {
                None
            }
        };
        let assigned: Vec<_> = self.values.iter().filter_map(assigned).collect();
        let commonest = |alternant| {
            Some(commonest(assigned.iter().filter(|it| it.0 == alternant).map(|it| (it.1, 1)))?.0)
        };
        let mut stems = Stems::of_root(
            self.lexeme.root.or_else(|| commonest(Alternant::ROOT)).unwrap_or(self.stems.root()),
        );
        let count = assigned.iter().map(|it| it.0.index() + 1).max().unwrap_or(0);
        for alternant in (1..count.max(self.stems.0.len())).map(Alternant::new) {
            stems.set(alternant, commonest(alternant).unwrap_or(self.stems.get(alternant)));
        }
        self.stems = stems;
    }

    /// The placement in which a form is stated whole if its share of `entry` costs more than that.
    pub(super) fn without_odd_forms(&self, entry: &Entry<'a>) -> Option<Self> {
        let grammar = self.placer.grammar;
        if entry.stems.is_empty() || entry.is_regular(grammar) {
            return None;
        }
        let (stems, fallbacks) = (&self.stems, &self.placer.classes.stem_space.fallbacks);
        // The forms that each sentence serves, and each other stem.
        let mut users = FxHashMap::<Result<&[_], Alternant>, (Cost, Vec<usize>)>::default();
        for &(path, _) in &self.values {
            let Some(form) =
                self.lexeme.position(grammar.paths.place(path).1).filter(|&it| self.is_built[it])
            else {
                continue;
            };
            if let Some(sentence) = grammar.governor(&entry.node, path) {
                users
                    .entry(Ok(&sentence.left))
                    .or_insert((sentence.cost(), Vec::new()))
                    .1
                    .push(form);
            }
            if let &Right::Stem(alternant) = grammar.in_force(&entry.node, path)
                && let Some(alternant) = fallbacks
                    .lineage(alternant)
                    .find(|&it| entry.stated.iter().any(|stem| stem.0 == it))
                && alternant != Alternant::ROOT
            {
                users
                    .entry(Err(alternant))
                    .or_insert((cost::stem(stems.root(), stems.get(alternant)), Vec::new()))
                    .1
                    .push(form);
            }
        }
        let mut shares = vec![0; self.is_built.len()];
        for (cost, forms) in users.values() {
            forms.iter().for_each(|&form| shares[form] += cost / forms.len() as Cost);
        }
        let stays = |(position, share): (usize, Cost)| {
            let affixes = Affixes::of(&self.analysis.patterns[position]);
            let is_kept =
                self.placer.corpus.keeps_affixes && affixes.is_some_and(|it| it.0.cost() > 0);
            let whole = cost::SENTENCE + cost::letters(self.lexeme.forms[position].variants[0]);
            self.is_built[position] && (is_kept || share < whole)
        };
        let is_built: Vec<bool> = shares.into_iter().enumerate().map(stays).collect();
        (is_built != self.is_built).then(|| {
            Self::building(self.placer, (self.lexeme, self.analysis), self.class, is_built)
        })
    }
}
