//! Finding a root that patterns or sound rules change, by asking the theory what it makes of it.

use datr_morph::{Inventory, RootSearch};
use datr_syntax::Equation;

use super::catalogue::Catalogue;
use super::goal::{Goal, Want};
use super::model::Model;
use super::workbench::Workbench;
use crate::request::Cell;

/// How many models are tried with a first guess, and how many of those with a search.
const MOST_MODELS: usize = 128;
const MOST_SEARCHES: usize = 3;

/// A first guess is judged by this many cells.
const MOST_CELLS: usize = 8;

/// A given form outweighs any number of guesses.
const GIVEN: usize = 1 << 10;

/// The models whose root is all that rules read, each with the root that suits `goal` best.
pub(super) fn drafts<'c>(
    bench: &Workbench,
    catalogue: &'c Catalogue,
    inventory: &Inventory,
    goal: &Goal,
) -> Vec<(&'c Model, Vec<Equation>)> {
    let has_one_stem =
        |model: &&Model| model.is_ruled && model.holes.iter().skip(1).all(|it| it.cells.len() == 1);
    let models = Vec::from_iter(catalogue.models().filter(has_one_stem).take(MOST_MODELS));
    let is_form = |&cell: &Cell| models.iter().any(|it| it.holes[0].cells.contains(&cell));
    let cells = Vec::from_iter(
        (0..goal.wants.len()).filter(|&it| goal.wants[it].value().is_some()).filter(is_form),
    );
    let forms =
        cells.iter().filter_map(|&cell| goal.wants[cell].value()).flatten().chain([&goal.lemma]);
    let forms = Vec::from_iter(forms.map(|it| it.as_str()));
    let Some(search) = RootSearch::new(inventory, bench.request.notation, &forms) else {
        return Vec::new();
    };

    let draft = |model: &Model, root: &str| {
        let mut fillers = vec![None; model.hole_count()];
        for hole in &model.holes[1..] {
            fillers[hole.index] = goal.wants[hole.cells[0]].value().and_then(|value| {
                model.patterns[hole.cells[0]]
                    .solve(value, hole.index, &fillers, bench.request.notation)
                    .pop()
            });
        }
        fillers[model.holes[0].index] = Some(root);
        model.fill(&fillers, bench.request.notation)
    };
    let faults = |model: &Model, root: &str, cells: &[Cell], limit: usize| {
        let trials = bench.compile(&[draft(model, root)]);
        let mut trial = trials.get(0);
        let add = |sum: usize, &cell: &Cell| {
            let (want, outcome) = (&goal.wants[cell], trial.ask(cell));
            let [wanted, given] = [want.value(), outcome.value()]
                .map(|it| it.map(|it| it.join(" ")).unwrap_or_default());
            let weight = if matches!(want, Want::Value(_)) { GIVEN } else { 1 };
            Some(sum + weight * search.distance(&given, &wanted)).filter(|&it| it < limit)
        };
        cells.iter().try_fold(0, add).unwrap_or(limit)
    };
    let all = Vec::from_iter((0..goal.wants.len()).filter(|&it| goal.wants[it].value().is_some()));
    let few = Vec::from_iter(all.iter().copied().step_by(all.len().div_ceil(MOST_CELLS).max(1)));
    let mut ranked =
        Vec::from_iter(models.iter().map(|&it| (faults(it, search.guess(), &few, usize::MAX), it)));
    ranked.sort_by_key(|(faults, _)| *faults);
    // The first guess may be far from a root that patterns hide, so the commonest class has its turn.
    let commonest = models.iter().copied().rev().max_by_key(|it| it.members);
    let others = ranked
        .into_iter()
        .map(|it| it.1)
        .filter(|&it| !commonest.is_some_and(|commonest| std::ptr::eq(it, commonest)));
    let mut found = Vec::new();
    for model in commonest.into_iter().chain(others.take(MOST_SEARCHES)) {
        let (root, faults) = search.run(|root, limit| faults(model, root, &all, limit));
        found.push((faults, model, draft(model, &root)));
        if faults == 0 && goal.usual.is_empty() {
            break;
        }
    }
    found.sort_by_key(|it| it.0);
    found.into_iter().map(|(_, model, draft)| (model, draft)).collect()
}
