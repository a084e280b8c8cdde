//! Choosing one new lexeme's equations.

use datr_induce::cost::{self, Cost};
use datr_morph::{Inventory, RootSearch};
use datr_syntax::{Descriptor, Equation, Path};

use super::catalogue::Catalogue;
use super::fit::{Fit, rank};
use super::goal::Goal;
use super::model::Model;
use super::repair::{Draft, Repair, length};
use super::repertoire::Repertoire;
use super::roots;
use super::workbench::Workbench;
use crate::request::Cell;

/// How many of the best fits are repaired.
const MOST_REPAIRS: usize = 5;

/// A word inherits from another only if it has no more to say than which, its particle and one
/// thing else, and if no class would do as well.
const SIZE_OF_DERIVED: usize = 3;

/// The shortest draft found that meets `goal`.
pub(super) fn choose(
    bench: &Workbench,
    catalogue: &Catalogue,
    (repertoire, inventory): (&Repertoire, &Inventory),
    goal: &Goal,
) -> Draft {
    let (notation, lemma) = (bench.request.notation, bench.request.cells.lemma());
    let is_form = |&cell: &Cell| goal.constraints[cell].value().is_some() && Some(cell) != lemma;
    let forms: Vec<Cell> = Cell::below(goal.constraints.len()).filter(is_form).collect();
    let mut fits = rank(catalogue, goal, notation);
    // A class that gives no form but the lemma is another part of speech's.
    fits.retain(|fit| forms.iter().any(|cell| !fit.wrong.contains(cell)));
    let repair = Repair { bench, repertoire, goal, fits: &fits };

    let size = |best: &Option<(Cost, Draft)>| {
        best.as_ref().map_or(usize::MAX, |(_, best)| best.equations.len())
    };
    let attempt = |best: Option<(Cost, Draft)>, model: &Model, equations: Vec<Equation>| {
        let root = model.root().map_or(&catalogue.root, |root| &root.left);
        let draft = repair.run(equations, root.clone(), size(&best) - 1).ok();
        let priced = draft.map(|draft| (price(&draft, catalogue.choice(model), &repair), draft));
        best.into_iter().chain(priced).min_by_key(|(cost, _)| *cost)
    };
    let ruled = roots::drafts(bench, catalogue, inventory, goal).into_iter();
    let (mut best, mut repairs) =
        (ruled.fold(None, |best, (model, draft)| attempt(best, model, draft)), 0);
    for fit in &fits {
        if repairs < MOST_REPAIRS && could_beat(fit, size(&best)) {
            repairs += 1;
            best = attempt(best, fit.model, fit.model.fill(&fit.fillers, notation));
        }
    }
    let derived = goal.base.filter(|_| size(&best) > SIZE_OF_DERIVED).and_then(|base| {
        let parent = Descriptor::node(bench.theory.node_name(base));
        let equations = vec![Equation::new(Path::default(), vec![parent])];
        let draft = repair.run(equations, catalogue.root.clone(), SIZE_OF_DERIVED).ok();
        draft.filter(|it| it.equations.len() <= SIZE_OF_DERIVED)
    });
    derived.or(best.map(|(_, draft)| draft)).unwrap_or_else(|| {
        let forms = forms.iter().filter_map(|&cell| goal.constraints[cell].value()).flatten();
        let mut forms = Vec::from_iter(forms.map(|form| form.as_str()));
        forms.sort_by_key(|form| std::cmp::Reverse(form.len()));
        let stem = RootSearch::new(inventory, notation, &forms).map_or("", |it| it.guess());
        let root = Equation::new(catalogue.root.clone(), notation.atoms(stem).collect());
        repair
            .run(vec![root], catalogue.root.clone(), usize::MAX)
            .unwrap_or_else(|unfinished| unfinished)
    })
}

/// Whether a repair of `fit` might have fewer than `size` equations, or as many and be as good.
fn could_beat(fit: &Fit, size: usize) -> bool {
    let own = fit.model.equations.len();
    let is_close = own < fit.estimate && fit.estimate <= size;
    own + usize::from(!is_close) < size
}

/// What `draft` costs with the `choice` of its model. Exceptions of its own cost as a choice that no
/// lexeme has made, and each unknown form that it is likely to get right saves part of a sentence.
fn price(draft: &Draft, choice: Cost, repair: &Repair) -> Cost {
    let novelty = if draft.is_novel { cost::SENTENCE / 2 } else { 0 };
    let likely = repair.support(&draft.outcomes) / repair.goal.usual.len().max(1) as f32;
    length(&draft.equations) + choice + novelty - (likely * cost::SENTENCE as f32) as Cost
}
