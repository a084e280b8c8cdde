//! Adding the fewest equations that make a draft give what it should.
//!
//! Each step takes one wrong cell and tries equations at the paths on which its answer depends, and
//! at their prefixes. The one that puts the most cells right is kept.

use std::cmp::Reverse;

use datr_induce::cost::{self, Cost};
use datr_syntax::{Descriptor, Equation, Path};
use indexmap::IndexSet;

use super::fit::Fit;
use super::goal::Goal;
use super::pattern::{Pattern, Votes, hole};
use super::repertoire::Repertoire;
use super::workbench::{Trial, Workbench};
use crate::notation::{Notation, Outcome, Tags, Values, path, right_side, tags, undefined};
use crate::request::Cell;

/// How many other classes are tried as the source of a wrong cell.
const MOST_RIVALS: usize = 3;

/// A likely prediction counts for less than a given form.
const WORTH_OF_SUPPORT: f32 = 0.5;

/// A new lexeme's equations, and its outcome in each cell.
#[derive(Clone)]
pub(super) struct Draft {
    pub(super) equations: Vec<Equation>,
    /// The left side of its root.
    pub(super) root: Path,
    pub(super) outcomes: Vec<Outcome>,
    /// Whether it has had to be repaired.
    pub(super) is_novel: bool,
}

pub(super) struct Repair<'a> {
    pub(super) bench: &'a Workbench<'a>,
    pub(super) repertoire: &'a Repertoire,
    pub(super) goal: &'a Goal,
    /// Where other classes are found that get a cell right.
    pub(super) fits: &'a [Fit<'a>],
}

/// The class that `equations` inherit from.
pub(super) fn class_of(equations: &[Equation]) -> Option<&Descriptor> {
    let default = equations.iter().find(|it| it.left.descriptors.is_empty())?;
    match &default.right[..] {
        [class @ Descriptor::Reference(reference)] if reference.path.is_none() => Some(class),
        _ => None,
    }
}

/// The description length of `equations`.
pub(super) fn length(equations: &[Equation]) -> Cost {
    equations.iter().map(cost::equation).sum()
}

