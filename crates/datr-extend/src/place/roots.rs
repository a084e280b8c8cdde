//! Finding stems that patterns or sound rules change, by asking the theory what it makes of them.

use datr_morph::{Inventory, RootSearch};
use datr_syntax::{Equation, Path};

use super::alternations;
use super::catalogue::Catalogue;
use super::goal::{Constraint, Goal};
use super::model::Model;
use super::repair::with;
use super::workbench::Workbench;
use crate::notation::Notation;
use crate::request::Cell;

/// How many models are tried with a first guess, and how many of those with a search.
const MOST_MODELS: usize = 128;
const MOST_SEARCHES: usize = 3;

/// How many stems beside the root are sought.
const MOST_STEMS: usize = 2;

/// A first guess is judged by this many cells.
const MOST_CELLS: usize = 8;

/// A given form outweighs any number of guesses.
const GIVEN: usize = 1 << 10;

struct Seeker<'s> {
    bench: &'s Workbench<'s>,
    inventory: &'s Inventory,
    goal: &'s Goal,
    /// Those that must have a value.
    cells: Vec<Cell>,
    /// The search in all the forms.
    search: RootSearch<'s, Notation>,
}

/// The models whose root is all that rules read, each with the stems that suit `goal` best.
pub(super) fn drafts<'c>(
    bench: &Workbench,
    catalogue: &'c Catalogue,
    inventory: &Inventory,
    goal: &Goal,
) -> Vec<(&'c Model, Vec<Equation>)> {
    let has_one_stem =
        |model: &&Model| model.is_ruled && model.holes.iter().skip(1).all(|it| it.cells.len() == 1);
    let models = Vec::from_iter(catalogue.models().filter(has_one_stem).take(MOST_MODELS));
    if models.is_empty() {
        return Vec::new();
    }
    let cells = Vec::from_iter(
        Cell::below(goal.constraints.len()).filter(|&it| goal.constraints[it].value().is_some()),
    );
    let is_form = |&cell: &Cell| models.iter().any(|it| it.holes[0].cells.contains(&cell));
    let forms = forms(goal, cells.iter().copied().filter(is_form)).chain([goal.lemma.as_str()]);
    let search = RootSearch::new(inventory, bench.request.notation, &Vec::from_iter(forms));
    let Some(search) = search else { return Vec::new() };
    let seeker = Seeker { bench, inventory, goal, cells, search };

    let mut found = Vec::new();
    for model in seeker.likeliest(&models) {
        let faults =
            |root: &str, limit| seeker.faults(&seeker.draft(model, root), &seeker.cells, limit);
        let (root, faults) = seeker.search.run(faults);
        found.push((faults, model, seeker.draft(model, &root)));
        if faults == 0 && goal.usual.is_empty() {
            break;
        }
    }
    if found.iter().all(|it| it.0 >= GIVEN) {
        for (faults, _, draft) in &mut found {
            for left in other_stems(catalogue) {
                let longer = seeker.with_stem(draft, &catalogue.root, left);
                if let Some(longer) = longer.filter(|it| it.0 + GIVEN <= *faults) {
                    (*faults, *draft) = longer;
                    let mut shorter =
                        alternations::in_root(catalogue, draft, left, bench.request.notation);
                    let is_as_good =
                        |it: &Vec<_>| seeker.faults(it, &seeker.cells, *faults + 1) <= *faults;
                    if let Some(shorter) = shorter.find(is_as_good) {
                        *draft = shorter;
                    }
                }
            }
        }
    }
    found.sort_by_key(|it| it.0);
    found.into_iter().map(|(_, model, draft)| (model, draft)).collect()
}

/// The paths at which lexemes state a stem beside their root, such as `<root alt>`.
fn other_stems(catalogue: &Catalogue) -> impl Iterator<Item = &Path> {
    let lefts = catalogue.models().flat_map(|it| &it.equations).map(|it| &it.left);
    let root = &catalogue.root.descriptors;
    let stems =
        lefts.filter(|left| left.descriptors.starts_with(root) && left.descriptors != *root);
    let mut stems = Vec::from_iter(stems);
    stems.sort_by_cached_key(|left| left.to_string());
    stems.dedup();
    stems.into_iter().take(MOST_STEMS)
}