impl Repair<'_> {
    /// `equations` put right; or, if that would take more than `limit` of them, as far as they got.
    pub(super) fn run(
        &self,
        mut equations: Vec<Equation>,
        root: Path,
        limit: usize,
    ) -> Result<Draft, Draft> {
        // This ends, since each round leaves fewer cells wrong or settles one for good.
        let mut settled = Vec::new();
        let mut is_novel = false;
        loop {
            let trials = self.bench.compile(&[&equations]);
            let mut trial = trials.get(0);
            let draft =
                Draft { equations, root: root.clone(), outcomes: trial.paradigm(), is_novel };
            let is_open = |&cell: &Cell| !settled.contains(&self.path(cell));
            let Some(cell) = self.wrong_cells(&draft.outcomes).find(is_open) else {
                let equations = self.bench.prune(draft.equations, &draft.outcomes, Some(&root));
                return Ok(Draft { equations, ..draft });
            };
            // One more may still replace an equation, or make one needless.
            if draft.equations.len() > limit {
                return Err(draft);
            }
            let candidates = self.candidates(&draft, &mut trial, cell, &settled);
            let chosen = self.choose(&draft, cell, candidates).unwrap_or_else(|| {
                settled.push(self.path(cell));
                Equation::new(
                    self.path(cell),
                    self.notation().literal(self.goal.constraints[cell].value()),
                )
            });
            (equations, is_novel) = (with(&draft.equations, chosen), true);
        }
    }

    fn candidates(
        &self,
        draft: &Draft,
        trial: &mut Trial,
        cell: Cell,
        settled: &[Path],
    ) -> Vec<Equation> {
        let shortest = usize::from(class_of(&draft.equations).is_some());
        let wanted = self.goal.constraints[cell].value();
        let mut consulted = trial.consulted(cell);
        // A missing form is said to be missing, and not brought about by taking a stem away.
        consulted.truncate(if wanted.is_some() { usize::MAX } else { 1 });
        let prefixes =
            consulted.iter().flat_map(|it| (shortest..=it.len()).map(|end| it[..end].to_vec()));
        let mut lefts: IndexSet<Tags> =
            prefixes.filter(|left| !settled.contains(&path(left))).collect();
        let Some(wanted) = wanted else {
            let lefts = lefts.iter().map(|left| path(left)).filter(|left| *left != draft.root);
            return lefts.map(|left| Equation::new(left, undefined())).collect();
        };
        // Part of a cell is no cell, and stays without a value if it has none.
        lefts.retain(|left| {
            self.notation() == Notation::Atoms
                || left.len() >= consulted[0].len()
                || !consulted[0].starts_with(left)
                || trial.ask_path(left).value().is_some()
        });
        let root = tags(&draft.root).map(|root| trial.ask_path(&root));
        let root = root.as_ref().and_then(|it| it.value()?.first()).map_or("", |it| it.as_str());
        let rivals = self.rivals(draft, cell);

        let mut candidates = Vec::new();
        for (left, fillers) in lefts.iter().zip(self.fillers(draft, cell, &lefts)) {
            let mut values: Vec<Vec<&str>> = fillers.into_iter().map(|it| vec![it]).collect();
            if consulted[0].starts_with(left) {
                values.push(wanted.iter().map(|it| it.as_str()).collect());
            }
            values.dedup();
            let mut rights = Vec::new();
            for value in &values {
                rights.push(right_side(value, |text| self.notation().atoms(text)));
                if path(left) != draft.root {
                    rights.push(right_side(value, |text| self.quote(text, root, &draft.root)));
                }
            }
            rights.dedup();
            if path(left) != draft.root {
                rights.extend_from_slice(self.repertoire.get(left).unwrap_or_default());
                rights.extend(rivals.iter().map(|&rival| vec![rival.clone()]));
            }
            candidates.extend(rights.into_iter().map(|right| Equation::new(path(left), right)));
        }
        candidates
    }

    /// For each of `lefts`, the atoms that would put `cell` right, and that would most wrong cells.
    fn fillers(&self, draft: &Draft, cell: Cell, lefts: &IndexSet<Tags>) -> Vec<Vec<&str>> {
        let holed = |left: &Tags| with(&draft.equations, Equation::new(path(left), vec![hole(0)]));
        let trials = self.bench.compile(&lefts.iter().map(holed).collect::<Vec<_>>());
        let fillers = |index: usize| {
            let mut trial = trials.get(index);
            let mut solve = |cell: Cell| {
                let value = self.goal.constraints[cell].value()?;
                Some(Pattern::new(&trial.ask(cell), 1).solve(value, 0, &[None], self.notation()))
            };
            let own = solve(cell).unwrap_or_default();
            let mut votes = Votes::default();
            self.wrong_cells(&draft.outcomes).filter_map(solve).for_each(|it| votes.cast(it, 1));
            own.first().copied().into_iter().chain(votes.winner()).collect()
        };
        (0..lefts.len()).map(fillers).collect()
    }

    /// The draft's own class, and others that give `cell` what it should have.
    fn rivals<'a>(&'a self, draft: &'a Draft, cell: Cell) -> Vec<&'a Descriptor> {
        let mut rivals = Vec::from_iter(class_of(&draft.equations));
        let is_right = |fit: &&Fit| !fit.wrong.contains(&cell);
        for class in
            self.fits.iter().filter(is_right).filter_map(|it| class_of(&it.model.equations))
        {
            if rivals.len() > MOST_RIVALS {
                break;
            }
            rivals.extend((!rivals.contains(&class)).then_some(class));
        }
        rivals
    }

    /// `text` with a reference in place of the root, so that other lexemes can share the equation.
    fn quote(
        &self,
        text: &str,
        root: &str,
        left: &Path,
    ) -> impl Iterator<Item = Descriptor> + use<> {
        let notation = self.notation();
        let is_whole =
            |&at: &usize| notation.can_cut(text, at) && notation.can_cut(text, at + root.len());
        let descriptors: Vec<Descriptor> =
            match text.find(root).filter(|_| !root.is_empty()).filter(is_whole) {
                Some(at) => (notation.atoms(&text[..at]))
                    .chain([Descriptor::path(left.clone()).global()])
                    .chain(notation.atoms(&text[at + root.len()..]))
                    .collect(),
                None => notation.atoms(text).collect(),
            };
        descriptors.into_iter()
    }

    /// The candidate that does the most good, if any does more good than harm. Among equals, the
    /// briefest; then one with a left side that the theory has; then the one that reaches least far.
    fn choose(&self, draft: &Draft, cell: Cell, candidates: Vec<Equation>) -> Option<Equation> {
        let drafts: Vec<_> =
            candidates.iter().map(|it| with(&draft.equations, it.clone())).collect();
        let trials = self.bench.compile(&drafts);
        let (before, class) =
            (self.wrong_cells(&draft.outcomes).count(), class_of(&draft.equations));
        let judged = candidates.into_iter().enumerate().filter_map(|(index, equation)| {
            let mut trial = trials.get(index);
            let outcome = trial.ask(cell);
            let outcomes = (outcome != draft.outcomes[cell] && outcome != Outcome::Fault)
                .then(|| trial.paradigm())?;
            let wrong = self.wrong_cells(&outcomes).count();
            let is_unknown =
                tags(&equation.left).is_none_or(|it| self.repertoire.get(&it).is_none());
            // Naming the lexeme's own class or root costs nothing, and others can then share the equation.
            let root = Descriptor::path(draft.root.clone()).global();
            let own = equation
                .right
                .iter()
                .filter(|&it| Some(it) == class || *it == root)
                .cloned()
                .collect();
            let length = length(&drafts[index]) + cost::SENTENCE
                - cost::equation(&Equation::new(Path::default(), own));
            let plainness = (length, is_unknown, Reverse(equation.left.descriptors.len()));
            let harm = wrong as f32 - WORTH_OF_SUPPORT * self.support(&outcomes);
            (wrong < before).then_some((harm, plainness, equation))
        });
        judged.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(.., equation)| equation)
    }

    /// How many of the unknown cells can be expected to be right.
    pub(super) fn support(&self, outcomes: &[Outcome]) -> f32 {
        self.goal.usual.iter().map(|&cell| self.goal.support(cell, outcomes[cell].value())).sum()
    }

    fn wrong_cells(&self, outcomes: &[Outcome]) -> impl Iterator<Item = Cell> {
        Cell::below(outcomes.len())
            .filter(|&cell| !self.goal.constraints[cell].is_met(&outcomes[cell]))
    }

    fn path(&self, cell: Cell) -> Path {
        path(&self.bench.request.cells.paths[cell])
    }

    fn notation(&self) -> Notation {
        self.bench.request.notation
    }
}

/// `equations` with `new` at the end, or in place of one with its left side.
pub(super) fn with(equations: &[Equation], new: Equation) -> Vec<Equation> {
    let mut equations = equations.to_vec();
    match equations.iter_mut().find(|it| it.left == new.left) {
        Some(old) => *old = new,
        None => equations.push(new),
    }
    equations
}