fn forms(goal: &Goal, cells: impl Iterator<Item = Cell>) -> impl Iterator<Item = &str> {
    cells.filter_map(|cell| goal.constraints[cell].value()).flatten().map(|form| form.as_str())
}

impl Seeker<'_> {
    /// The few `models` that are worth a search.
    fn likeliest<'c>(&self, models: &[&'c Model]) -> Vec<&'c Model> {
        let stride = self.cells.len().div_ceil(MOST_CELLS).max(1);
        let few = Vec::from_iter(self.cells.iter().copied().step_by(stride));
        let mut ranked = models.to_vec();
        ranked.sort_by_cached_key(|it| {
            self.faults(&self.draft(it, self.search.guess()), &few, usize::MAX)
        });
        // The first guess may be far from a root that patterns hide, so the commonest class has its turn.
        let commonest = models.iter().copied().rev().max_by_key(|it| it.members);
        ranked.retain(|&it| !commonest.is_some_and(|commonest| std::ptr::eq(it, commonest)));
        commonest.into_iter().chain(ranked.into_iter().take(MOST_SEARCHES)).collect()
    }

    fn draft(&self, model: &Model, root: &str) -> Vec<Equation> {
        let (notation, mut fillers) = (self.bench.request.notation, vec![None; model.hole_count()]);
        for hole in &model.holes[1..] {
            let (value, pattern) =
                (self.goal.constraints[hole.cells[0]].value(), &model.patterns[hole.cells[0]]);
            fillers[hole.index] =
                value.and_then(|it| pattern.solve(it, hole.index, &fillers, notation).pop());
        }
        fillers[model.holes[0].index] = Some(root);
        model.fill(&fillers, notation)
    }

    /// `draft` with a stem at `left` too, and its faults. The root that it has is one of the two
    /// stems, and the forms that it gets wrong show the other.
    fn with_stem(
        &self,
        draft: &[Equation],
        root: &Path,
        left: &Path,
    ) -> Option<(usize, Vec<Equation>)> {
        let (notation, trials) = (self.bench.request.notation, self.bench.compile(&[draft]));
        let mut trial = trials.get(0);
        let wrong = self
            .cells
            .iter()
            .copied()
            .filter(|&it| !self.goal.constraints[it].is_met(&trial.ask(it)));
        let search =
            RootSearch::new(self.inventory, notation, &Vec::from_iter(forms(self.goal, wrong)))?;
        let old = draft.iter().find(|it| it.left == *root)?;
        let both = with(draft, Equation::new(left.clone(), old.right.clone()));
        let anew = |left: &Path| {
            let draft = |stem: &str| {
                with(&both, Equation::new(left.clone(), notation.atoms(stem).collect()))
            };
            let (stem, faults) =
                search.run(|stem, limit| self.faults(&draft(stem), &self.cells, limit));
            (faults, draft(&stem))
        };
        [left, root].map(anew).into_iter().min_by_key(|it| it.0)
    }

    /// How far `draft` is from what `cells` must have, or `limit` if it is at least that far.
    fn faults(&self, draft: &[Equation], cells: &[Cell], limit: usize) -> usize {
        let trials = self.bench.compile(&[draft]);
        let mut trial = trials.get(0);
        let add = |sum: usize, &cell: &Cell| {
            let (constraint, outcome) = (&self.goal.constraints[cell], trial.ask(cell));
            let [wanted, given] = [constraint.value(), outcome.value()]
                .map(|it| it.map(|it| it.join(" ")).unwrap_or_default());
            let weight = if matches!(constraint, Constraint::Value(_)) { GIVEN } else { 1 };
            Some(sum + weight * self.search.distance(&given, &wanted)).filter(|&it| it < limit)
        };
        cells.iter().try_fold(0, add).unwrap_or(limit)
    }
}
